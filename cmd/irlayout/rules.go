package main

import (
	"github.com/spf13/cobra"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/internal/manual"
)

func (a *app) rulesCommand() *cobra.Command {
	output := oneOf(textFormat, jsonFormat)
	cmd := &cobra.Command{
		Use:   "rules [RULE]",
		Short: "List the rules, or explain one",
		Example: `  irlayout rules
  irlayout rules misaligned-access`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(ruleNames(), cobra.ShellCompDirectiveNoFileComp),
		RunE: func(_ *cobra.Command, names []string) error {
			rules, err := lookUpRules(names)
			if err != nil {
				return err
			}
			if len(names) == 0 {
				rules = check.Rules()
			}
			switch {
			case output.value == jsonFormat:
				return manual.WriteJSON(a.stdout, rules)
			case len(names) == 0:
				return manual.WriteList(a.stdout, rules)
			default:
				return manual.WriteRule(a.stdout, rules[0])
			}
		},
	}
	output.register(cmd, cmd.Flags(), "format", "how to print the rules")
	return cmd
}

func ruleNames() []string {
	var names []string
	for _, rule := range check.Rules() {
		names = append(names, string(rule.Name))
	}
	return names
}
