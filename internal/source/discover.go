package source

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Entry is a file to work on, or a path that cannot be read.
type Entry struct {
	Path  string
	Named bool // on the command line, and not found in a folder
	Err   error
}

// Discover returns the files that paths name, sorted and each once. A folder is searched for *.ll,
// but not its .git, and not through symbolic links to other folders, which can form a loop.
func Discover(paths []string) []Entry {
	var entries []Entry
	for _, path := range paths {
		if path == Stdin {
			entries = append(entries, Entry{Path: path, Named: true})
			continue
		}
		info, err := Stat(path)
		if err == nil && info.IsDir() {
			entries = search(entries, path)
			continue
		}
		if err != nil {
			err = Cannot("read", path, err)
		}
		entries = append(entries, Entry{Path: path, Named: true, Err: err})
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Path, b.Path) })
	first := map[string]int{}
	var kept []Entry
	for _, entry := range entries {
		// Cleaning any further would take link/../a.ll for a.ll.
		key := strings.TrimPrefix(filepath.ToSlash(entry.Path), "./")
		if i, seen := first[key]; seen && (entry.Path == Stdin) == (kept[i].Path == Stdin) {
			kept[i].Named = kept[i].Named || entry.Named
			continue
		}
		first[key], kept = len(kept), append(kept, entry)
	}
	return kept
}

// Stat is os.Stat for a path that the user has named. It refuses a device, which may have no end.
func Stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err == nil && isEndless(info) {
		return nil, errors.New("it is a device, not a file")
	}
	return info, err
}

// isEndless is true of devices but the null one. A pipe that is named is read, since that is what <(command) gives.
func isEndless(info fs.FileInfo) bool {
	if info.Mode()&fs.ModeDevice == 0 {
		return false
	}
	null, err := os.Stat(os.DevNull)
	return err != nil || !os.SameFile(info, null)
}

func search(entries []Entry, folder string) []Entry {
	children, err := os.ReadDir(folder)
	if err != nil {
		entries = append(entries, Entry{Path: folder, Err: Cannot("read", folder, err)})
	}
	// The folder stays spelled as it was given.
	prefix := folder
	if folder == "." {
		prefix = ""
	} else if !os.IsPathSeparator(folder[len(folder)-1]) {
		prefix += string(filepath.Separator)
	}
	for _, child := range children {
		switch path := prefix + child.Name(); {
		case child.IsDir() && child.Name() != ".git":
			entries = search(entries, path)
		case strings.HasSuffix(path, ".ll") && mayBeFile(path, child):
			entries = append(entries, Entry{Path: path})
		}
	}
	return entries
}

// mayBeFile is false for a pipe or a device, which could block for ever. A broken link is left for the reader to report.
func mayBeFile(path string, child fs.DirEntry) bool {
	if child.Type()&fs.ModeSymlink == 0 {
		return child.Type().IsRegular()
	}
	info, err := os.Stat(path)
	if err != nil {
		// Emacs marks a file that is being edited with such a link.
		return !strings.HasPrefix(child.Name(), ".#")
	}
	return info.Mode().IsRegular()
}
