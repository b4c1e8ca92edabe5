package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/diff"
	"github.com/irlayout/irlayout/internal/objfile"
	"github.com/irlayout/irlayout/internal/shape"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/internal/table"
	"github.com/irlayout/irlayout/internal/workspace"
	"github.com/irlayout/irlayout/irread"
)

// differ is the diff command: its flags, and the state of its run.
type differ struct {
	*app
	load     loadFlags
	format   choice[format]
	mappings []diff.Mapping
	all      bool

	notes bytes.Buffer // on datalayouts that the user may not expect
}

func (a *app) diffCommand() *cobra.Command {
	d := &differ{app: a, format: oneOf(textFormat, jsonFormat)}
	cmd := &cobra.Command{
		Use:   "diff A.ll (B | --target T1 --target T2)",
		Short: "Compare structs with another module, a binary or another target",
		Long: `Compare each struct of A with the one of its name in B, which is taken as the
truth: a .ll file, or a library, executable or object file with DWARF. Structs
are compared by their bytes, not by how their fields are grouped.

With one file and two targets or datalayouts, show which structs change, and
whether data laid out for the first is safe to use under the second.`,
		Example: `  irlayout diff mirror.ll libfoo.so
  irlayout diff mirror.ll clang.ll --map Stat=stat
  irlayout diff list.ll --target x86_64-linux-gnu --target i686-linux-gnu`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			switch layouts := len(d.load.layouts); {
			case len(paths) == 2 && paths[0] == source.Stdin && paths[1] == source.Stdin:
				return errors.New("only one side can be standard input")
			case len(paths) == 2 && layouts <= 1:
				return d.compareFiles(paths[0], paths[1])
			case len(paths) == 1 && layouts == 2 && d.mappings != nil:
				return errors.New("--map pairs the structs of two files, and does not go with two targets")
			case len(paths) == 1 && layouts == 2:
				return d.compareTargets(paths[0])
			}
			return fmt.Errorf("diff needs two files, or one file and two of --target or --datalayout; see '%s --help'", cmd.CommandPath())
		},
	}
	flags := cmd.Flags()
	d.load.register(cmd)
	d.format.register(cmd, flags, "format", "how to print")
	flags.BoolVar(&d.all, "all", false, "show the structs that agree too, and list every name")
	flags.Func("map", "pair two structs, as `IR_NAME=OTHER_NAME`; may be repeated", func(text string) error {
		from, to, _ := strings.Cut(text, "=")
		if from == "" || to == "" {
			return errors.New("it takes two names, as in Stat=stat")
		}
		d.mappings = append(d.mappings, diff.Mapping{From: from, To: to})
		return nil
	})
	return cmd
}

func (d *differ) compareTargets(path string) error {
	file, err := d.readModule(path)
	if err != nil {
		return err
	}
	var sides [2]*diff.Side
	var document *workspace.Document
	for i, target := range d.load.layouts {
		flags := d.load
		flags.layouts = []namedLayout{target}
		if document, err = loadDocument(path, file, flags); err != nil {
			return err
		}
		sides[i] = diff.FromModules(target.name, modulesOf(document), shape.Literal)
	}
	report, err := diff.Targets(sides[0], sides[1], d.load.layouts[0].Layout, d.load.layouts[1].Layout)
	if err != nil {
		return err
	}
	return errors.Join(d.showErrors(document), d.show(report, document.File))
}

func (d *differ) compareFiles(aPath, bPath string) error {
	file, err := d.readModule(aPath)
	if err != nil {
		return err
	}
	a, document, err := d.sideOf(aPath, file, shape.Mirror)
	if err != nil {
		return err
	}
	b, err := d.readTruth(bPath, document)
	if err != nil {
		return err
	}
	report, err := diff.Mirrors(a, b, d.mappings)
	if err != nil {
		return err
	}
	err = d.show(report, document.File)
	if noPair := report.NoPair(); noPair != nil {
		d.status = max(d.status, statusFindings)
		fmt.Fprintln(d.stderr, "irlayout: "+errorText(noPair))
	}
	return err
}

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
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, nil, err
	case info.IsDir():
		return nil, nil, errors.New("it is a folder, and diff compares files")
	}
	if err := source.Discover([]string{path})[0].Err; err != nil {
		return nil, nil, errors.Unwrap(err)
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
		triple = target.name
	}
	objects, err := objfile.Read(binary, triple)
	if err != nil {
		return nil, source.Cannot("compare with", path, err)
	}
	side, err := diff.FromObjects(path, objects)
	if err == nil && side.Empty() {
		err = errors.New("its DWARF describes no struct; build it with -g rather than -g1 or -gsplit-dwarf, and " +
			"with -fno-eliminate-unused-debug-types if its code does not use them")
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
	return diff.FromModules(path, modulesOf(document), role), document, d.showErrors(document)
}

func loadDocument(path string, file *source.File, flags loadFlags) (*workspace.Document, error) {
	settings, err := flags.settings()
	if err != nil {
		return nil, err
	}
	scope, err := workspace.New(settings).ScopeOf(path)
	if err != nil {
		return nil, err
	}
	return scope.Open(file), nil
}

func modulesOf(document *workspace.Document) (modules []*irread.Module) {
	for _, unit := range document.Units {
		modules = append(modules, unit.Module)
	}
	return modules
}

// showErrors prints only what the loader found, since no other fault can make a layout wrong.
func (d *differ) showErrors(document *workspace.Document) error {
	var faults []diag.Diagnostic
	for _, unit := range document.Units {
		faults = append(faults, unit.Errors...)
	}
	if faults != nil {
		d.status = max(d.status, statusFindings)
	}
	return diag.WriteText(d.stderr, document.File, faults, d.styleFor(d.stderr))
}

func (d *differ) show(report *diff.Report, file *diag.File) error {
	if report.Differs() {
		d.status = max(d.status, statusFindings)
	}
	if d.format.value == jsonFormat {
		return report.WriteJSON(d.stdout, file)
	}
	if d.notes.Len() > 0 {
		fmt.Fprintln(d.stdout, d.notes.String())
	}
	return report.WriteText(d.stdout, file, d.styleFor(d.stdout), d.all)
}
