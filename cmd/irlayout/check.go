package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/internal/workspace"
)

// checker is the check command: its flags, and the state of its run.
type checker struct {
	*app
	load            loadFlags
	format          choice[format]
	summary         choice[when]
	strict          bool
	enable, disable []string
	includeInvalid  bool
	stdinName       string
	rewriteFlags

	report *report
	total  tally
}

func (a *app) checkCommand() *cobra.Command {
	c := &checker{app: a, format: oneOf(textFormat, jsonFormat, githubFormat, sarifFormat), summary: whenChoice()}
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Report every layout fault",
		Long: `Report every layout fault in the files: those that LLVM rejects, as errors, and
those that it accepts in silence, as warnings. 'irlayout rules' lists them.`,
		Example: `  irlayout check foo.ll
  irlayout check --strict --disable overaligned-i8 test/
  irlayout check --fix --dry-run foo.ll
  irlayout check --format sarif . > irlayout.sarif
  clang -S -emit-llvm -o - foo.c | irlayout check -`,
		Args:              needPaths,
		ValidArgsFunction: completeModules,
		RunE:              func(_ *cobra.Command, paths []string) error { return c.run(paths) },
	}
	flags := cmd.Flags()
	c.registerRuleFlags(cmd)
	c.format.register(cmd, flags, "format", "how to print findings")
	c.summary.register(cmd, flags, "summary", "when to end with a count on standard error")
	flags.BoolVar(&c.strict, "strict", false, "fail on warnings too")
	flags.StringVar(&c.stdinName, "stdin-filename", "", "treat standard input as the file at this `path`")
	c.registerRewriteFlags(flags)
	return cmd
}

// registerRuleFlags adds the flags that decide what is found, which the language server takes too.
func (c *checker) registerRuleFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	c.load.register(cmd)
	flags.StringSliceVar(&c.enable, "enable", nil, "turn these `rules` on, whatever the configuration says")
	flags.StringSliceVar(&c.disable, "disable", nil, "turn these `rules` off")
	flags.BoolVar(&c.includeInvalid, "include-invalid", false, "also check fixtures whose RUN: line expects LLVM to reject them")
	completeListWith(cmd, "enable", ruleNames())
	completeListWith(cmd, "disable", ruleNames())
}

func (c *checker) settings() (workspace.Settings, error) {
	settings, err := c.load.settings()
	if err != nil {
		return settings, err
	}
	if c.dryRun && !c.rewrites() {
		return settings, errors.New("--dry-run goes with --fix or --upgrade-i8")
	}
	settings.IncludeInvalid = c.includeInvalid
	if settings.Enable, err = lookUpRules(c.enable); err == nil {
		settings.Disable, err = lookUpRules(c.disable)
	}
	return settings, err
}

func lookUpRules(names []string) ([]check.Rule, error) {
	rules := make([]check.Rule, len(names))
	for i, name := range names {
		var err error
		if rules[i], err = check.Lookup(name); err != nil {
			return nil, err
		}
	}
	return rules, nil
}

func (c *checker) run(paths []string) error {
	settings, err := c.settings()
	if err != nil {
		return err
	}
	// Standard output then holds a diff or a module.
	onStderr := c.dryRun || (c.rewrites() && slices.Contains(paths, source.Stdin))
	if c.report, err = c.newReport(c.format.value, onStderr); err != nil {
		return err
	}
	files := &fileRun{workspace: workspace.New(settings), stdinName: c.stdinName, excludeNamed: true, work: c.checkFile}
	files.filtersStdin = c.rewrites() && !c.dryRun
	if err := c.forEachFile(paths, files); err != nil {
		return err
	}
	if err := c.report.finish(files.failures); err != nil {
		return err
	}
	c.total.excluded, c.total.failures = files.excluded, len(files.failures)
	if c.summary.value.holds(isTerminal(c.stderr)) {
		fmt.Fprintln(c.stderr, c.total.summary(c.dryRun))
	}
	return nil
}

func (c *checker) checkFile(result *fileResult, file *source.File, d *workspace.Document) (err error) {
	findings := d.Check()
	var count tally
	if c.rewrites() {
		d, findings, err = c.rewrite(result, file, d, findings, &count)
	}
	count.addDocument(d, findings)
	if count.errors > 0 || (c.strict && count.warnings > 0) {
		result.status = statusFindings
	}
	result.then = func() { c.total.add(count) }
	return errors.Join(err, c.report.add(result, d.File, findings))
}
