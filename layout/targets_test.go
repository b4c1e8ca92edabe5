package layout

import (
	"os"
	"slices"
	"strings"
	"testing"
)

type recordedTriple struct{ triple, tool, datalayout string }

func recordedTriples(t testing.TB) []recordedTriple {
	t.Helper()
	data, err := os.ReadFile("testdata/triples.tsv")
	if err != nil {
		t.Fatal(err)
	}
	var rows []recordedTriple
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		columns := strings.Fields(line)
		if len(columns) != 3 {
			t.Fatalf("want 3 columns in %q", line)
		}
		rows = append(rows, recordedTriple{columns[0], columns[1], columns[2]})
	}
	if len(rows) == 0 {
		t.Fatal("no triples recorded")
	}
	return rows
}

func TestForTripleMatchesLLVM(t *testing.T) {
	for _, row := range recordedTriples(t) {
		if got, ok := ForTriple(row.triple); !ok || got.Datalayout != row.datalayout {
			t.Errorf("ForTriple(%q) = %q, %v; %s writes %q", row.triple, got.Datalayout, ok, row.tool, row.datalayout)
		}
	}
}

func TestForTripleAlternatives(t *testing.T) {
	const vectors = "-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
	tests := []struct {
		triple string
		want   []string
	}{
		{"x86_64", nil},
		{"x86_64-linux-gnu", nil},
		{"x86_64-unknown-linux-gnu", nil},
		{"x86_64-apple-macosx10.9.0", nil},
		{"x86_64-pc-windows-msvc", nil},
		{"i686-pc-linux-gnu", nil},
		{"wasm32", nil},
		{"wasm32-wasi", nil},
		{"aarch64-unknown-linux-gnu", nil},
		{"powerpc64le-unknown-linux-gnu", nil},
		{"powerpc64-unknown-linux-musl", nil},
		{"nvptx-nvidia-cuda", nil},
		{"spirv64-unknown-unknown", nil},

		// Chosen by an option.
		{"armv7-unknown-linux-gnueabihf", []string{
			"e-m:e-p:32:32-Fi8-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32",
			"e-m:e-p:32:32-Fi8-i64:64-a:0:32-n32-S128",
		}},
		{"thumbv7-apple-ios", []string{
			"e-m:o-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64",
			"e-m:o-p:32:32-Fi8-i64:64-a:0:32-n32-S128",
		}},
		{"mips64-unknown-linux-gnu", []string{
			"E-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64",
			"E-m:e-p:32:32-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128",
		}},
		{"riscv32-unknown-elf", []string{"e-m:e-p:32:32-i64:64-n32-S32"}},
		{"riscv64-unknown-elf", []string{"e-m:e-p:64:64-i64:64-i128:128-n32:64-S64"}},
		{"powerpc64-unknown-linux-gnu", []string{"E-m:e-Fn32-i64:64-i128:128-n32:64-S128-v256:256:256-v512:512:512"}},
		{"nvptx64-nvidia-cuda", []string{
			"e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64",
		}},

		// Inferred by opt.
		{"spir-unknown-unknown", []string{"e-i64:64" + vectors + "-n8:16:32:64-G1"}},
		{"x86_64-linux-gnux32", []string{"e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"}},

		// Written by other compilers.
		{"s390x-unknown-linux-gnu", []string{"E-S64-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"}},
		{"xtensa-none-elf", []string{"e-m:e-p:32:32-v1:8:8-i64:64-i128:128-n32"}},
		{"spirv32-unknown-vulkan", []string{"e-p:32:32-i64:64" + vectors + "-G1", "e-p:32:32-i64:64" + vectors}},
		{"dxil-ms-dx", []string{
			"e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64",
			"e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64",
			"e-m:e-p:32:32-i1:32-i8:8-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64",
		}},
	}
	for _, tt := range tests {
		if got, ok := ForTriple(tt.triple); !ok || !slices.Equal(got.Alternatives, tt.want) {
			t.Errorf("ForTriple(%q) gives %q, %v; want %q", tt.triple, got.Alternatives, ok, tt.want)
		}
	}
}

func TestForTripleOtherSpellings(t *testing.T) {
	for spelling, same := range map[string]string{
		"x86_64--":                    "x86_64",
		"x86_64--linux-gnu-":          "x86_64-unknown-linux-gnu",
		"i386-gnu-linux":              "i386-unknown-linux-gnu",
		"i386-apple-darwin9.6":        "i386-apple-darwin",
		"i686-pc-win32":               "i686-pc-windows-msvc",
		"riscv64gc-unknown-linux-gnu": "riscv64-unknown-linux-gnu",
		"riscv32imac-esp-espidf":      "riscv32",
		"thumbv7neon-linux-android":   "armv7-linux-android",
		"aarch64v8r-unknown-none":     "aarch64",
		"aarch64-apple-visionos-sim":  "arm64-apple-xros",
		"wasm32v1-none":               "wasm32",
	} {
		got, ok := ForTriple(spelling)
		if want, _ := ForTriple(same); !ok || got.Datalayout != want.Datalayout {
			t.Errorf("ForTriple(%q) = %q, %v; want %q", spelling, got.Datalayout, ok, want.Datalayout)
		}
	}
	const ilp32e = "e-m:e-p:32:32-i64:64-n32-S32"
	if got, _ := ForTriple("riscv32emc-unknown-none-elf"); got.Datalayout != ilp32e {
		t.Errorf("riscv32emc has %q, want %q", got.Datalayout, ilp32e)
	}
}

func TestForTripleUnknown(t *testing.T) {
	for _, triple := range []string{
		"", "-", "---", "unknown-unknown-linux", "z80-none-elf", "X86_64", " x86_64", "i286",
		"x86-unknown-linux-gnu", // the name of a back end, which LLVM refuses in a triple
		"armv", "armadillo", "thumbs", "mips65", "riscv", "riscv128", "riscv32x", "spirv1.", "dxilv1.x",
		"hsail", "kalimba3", "renderscript32", // known to LLVM, without a datalayout
	} {
		if got, ok := ForTriple(triple); ok || got.Datalayout != "" || got.Alternatives != nil {
			t.Errorf("ForTriple(%q) = %+v, %v; want nothing", triple, got, ok)
		}
	}
}

func FuzzForTriple(f *testing.F) {
	for _, seed := range []string{"", "armebv7k-apple-ios-macho", "ppc64--freebsd12.1", "mipsn32el", "riscv64e-", "spirv1.6--vulkan"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, triple string) {
		target, ok := ForTriple(triple)
		if ok != (target.Datalayout != "") {
			t.Fatalf("ForTriple(%q) = %+v, %v", triple, target, ok)
		}
		for i, other := range target.Alternatives {
			if other == "" || other == target.Datalayout || slices.Contains(target.Alternatives[:i], other) {
				t.Errorf("ForTriple(%q) has an empty or repeated alternative %q", triple, other)
			}
		}
	})
}
