// Package objfile finds the DWARF in a library, an executable or an object file: ELF, Mach-O, PE, COFF or an archive of them.
package objfile

import (
	"bytes"
	"debug/dwarf"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Object is the debug info of one object, and what its machine does that DWARF does not record.
type Object struct {
	*dwarf.Data
	// MostAlign is the alignment of the widest standard scalar, where that is less than two words. Otherwise it is 0.
	MostAlign int64
}

type format uint8

const (
	notBinary format = iota
	elfFormat
	machOFormat
	universalFormat
	peFormat
	archiveFormat
	wasmFormat
)

var magics = map[string]format{
	elf.ELFMAG: elfFormat, archiveMagic: archiveFormat, "\xCA\xFE\xBA\xBE": universalFormat, "\x00asm": wasmFormat,
	"\xCF\xFA\xED\xFE": machOFormat, "\xCE\xFA\xED\xFE": machOFormat, "\xFE\xED\xFA\xCF": machOFormat, "\xFE\xED\xFA\xCE": machOFormat,
	// A COFF object has no magic, and starts with its machine: x86, x86-64, ARM or ARM64.
	"MZ": peFormat, "\x4C\x01": peFormat, "\x64\x86": peFormat, "\xC4\x01": peFormat, "\x64\xAA": peFormat,
}

func formatOf(r io.ReaderAt) format {
	var head [len(archiveMagic)]byte
	n, _ := r.ReadAt(head[:], 0)
	for magic, f := range magics {
		if bytes.HasPrefix(head[:n], []byte(magic)) {
			return f
		}
	}
	return notBinary
}

// IsBinary reports whether r starts as a file that Read knows.
func IsBinary(r io.ReaderAt) bool { return formatOf(r) != notBinary }

// noDWARF is the error for a sound file that has no debug info. It holds advice.
type noDWARF string

func (advice noDWARF) Error() string { return "it has no DWARF debug info; " + string(advice) }

// unsupported is the error for a sound file that cannot be read.
type unsupported string

func (reason unsupported) Error() string { return string(reason) }

// Read returns the objects in r that have DWARF, and fails if there are none.
// triple chooses among the architectures of a universal Mach-O file.
func Read(r io.ReaderAt, triple string) (objects []Object, err error) {
	defer Guard(&err)
	if formatOf(r) == universalFormat {
		if r, err = slice(r, triple); err != nil {
			return nil, err
		}
	}
	if formatOf(r) == archiveFormat {
		return readArchive(r)
	}
	object, err := readObject(r)
	return []Object{object}, err
}

// Guard turns a panic into an error when it is deferred. Go's debug packages say that they may panic on a damaged file.
func Guard(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("it is damaged: %v", cause)
	}
}

func readObject(r io.ReaderAt) (object Object, err error) {
	switch formatOf(r) {
	case elfFormat:
		object, err = readELF(r)
	case machOFormat:
		object, err = readMachO(r)
	case peFormat:
		object, err = readPE(r)
	case wasmFormat:
		err = unsupported("WebAssembly is not read; compare with the compiler's IR instead")
	default:
		return object, noDWARF("build it with -g and without -flto")
	}
	if err != nil && !errors.As(err, new(noDWARF)) && !errors.As(err, new(unsupported)) {
		err = fmt.Errorf("it is damaged or cut off: %w", err)
	}
	return object, err
}

var elfMostAlign = map[elf.Machine]int64{elf.EM_S390: 8, elf.EM_386: 4, elf.EM_SH: 4, elf.EM_68K: 2, elf.EM_MSP430: 2, elf.EM_AVR: 1}

