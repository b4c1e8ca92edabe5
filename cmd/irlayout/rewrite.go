package main

import (
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/fix"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/internal/upgrade"
	"github.com/irlayout/irlayout/internal/workspace"
)

// rewriteFlags say how check changes files.
type rewriteFlags struct {
	fix, upgradeI8, dryRun bool
}

func (f *rewriteFlags) registerRewriteFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&f.fix, "fix", false, "make the safe fixes")
	flags.BoolVar(&f.upgradeI8, "upgrade-i8", false, "rewrite modules with overaligned i8 for LLVM 16 and later, keeping every offset")
	flags.BoolVar(&f.dryRun, "dry-run", false, "with --fix or --upgrade-i8, print a unified diff and change nothing")
}

func (f *rewriteFlags) rewrites() bool { return f.fix || f.upgradeI8 }

// change returns the document with the changes that the flags ask for, and its findings. It returns d itself
// if there are none, or if the upgrade is refused: the obstacles then point into the file as it is.
func (f *rewriteFlags) change(d *workspace.Document, findings []diag.Diagnostic) (*workspace.Document, []diag.Diagnostic) {
	if f.upgradeI8 {
		upgraded, obstacles := upgrade.Apply(d)
		if obstacles != nil {
			findings = append(findings, obstacles...)
			diag.Sort(findings)
			return d, findings
		}
		if upgraded != d {
			d, findings = upgraded, upgraded.Check()
		}
	}
	if f.fix {
		return fix.Apply(d, findings)
	}
	return d, findings
}

// rewrite makes the changes that the flags ask for. It returns the document as it now stands, with its findings:
// the old one after a dry run or a failure to write.
func (c *checker) rewrite(result *fileResult, file *source.File, d *workspace.Document, findings []diag.Diagnostic, count *tally) (*workspace.Document, []diag.Diagnostic, error) {
	changed, remaining := c.change(d, findings)
	path := result.entry.Path
	if changed == d && (path != source.Stdin || c.dryRun) {
		return d, remaining, nil
	}
	if c.dryRun {
		count.rewritten++
		c.printDiff(result, fix.Diff(d.File.Name, file.Mark()+d.File.Text, file.Mark()+changed.File.Text))
		return d, findings, nil
	}
	if err := write(result, file, changed.File.Text); err != nil {
		return d, findings, source.Cannot("rewrite", path, err)
	}
	if changed != d {
		count.rewritten++
	}
	return changed, remaining, nil
}

func write(result *fileResult, file *source.File, text string) error {
	if file.Oversize > 0 {
		return errors.New("it is too large to read")
	}
	contents, err := file.Encode(text)
	if err != nil {
		return err
	}
	if result.entry.Path == source.Stdin {
		_, err = result.stdout.Write(contents)
		return err
	}
	// Replacing a file takes no right to write to it, but one that is read-only was made so on purpose.
	if info, err := os.Stat(result.entry.Path); err == nil && info.Mode().Perm()&0o222 == 0 {
		return errors.New("it is read-only")
	}
	// A closed pipe must end the run with an error, not kill it while a temporary file is half written.
	signal.Ignore(syscall.SIGPIPE)
	return source.Replace(result.entry.Path, contents)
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
