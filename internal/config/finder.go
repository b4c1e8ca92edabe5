package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/irlayout/irlayout/internal/source"
)

// Finder looks upward for configuration, and reads each folder's at most once.
// The zero value is ready, and goroutines may share it.
type Finder struct {
	mutex sync.Mutex
	known map[string]found
}

type found struct {
	config *Config
	err    error
}

// For returns the configuration nearest above the file at an absolute path. That one alone counts.
// Files under one faulty configuration all get the same error value.
func (f *Finder) For(file string) (*Config, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.known == nil {
		f.known = map[string]found{}
	}
	result := f.in(filepath.Dir(file))
	return result.config, result.err
}

func (f *Finder) in(folder string) found {
	result, known := f.known[folder]
	if known {
		return result
	}
	file := filepath.Join(folder, FileName)
	switch text, err := readText(file); {
	case err == nil:
		result.config, result.err = Parse(file, text)
	case !errors.Is(err, fs.ErrNotExist) && isSearchable(folder):
		result.err = source.Cannot("read", file, err)
	case filepath.Dir(folder) == folder:
		result.config = &Config{}
	default:
		result = f.in(filepath.Dir(folder))
	}
	f.known[folder] = result
	return result
}

// isSearchable is false for a folder in which nothing can be opened. The fault is then not its configuration's.
func isSearchable(folder string) bool {
	_, err := os.Stat(folder + string(filepath.Separator) + ".")
	return err == nil
}

func readText(path string) (string, error) {
	// Opening a pipe would block for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", errors.New("it is not a regular file")
	}
	opened, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer opened.Close()
	file, err := source.Read(opened, 0)
	if err != nil {
		return "", err
	}
	return file.Text, nil
}
