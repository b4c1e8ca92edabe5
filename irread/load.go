package irread

import (
	"fmt"
	"strings"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/layout"
)

// The limits past which a module is refused with a limit-exceeded error.
const (
	MaxFileSize  = 2_000_000_000 // bytes
	MaxNesting   = 10_000        // brackets, types and constant expressions, one within another
	MaxTypeDepth = 250_000       // types that hold one another by value, through their names too
)

// Loader chooses the parser behind [Load].
type Loader uint8

// The loaders. Where both can load a module, they give the same one.
const (
	Native Loader = iota // reads every dialect, and recovers after an error
	LLIR                 // llir/llvm's parser: the whole grammar up to LLVM 14, and no ptr
)

// Options adjust [Load]. The zero value reads a module as it is written.
type Options struct {
	Loader Loader

	// Override, if set, is used whatever the module says. Fallback, if set, is used where neither
	// the module nor a RUN: line names a datalayout or a triple.
	Override, Fallback *layout.Layout

	// RewriteDatalayout, if set, receives the module's triple and the chosen datalayout string
	// before it is parsed, and returns the string to use. [layout.NaturalI8] is one.
	RewriteDatalayout func(triple, datalayout string) string

	// Part, if set, is the part of the text that holds the module. RunLines then gives
	// the commands, written elsewhere in the text, that are run on it.
	Part     *diag.Span
	RunLines []string
}

// Load reads the module in text, which is UTF-8 without a byte-order mark. It always returns a module,
// with all that could be read; its Errors say what could not.
func Load(text string, options Options) *Module {
	if len(text) > MaxFileSize {
		return TooLarge(int64(len(text)))
	}
	b := newBuilder(text, options)
	if rest := b.part.In(text); strings.HasPrefix(rest, "BC\xC0\xDE") || strings.HasPrefix(rest, "\xDE\xC0\x17\x0B") {
		return b.refuse(RuleSyntax, b.start(), "this is LLVM bitcode, not textual IR; run llvm-dis on it and check the result")
	}
	if options.Loader == LLIR {
		return loadWithLLIR(b)
	}
	return loadNative(b)
}

// TooLarge returns what [Load] does for a text of size bytes, above [MaxFileSize], for a caller that would rather not read it.
func TooLarge(size int64) *Module {
	b := newBuilder("", Options{})
	return b.refuse(RuleLimitExceeded, b.start(),
		fmt.Sprintf("the file has at least %d bytes, above the file size limit of %d bytes", size, MaxFileSize))
}

func loadNative(b *builder) *Module {
	first := newParser(b, false)
	m := first.module()
	if first.syntaxErrors == 0 || !first.sawLongString {
		return m
	}
	// Strings may span lines, so one lost quote turns the rest of the file inside out.
	// If ending strings with their line explains the file as well, that is the fault to report.
	second := newParser(newBuilder(b.m.Text, b.options), true)
	if retried := second.module(); second.syntaxErrors <= first.syntaxErrors {
		return retried
	}
	return m
}
