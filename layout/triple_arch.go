package layout

import "strings"

// tripleArch is what the first component of a triple says.
type tripleArch struct {
	family    archFamily
	variant   archVariant
	is64      bool // set only in families that also have a 32-bit member
	bigEndian bool // set only in families whose datalayout is built from it
}

// archFamily groups the architectures whose datalayouts follow one set of rules.
type archFamily uint8

const (
	archUnknown archFamily = iota
	archAArch64
	archAMDGCN
	archARC
	archARM
	archAVR
	archBPF
	archCSKY
	archDXIL
	archHexagon
	archLanai
	archLoongArch
	archM68k
	archMIPS
	archMSP430
	archNVPTX
	archPowerPC
	archR600
	archRISCV
	archSPARC
	archSPIR
	archSPIRV
	archSystemZ
	archTCE
	archVE
	archWasm
	archX86
	archXCore
	archXtensa
)

// archVariant marks the few sub-architectures that change a datalayout.
type archVariant uint8

const (
	variantNone     archVariant = iota
	variantMProfile             // Arm's microcontrollers
	variantWatch                // armv7k
	variantN32                  // mipsn32
	variantRVE                  // RISC-V with 16 registers
	variantLogical              // SPIR-V without physical pointers
)

// tripleArchOf returns the zero value for a name that it does not know, and
// for those that LLVM knows but gives no datalayout, such as hsail.
func tripleArchOf(name string) tripleArch {
	switch name {
	case "i386", "i486", "i586", "i686", "i786", "i886", "i986":
		return tripleArch{family: archX86}
	case "x86_64", "x86_64h", "amd64":
		return tripleArch{family: archX86, is64: true}
	case "aarch64", "aarch64_lfi", "aarch64v8r", "arm64", "arm64e", "arm64ec":
		return tripleArch{family: archAArch64, is64: true}
	case "aarch64_be":
		return tripleArch{family: archAArch64, is64: true, bigEndian: true}
	case "aarch64_32", "arm64_32":
		return tripleArch{family: archAArch64}
	case "xscale", "xscaleeb":
		return tripleArch{family: archARM, bigEndian: name == "xscaleeb"}
	case "powerpc", "powerpcspe", "ppc", "ppc32":
		return tripleArch{family: archPowerPC, bigEndian: true}
	case "powerpcle", "ppcle", "ppc32le":
		return tripleArch{family: archPowerPC}
	case "powerpc64", "ppc64", "ppu":
		return tripleArch{family: archPowerPC, is64: true, bigEndian: true}
	case "powerpc64le", "ppc64le":
		return tripleArch{family: archPowerPC, is64: true}
	case "sparc", "sparcel":
		return tripleArch{family: archSPARC, bigEndian: name == "sparc"}
	case "sparcv9", "sparc64":
		return tripleArch{family: archSPARC, is64: true, bigEndian: true}
	case "bpf", "bpfel", "bpf_le": // plain bpf has the byte order of the host; most are little-endian
		return tripleArch{family: archBPF}
	case "bpfeb", "bpf_be":
		return tripleArch{family: archBPF, bigEndian: true}
	case "tce", "tcele":
		return tripleArch{family: archTCE, bigEndian: name == "tce"}
	case "loongarch32", "loongarch64":
		return tripleArch{family: archLoongArch, is64: name == "loongarch64"}
	case "nvptx", "nvptx64":
		return tripleArch{family: archNVPTX, is64: name == "nvptx64"}
	case "spir", "spir64":
		return tripleArch{family: archSPIR, is64: name == "spir64"}
	case "wasm32", "wasm32v1", "wasm64":
		return tripleArch{family: archWasm, is64: name == "wasm64"}
	case "s390x", "systemz":
		return tripleArch{family: archSystemZ}
	case "amdgcn":
		return tripleArch{family: archAMDGCN}
	case "arc":
		return tripleArch{family: archARC}
	case "avr":
		return tripleArch{family: archAVR}
	case "csky":
		return tripleArch{family: archCSKY}
	case "hexagon":
		return tripleArch{family: archHexagon}
	case "lanai":
		return tripleArch{family: archLanai}
	case "m68k":
		return tripleArch{family: archM68k}
	case "msp430":
		return tripleArch{family: archMSP430}
	case "r600":
		return tripleArch{family: archR600}
	case "ve":
		return tripleArch{family: archVE}
	case "xcore":
		return tripleArch{family: archXCore}
	case "xtensa":
		return tripleArch{family: archXtensa}
	}

	switch {
	case strings.HasPrefix(name, "arm"):
		return tripleARMArch(name[len("arm"):])
	case strings.HasPrefix(name, "thumb"):
		return tripleARMArch(name[len("thumb"):])
	case strings.HasPrefix(name, "mips"):
		return tripleMIPSArch(name[len("mips"):])
	case tripleHasPrefix(name, "riscv32", "riscv64"):
		return tripleRISCVArch(name[len("riscv"):])
	case archHasVersion(name, "dxil", "v1."):
		return tripleArch{family: archDXIL}
	case archHasVersion(name, "spirv", "1."):
		return tripleArch{family: archSPIRV, variant: variantLogical, is64: true}
	case archHasVersion(name, "spirv32", "v1."):
		return tripleArch{family: archSPIRV}
	case archHasVersion(name, "spirv64", "v1."):
		return tripleArch{family: archSPIRV, is64: true}
	}
	return tripleArch{}
}

