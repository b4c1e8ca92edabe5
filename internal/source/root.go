package source

import (
	"os"
	"path/filepath"
)

// WorkingDir returns the working folder without symbolic links, so that a ".." after it leads where the system would go.
func WorkingDir() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// Root is the folder that a CI service takes paths from: the top of the git checkout
// around the working folder, or else that folder itself.
type Root struct {
	Dir        string
	workingDir string
}

// FindRoot returns the root for the working folder.
func FindRoot() (Root, error) {
	workingDir, err := WorkingDir()
	if err != nil {
		return Root{}, Cannot("find", "the working folder", err)
	}
	for dir := workingDir; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return Root{dir, workingDir}, nil
		}
		if filepath.Dir(dir) == dir {
			return Root{workingDir, workingDir}, nil
		}
	}
}

// Name returns the path of a file from the root, or its absolute path if it lies outside.
func (r Root) Name(path string) string {
	if path == Stdin {
		return path
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.workingDir, path)
	}
	// The checkout may be reached through a link, and git knows a file only under its real folder.
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(dir, filepath.Base(path))
	}
	if relative, err := filepath.Rel(r.Dir, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
