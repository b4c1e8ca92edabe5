package main

import (
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irlayout/irlayout/diag"
)

// status is an exit code. Of several, the highest counts.
type status int

const (
	statusClean    status = 0
	statusFindings status = 1
	statusFailure  status = 2
)

// version is set by the release script. Otherwise it comes from the build's own record.
var version string

// app is one run of the command.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	color          choice[when]
	snippets       choice[when]
	status         status
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) status {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr, color: whenChoice(), snippets: whenChoice()}
	root := &cobra.Command{
		Use:   "irlayout",
		Short: "Check, lay out and explain textual LLVM IR",
		Long: `irlayout reads a .ll module's datalayout and structs, checks every getelementptr
and memory access, and shows where each field lies. It needs no LLVM.

A PATH is a file, a folder to search for *.ll, or - for standard input.
Exit codes: 0 no errors; 1 errors, or a difference; 2 a wrong call or a path
that cannot be read.`,
		Example: `  irlayout check test/
  irlayout layout list.ll --type struct.node
  irlayout explain list.ll:12
  irlayout diff mirror.ll libfoo.so`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	a.color.register(root, root.PersistentFlags(), "color", "when to use colour")
	a.snippets.register(root, root.PersistentFlags(), "snippets", "when to show source lines under findings")
	root.AddCommand(
		a.checkCommand(),
		a.layoutCommand(),
		a.explainCommand(),
		a.diffCommand(),
		a.rulesCommand(),
		a.lspCommand(),
	)
	if err := root.Execute(); err != nil {
		a.fail(err)
	}
	return a.status
}

// fail reports what kept the command from part of its work.
func (a *app) fail(err error) {
	a.status = statusFailure
	fmt.Fprintln(a.stderr, "irlayout: "+errorText(err))
}

// errorText makes an error one printable line, cobra's list of suggestions too.
func errorText(err error) string {
	text, suggestions, found := strings.Cut(err.Error(), "\n\nDid you mean this?\n")
	if found {
		text += "; did you mean '" + strings.Join(strings.Fields(suggestions), "' or '") + "'?"
	}
	return diag.Printable(text)
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
