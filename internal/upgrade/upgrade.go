// Package upgrade rewrites a module with overaligned i8 into one that LLVM 16 and later read, in which every
// struct and object keeps its size, alignment and offsets, and every GEP reaches the same byte.
//
// The integers that shrink to one byte, i8 and those that borrow its alignment, are called narrow.
// The bytes that one of them took before are its slot.
package upgrade

import (
	"fmt"
	"slices"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/internal/workspace"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

const rule diag.Rule = "overaligned-i8"

const (
	shownLength = 80
	// mostGrowth bounds the text added to a module, since each byte of a string becomes a whole slot.
	mostGrowth = 128 << 20
)

// Apply upgrades every module of d that has overaligned i8, and returns the new document.
// If there is none, it returns d. If it cannot keep the meaning of one, it returns d and an error for each obstacle.
func Apply(d *workspace.Document) (*workspace.Document, []diag.Diagnostic) {
	var edits []diag.Edit
	var obstacles []diag.Diagnostic
	upgraders := map[int]*upgrader{}
	for i, unit := range d.Units {
		if !d.Skips(unit) && isOveraligned(unit.Module) {
			u := &upgrader{Module: unit.Module, part: unit.Span}
			u.run()
			edits, obstacles, upgraders[i] = append(edits, u.edits...), append(obstacles, u.obstacles...), u
		}
	}
	if obstacles == nil && edits != nil {
		upgraded := d.Load(diag.Apply(d.File.Text, edits))
		for i, u := range upgraders {
			if i >= len(upgraded.Units) || !sameLayout(u.Module, upgraded.Units[i].Module) {
				obstacles = append(obstacles, obstacle(u.Datalayout.Span, "the rewritten module would not load with the same layout"))
			}
		}
		if obstacles == nil {
			return upgraded, nil
		}
	}
	diag.Sort(obstacles)
	return d, slices.CompactFunc(obstacles, func(a, b diag.Diagnostic) bool { return a.Span == b.Span })
}

// upgrader works out the edits for one module, and what stands in their way.
type upgrader struct {
	*irread.Module
	*shapes
	part  diag.Span
	found *uses

	edits       []diag.Edit
	obstacles   []diag.Diagnostic
	growth      uint64
	temporaries int
}

func (u *upgrader) run() {
	if u.LayoutSource != irread.FromModule {
		u.refuseOutsideLayout()
		return
	}
	if span, faulty := u.firstFault(); faulty {
		u.refuse(span, "the module has an error here, so its layout is not known")
		return
	}
	u.shapes = newShapes(u.Layout, u.rewriteDatalayout())
	scan := newScan(u.Module)
	scan.over(u.part)
	assertions := u.readAssertions(scan)
	u.found = &scan.uses
	u.classifyTypes()

	u.rewriteTypes()
	u.rewriteConstants()
	u.rewritePaths()
	u.rewriteGEPs()
	u.rewriteObjects()
	u.rewriteByVals()
	u.pinAccesses()
	u.rewriteAssertions(assertions)
	u.refuseFixedTypes()
}

// firstFault finds an error that leaves a type or a GEP without a meaning.
func (u *upgrader) firstFault() (diag.Span, bool) {
	for _, fault := range u.Errors {
		if fault.Rule != irread.RuleInvalidDatalayout {
			return fault.Span, true
		}
	}
	var w gep.Walk
	for _, g := range u.GEPs {
		if w.Retrace(u.Module, g); !w.Complete {
			return g.Span, true
		}
	}
	return diag.Span{}, false
}

// classifyTypes tells the shapes which types lie in memory, and which must stay the same list of values.
func (u *upgrader) classifyTypes() {
	for _, def := range u.Types {
		if u.Definition(def.Type) == def {
			u.inMemory.add(def.Type)
		}
	}
	for _, object := range u.Objects {
		u.inMemory.add(object.Type)
	}
	for _, g := range u.GEPs {
		u.inMemory.add(g.Source)
	}
	for _, access := range u.Accesses {
		u.inMemory.add(access.Type)
	}
	for _, t := range u.found.measured {
		u.inMemory.add(t)
	}
	for _, use := range u.found.passed {
		u.passed.add(use.Type)
	}
}

func (u *upgrader) replace(span diag.Span, text string) {
	if u.grow(span, uint64(len(text))) {
		u.edits = append(u.edits, diag.Edit{Span: span, Text: text})
	}
}

func (u *upgrader) insert(at int32, text string) { u.replace(diag.Span{Start: at, End: at}, text) }

// grow counts bytes of new text, and reports whether there is room for them.
func (u *upgrader) grow(span diag.Span, bytes uint64) bool {
	if u.growth <= mostGrowth && u.growth+bytes > mostGrowth {
		u.refuse(span, "with its padding spelled out, the module would grow by more than %d MiB", mostGrowth>>20)
	}
	u.growth += bytes
	return u.growth <= mostGrowth
}

func (u *upgrader) refuse(span diag.Span, format string, args ...any) {
	u.obstacles = append(u.obstacles, obstacle(span, fmt.Sprintf(format, args...)))
}

func obstacle(span diag.Span, why string) diag.Diagnostic {
	return diag.Diagnostic{Span: span, Severity: diag.Error, Rule: rule, Message: "cannot upgrade i8: " + why}
}

func typeName(t types.Type) string { return irtype.Format(t, shownLength) }

// sameLayout is the last guard before a file is overwritten. It compares what the loader makes of both texts.
func sameLayout(before, after *irread.Module) bool {
	sameStruct := func(a, b *irread.TypeDef) bool {
		was, _ := before.Layout.Of(a.Type)
		is, _ := after.Layout.Of(b.Type)
		return before.Definition(a.Type) == nil || (was.Size == is.Size && was.Align == is.Align)
	}
	var was, is gep.Walk
	sameGEP := func(a, b *irread.GEP) bool {
		was.Retrace(before, a)
		is.Retrace(after, b)
		return is.Complete && was.Offset == is.Offset
	}
	return len(after.Errors) == 0 && slices.EqualFunc(before.Types, after.Types, sameStruct) && slices.EqualFunc(before.GEPs, after.GEPs, sameGEP)
}