// archHasVersion reports whether name is base, alone or followed by major and a minor version.
func archHasVersion(name, base, major string) bool {
	minor, ok := strings.CutPrefix(name, base+major)
	return name == base || ok && minor != "" && strings.Trim(minor, "0123456789") == ""
}

// tripleARMArch reads what follows arm or thumb. Like LLVM it takes any
// version, and eb on either side of it.
func tripleARMArch(suffix string) tripleArch {
	version, big := strings.CutPrefix(suffix, "eb")
	if !big {
		version, big = strings.CutSuffix(suffix, "eb")
	}
	if version != "" && (len(version) < 2 || version[0] != 'v' || version[1] < '0' || version[1] > '9') {
		return tripleArch{}
	}
	arch := tripleArch{family: archARM, bigEndian: big}
	switch version {
	case "v6m", "v6sm", "v7m", "v7em", "v8m.base", "v8m.main", "v8.1m.main":
		arch.variant = variantMProfile
	case "v7k":
		arch.variant = variantWatch
	}
	return arch
}

// tripleMIPSArch reads what follows mips.
func tripleMIPSArch(suffix string) tripleArch {
	isa, little := strings.CutSuffix(suffix, "el")
	if !little {
		isa = strings.TrimSuffix(isa, "eb")
	}
	switch isa {
	case "", "r6", "isa32r6", "allegrex":
		return tripleArch{family: archMIPS, bigEndian: !little}
	case "64", "64r6", "isa64r6":
		return tripleArch{family: archMIPS, is64: true, bigEndian: !little}
	case "n32", "n32r6":
		return tripleArch{family: archMIPS, variant: variantN32, is64: true, bigEndian: !little}
	}
	return tripleArch{}
}

// tripleRISCVArch reads what follows riscv: 32 or 64, then be, or the
// extensions or profile that rustc puts in the names of its targets.
func tripleRISCVArch(suffix string) tripleArch {
	arch := tripleArch{family: archRISCV, is64: suffix[:2] == "64"}
	switch isa := suffix[2:]; {
	case isa == "be":
		arch.bigEndian = true
	case tripleHasPrefix(isa, "e"):
		arch.variant = variantRVE
	case isa != "" && !tripleHasPrefix(isa, "i", "g", "a2"):
		return tripleArch{}
	}
	return arch
}
