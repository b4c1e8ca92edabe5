package main

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/fix"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/internal/workspace"
)

// rewriteFlags say how check changes files.
type rewriteFlags struct {
	fix, dryRun bool
}

func (f *rewriteFlags) register(flags *pflag.FlagSet) {
	flags.BoolVar(&f.fix, "fix", false, "make the safe fixes")
	flags.BoolVar(&f.dryRun, "dry-run", false, "with --fix or --upgrade-i8, print a unified diff and change nothing")
}

func (f *rewriteFlags) rewrites() bool { return f.fix }

// rewrite makes the changes that the flags ask for. It returns the document as it now stands, with its findings:
// the old one after a dry run or a failure to write.
func (c *checker) rewrite(result *fileResult, file *source.File, d *workspace.Document, findings []diag.Diagnostic, count *tally) (*workspace.Document, []diag.Diagnostic, error) {
	changed, remaining := fix.Apply(d, findings)
	path := result.entry.Path
	if changed == d && (path != source.Stdin || c.dryRun) {
		return d, findings, nil
	}
	if c.dryRun {
		count.rewritten++
		c.printDiff(result, fix.Diff(d.File.Name, file.Mark()+d.File.Text, file.Mark()+changed.File.Text))
		return d, findings, nil
	}
	contents, err := file.Encode(changed.File.Text)
	if err == nil && path == source.Stdin {
		_, err = result.stdout.Write(contents)
	} else if err == nil {
		err = source.Replace(path, contents)
	}
	if err != nil {
		return d, findings, source.Cannot("rewrite", path, err)
	}
	if changed != d {
		count.rewritten++
	}
	return changed, remaining, nil
}

// printDiff keeps the bytes as they are for patch, but lets none of them steer a terminal.
func (c *checker) printDiff(result *fileResult, unified string) {
	if !isTerminal(c.stdout) {
		result.stdout.WriteString(unified)
		return
	}
	for line := range strings.Lines(unified) {
		result.stdout.WriteString(diag.Printable(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")) + "\n")
	}
}
