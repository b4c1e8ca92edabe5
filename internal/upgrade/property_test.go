package upgrade_test

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/internal/testenv"
	"github.com/irlayout/irlayout/internal/workspace"
	"github.com/irlayout/irlayout/irread"
)

// place is where something lies, or how much room it takes.
type place struct {
	what         string
	bytes, align int64
}

// places lists all that an upgrade must keep, with each omitted align worked out.
func places(m *irread.Module) (all []place) {
	for _, def := range m.Types {
		if m.Definition(def.Type) == def {
			info, _ := m.Layout.Of(def.Type)
			all = append(all, place{def.Name, int64(info.Size), int64(info.Align)}, place{"stored", int64(info.StoreSize), int64(info.PreferredAlign)})
		}
	}
	for _, object := range m.Objects {
		info, _ := m.Layout.Of(object.Type)
		size, align := int64(info.Size), object.Align.Bytes
		if object.Count != nil {
			size *= object.Count.Int
		}
		if align == 0 {
			if align = info.PreferredAlign; object.Linkage == irread.Declared {
				align = info.Align
			} else if object.Kind == irread.Global && info.StoreSize > 16 {
				align = max(align, 16)
			}
		}
		all = append(all, place{object.Span.In(m.Text), size, int64(align)})
	}
	for _, access := range m.Accesses {
		info, _ := m.Layout.Of(access.Type)
		if access.Align.Bytes != 0 {
			info.Align = access.Align.Bytes
		}
		all = append(all, place{"access", int64(info.StoreSize), int64(info.Align)})
	}
	for _, g := range m.GEPs {
		w := gep.Of(m, g)
		reached := ""
		if len(w.Steps) > 0 && w.Fixed {
			if integer, ok := w.Steps[len(w.Steps)-1].Type.(*types.IntType); ok {
				reached = integer.String()
			}
		}
		all = append(all, place{"GEP to " + reached, w.Offset, 0})
	}
	return all
}

func TestGeneratedModulesKeepTheirLayout(t *testing.T) {
	for seed := range uint64(500) {
		before := load(t, generate(seed))
		after := mustUpgrade(t, before)
		if was, is := places(before.Units[0].Module), places(after.Units[0].Module); !slices.Equal(was, is) {
			t.Fatalf("seed %d: before %v\nafter %v\n%s", seed, was, is, after.File.Text)
		}
		// A load from a packed struct may be misaligned from the start.
		if was, is := warnings(before), after.Check(); len(is) != was {
			t.Fatalf("seed %d: %d warnings became %v", seed, was, is)
		}
	}
}

// warnings counts the findings that are not about i8.
func warnings(d *workspace.Document) int {
	return len(slices.DeleteFunc(d.Check(), func(f diag.Diagnostic) bool { return strings.HasSuffix(string(f.Rule), "overaligned-i8") }))
}

// LLVM folds each reader to the number that it reads, which checks the constants and extractvalue too.
func TestLLVMReadsTheSameValues(t *testing.T) {
	old, current := testenv.Optional(t, "opt-14"), testenv.Optional(t, "opt-22")
	returned := regexp.MustCompile(`ret i\d+ .*`)
	fold := func(text string, command ...string) []string {
		cmd := exec.Command(command[0], append(command[1:], "-S", "-passes=instsimplify")...)
		cmd.Stdin = strings.NewReader(text)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s\n%s", err, out, text)
		}
		return returned.FindAllString(string(out), -1)
	}
	compared := 0
	for seed := uint64(0); seed < 40; seed += 2 {
		text := generate(seed)
		was, is := fold(text, old), fold(mustUpgrade(t, load(t, text)).File.Text, current)
		for i := range was {
			if strings.Contains(was[i]+is[i], "%") {
				continue
			}
			if compared++; was[i] != is[i] {
				t.Fatalf("seed %d: reader %d has '%s' before and '%s' after", seed, i, was[i], is[i])
			}
		}
	}
	if compared < 400 {
		t.Errorf("only %d readers were folded", compared)
	}
}
