package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/layout"
)

func findMissingDatalayout(p *pass) {
	if p.LayoutSource != irread.FromTriple {
		return
	}
	c := comparison{has: layout.Default().Cache(), wants: p.Layout}
	changed := c.changedStructs(p.Module)
	if changed == nil {
		return
	}
	culprit := c.culprit(changed[0].Type)
	d := p.report(ruleMissingDatalayout, p.Triple.Span, "there is no datalayout, so llvm-as uses LLVM's defaults, where %s as on this target (%s)%s; add a 'target datalayout' line",
		c.describe(changed[0].Type), c.blame(culprit), othersToo(changed))
	p.noteChange(d, c, changed[0])
	d.Fix = p.addDatalayout()
}

func (p *pass) addDatalayout() *diag.Fix {
	value := `"` + p.Layout.String() + `"`
	edit := diag.Edit{Span: p.Datalayout.Span, Text: value}
	if edit.Span.Empty() {
		lineEnd := "\n"
		if first, _, _ := strings.Cut(p.Text, "\n"); strings.HasSuffix(first, "\r") {
			lineEnd = "\r\n"
		}
		edit = diag.Edit{Span: diag.Span{Start: p.Triple.Start, End: p.Triple.Start}, Text: "target datalayout = " + value + lineEnd}
	}
	return &diag.Fix{Title: "Add the target's datalayout", Edits: []diag.Edit{edit}}
}

func findDatalayoutMismatch(p *pass) {
	if p.LayoutSource != irread.FromModule || len(p.Types) == 0 {
		return
	}
	target, known := layout.ForTriple(p.Triple.Value)
	if !known || target.Datalayout == p.Layout.String() {
		return
	}
	// A datalayout that is faulty in itself has its finding already.
	if _, overaligned := p.Layout.OveralignedI8(); (overaligned && !p.isDXIL()) ||
		slices.ContainsFunc(p.Errors, func(d diag.Diagnostic) bool { return d.Rule == irread.RuleInvalidDatalayout }) {
		return
	}
	var closest comparison
	var changed []*irread.TypeDef
	for _, right := range append([]string{target.Datalayout}, target.Alternatives...) {
		wants, _ := layout.Parse(right)
		c := comparison{has: p.Layout, wants: wants.Cache()}
		differing := c.changedStructs(p.Module)
		if differing == nil {
			return
		}
		if changed == nil || len(differing) < len(changed) {
			closest, changed = c, differing
		}
	}
	culprit := closest.culprit(changed[0].Type)
	span := p.Datalayout.Span
	if specifier, ok := p.Layout.SpecifierFor(culprit); ok && governs(specifier, culprit) {
		span = p.SpecifierSpan(specifier.Offset)
	}
	d := p.report(ruleDatalayoutMismatch, span, "under this datalayout %s as on %s (%s)%s",
		closest.describe(changed[0].Type), diag.Excerpt(p.Triple.Value, shownLength), closest.blame(culprit), othersToo(changed))
	p.noteChange(d, closest, changed[0])
	note(d, p.Triple.Span, "LLVM 22's datalayout for this triple is %s", closest.wants.String())
}

// governs tells a specifier that is about t from one that t merely falls back on, as i128 does on i64.
func governs(s layout.Specifier, t types.Type) bool {
	integer, ok := t.(*types.IntType)
	return !ok || strings.HasPrefix(s.Text, fmt.Sprintf("i%d:", integer.BitSize))
}

func othersToo(changed []*irread.TypeDef) string {
	if len(changed) == 1 {
		return ""
	}
	return "; it affects " + diag.Count(len(changed)-1, "other struct") + " too"
}

func (p *pass) noteChange(d *diag.Diagnostic, c comparison, def *irread.TypeDef) {
	has, wants := c.both(def.Type)
	note(d, def.Span, "%s is defined here; it takes %s, and on the target %d", typeName(def.Type), byteCount(has.Size), wants.Size)
}

// comparison sets the layout that a module gets beside the one that its target has.
type comparison struct{ has, wants *layout.Cache }

func (c comparison) both(t types.Type) (has, wants layout.Info) {
	has, _ = c.has.Of(t)
	wants, _ = c.wants.Of(t)
	return has, wants
}

// changedStructs returns the structs in which a field moves or whose size changes.
func (c comparison) changedStructs(m *irread.Module) (changed []*irread.TypeDef) {
	for _, def := range m.Types {
		if m.Definition(def.Type) != def {
			continue
		}
		if has, wants := c.both(def.Type); !has.TooLarge && (has.Size != wants.Size || firstMoved(has, wants) >= 0) {
			changed = append(changed, def)
		}
	}
	return changed
}

func firstMoved(a, b layout.Info) int {
	for i := range min(len(a.Offsets), len(b.Offsets)) {
		if a.Offsets[i] != b.Offsets[i] {
			return i
		}
	}
	return -1
}

func (c comparison) describe(t types.Type) string {
	has, wants := c.both(t)
	if i := firstMoved(has, wants); i >= 0 {
		return fmt.Sprintf("field %d of %s is at offset %d, not %d", i, typeName(t), has.Offsets[i], wants.Offsets[i])
	}
	return fmt.Sprintf("%s takes %s, not %d", typeName(t), byteCount(has.Size), wants.Size)
}

// culprit descends to the type whose own size or alignment is the reason that t changes.
func (c comparison) culprit(t types.Type) types.Type {
	for {
		switch within := t.(type) {
		case *types.ArrayType:
			t = within.ElemType
		case *types.StructType:
			if t = c.culpritField(within); t == nil {
				return within
			}
		default:
			return t
		}
	}
}

func (c comparison) culpritField(s *types.StructType) types.Type {
	moved := firstMoved(c.both(s))
	before := s.Fields
	if moved >= 0 {
		before = s.Fields[:moved]
	}
	if len(before) > 0 {
		if has, wants := c.both(before[len(before)-1]); has.Size != wants.Size {
			return before[len(before)-1]
		}
	}
	if moved >= 0 {
		return s.Fields[moved]
	}
	var strictest types.Type
	var strictestAlign uint64
	for _, field := range s.Fields {
		if has, wants := c.both(field); has.Align != wants.Align && max(has.Align, wants.Align) > strictestAlign {
			strictest, strictestAlign = field, max(has.Align, wants.Align)
		}
	}
	return strictest
}

// blame names the specifier that each side has for t.
func (c comparison) blame(t types.Type) string {
	side := func(l *layout.Cache) string {
		specifier, ok := l.SpecifierFor(t)
		switch {
		case !ok:
			return "natural alignment"
		case specifier.Offset < 0:
			return "the default '" + specifier.Text + "'"
		}
		return fmt.Sprintf("'%.40s'", specifier.Text)
	}
	what := typeName(t)
	if _, isStruct := t.(*types.StructType); isStruct {
		what = "every struct"
	}
	return fmt.Sprintf("%s follows %s here and %s there", what, side(c.has), side(c.wants))
}
