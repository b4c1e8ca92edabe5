package layout

import (
	"strconv"
	"strings"
)

// targetMixedPointers are the address spaces of Microsoft's __ptr32 and __ptr64.
const targetMixedPointers = "-p270:32:32-p271:32:32-p272:64:64"

func (t tripleParts) x86Layout() string {
	head := "e" + t.mangling() + targetIf(!t.is64 || t.env == envX32, "-p:32:32") + targetMixedPointers
	switch {
	case t.is64 && t.os == osIAMCU:
		return head + "-i64:64-i128:128-f128:32-n8:16:32:64-a:0:32-S32"
	case t.is64:
		return head + "-i64:64-i128:128-f80:128-n8:16:32:64-S128"
	case t.os == osIAMCU:
		return head + "-i64:32-f64:32-f128:32-n8:16:32-a:0:32-S32"
	case t.os == osWindows && (t.env == envMSVC || t.env == envUnknown):
		return head + "-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
	case t.os == osWindows:
		return head + "-i64:64-i128:128-f80:32-n8:16:32-a:0:32-S32"
	case t.os == osDarwin:
		return head + "-i128:128-f64:32:64-f80:128-n8:16:32-S128"
	}
	return head + "-i128:128-f64:32:64-f80:32-n8:16:32-S128"
}

func (t tripleParts) aarch64Layout() string {
	const tail = "-i64:64-i128:128-n32:64-S128-Fn32"
	switch t.format {
	case formatMachO:
		return "e-m:o" + targetIf(!t.is64, "-p:32:32") + targetMixedPointers + tail
	case formatCOFF:
		return "e-m:w" + targetMixedPointers + "-p:64:64-i32:32" + tail
	}
	return t.byteOrder() + "-m:e" + targetIf(t.env == envILP32, "-p:32:32") +
		targetMixedPointers + "-i8:8:32-i16:16:32" + tail
}

// armLayouts gives all three procedure call standards, since -mabi picks one
// and leaves the triple as it is.
func (t tripleParts) armLayouts() []string {
	head := t.byteOrder() + t.mangling() + "-p:32:32-Fi8"
	aapcs := head + "-i64:64-v128:64:128-a:0:32-n32-S64"
	aapcs16 := head + "-i64:64-a:0:32-n32-S128"
	apcs := head + "-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32"

	machO := t.format == formatMachO
	bareMetal := t.env == envEABI || t.os == osUnknown || t.variant == variantMProfile
	usual := aapcs
	switch {
	case machO && !bareMetal && t.variant == variantWatch:
		usual = aapcs16
	case machO && !bareMetal:
		usual = apcs
	case !machO && t.os == osNetBSD && t.env != envEABI && t.env != envEABIVariant:
		usual = apcs
	}
	return []string{usual, aapcs, apcs, aapcs16}
}

// mipsLayouts gives all three ABIs, since the triple only sets the default.
func (t tripleParts) mipsLayouts() []string {
	const integers = "-i8:8:32-i16:16:32-i64:64"
	o32 := t.byteOrder() + "-m:m-p:32:32" + integers + "-n32-S64"
	n32 := t.byteOrder() + "-m:e-p:32:32" + integers + "-i128:128-n32:64-S128"
	n64 := t.byteOrder() + "-m:e" + integers + "-i128:128-n32:64-S128"

	usual := o32
	if t.env == envN32 {
		usual = n32
	} else if t.is64 {
		usual = n64
	}
	return []string{usual, o32, n32, n64}
}

func (t tripleParts) powerPCLayouts() []string {
	head := t.byteOrder() + t.mangling() + targetIf(!t.is64 || t.os == osLv2, "-p:32:32")
	doubles := targetIf(t.os == osAIX, "-f64:32:64")
	if !t.is64 {
		if t.os == osAIX {
			return []string{head + "-Fi32-i64:64-n32" + doubles}
		}
		return []string{head + "-Fn32-i64:64-n32"}
	}

	// Under ELFv1 and on AIX a function pointer is the address of a
	// descriptor; under ELFv2 it is the address of code.
	tail := "-i64:64-i128:128-n32:64" + doubles +
		targetIf(t.os == osLinux || t.os == osAIX, "-S128-v256:256:256-v512:512:512")
	descriptors, code := head+"-Fi64"+tail, head+"-Fn32"+tail
	switch {
	case t.os == osAIX:
		return []string{descriptors}
	case !t.bigEndian || t.usesELFv2():
		return []string{code}
	}
	return []string{descriptors, code} // the second under -mabi=elfv2
}

func (t tripleParts) usesELFv2() bool {
	if t.os == osFreeBSD {
		// FreeBSD moved in release 13, and no version means a current one.
		digits, _, _ := strings.Cut(t.osVersion, ".")
		if major, err := strconv.Atoi(digits); err != nil || major == 0 || major >= 13 {
			return true
		}
	}
	return t.os == osOpenBSD || t.env == envMusl
}

// riscvLayouts includes ilp32e or lp64e, which align the stack less strictly.
func (t tripleParts) riscvLayouts() []string {
	if t.format == formatMachO && !t.is64 {
		return []string{"e-m:o-p:32:32-i64:64-n32-S128"}
	}
	head, embeddedStack := t.byteOrder()+"-m:e-p:32:32-i64:64-n32", "-S32"
	if t.is64 {
		head, embeddedStack = t.byteOrder()+"-m:e-p:64:64-i64:64-i128:128-n32:64", "-S64"
	}
	if t.variant == variantRVE {
		return []string{head + embeddedStack, head + "-S128"}
	}
	return []string{head + "-S128", head + embeddedStack}
}

// systemZLayouts includes rustc's string, which adds the stack alignment.
func (t tripleParts) systemZLayouts() []string {
	tail := t.mangling() + targetIf(t.os == osZOS, "-p1:32:32") +
		"-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"
	return []string{"E" + tail, "E-S64" + tail}
}
