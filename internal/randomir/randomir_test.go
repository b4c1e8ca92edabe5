package randomir_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/irlayout/irlayout/internal/randomir"
)

var (
	cases  = flag.Int("cases", 20_000, "how many modules each oracle is asked about")
	update = flag.Bool("update", false, "rewrite testdata with the oracles' answers")
)

var releases = []struct {
	randomir.Release
	oracle     *string
	sampleSize int
}{
	{randomir.LLVM22, flag.String("oracle22", "", "the absolute path of the oracle built with LLVM 22"), 400},
	{randomir.LLVM14, flag.String("oracle14", "", "the absolute path of the oracle built with LLVM 14"), 100},
}

// sampled is a line of the sample: LLVM's answer for the module whose seed is the line's number, from 0.
type sampled struct {
	Checksum uint32 `json:"crc32"` // of the module, to tell a changed generator from a wrong answer
	answer
}

func samplePath(release randomir.Release) string {
	return filepath.Join("testdata", fmt.Sprintf("llvm%d.jsonl", release))
}

func modules(release randomir.Release, from, to int) (texts []string) {
	for seed := from; seed < to; seed++ {
		texts = append(texts, randomir.Module(release, uint64(seed)))
	}
	return texts
}

func agrees(t *testing.T, release randomir.Release, seed int, text string, llvm answer) bool {
	t.Helper()
	diff := cmp.Diff(llvm, askIRLayout(release, text), cmpopts.EquateEmpty())
	if diff != "" {
		t.Errorf("seed %d (-LLVM %d +irlayout):\n%s\n%s", seed, release, diff, text)
	}
	return diff == ""
}

// TestOracles is the full comparison. docs/library.md says how to run it.
func TestOracles(t *testing.T) {
	for _, r := range releases {
		t.Run(fmt.Sprint("LLVM ", r.Release), func(t *testing.T) {
			if *r.oracle == "" {
				t.Skipf("no -oracle%d", r.Release)
			}
			if *update {
				writeSample(t, r.Release, *r.oracle, r.sampleSize)
			}
			compareWithOracle(t, r.Release, *r.oracle)
		})
	}
}

func compareWithOracle(t *testing.T, release randomir.Release, oracle string) {
	const batch = 2000
	var differing, rejected, structs, geps int
	for from := 0; from < *cases; from += batch {
		texts := modules(release, from, min(from+batch, *cases))
		for i, llvm := range askLLVM(t, oracle, texts) {
			if !agrees(t, release, from+i, texts[i], llvm) {
				differing++
			}
			rejected, structs, geps = rejected+min(llvm.ErrorLine, 1), structs+len(llvm.Structs), geps+len(llvm.Offsets)
		}
	}
	t.Logf("%d modules, %d differ; LLVM rejects %d, and the rest have %d structs and %d GEPs", *cases, differing, rejected, structs, geps)
}

func writeSample(t *testing.T, release randomir.Release, oracle string, size int) {
	var content bytes.Buffer
	texts := modules(release, 0, size)
	for i, llvm := range askLLVM(t, oracle, texts) {
		if err := json.NewEncoder(&content).Encode(sampled{crc32.ChecksumIEEE([]byte(texts[i])), llvm}); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(samplePath(release), content.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestSample(t *testing.T) {
	for _, r := range releases {
		content, err := os.ReadFile(samplePath(r.Release))
		if err != nil {
			t.Fatal(err)
		}
		sample := decodeLines[sampled](t, content)
		if len(sample) != r.sampleSize {
			t.Fatalf("%s has %d answers, want %d", samplePath(r.Release), len(sample), r.sampleSize)
		}
		for seed, text := range modules(r.Release, 0, r.sampleSize) {
			if crc32.ChecksumIEEE([]byte(text)) != sample[seed].Checksum {
				t.Fatal("the generator has changed; run with -update and the oracles")
			}
			agrees(t, r.Release, seed, text, sample[seed].answer)
		}
	}
}
