package irread

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
)

// functionBody reads instructions up to the closing brace. open is the opening one, or zero if it was lost.
func (p *parser) functionBody(open token) {
	var name diag.Span
	instructions := func() {
		for p.tok.kind != tCloseBrace {
			if p.tok.kind >= tGlobalDef || p.tok.kind == tEOF || p.tok.kind == tLocalDef && p.atTypeDefinition() {
				if !open.Empty() {
					p.fail(open.Span, "this '{' is never closed, so the function has no end")
				}
				return
			}
			name = diag.Span{}
			if p.tok.kind == tLocalDef {
				name = p.tok.Span
				p.skipDefinedName()
			}
			p.instruction(name)
		}
		p.next()
	}
	for start := p.tok.Start; !p.attempt(instructions); start = p.tok.Start {
		p.presumeLocal(name)
		if p.tok.Start == start && !p.atEntity() {
			p.next()
		}
		if !p.findInstruction() {
			return
		}
	}
}

// atTypeDefinition is atEntity for a `%name =`, with a cheap look first, as every instruction pays for it.
func (p *parser) atTypeDefinition() bool {
	if p.at(p.pos+1) == ' ' && charClass[p.at(p.pos+2)]&wordChar != 0 && p.at(p.pos+3) != 'y' {
		return false
	}
	return p.atEntity()
}

// findInstruction steps past a faulty instruction. It reports false if the function ends first.
func (p *parser) findInstruction() bool {
	for ; !p.atEntity(); p.next() {
		if p.tok.kind == tLocalDef || p.tok.kind == tOpcode || p.tok.kind == tRecord {
			return true
		}
	}
	return false
}

// presumeLocal takes a name that a syntax error swallowed for a value's, so that no use of it is taken for a type.
func (p *parser) presumeLocal(name diag.Span) {
	if !name.Empty() && !p.locals.entry(name.In(p.text)).defined {
		p.declareLocal(name, nil, nil)
	}
}

// instruction reads what follows `name =`, or, with no name, a label or a debug record too.
func (p *parser) instruction(name diag.Span) {
	switch kind := p.tok.kind; {
	case kind == tOpcode, kind == tFolding, kind == tWord:
	case kind == tLabel && name.Empty():
		p.next()
		return
	case kind == tRecord && name.Empty():
		p.debugRecord()
		return
	default:
		p.expected("an instruction")
	}
	if p.usualInstruction(name) {
		p.skimRest()
		return
	}
	switch p.tok.keyword {
	case kGEP:
		p.gep(name, false)
	case kAlloca:
		p.alloca(name)
	case kLoad:
		p.load(name)
	case kStore:
		p.store()
	case kCmpXchg, kAtomicRMW:
		p.atomic(name)
	case kCall:
		p.call(name)
	case kPhi:
		p.phi(name)
	case kArithmetic, kCompare:
		p.binary(name)
	case kPointerCast, kPtrToInt, kOtherCast:
		p.cast(name)
	default:
		p.declareLocal(name, nil, nil)
		p.unknownOpcode = p.tok.keyword != kOtherOpcode
		p.next()
	}
	p.skimRest()
	p.unknownOpcode = false
}

func (p *parser) alloca(name diag.Span) {
	object := Object{Kind: Alloca}
	for p.next(); p.tok.kind == tWord && (p.tokenText() == "inalloca" || p.tokenText() == "swifterror"); {
		p.next()
	}
	object.Type, object.TypeSpan = p.spannedType()
	object.Align.Span = p.here()
	var space types.AddrSpace
	for p.tok.kind == tComma && !p.nextStartsWith('!') {
		if p.usualAlign(&object.Align) {
			continue
		}
		switch p.next(); p.tok.keyword {
		case kAlign:
			object.Align = p.alignClause()
		case kAddrSpace:
			space = p.addrSpaceClause()
		default:
			object.Count = p.operandSlab.one()
			p.operand(object.Count)
			object.Align.Span = p.here()
		}
	}
	p.addObject(p.defineLocal(name, p.opaquePointer(space)), object)
}

