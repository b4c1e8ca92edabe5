package main

import (
	"github.com/spf13/cobra"

	"github.com/irlayout/irlayout/internal/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	// The flags mean what they mean to check, so its own code turns them into settings.
	c := &checker{app: a}
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run a language server for an editor",
		Long: `Speak the Language Server Protocol on standard input and output: findings as you
type, layouts on hover, offsets and sizes as inlay hints, go to a type's
definition, and the safe fixes as code actions. An editor starts this command;
docs/editors.md shows how.`,
		Example: `  irlayout lsp
  irlayout lsp --target wasm32 --disable overaligned-i8`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			settings, err := c.settings()
			if err != nil {
				return err
			}
			orderly, err := lsp.Serve(a.stdin, a.stdout, settings, buildVersion())
			if !orderly {
				a.status = statusFindings // the protocol asks for 1
			}
			return err
		},
	}
	c.registerRuleFlags(cmd)
	cmd.Flags().Bool("stdio", false, "accepted for clients that pass it; there is no other transport")
	return cmd
}
