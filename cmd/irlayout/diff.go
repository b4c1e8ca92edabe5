package main

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/diff"
	"github.com/irlayout/irlayout/internal/shape"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/internal/workspace"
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
		if report.ByteOrderDiffers() {
			fmt.Fprintln(d.stderr, "irlayout: the byte order differs, so no data is safe to use as it is")
		}
		return report.WriteJSON(d.stdout, file)
	}
	if d.notes.Len() > 0 {
		fmt.Fprintln(d.stdout, d.notes.String())
	}
	return report.WriteText(d.stdout, file, d.styleFor(d.stdout), d.all)
}
