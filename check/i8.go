package check

import (
	"fmt"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
)

func findOveralignedI8(p *pass) {
	specifier, overaligned := p.Layout.OveralignedI8()
	if !overaligned || p.LayoutSource != irread.FromModule || p.isDXIL() {
		return
	}
	effect := "is overridden further on, but LLVM 16 and later refuse it all the same; remove it"
	if i8, _ := p.Layout.Of(types.I8); i8.Size > 1 {
		effect = fmt.Sprintf("makes every i8 occupy %d bytes, which LLVM 16 and later refuse; to raise only the preferred alignment, write 'i8:8:%d'",
			i8.Size, 8*i8.PreferredAlign)
	}
	p.report(ruleOveralignedI8, p.SpecifierSpan(specifier.Offset), "'%.40s' %s", specifier.Text, effect)
}

func findByteGEPs(p *pass) {
	i8, _ := p.Layout.Of(types.I8)
	if i8.Size == 1 {
		return
	}
	specifier, _ := p.Layout.SpecifierFor(types.I8)
	for _, g := range p.GEPs {
		if g.Source != types.I8 || len(g.Indices) == 0 {
			continue
		}
		w, index := gep.Of(p.Module, g), &g.Indices[0]
		if len(w.Steps) == 0 || index.IsZero() {
			continue
		}
		meant := p.written(index.ValueSpan)
		moved := fmt.Sprintf("%d * %s", i8.Size, meant)
		if index.Kind == irread.IntegerOperand {
			meant, moved = fmt.Sprint(index.Int), fmt.Sprint(gep.Wrap(index.Int*int64(i8.Size), gep.IndexBits(p.Module, g)))
		}
		d := p.report(ruleByteGEP, index.Span(), "this getelementptr moves %s bytes, not %s, because each i8 occupies %d bytes in this datalayout; index the real element type instead",
			moved, meant, i8.Size)
		if p.LayoutSource == irread.FromModule {
			note(d, p.SpecifierSpan(specifier.Offset), "'%.40s' aligns i8 to %d bytes", specifier.Text, i8.Align)
		}
	}
}
