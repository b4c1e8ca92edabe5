package layout

import (
	"slices"
	"strings"
)

// Target is what a triple says about layout.
type Target struct {
	// Datalayout is what clang 22 writes for the triple, or what opt 22
	// infers from it where clang has no such target.
	Datalayout string
	// Alternatives are the other datalayouts that are right for the same
	// triple: under another ABI or option, or from another producer. The
	// strings of older LLVM releases are not among them.
	Alternatives []string
}

// ForTriple returns the datalayouts of a target triple. The triple need not be
// normalised: components may be missing, empty or versioned, and rustc's names
// for architectures, such as riscv64gc, are understood. The result is false if
// the architecture is unknown or LLVM 22 has no datalayout for it.
func ForTriple(triple string) (Target, bool) {
	components := strings.Split(triple, "-")
	arch := tripleArchOf(components[0])
	if arch.family == archUnknown {
		return Target{}, false
	}

	// clang normalises a triple and opt does not, so x86_64-linux-gnux32 has
	// 32-bit pointers for one and 64-bit pointers for the other.
	all := tripleByMeaning(arch, components[1:]).datalayouts()
	all = append(all, tripleByPosition(arch, components[1:]).datalayouts()[0])

	target := Target{Datalayout: all[0]}
	for _, other := range all[1:] {
		if other != target.Datalayout && !slices.Contains(target.Alternatives, other) {
			target.Alternatives = append(target.Alternatives, other)
		}
	}
	return target, true
}

// datalayouts returns every datalayout that is right for t, the default first.
// It may repeat one. Specifiers keep LLVM's order and spelling, so that the
// strings compare equal to those in its output.
func (t tripleParts) datalayouts() []string {
	switch t.family {
	case archARM:
		return t.armLayouts()
	case archMIPS:
		return t.mipsLayouts()
	case archPowerPC:
		return t.powerPCLayouts()
	case archRISCV:
		return t.riscvLayouts()
	case archSystemZ:
		return t.systemZLayouts()
	case archXtensa:
		return []string{
			"e-m:e-p:32:32-i8:8:32-i16:16:32-i64:64-n32",
			"e-m:e-p:32:32-v1:8:8-i64:64-i128:128-n32", // rustc
		}
	case archNVPTX:
		return t.nvptxLayouts()
	case archSPIR:
		return t.spirLayouts()
	case archSPIRV:
		return t.spirvLayouts()
	case archDXIL:
		return targetDXILLayouts()
	}
	return []string{t.onlyLayout()}
}

// onlyLayout serves the families that have one right datalayout for a triple.
func (t tripleParts) onlyLayout() string {
	switch t.family {
	case archX86:
		return t.x86Layout()
	case archAArch64:
		return t.aarch64Layout()
	case archAMDGCN:
		return targetAMDGCN
	case archARC:
		return "e-m:e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i32:32:32-f32:32:32-i64:32-f64:32-a:0:32-n32"
	case archAVR:
		return "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
	case archBPF:
		return t.byteOrder() + "-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
	case archCSKY:
		return "e-m:e-S32-p:32:32-i32:32:32-i64:32:32-f32:32:32-f64:32:32-v64:32:32-v128:32:32-a:0:32-Fi32-n32"
	case archHexagon:
		return "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64" +
			"-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
	case archLanai:
		return "E-m:e-p:32:32-i64:64-a:0:32-n32-S64"
	case archLoongArch:
		if t.is64 {
			return "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
		}
		return "e-m:e-p:32:32-i64:64-n32-S128"
	case archM68k:
		return "E-m:e-p:32:16:32-i8:8:8-i16:16:16-i32:16:32-n8:16:32-a:0:16-S16"
	case archMSP430:
		return "e-m:e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16"
	case archR600:
		return targetR600
	case archSPARC:
		if t.is64 {
			return "E-m:e-i64:64-i128:128-n32:64-S128"
		}
		return t.byteOrder() + "-m:e-p:32:32-i64:64-i128:128-f128:64-n32-S64"
	case archTCE:
		return t.byteOrder() + "-p:32:32:32-i1:8:8-i8:8:32-i16:16:32-i32:32:32-i64:32:32-f32:32:32-f64:32:32" +
			"-v64:32:32-v128:32:32-v256:32:32-v512:32:32-v1024:32:32-a0:0:32-n32"
	case archVE:
		return "e-m:e-i64:64-n32:64-S128-v64:64:64-v128:64:64-v256:64:64-v512:64:64" +
			"-v1024:64:64-v2048:64:64-v4096:64:64-v8192:64:64-v16384:64:64"
	case archWasm:
		pointer := "-p:32:32"
		if t.is64 {
			pointer = "-p:64:64"
		}
		return "e-m:e" + pointer + "-p10:8:8-p20:8:8-i64:64-i128:128" +
			targetIf(t.os == osEmscripten, "-f128:64") + "-n32:64-S128-ni:1:10:20"
	case archXCore:
		return "e-m:e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i64:32-f64:32-a:0:32-n32"
	}
	return ""
}

func (t tripleParts) byteOrder() string {
	if t.bigEndian {
		return "E"
	}
	return "e"
}

func (t tripleParts) mangling() string {
	switch t.format {
	case formatMachO:
		return "-m:o"
	case formatGOFF:
		return "-m:l"
	case formatXCOFF:
		return "-m:a"
	case formatCOFF:
		if t.os != osWindows && t.os != osUEFI {
			break
		}
		if t.family == archX86 && !t.is64 {
			return "-m:x"
		}
		return "-m:w"
	}
	return "-m:e"
}

// targetIf returns specifiers if they apply, and nothing otherwise.
func targetIf(applies bool, specifiers string) string {
	if applies {
		return specifiers
	}
	return ""
}