func readELF(r io.ReaderAt) (Object, error) {
	file, err := elf.NewFile(r)
	if err != nil {
		return Object{}, err
	}
	if file.Section(".debug_info") == nil && file.Section(".zdebug_info") == nil {
		return Object{}, noDWARF(elfAdvice(file))
	}
	data, err := file.DWARF()
	switch {
	case err != nil && file.Type == elf.ET_REL && strings.HasSuffix(err.Error(), "not implemented"):
		err = unsupported("the relocations of an object for " + file.Machine.String() + " are not read; give a linked file")
	case err == nil && file.Data == elf.ELFDATA2MSB && file.Section(".debug_str_offsets") != nil:
		// debug/dwarf takes the header of that section for an offset, which is out of range in this byte order.
		if _, err = data.Reader().Next(); err != nil {
			err = unsupported("clang's big-endian DWARF 5 is not read; build it with -gdwarf-4")
		}
	}
	return Object{data, elfMostAlign[file.Machine]}, err
}

// elfAdvice names the separate debug file, where a stripped file says that it has one.
func elfAdvice(file *elf.File) string {
	if link := file.Section(".gnu_debuglink"); link != nil {
		if data, err := link.Data(); err == nil {
			name, _, _ := strings.Cut(string(data), "\x00")
			return fmt.Sprintf("give its separate debug file, '%.200s', instead", name)
		}
	}
	return "build it with -g, and do not strip it"
}

func readMachO(r io.ReaderAt) (Object, error) {
	file, err := macho.NewFile(r)
	if err != nil {
		return Object{}, err
	}
	if file.Section("__debug_info") == nil && file.Section("__zdebug_info") == nil {
		return Object{}, noDWARF("build it with -g, and give its .dSYM or an object file")
	}
	object := Object{}
	const armV7K = 12 // the subtype of watchOS, whose ABI aligns doubles
	if file.Cpu == macho.Cpu386 || (file.Cpu == macho.CpuArm && file.SubCpu != armV7K) {
		object.MostAlign = 4
	}
	object.Data, err = file.DWARF()
	return object, err
}

// slice returns the part of a universal file that is for the triple's architecture.
func slice(r io.ReaderAt, triple string) (io.ReaderAt, error) {
	const headerSize, entrySize, mostArchitectures = 8, 20, 30
	arch, _, _ := strings.Cut(triple, "-")
	wanted := map[string]macho.Cpu{
		"x86_64": macho.CpuAmd64, "x86_64h": macho.CpuAmd64, "amd64": macho.CpuAmd64, "i386": macho.Cpu386, "i686": macho.Cpu386,
		"arm64": macho.CpuArm64, "arm64e": macho.CpuArm64, "aarch64": macho.CpuArm64, "armv7": macho.CpuArm, "thumbv7": macho.CpuArm,
	}[arch]
	// macho.NewFatFile would refuse a universal archive, whose parts are not Mach-O files.
	var header struct{ Magic, Count uint32 }
	table := io.NewSectionReader(r, 0, headerSize+entrySize*mostArchitectures)
	if binary.Read(table, binary.BigEndian, &header) != nil || header.Count > mostArchitectures {
		return nil, errors.New("it is not a universal Mach-O file, though it starts like one")
	}
	parts := make([]macho.FatArchHeader, header.Count)
	if err := binary.Read(table, binary.BigEndian, parts); err != nil {
		return nil, fmt.Errorf("it is damaged or cut off: %w", err)
	}
	i := slices.IndexFunc(parts, func(part macho.FatArchHeader) bool { return part.Cpu == wanted || len(parts) == 1 })
	if i < 0 {
		return nil, errors.New("it holds several architectures, and the module's triple names none of them; choose one with --target")
	}
	return io.NewSectionReader(r, int64(parts[i].Offset), int64(parts[i].Size)), nil
}

func readPE(r io.ReaderAt) (Object, error) {
	file, err := pe.NewFile(r)
	if err != nil {
		return Object{}, err
	}
	if file.Section(".debug_info") == nil && file.Section(".zdebug_info") == nil {
		return Object{}, noDWARF("PDB and CodeView are not read, so build it with -gdwarf")
	}
	data, err := file.DWARF()
	return Object{Data: data}, err
}
