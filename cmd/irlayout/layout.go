package main

import (
	"github.com/spf13/cobra"

	"github.com/irlayout/irlayout/internal/table"
	"github.com/irlayout/irlayout/internal/workspace"
)

func (a *app) layoutCommand() *cobra.Command {
	var load loadFlags
	output := oneOf(jsonFormat)
	cmd := &cobra.Command{
		Use:               "layout PATH...",
		Args:              needPaths,
		ValidArgsFunction: completeModules,
		RunE: func(_ *cobra.Command, paths []string) error {
			return a.inspect(paths, &load, func(result *fileResult, d *workspace.Document) error {
				for _, unit := range d.Units {
					if err := table.WriteJSON(&result.stdout, d.File, unit.Module); err != nil {
						return err
					}
				}
				return nil
			})
		},
	}
	load.register(cmd)
	output.register(cmd, cmd.Flags(), "format", "how to print")
	return cmd
}
