//go:build linux

package peerbench

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/irlayout/irlayout/internal/lspclient"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/internal/testenv"
)

func BenchmarkPeers(b *testing.B) {
	folder := os.Getenv("IRLAYOUT_BENCH_INPUTS")
	if folder == "" {
		b.Skip("IRLAYOUT_BENCH_INPUTS names no folder of modules")
	}
	input := func(name string) string { return filepath.Join(folder, name+".ll") }
	irlayout := filepath.Join(b.TempDir(), "irlayout")
	passing(b, "go", "build", "-C", testenv.Root(), "-o", irlayout, "./cmd/irlayout")()

	for _, row := range [...]struct{ name, path, peer string }{
		{"plain", input("plain"), "llvm-as-22"},
		{"debug", input("debug"), "llvm-as-22"},
		{"optimized", input("optimized"), "llvm-as-22"},
		{"typed", input("typed"), "llvm-as-14"},
		{"2KB", filepath.Join(testenv.Root(), "testdata", "ll", "bugs", "idiom-debug-flexible-array.ok.ll"), "llvm-as-22"},
	} {
		b.Run(row.name, func(b *testing.B) {
			compare(b, passing(b, irlayout, "check", "--strict", row.path), passing(b, testenv.Optional(b, row.peer), "-disable-output", row.path))
		})
	}
	b.Run("huge", func(b *testing.B) { scaling(b, irlayout, input("huge"), input("debug")) })
	b.Run("corpus", func(b *testing.B) { corpus(b, irlayout, testenv.Shared(b, "corpus")) })
	b.Run("edit", func(b *testing.B) { edit(b, irlayout, megabyteOf(b, input("plain"))) })
}

// scaling holds irlayout on a huge module against itself on a smaller one.
func scaling(b *testing.B, irlayout, huge, smaller string) {
	large, small := alternate(b, passing(b, irlayout, "check", "--strict", huge), passing(b, irlayout, "check", "--strict", smaller))
	hugeSize := sizeOf(b, huge)
	b.ReportMetric(large.wall.Seconds()*1e3, "our-ms")
	b.ReportMetric(float64(large.peak)/(1<<20), "our-MiB")
	b.ReportMetric(float64(large.wall)/hugeSize/(float64(small.wall)/sizeOf(b, smaller)), "x-time-per-byte")
	b.ReportMetric(float64(large.peak)/hugeSize, "x-file-size")
}

func sizeOf(b *testing.B, path string) float64 {
	info, err := os.Stat(path)
	if err != nil {
		b.Fatal(err)
	}
	return float64(info.Size())
}

// corpus gives llvm-as one file after another, two at a time.
func corpus(b *testing.B, irlayout, folder string) {
	assembler := testenv.Optional(b, "llvm-as-22")
	compare(b, func() cost {
		c, code := run(b, irlayout, "check", folder)
		if code > 1 {
			b.Fatalf("exit code %d", code)
		}
		return c
	}, func() (total cost) {
		var group errgroup.Group
		var adding sync.Mutex
		group.SetLimit(2)
		start := time.Now()
		for _, entry := range source.Discover([]string{folder}) {
			group.Go(func() error {
				c, _ := run(b, assembler, "-disable-output", entry.Path)
				adding.Lock()
				defer adding.Unlock()
				total.cpu, total.peak = total.cpu+c.cpu, max(total.peak, c.peak)
				return nil
			})
		}
		_ = group.Wait() // none of them fails
		total.wall = time.Since(start)
		return total
	})
}

// megabyteOf returns a module of about 1 MB, made of the first functions of a larger one.
func megabyteOf(b *testing.B, path string) string {
	const functionBytes = 850_000
	file, err := os.Open(path)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	out := filepath.Join(b.TempDir(), "megabyte.ll")
	args := []string{"-S", "-o", out, path}
	definition := regexp.MustCompile(`^define .*? @([\w.]+)\(`)
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, 1<<20)
	for size := 0; size < functionBytes && lines.Scan(); {
		if name := definition.FindSubmatch(lines.Bytes()); name != nil {
			args = append(args, "--func="+string(name[1]))
		} else if size == 0 {
			continue
		}
		size += len(lines.Bytes())
	}
	passing(b, testenv.Optional(b, "llvm-extract-22"), args...)()
	return out
}

// edit times a keystroke until the language server's diagnostics for it have arrived.
func edit(b *testing.B, irlayout, path string) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	text, err := os.ReadFile(path)
	must(err)
	client, err := lspclient.Start(b.Context(), exec.Command(irlayout, "lsp"))
	must(err)
	uri := lspclient.URI(path)
	must(client.Open(uri, string(text)))
	compare(b, func() cost {
		start := time.Now()
		must(client.Edit(uri, &lspclient.Range{}, " "))
		found, err := client.Diagnostics(uri)
		if must(err); len(found) > 0 {
			b.Fatal(found[0].Message)
		}
		return cost{wall: time.Since(start)}
	}, passing(b, testenv.Optional(b, "llvm-as-22"), "-disable-output", path))
	b.ReportMetric(float64(len(text))/1e6, "file-MB")
	must(client.Stop())
}
