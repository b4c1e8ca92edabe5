package main

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/internal/table"
	"github.com/irlayout/irlayout/internal/workspace"
)

// tabulator is the layout command: its flags, and the state of its run.
type tabulator struct {
	*app
	table.Options
	load              loadFlags
	format            choice[format]
	order             choice[table.Order]
	patterns          []string
	offset            *uint64
	asserts           bool
	explainDatalayout bool

	total   selection
	printed bool
}

func (a *app) layoutCommand() *cobra.Command {
	t := &tabulator{
		app: a, format: oneOf(textFormat, jsonFormat),
		order: oneOf(table.ByPosition, table.ByPadding, table.BySize, table.ByName),
	}
	cmd := &cobra.Command{
		Use:   "layout [PATH...]",
		Short: "Show where each field of each struct lies",
		Long: `Show each struct as a table of offsets, sizes and alignments in bytes, with its
holes and tail padding. Fields are named where the debug info leaves no doubt.

--type takes a name (struct.node, or just node), a glob ('struct.*') or a type
spelled out ('{i8, i64}'). A spelled-out type needs no file, and neither does
--explain-datalayout.`,
		Example: `  irlayout layout list.ll
  irlayout layout list.ll --type struct.node --expand --cacheline 64
  irlayout layout list.ll --sort padding --reorder
  irlayout layout list.ll --type struct.node --offset 24
  irlayout layout --type '{i8, i64}' --target i686-linux-gnu --map-bytes
  irlayout layout --target wasm32 --explain-datalayout
  irlayout layout list.ll --emit-asserts >> list.ll`,
		ValidArgsFunction: completeModules,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := t.checkFlags(cmd, paths); err != nil {
				return err
			}
			return t.run(paths)
		},
	}
	flags := cmd.Flags()
	t.load.register(cmd)
	t.format.register(cmd, flags, "format", "how to print")
	t.order.register(cmd, flags, "sort", "sort by `key`: padding, size or name")
	flags.StringArrayVar(&t.patterns, "type", nil, "show only this `type`; may be repeated")
	flags.Func("offset", "name the field of --type at this `byte`", func(text string) error {
		offset, err := parseBytes(text)
		t.offset = &offset
		return err
	})
	flags.Func("cacheline", "mark cache lines of this many `bytes`, usually 64", func(text string) (err error) {
		if t.CacheLine, err = parseBytes(text); err == nil && t.CacheLine == 0 {
			return errors.New("a cache line has at least one byte")
		}
		return err
	})
	flags.BoolVar(&t.Expand, "expand", false, "show the fields of nested structs too")
	flags.BoolVar(&t.Hex, "hex", false, "show offsets and sizes in hexadecimal")
	flags.BoolVar(&t.Reorder, "reorder", false, "show the smallest order of the fields too")
	flags.BoolVar(&t.MapBytes, "map-bytes", false, "draw each struct's bytes, 16 to a row")
	flags.BoolVar(&t.asserts, "emit-asserts", false, "print irlayout:assert comments for the layout")
	flags.BoolVar(&t.explainDatalayout, "explain-datalayout", false, "explain each specifier of the datalayout")
	return cmd
}

// parseBytes reads a decimal number, or a hexadecimal one after 0x. A leading zero does not make it octal.
func parseBytes(text string) (uint64, error) {
	base := 10
	if len(text) > 2 && text[:2] == "0x" {
		text, base = text[2:], 16
	}
	n, err := strconv.ParseUint(text, base, 64)
	if err != nil {
		return 0, errors.New("it takes a number of bytes, such as 64 or 0x40")
	}
	return n, nil
}

