package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irlayout/irlayout/internal/diff"
	"github.com/irlayout/irlayout/internal/objfile"
	"github.com/irlayout/irlayout/internal/shape"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/internal/table"
	"github.com/irlayout/irlayout/internal/workspace"
	"github.com/irlayout/irlayout/irread"
)

// readModule reads a side that must be IR.
func (d *differ) readModule(path string) (*source.File, error) {
	file, binary, err := d.read(path)
	if binary != nil {
		return nil, fmt.Errorf("%s is a binary; diff takes a .ll file first, and a binary only second", path)
	}
	return file, err
}

// read returns a side's text, or if it is a binary, its bytes.
func (d *differ) read(path string) (file *source.File, binary io.ReaderAt, err error) {
	var size int64
	from := d.stdin
	if path != source.Stdin {
		opened, info, err := openSide(path)
		if err != nil {
			return nil, nil, source.Cannot("read", path, err)
		}
		if info.Mode().IsRegular() && objfile.IsBinary(opened) {
			return nil, opened, nil // open until the run ends, as its parts are read on demand
		}
		defer opened.Close()
		from, size = opened, info.Size()
	}
	if file, err = source.Read(from, size); err != nil {
		return nil, nil, source.Cannot("read", path, err)
	}
	if piped := strings.NewReader(file.Text); objfile.IsBinary(piped) {
		return nil, piped, nil
	}
	return file, nil, nil
}

// openSide opens a file, or the debug file within a .dSYM bundle.
func openSide(path string) (*os.File, os.FileInfo, error) {
	bundle := filepath.Join(path, "Contents", "Resources", "DWARF")
	if within, _ := os.ReadDir(bundle); len(within) == 1 {
		path = filepath.Join(bundle, within[0].Name())
	}
	info, err := source.Stat(path)
	switch {
	case err != nil:
		return nil, nil, err
	case info.IsDir():
		return nil, nil, errors.New("it is a folder, and diff compares files")
	}
	opened, err := os.Open(path)
	return opened, info, err
}

func (d *differ) readTruth(path string, mirror *workspace.Document) (*diff.Side, error) {
	file, binary, err := d.read(path)
	if err != nil {
		return nil, err
	}
	if binary == nil {
		side, _, err := d.sideOf(path, file, shape.Truth)
		return side, err
	}
	var triple string
	for _, unit := range mirror.Units {
		triple = unit.Triple.Value
	}
	for _, target := range d.load.layouts {
		if target.isTriple {
			triple = target.name
		}
	}
	objects, err := objfile.Read(binary, triple)
	if err != nil {
		return nil, source.Cannot("compare with", path, err)
	}
	side, err := diff.FromObjects(path, objects)
	if err == nil && side.Empty() {
		err = errors.New("its DWARF describes no struct; build it with -g and not -g1, -gsplit-dwarf or -fdebug-types-section, " +
			"and with -fno-eliminate-unused-debug-types if its code uses none")
	}
	if err != nil {
		return nil, source.Cannot("compare with", path, err)
	}
	return side, nil
}

func (d *differ) sideOf(path string, file *source.File, role shape.Role) (*diff.Side, *workspace.Document, error) {
	document, err := loadDocument(path, file, d.load)
	if err != nil {
		return nil, nil, err
	}
	for _, unit := range document.Units {
		if unit.LayoutSource != irread.FromModule && unit.LayoutSource != irread.FromOverride && len(unit.Types) > 0 {
			table.NewPrinter(&d.notes, document.File, unit.Module, unit.Span.Start, table.Options{Color: d.styleFor(d.stdout).Color}).Datalayout()
		}
	}
	side := diff.FromModules(path, modulesOf(document), role)
	if err = d.showErrors(document); role == shape.Truth && side.Empty() && slices.ContainsFunc(document.Units, isFaulty) {
		err = fmt.Errorf("cannot compare with %s: it is neither sound IR nor an ELF, Mach-O, PE or archive file", path)
	}
	return side, document, err
}

func isFaulty(unit workspace.Unit) bool { return len(unit.Errors) > 0 }

func modulesOf(document *workspace.Document) (modules []*irread.Module) {
	for _, unit := range document.Units {
		modules = append(modules, unit.Module)
	}
	return modules
}
