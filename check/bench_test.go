package check_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/irread"
)

// BenchmarkCheck is for profiles. It runs on each module in the folder that IRLAYOUT_BENCH_INPUTS names.
func BenchmarkCheck(b *testing.B) {
	paths, err := filepath.Glob(filepath.Join(os.Getenv("IRLAYOUT_BENCH_INPUTS"), "*.ll"))
	if err != nil || len(paths) == 0 {
		b.Skip("IRLAYOUT_BENCH_INPUTS names no folder of modules")
	}
	for _, path := range paths {
		b.Run(filepath.Base(path), func(b *testing.B) {
			content, err := os.ReadFile(path)
			if err != nil {
				b.Fatal(err)
			}
			text := string(content)
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				check.Run(irread.Load(text, irread.Options{}), check.Options{})
			}
		})
	}
}
