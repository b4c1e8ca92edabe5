package randomir_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/internal/randomir"
	"github.com/irlayout/irlayout/irread"
)

// answer is what LLVM, or irlayout, says of one module. Its JSON is the oracle's.
type answer struct {
	ErrorLine int            `json:"line,omitempty"` // of the first error; if set, nothing else is
	Structs   []structAnswer `json:"structs,omitempty"`
	Offsets   []*int64       `json:"gepOffsets,omitempty"`
}

type structAnswer struct {
	Name           string   `json:"name"`
	Sized          bool     `json:"sized,omitempty"`
	Scalable       bool     `json:"scalable,omitempty"`
	Size           uint64   `json:"size,omitempty"`
	Align          uint64   `json:"align,omitempty"`
	PreferredAlign uint64   `json:"preferredAlign,omitempty"`
	Offsets        []uint64 `json:"offsets,omitempty"`
}

func askIRLayout(release randomir.Release, text string) (a answer) {
	m := irread.Load(text, irread.Options{})
	// LLVM 22 refuses overaligned i8, and LLVM 14 has nothing against a GEP on it.
	severities := map[diag.Rule]diag.Severity{"gep-overaligned-i8": diag.Off}
	if release == randomir.LLVM22 {
		severities["overaligned-i8"] = diag.Error
	}
	for _, d := range check.Run(m, check.Options{Severities: severities}) {
		if d.Severity == diag.Error {
			return answer{ErrorLine: 1 + strings.Count(text[:d.Span.Start], "\n")}
		}
	}
	for _, def := range m.Types {
		info, sized := m.Layout.Of(def.Type)
		a.Structs = append(a.Structs, structAnswer{def.Name, sized, info.Scalable, info.Size, info.Align, info.PreferredAlign, info.Offsets})
	}
	for _, g := range m.GEPs {
		var offset *int64
		if walk := gep.Of(m, g); walk.Fixed {
			offset = &walk.Offset
		}
		a.Offsets = append(a.Offsets, offset)
	}
	return a
}

// askLLVM runs the oracle once on all the modules.
func askLLVM(t *testing.T, oracle string, modules []string) []answer {
	t.Helper()
	command := exec.Command(oracle)
	command.Dir = t.TempDir()
	for i, text := range modules {
		name := fmt.Sprint(i, ".ll")
		if err := os.WriteFile(filepath.Join(command.Dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		command.Args = append(command.Args, name)
	}
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v, on:\n%s", oracle, err, modules[min(bytes.Count(output, []byte("\n")), len(modules)-1)])
	}
	answers := decodeLines[answer](t, output)
	if len(answers) != len(modules) {
		t.Fatalf("%s gave %d answers for %d modules", oracle, len(answers), len(modules))
	}
	for _, a := range answers {
		slices.SortFunc(a.Structs, func(a, b structAnswer) int { return strings.Compare(a.Name, b.Name) })
	}
	return answers
}

func decodeLines[T any](t *testing.T, content []byte) (values []T) {
	t.Helper()
	for line := range bytes.Lines(content) {
		var value T
		if err := json.Unmarshal(line, &value); err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
	return values
}
