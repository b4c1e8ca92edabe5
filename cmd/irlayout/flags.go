package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/irlayout/irlayout/internal/config"
	"github.com/irlayout/irlayout/internal/workspace"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/layout"
)

// choice is a flag that takes one of a few words. The first is its default.
type choice[T ~string] struct {
	value   T
	allowed []T
}

func oneOf[T ~string](allowed ...T) choice[T] { return choice[T]{allowed[0], allowed} }

func (c *choice[T]) String() string { return string(c.value) }

func (c *choice[T]) Type() string { return strings.Join(c.words(), "|") }

func (c *choice[T]) Set(word string) error {
	if !slices.Contains(c.allowed, T(word)) {
		return errors.New("it takes one of " + strings.Join(c.words(), ", "))
	}
	c.value = T(word)
	return nil
}

func (c *choice[T]) words() []string {
	words := make([]string, len(c.allowed))
	for i, word := range c.allowed {
		words[i] = string(word)
	}
	return words
}

func (c *choice[T]) register(cmd *cobra.Command, flags *pflag.FlagSet, name, usage string) {
	flags.Var(c, name, usage)
	completeWith(cmd, name, c.words())
}

func completeWith(cmd *cobra.Command, flag string, words []string) {
	// This fails only for a flag that does not exist, and then there is merely no completion.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// completeListWith completes the last of a flag's words, which commas separate.
func completeListWith(cmd *cobra.Command, flag string, words []string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		lists := make([]string, len(words))
		for i, word := range words {
			lists[i] = typed[:strings.LastIndexByte(typed, ',')+1] + word
		}
		return lists, cobra.ShellCompDirectiveNoFileComp
	})
}

func completeModules(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return []string{"ll"}, cobra.ShellCompDirectiveFilterFileExt
}

func needPaths(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("%s needs a file, a folder or -; see '%s --help'", cmd.Name(), cmd.CommandPath())
	}
	return nil
}

type format string

const (
	textFormat   format = "text"
	jsonFormat   format = "json"
	githubFormat format = "github"
	sarifFormat  format = "sarif"
)

type loaderName string

const (
	nativeLoader loaderName = "native"
	llirLoader   loaderName = "llir"
)

// loadFlags say how to read a module. Only diff takes more than one datalayout or target.
type loadFlags struct {
	loader    choice[loaderName]
	layouts   []namedLayout // in the order given
	naturalI8 bool
}

// namedLayout is a --datalayout or a --target, with what the user wrote.
type namedLayout struct {
	name     string
	isTriple bool
	*layout.Layout
}

func (f *loadFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	f.loader = oneOf(nativeLoader, llirLoader)
	f.loader.register(cmd, flags, "loader", "the parser that reads the module")
	add := func(isTriple bool, parse func(string) (*layout.Layout, error)) func(string) error {
		return func(text string) error {
			l, err := parse(text)
			f.layouts = append(f.layouts, namedLayout{text, isTriple, l})
			return err
		}
	}
	flags.Func("datalayout", "use this datalayout `string`, whatever the file says", add(false, layout.Parse))
	flags.Func("target", "use this `triple`'s datalayout, whatever the file says", add(true, config.TargetLayout))
	flags.BoolVar(&f.naturalI8, "natural-i8", false, "read an overaligned i8 as aligned to one byte")
	completeWith(cmd, "target", []string{
		"x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "i686-unknown-linux-gnu", "aarch64-unknown-linux-gnu",
		"arm64-apple-macosx", "armv7-unknown-linux-gnueabihf", "riscv64-unknown-linux-gnu", "wasm32-unknown-unknown",
	})
}

// settings returns what the flags ask for. It fails if they give more than one datalayout.
func (f *loadFlags) settings() (workspace.Settings, error) {
	settings := workspace.Settings{NaturalI8: f.naturalI8}
	if f.loader.value == llirLoader {
		settings.Loader = irread.LLIR
	}
	if len(f.layouts) > 1 {
		return settings, errors.New("give only one --datalayout or --target; 'irlayout diff' compares two")
	}
	if len(f.layouts) == 1 {
		settings.Override = f.layouts[0].Layout
	}
	return settings, nil
}