// checkFlags refuses each flag that would have no effect.
func (t *tabulator) checkFlags(cmd *cobra.Command, paths []string) error {
	modes := []struct {
		name     string
		on       bool
		excludes []string
	}{
		{"--format json", t.format.value == jsonFormat, []string{"hex", "cacheline", "map-bytes", "emit-asserts"}},
		{"--emit-asserts", t.asserts, []string{"expand", "cacheline", "reorder", "map-bytes", "offset", "explain-datalayout"}},
		{"--offset", t.offset != nil, []string{"expand", "cacheline", "reorder", "map-bytes"}},
		{"--explain-datalayout and no --type", t.onlyDatalayout(), []string{"expand", "hex", "cacheline", "reorder", "map-bytes", "sort"}},
	}
	for _, mode := range modes {
		for _, flag := range mode.excludes {
			if mode.on && cmd.Flags().Changed(flag) {
				return fmt.Errorf("--%s does not go with %s", flag, mode.name)
			}
		}
	}
	switch {
	case t.offset != nil && t.patterns == nil:
		return errors.New("--offset needs a --type to look in")
	case len(paths) == 0 && t.patterns == nil && !t.explainDatalayout:
		return fmt.Errorf("layout needs a file, a folder, - or a --type such as '{i8, i64}'; see '%s --help'", cmd.CommandPath())
	}
	return nil
}

func (t *tabulator) onlyDatalayout() bool { return t.explainDatalayout && t.patterns == nil }

func (t *tabulator) run(paths []string) error {
	style := t.styleFor(t.stdout)
	t.Color, t.Width = style.Color, style.Width
	t.total = newSelection(t.patterns)
	var err error
	if len(paths) == 0 {
		err = t.runWithoutFile()
	} else {
		err = t.inspect(paths, &t.load, t.showFile)
	}
	if err != nil {
		return err
	}
	for _, failure := range t.total.failures(len(paths) > 0, t.offset) {
		t.fail(failure)
	}
	return nil
}

// runWithoutFile takes the datalayout that an empty module in the working folder would get.
func (t *tabulator) runWithoutFile() error {
	empty, err := loadDocument(source.Stdin, &source.File{}, t.load)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := t.show(&out, nil, empty.Units[0], &t.total); err != nil {
		return err
	}
	_, err = out.WriteTo(t.stdout)
	return err
}

func (t *tabulator) showFile(result *fileResult, d *workspace.Document) error {
	found := newSelection(t.patterns)
	result.then = func() {
		t.total.add(found)
		if result.stdout.Len() > 0 && t.format.value == textFormat {
			if t.printed {
				result.stdout = *bytes.NewBuffer(append([]byte{'\n'}, result.stdout.Bytes()...))
			}
			t.printed = true
		}
	}
	for _, unit := range d.Units {
		if err := t.show(&result.stdout, d.File, unit, &found); err != nil {
			return err
		}
	}
	return nil
}

// show prints what the flags ask of one module, and notes in found what the patterns matched there.
func (t *tabulator) show(out *bytes.Buffer, file *diag.File, unit workspace.Unit, found *selection) error {
	p := table.NewPrinter(out, file, unit.Module, unit.Span.Start, t.Options)
	var subjects []table.Subject
	switch {
	case t.patterns != nil:
		subjects = found.choose(p, unit.Module, t.offset)
	case t.explainDatalayout:
	case t.format.value == textFormat && !t.asserts:
		subjects = append(p.Structs(), p.LiteralLayouts()...)
	default:
		subjects = p.Structs()
	}
	subjects = p.Sort(subjects, t.order.value)
	switch {
	case t.patterns != nil && len(subjects) == 0:
	case t.format.value == jsonFormat && t.explainDatalayout:
		return errors.Join(p.SpecifiersJSON(), p.JSON(subjects, t.offset))
	case t.format.value == jsonFormat:
		return p.JSON(subjects, t.offset)
	case t.asserts:
		p.Asserts(subjects)
	default:
		t.showText(p, subjects)
	}
	return nil
}

func (t *tabulator) showText(p *table.Printer, subjects []table.Subject) {
	p.Datalayout()
	if t.explainDatalayout {
		p.Specifiers()
	}
	switch {
	case t.onlyDatalayout():
	case t.offset != nil:
		p.FieldAt(subjects, *t.offset)
	case len(subjects) == 0:
		p.NoStructs()
	default:
		p.Tables(subjects)
	}
}
