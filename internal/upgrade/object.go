package upgrade

import (
	"fmt"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// rewriteObjects keeps the size and the alignment of each alloca and global.
func (u *upgrader) rewriteObjects() {
	for _, object := range u.Objects {
		if object.Kind != irread.Alloca && object.Kind != irread.Global {
			continue
		}
		switch narrow := u.isNarrow(object.Type); {
		case narrow && object.Kind == irread.Alloca:
			u.widenAlloca(object)
		case narrow:
			u.widenGlobal(object)
		case u.found.notEmitted[object.Span.Start] && u.isSpread(object.Type):
			u.refuse(object.Span, "LLVM itself reads this string in the section llvm.metadata, and would stop at its first padding")
		}
		if was, is := u.compare(object.Type); object.ImpliedAlign(was) != object.ImpliedAlign(is) {
			u.pin(object.Align, object.ImpliedAlign(was))
		}
	}
}

// pin writes out an alignment that was left out.
func (u *upgrader) pin(align irread.Alignment, bytes uint64) {
	if align.Bytes == 0 {
		edit := align.Edit(bytes)
		u.replace(edit.Span, edit.Text)
	}
}

func (u *upgrader) pinAccesses() {
	for _, access := range u.Accesses {
		// The other accesses imply an alignment that does not come from the datalayout.
		if access.Kind == irread.LoadAccess || access.Kind == irread.StoreAccess {
			if was, is := u.compare(access.Type); was.Align != is.Align {
				u.pin(access.Align, was.Align)
			}
		}
	}
}

// widenAlloca raises the count where pointers are typed, since the result must stay an i8*.
func (u *upgrader) widenAlloca(object *irread.Object) {
	const countBits = 64
	switch count := object.Count; {
	case !u.found.typedPointers:
		u.replace(object.TypeSpan, u.slotOf(object.Type))
	case count == nil:
		u.insert(object.TypeSpan.End, fmt.Sprintf(", i32 %d", u.slot))
	case (count.Kind == irread.RuntimeOperand && object.Address.Span.Empty()) || !u.scale(count, scaling{u.slot, zeroExtend, countBits}, object.Span.Start):
		u.refuse(count.Span(), "this count must be multiplied by %d, which with typed pointers is done only for a number, or a %%value in a named alloca", u.slot)
	}
}

func (u *upgrader) widenGlobal(object *irread.Object) {
	slot, narrow := u.slotOf(object.Type), typeName(object.Type)
	u.replace(object.TypeSpan, slot)
	if c := newCursor(u.Text, diag.Span{Start: object.TypeSpan.End, End: u.part.End}); object.Linkage != irread.Declared && !isBlank(c.word) {
		if c.word == "0" {
			u.replace(c.tok, "zeroinitializer")
		} else {
			u.insert(c.tok.Start, "["+narrow+" ")
			c.skipInteger()
			u.insert(c.prev.End, u.restOfSlot(object.Type))
		}
	}
	if !u.found.typedPointers || object.Address.Span.Empty() {
		return
	}
	star := "*"
	if space, _ := irtype.AddrSpace(object.Address.Type); space != types.AddrSpace(0) {
		star = fmt.Sprintf(" addrspace(%d)*", space)
	}
	name := irread.Decode(object.Span.In(u.Text))
	for _, use := range u.found.globals[name] {
		u.replace(use, "bitcast ("+slot+star+" "+use.In(u.Text)+" to "+narrow+star+")")
	}
}

// rewriteByVals keeps the size and the alignment of each argument that is copied.
func (u *upgrader) rewriteByVals() {
	for _, argument := range u.found.byVals {
		if narrow := u.isNarrow(argument.Type); narrow && u.found.typedPointers {
			u.refuse(argument.Span, "this copies %d bytes and would copy 1, and a typed pointer allows no other type here; wrap it in a struct", u.slot)
		} else if narrow {
			u.replace(argument.Span, u.slotOf(argument.Type))
		}
		if was, is := u.compare(argument.Type); was.Align != is.Align && !*argument.aligned {
			u.insert(argument.end, fmt.Sprintf(" align %d", was.Align))
		}
	}
}
