package mutant

import (
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/internal/testenv"
	"github.com/irlayout/irlayout/irread"
)

var (
	count  = flag.Int("mutants", 200, "how many mutants to judge")
	folder = flag.String("modules", filepath.Join(testenv.Root(), "testdata", "ll"), "the folder of modules to mutate")
	seed   = flag.Uint64("seed", 1, "the seed of the changes")
)

// ours matches LLVM's complaints about a GEP, a type or the datalayout. The others are about the
// types of values, initializers, attributes and intrinsics, which irlayout leaves to LLVM.
var ours = regexp.MustCompile(`(?i)getelementptr|\bGEP\b|undefined type|redefinition of type|recursive|element type|` +
	`bitwidth|address space|specifier|specification|alignment (must|component|cannot)|datalayout|unsized|only allowed for|ptr\* is|pointers to void`)

// verdict returns LLVM's first complaint, or "" if it accepts text.
func verdict(assembler, text string) (complaint string, crashed bool) {
	cmd := exec.Command(assembler, "-disable-output")
	cmd.Stdin = strings.NewReader(text)
	output, err := cmd.CombinedOutput()
	if err == nil {
		return "", false
	}
	lines := append(strings.Split(string(output), "\n"), "")
	if _, complaint, _ = strings.Cut(lines[0], "error: "); complaint == "" {
		complaint = lines[1] // the verifier's
	}
	return complaint + " ", cmd.ProcessState.ExitCode() != 1
}

// rejection returns the first finding that says that LLVM 22 would refuse text.
func rejection(text string) (finding diag.Diagnostic, isError bool) {
	options := check.Options{Severities: map[diag.Rule]diag.Severity{"layout-assertion": diag.Off, "invalid-comment": diag.Off}}
	for _, d := range check.Run(irread.Load(text, irread.Options{}), options) {
		if d.Severity == diag.Error || d.Rule == "overaligned-i8" {
			return d, true
		}
	}
	return diag.Diagnostic{}, false
}

func TestVerdictsAgreeWithLLVM(t *testing.T) {
	assembler := testenv.Optional(t, "llvm-as-22")
	entries := source.Discover([]string{*folder})
	random := rand.New(rand.NewPCG(*seed, 0))
	valid := map[string]*irread.Module{}
	tally := map[string]int{}
	var counting sync.Mutex
	var judges errgroup.Group
	judges.SetLimit(runtime.GOMAXPROCS(0))
	for made := 0; made < *count; {
		path := entries[random.IntN(len(entries))].Path
		m, seen := valid[path]
		if !seen {
			m = loadIfValid(t, assembler, path)
			valid[path] = m
		}
		if m == nil {
			continue
		}
		if text := Of(m, random); text != m.Text {
			made++
			judges.Go(func() error {
				outcome := judge(t, assembler, path, m.Text, text)
				counting.Lock()
				defer counting.Unlock()
				tally[outcome]++
				return nil
			})
		}
	}
	_ = judges.Wait() // they fail through t
	for _, outcome := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%6d %s", tally[outcome], outcome)
	}
}

func loadIfValid(t *testing.T, assembler, path string) *irread.Module {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if complaint, _ := verdict(assembler, string(content)); complaint != "" {
		return nil
	}
	return irread.Load(string(content), irread.Options{})
}

var particulars = regexp.MustCompile(`\B'[^']*'|[%@]\S*|\b\d+`)

func judge(t *testing.T, assembler, path, original, text string) (outcome string) {
	complaint, crashed := verdict(assembler, text)
	finding, rejected := rejection(text)
	switch {
	case crashed:
		return "LLVM crashes"
	case rejected && complaint == "":
		t.Errorf("%s: LLVM accepts %s, but: %s", path, changedLine(original, text), finding.Message)
		return "only irlayout rejects"
	case rejected:
		return "both reject"
	case complaint == "":
		return "both accept"
	case ours.MatchString(particulars.ReplaceAllString(complaint, "_")) && !strings.Contains(complaint, "initializer"):
		t.Errorf("%s: irlayout accepts %s, but: %s", path, changedLine(original, text), complaint)
	}
	return "only LLVM rejects: " + particulars.ReplaceAllString(complaint, "_")
}

func changedLine(original, text string) string {
	at := 0
	for at < min(len(original), len(text)) && original[at] == text[at] {
		at++
	}
	line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:at], '\n')+1:], "\n")
	return "`" + diag.Excerpt(line, 300) + "`"
}
