package layout

import "strings"

// tripleParts holds the parts of a target triple that bear on its datalayout.
type tripleParts struct {
	tripleArch
	vendor    tripleVendor
	os        tripleOS
	osVersion string // what follows the name of the OS, as in freebsd13.2
	env       tripleEnv
	format    tripleFormat
}

type tripleVendor uint8

const (
	vendorOther tripleVendor = iota
	vendorAMD
	vendorIntel
)

type tripleOS uint8

const (
	osUnknown tripleOS = iota
	osOther            // known to LLVM, and with no rule of its own
	osAIX
	osAMDHSA
	osDarwin // all of Apple's systems
	osEmscripten
	osFreeBSD
	osIAMCU
	osLinux
	osLv2
	osNetBSD
	osOpenBSD
	osUEFI
	osVulkan
	osWindows
	osZOS
)

type tripleEnv uint8

const (
	envUnknown tripleEnv = iota
	envOther             // known to LLVM, and with no rule of its own
	envEABI
	envEABIVariant // any other environment that implies Arm's EABI
	envILP32
	envMSVC
	envMusl
	envN32
	envX32
)

type tripleFormat uint8

const (
	formatUnknown tripleFormat = iota
	formatELF                  // also the formats that mangle names as ELF does
	formatCOFF
	formatGOFF
	formatMachO
	formatXCOFF
)

// tripleByPosition reads the components after the architecture as opt does:
// vendor, OS and environment count only in their own places.
func tripleByPosition(arch tripleArch, components []string) tripleParts {
	t := tripleParts{tripleArch: arch}
	if len(components) == 0 && arch.variant == variantN32 {
		t.env = envN32
	}
	if len(components) > 0 {
		t.vendor = tripleVendorOf(components[0])
	}
	if len(components) > 1 {
		t.os, t.osVersion = tripleOSOf(components[1])
	}
	if len(components) > 2 {
		t.env = tripleEnvOf(components[2])
		t.format = tripleFormatOf(components[len(components)-1])
	}
	if t.format == formatUnknown {
		t.format = t.defaultFormat()
	}
	return t
}

// tripleByMeaning reads the components as clang does, which takes each for
// what it names wherever it stands, and knows the old names for Windows.
func tripleByMeaning(arch tripleArch, components []string) tripleParts {
	if len(components) == 0 {
		return tripleByPosition(arch, nil)
	}
	t := tripleParts{tripleArch: arch, vendor: tripleVendorOf(components[0])}
	for _, c := range components {
		if t.os == osUnknown {
			t.os, t.osVersion = tripleOSOf(c)
		}
		if t.env == envUnknown {
			t.env = tripleEnvOf(c)
		}
		if t.format == formatUnknown {
			t.format = tripleFormatOf(c)
		}
		if tripleHasPrefix(c, "mingw", "cygwin", "msys") {
			t.os, t.env = osWindows, envOther
		}
	}
	if t.format == formatUnknown {
		t.format = t.defaultFormat()
	}
	return t
}

// defaultFormat is the OS's own object format where LLVM supports it for the
// architecture, and ELF everywhere else.
func (t tripleParts) defaultFormat() tripleFormat {
	x86OrArm := !t.bigEndian && (t.family == archX86 || t.family == archARM || t.family == archAArch64)
	powerPC := t.bigEndian && t.family == archPowerPC
	switch {
	case t.os == osDarwin && (x86OrArm || powerPC):
		return formatMachO
	case (t.os == osWindows || t.os == osUEFI) && x86OrArm:
		return formatCOFF
	case t.os == osAIX && powerPC:
		return formatXCOFF
	case t.os == osZOS && t.family == archSystemZ:
		return formatGOFF
	}
	return formatELF
}

func tripleVendorOf(component string) tripleVendor {
	switch component {
	case "amd":
		return vendorAMD
	case "intel":
		return vendorIntel
	}
	return vendorOther
}

// tripleOSNames is matched by prefix, since a version may follow. The systems
// without a rule are listed because having no OS is itself a rule, on Mach-O
// Arm and on SPIR.
var tripleOSNames = [...]struct {
	prefix string
	os     tripleOS
}{
	{"linux", osLinux},
	{"darwin", osDarwin}, {"macos", osDarwin}, {"ios", osDarwin}, {"tvos", osDarwin},
	{"watchos", osDarwin}, {"xros", osDarwin}, {"visionos", osDarwin},
	{"bridgeos", osDarwin}, {"driverkit", osDarwin},
	{"windows", osWindows}, {"win32", osWindows}, {"uefi", osUEFI},
	{"freebsd", osFreeBSD}, {"netbsd", osNetBSD}, {"openbsd", osOpenBSD},
	{"aix", osAIX}, {"zos", osZOS}, {"lv2", osLv2}, {"elfiamcu", osIAMCU},
	{"amdhsa", osAMDHSA}, {"vulkan", osVulkan}, {"emscripten", osEmscripten},

	{"amdpal", osOther}, {"cheriotrtos", osOther}, {"cuda", osOther}, {"dragonfly", osOther},
	{"fuchsia", osOther}, {"haiku", osOther}, {"hermit", osOther}, {"hurd", osOther},
	{"kfreebsd", osOther}, {"liteos", osOther}, {"managarm", osOther}, {"mesa3d", osOther},
	{"nvcl", osOther}, {"ps4", osOther}, {"ps5", osOther}, {"rtems", osOther},
	{"serenity", osOther}, {"shadermodel", osOther}, {"solaris", osOther}, {"wasi", osOther},
}

func tripleOSOf(component string) (os tripleOS, version string) {
	for _, name := range &tripleOSNames {
		if version, ok := strings.CutPrefix(component, name.prefix); ok {
			return name.os, version
		}
	}
	return osUnknown, ""
}

// tripleEnvOf tries the longer names first: many begin with gnu or musl.
func tripleEnvOf(component string) tripleEnv {
	switch {
	case tripleHasPrefix(component, "eabihf", "gnueabi", "musleabi", "android", "ohos"):
		return envEABIVariant
	case tripleHasPrefix(component, "eabi"):
		return envEABI
	case tripleHasPrefix(component, "gnuabin32", "muslabin32"):
		return envN32
	case tripleHasPrefix(component, "gnux32", "muslx32"):
		return envX32
	case tripleHasPrefix(component, "gnu_ilp32"):
		return envILP32
	case tripleHasPrefix(component, "musl"):
		return envMusl
	case tripleHasPrefix(component, "msvc"):
		return envMSVC
	case tripleHasPrefix(component, "gnu", "cygnus", "itanium", "coreclr", "code16",
		"simulator", "macabi", "llvm", "mlibc", "opencl", "pauthtest"):
		return envOther
	}
	return envUnknown
}

func tripleFormatOf(component string) tripleFormat {
	switch {
	case strings.HasSuffix(component, "xcoff"):
		return formatXCOFF
	case strings.HasSuffix(component, "coff"):
		return formatCOFF
	case strings.HasSuffix(component, "goff"):
		return formatGOFF
	case strings.HasSuffix(component, "macho"):
		return formatMachO
	case strings.HasSuffix(component, "elf"), strings.HasSuffix(component, "wasm"), strings.HasSuffix(component, "spirv"):
		return formatELF
	}
	return formatUnknown
}

func tripleHasPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}
