// Package source finds .ll files, reads them as UTF-8 and writes them back as they were encoded.
package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/irlayout/irlayout/irread"
)

// File is the text of one file.
type File struct {
	Text string // UTF-8 without a byte-order mark; other bytes stay as they are
	// Oversize is the size of a file that is past the reader's limit. Its Text is empty.
	Oversize int64

	raw []byte
	bom byteOrderMark
}

// byteOrderMark names an encoding. It is kept so that a rewritten file can be given the same one.
type byteOrderMark struct {
	bytes string
	utf16 encoding.Encoding
}

var byteOrderMarks = [...]byteOrderMark{
	{"\xEF\xBB\xBF", nil},
	{"\xFF\xFE", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"\xFE\xFF", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// Read reads r to its end. size is how many bytes to expect, or 0 if that is not known.
func Read(r io.Reader, size int64) (*File, error) {
	if size > irread.MaxFileSize {
		return &File{Oversize: size}, nil
	}
	raw, err := readAll(r, size)
	if err != nil {
		return nil, err
	}
	if len(raw) > irread.MaxFileSize {
		return &File{Oversize: int64(len(raw))}, nil
	}
	f := &File{raw: raw}
	text := f.raw
	for _, bom := range byteOrderMarks {
		if rest, marked := bytes.CutPrefix(f.raw, []byte(bom.bytes)); marked {
			f.bom, text = bom, rest
		}
	}
	if f.bom.utf16 != nil {
		if text, err = f.bom.utf16.NewDecoder().Bytes(text); err != nil {
			return nil, err
		}
	}
	// Nothing writes to these bytes again, and a copy would double the memory that a large file takes.
	f.Text = unsafe.String(unsafe.SliceData(text), len(text))
	return f, nil
}

// largeFile is the size from which it pays to read a file on two processors, and into huge pages.
const largeFile = 4 << 20

func readAll(r io.Reader, size int64) ([]byte, error) {
	file, isFile := r.(io.ReaderAt)
	if !isFile || size < largeFile {
		buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err := buffer.ReadFrom(io.LimitReader(r, irread.MaxFileSize+1))
		return buffer.Bytes(), err
	}
	raw, half := allocate(size), size/2
	var second errgroup.Group
	second.Go(func() error { return fill(raw[half:], file, half) })
	return raw, cmp.Or(fill(raw[:half], file, 0), second.Wait())
}

func fill(buffer []byte, file io.ReaderAt, offset int64) error {
	n, err := file.ReadAt(buffer, offset)
	switch {
	case n == len(buffer):
		return nil
	case errors.Is(err, io.EOF):
		return errors.New("it was cut short while it was read")
	}
	return err
}

// Encode returns text in the file's encoding. It fails if that would change more than the text did.
func (f *File) Encode(text string) ([]byte, error) {
	if f.bom.utf16 == nil {
		return append([]byte(f.bom.bytes), text...), nil
	}
	encoder := f.bom.utf16.NewEncoder()
	if original, err := encoder.String(f.Text); err != nil || f.bom.bytes+original != string(f.raw) {
		return nil, errors.New("it is not well-formed UTF-16, so it cannot be rewritten without loss")
	}
	encoded, err := encoder.String(text)
	return append([]byte(f.bom.bytes), encoded...), err
}

// Replace gives the file at path new contents, all at once or not at all. It keeps the mode and if it may the owner, and follows a symbolic link.
func Replace(path string, contents []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".irlayout-*")
	if err != nil {
		return err
	}
	keepOwner(temp, info)
	_, err = temp.Write(contents)
	if err = errors.Join(err, temp.Chmod(info.Mode()), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return nil
}

// Cannot words a failure to do something to path, without the name of the system call.
func Cannot(verb, path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}

// Mark returns the byte-order mark that precedes Text in a UTF-8 file, or "".
func (f *File) Mark() string {
	if f.bom.utf16 != nil {
		return ""
	}
	return f.bom.bytes
}
