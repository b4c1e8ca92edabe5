package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/explain"
	"github.com/irlayout/irlayout/internal/workspace"
	"github.com/irlayout/irlayout/irread"
)

// narrator is the explain command.
type narrator struct {
	*app
	load   loadFlags
	format choice[format]
	style  diag.Style
	lines  map[string][]int // by path, for those that are given only as FILE:LINE
}

func (a *app) explainCommand() *cobra.Command {
	n := &narrator{app: a, format: oneOf(textFormat, jsonFormat)}
	cmd := &cobra.Command{
		Use:   "explain {PATH | FILE:LINE}...",
		Short: "Show the field and the byte offset that each GEP reaches",
		Long: `Show the field that each getelementptr reaches, as in %struct.node.2[3].1, and
its offset in bytes: a number, or a sum such as 8 + 24 * %i.

A byte GEP (getelementptr i8) gets its field too, where an alloca, a global, a
byval or sret attribute or the debug info gives the type of its base.`,
		Example: `  irlayout explain list.ll
  irlayout explain list.ll:12
  clang -O2 -g -S -emit-llvm -o - list.c | irlayout explain -`,
		Args:              needPaths,
		ValidArgsFunction: completeModules,
		RunE: func(_ *cobra.Command, args []string) error {
			n.style = n.styleFor(n.stdout)
			return n.inspect(n.splitLines(args), &n.load, n.showFile)
		},
	}
	n.load.register(cmd)
	n.format.register(cmd, cmd.Flags(), "format", "how to print")
	return cmd
}

// splitLines returns the paths in args, and keeps the lines that they ask for.
func (n *narrator) splitLines(args []string) (paths []string) {
	n.lines = map[string][]int{}
	var whole []string
	for _, arg := range args {
		path, line, hasLine := cutLine(arg)
		if hasLine {
			n.lines[path] = append(n.lines[path], line)
		} else {
			whole = append(whole, path)
		}
		if len(n.lines[path]) < 2 {
			paths = append(paths, path)
		}
	}
	for _, path := range whole {
		delete(n.lines, path)
	}
	return paths
}

// cutLine splits FILE:LINE, and FILE:LINE:COLUMN: as it is copied from a finding. A file that has the whole name wins.
func cutLine(arg string) (path string, line int, ok bool) {
	if _, err := os.Lstat(arg); err == nil {
		return arg, 0, false
	}
	path = strings.TrimSuffix(arg, ":")
	for range 2 {
		colon := strings.LastIndexByte(path, ':')
		number, err := strconv.ParseUint(path[colon+1:], 10, 31)
		if colon <= 0 || err != nil {
			break
		}
		path, line, ok = path[:colon], int(number), true
		if _, err := os.Lstat(path); err == nil {
			break
		}
	}
	if info, err := os.Stat(path); !ok || (err == nil && info.IsDir()) {
		return arg, 0, false
	}
	return path, line, true
}

func (n *narrator) showFile(result *fileResult, d *workspace.Document) error {
	lines := n.lines[result.entry.Path]
	for _, unit := range d.Units {
		geps := unit.GEPs
		if lines != nil {
			geps = slices.DeleteFunc(slices.Clone(geps), func(g *irread.GEP) bool {
				return !slices.ContainsFunc(lines, func(line int) bool { return distanceFrom(d.File, g, line) == 0 })
			})
		}
		var err error
		if e := explain.New(unit.Module, unit.Span); n.format.value == jsonFormat {
			err = e.WriteJSON(&result.stdout, d.File, geps)
		} else {
			err = e.WriteText(&result.stdout, d.File, geps, n.style)
		}
		if err != nil {
			return err
		}
	}
	for _, line := range lines {
		if err := needGEP(d, line); err != nil {
			return err
		}
	}
	return nil
}

// distanceFrom counts the lines between line and g, which may span several.
func distanceFrom(file *diag.File, g *irread.GEP, line int) int {
	return max(0, file.Position(g.Span.Start).Line-line, line-file.Position(g.Span.End-1).Line)
}

func needGEP(d *workspace.Document, line int) error {
	var nearest *irread.GEP
	for _, unit := range d.Units {
		for _, g := range unit.GEPs {
			if nearest == nil || distanceFrom(d.File, g, line) < distanceFrom(d.File, nearest, line) {
				nearest = g
			}
		}
	}
	switch {
	case nearest == nil:
		return fmt.Errorf("%s has no getelementptr, on line %d or any other", d.File.Name, line)
	case distanceFrom(d.File, nearest, line) > 0:
		return fmt.Errorf("%s has no getelementptr on line %d; the nearest is on line %d", d.File.Name, line, d.File.Position(nearest.Span.Start).Line)
	}
	return nil
}
