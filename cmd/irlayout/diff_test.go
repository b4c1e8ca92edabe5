package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDamagedBinaries(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for module, binary := range map[string]string{
		"classes.ll": "classes.elf", "x86_64-linux-gnu.ll": "gnu.ar", "i686-linux-gnu.ll": "i686-linux-gnu.elf",
		"arm64-apple-macosx.ll": "bsd.ar", "x86_64-w64-mingw32.ll": "x86_64-w64-mingw32.coff",
	} {
		sound, err := os.ReadFile(filepath.Join("testdata", "diff", binary))
		if err != nil {
			t.Fatal(err)
		}
		refused := 0
		for range 300 {
			damaged := bytes.Clone(sound)
			for range 4 {
				damaged[8+random.IntN(len(damaged)-8)] = byte(random.Uint32())
			}
			var stdout, stderr strings.Builder
			if run([]string{"diff", "--all", filepath.Join("testdata", "diff", module), "-"}, bytes.NewReader(damaged), &stdout, &stderr) != statusFailure {
				continue
			}
			if refused++; strings.Count(stderr.String(), "\n") != 1 || !strings.HasPrefix(stderr.String(), "irlayout: cannot compare ") {
				t.Fatalf("%s: %s", binary, stderr.String())
			}
		}
		if refused == 0 {
			t.Errorf("%s: no damage was noticed", binary)
		}
	}
}
