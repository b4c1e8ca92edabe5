package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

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
	case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR):
		result.err = source.Cannot("read", file, err)
	case filepath.Dir(folder) == folder:
		result.config = &Config{}
	default:
		result = f.in(filepath.Dir(folder))
	}
	f.known[folder] = result
	return result
}

func readText(path string) (string, error) {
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
