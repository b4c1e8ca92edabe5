package manual

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/internal/testenv"
	"github.com/irlayout/irlayout/irread"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

func TestMarkdownIsCurrent(t *testing.T) {
	path := filepath.Join(testenv.Root(), "docs", "rules.md")
	if *update {
		if err := os.WriteFile(path, []byte(Markdown()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	written, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(written), Markdown()); diff != "" {
		t.Errorf("docs/rules.md is stale; run go test ./internal/manual -update\n%s", diff)
	}
}

func TestEveryRuleIsExplainedWithin80Columns(t *testing.T) {
	var list strings.Builder
	if err := WriteList(&list, check.Rules()); err != nil {
		t.Fatal(err)
	}
	prose := list.String()
	for _, rule := range check.Rules() {
		doc := rule.Doc()
		if doc.Why == "" || doc.Faulty == "" || doc.Fixed == "" {
			t.Errorf("check/doc/%s.txt lacks its prose or an example", rule.Name)
		}
		prose += doc.Why
	}
	for line := range strings.SplitSeq(prose, "\n") {
		if len(line) > 80 {
			t.Errorf("%d columns: %s", len(line), line)
		}
	}
}

func TestFaultyExamplesBreakTheirRuleAlone(t *testing.T) {
	for _, rule := range check.Rules() {
		example := rule.Doc().Faulty
		if rule.Name == irread.RuleLimitExceeded {
			example = strings.Replace(example, "... 10,000 levels more ...", strings.Repeat("{", 10_000)+strings.Repeat("}", 10_000), 1)
		}
		if found := findings(rule, example); len(found) != 1 || found[0].Rule != rule.Name {
			t.Errorf("%s: the faulty example gives %v", rule.Name, found)
		}
	}
}

func TestFixedExamplesAreClean(t *testing.T) {
	for _, rule := range check.Rules() {
		if found := findings(rule, rule.Doc().Fixed); len(found) > 0 {
			t.Errorf("%s: the fixed example gives %v", rule.Name, found)
		}
	}
}

func TestLLVMAcceptsFixedExamples(t *testing.T) {
	for _, rule := range check.Rules() {
		t.Run(string(rule.Name), func(t *testing.T) {
			fixed, assembler := rule.Doc().Fixed, "llvm-as-22"
			if strings.Contains(fixed, "-i8:32") {
				assembler = "llvm-as-14"
			}
			cmd := exec.Command(testenv.Optional(t, assembler), "-disable-output")
			cmd.Stdin = strings.NewReader(fixed)
			if said, err := cmd.CombinedOutput(); err != nil || len(said) > 0 {
				t.Errorf("%s: %v\n%s", assembler, err, said)
			}
		})
	}
}
