package objfile

import (
	"errors"
	"io"
	"strconv"
	"strings"
)

const archiveMagic = "!<arch>\n"

// memberHeader precedes each member of an archive, as text.
type memberHeader [60]byte

func (h *memberHeader) name() string { return strings.TrimSpace(string(h[:16])) }

func (h *memberHeader) size() (uint64, error) {
	return strconv.ParseUint(strings.TrimSpace(string(h[48:58])), 10, 62)
}

// readArchive reads each member of a static library that is an object with DWARF.
func readArchive(r io.ReaderAt) ([]Object, error) {
	var objects []Object
	for at := int64(len(archiveMagic)); ; {
		var header memberHeader
		n, _ := r.ReadAt(header[:], at)
		if n == 0 {
			break
		}
		size, err := header.size()
		if n < len(header) || err != nil {
			return nil, errors.New("it is damaged or cut off: a member of the archive has no valid header")
		}
		start := at + int64(len(header))
		end := start + int64(size)
		// BSD's ar puts a long name before the contents.
		if length, isLong := strings.CutPrefix(header.name(), "#1/"); isLong {
			skipped, _ := strconv.ParseUint(length, 10, 16)
			start = min(end, start+int64(skipped))
		}
		// The names of GNU's two tables are "/" and "//", and what they hold may look like anything.
		if strings.Trim(header.name(), "/") != "" {
			object, err := readObject(io.NewSectionReader(r, start, end-start))
			if _, bare := errors.AsType[noDWARF](err); err != nil && !bare {
				return nil, err
			} else if err == nil {
				objects = append(objects, object)
			}
		}
		at = end + end%2
	}
	if objects == nil {
		return nil, noDWARF("build its objects with -g and without -flto")
	}
	return objects, nil
}