// accessFlags steps over an opcode and the words after it, and reports whether `atomic` is one.
func (p *parser) accessFlags() (atomic bool) {
	p.next()
	atomic = p.acceptWord(kAtomic)
	p.skipModifiers()
	return atomic
}

// finishAccess reads an access's ordering and alignment, and records it.
func (p *parser) finishAccess(pointer *Operand, access *Access) {
	for access.Atomic && p.tok.kind == tWord {
		p.skipModifier()
	}
	access.Align.Span = p.here()
	if !p.usualAlign(&access.Align) && p.tok.kind == tComma && !p.nextStartsWith('!') {
		if p.next(); p.tok.keyword == kAlign {
			access.Align = p.alignClause()
		}
	}
	p.addAccess(pointer, access)
}

func (p *parser) load(name diag.Span) {
	access := Access{Kind: LoadAccess, Atomic: p.accessFlags()}
	access.Type, access.SizeSpan = p.spannedType()
	var pointer Operand
	p.nextOperand(&pointer, "',' after the loaded type, as in 'load i32, ptr %p'")
	p.finishAccess(&pointer, &access)
	p.declareLocal(name, access.Type, pointer.Value)
}

func (p *parser) store() {
	atomic := p.accessFlags()
	var stored, pointer Operand
	stored.Type, stored.TypeSpan = p.spannedType()
	stored.ValueSpan = p.tok.Span
	if p.mayBeMisused(&stored) {
		p.operandValue(&stored)
	} else {
		p.skipValue(stored.Type)
	}
	p.nextOperand(&pointer, "',' and the address to store to")
	p.finishAccess(&pointer, &Access{Kind: StoreAccess, Atomic: atomic, Type: stored.Type, SizeSpan: stored.TypeSpan})
	p.noteSpill(&pointer, &stored)
}

// mayBeMisused reports whether a stored value, of which the first token is known, may be a GEP's result.
// A local that is one has its Value already, so no other needs to be given one.
func (p *parser) mayBeMisused(stored *Operand) bool {
	written := stored.ValueSpan.In(p.text)
	return isPointer(stored.Type) && (len(written) < 2 || written[0] != '%' || p.locals.entry(written).value != nil)
}

func (p *parser) atomic(name diag.Span) {
	kind := AtomicRMWAccess
	if p.tok.keyword == kCmpXchg {
		kind = CmpXchgAccess
	}
	// An atomicrmw's operation may be spelled like an opcode.
	for p.next(); p.tok.kind == tWord || p.tok.kind == tFolding; {
		p.next()
	}
	var pointer, value, replacement Operand
	p.operand(&pointer)
	p.nextOperand(&value, "',' after the address")
	if kind == CmpXchgAccess {
		p.nextOperand(&replacement, "',' and the new value")
	}
	p.finishAccess(&pointer, &Access{Kind: kind, Atomic: true, Type: value.Type, SizeSpan: value.TypeSpan})
	p.declareLocal(name, nil, nil)
}

func (p *parser) phi(name diag.Span) {
	p.next()
	p.skipModifiers()
	t := p.valueType()
	p.declareLocal(name, t, nil)
	for p.accept(tOpenBracket) {
		p.skipValue(t)
		p.expect(tComma, "',' and the block that the value comes from")
		p.expect(tLocal, "a block's %name")
		p.expect(tCloseBracket, "']'")
		if !p.accept(tComma) {
			break
		}
	}
}

func (p *parser) binary(name diag.Span) {
	compares := p.tok.keyword == kCompare
	p.next()
	p.skipModifiers()
	t := p.valueType()
	p.skipValue(t)
	p.expect(tComma, "',' and the second operand")
	p.skipValue(t)
	if compares {
		t = nil
	}
	p.declareLocal(name, t, nil)
}

func (p *parser) cast(name diag.Span) {
	opcode := p.tok.keyword
	p.next()
	p.skipModifiers()
	var from Operand
	if opcode == kOtherCast {
		p.skipValue(p.valueType())
	} else {
		p.operand(&from)
	}
	if !p.acceptWord(kTo) {
		p.expected("'to' and the type to cast to")
	}
	p.defineCast(name, opcode, &from, p.valueType())
}
