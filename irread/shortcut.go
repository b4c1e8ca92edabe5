package irread

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
)

// A few phrases are most of any compiler's output. A shortcut reads one without making tokens.
// It takes what the parser would have taken, or nothing, and then the parser goes on as usual.

// skipTo moves the parser past what f has read.
func (p *parser) skipTo(f *phrase) { p.jump(f.at) }

// resolve works out the value of an operand that a phrase has read.
func (p *parser) resolve(o *Operand) {
	if p.text[o.ValueSpan.Start] != '%' {
		o.setIntegerLiteral(o.ValueSpan.In(p.text))
		return
	}
	o.Value = p.local(o.ValueSpan)
	p.checkResultUse(o)
}

// usualInstruction reads the whole of an instruction, or all but some of its attachments.
func (p *parser) usualInstruction(name diag.Span) bool {
	f := p.phraseAt(p.pos)
	switch p.tok.keyword {
	case kLoad:
		return p.usualLoad(&f, name)
	case kStore:
		return p.usualStore(&f)
	case kAlloca:
		return p.usualAlloca(&f, name)
	case kCall:
		return p.usualCall(&f, name)
	case kPhi:
		return p.usualPhi(&f, name)
	case kPointerCast:
		return p.usualCast(&f, name)
	case kCompare:
		return p.usualComparison(&f, name)
	case kOtherOpcode:
		return name.Empty() && p.usualTerminator(&f)
	default:
		return false
	}
}

// usualLoad reads "i32, ptr %p, align 4".
func (p *parser) usualLoad(f *phrase, name diag.Span) bool {
	access := Access{Kind: LoadAccess}
	var pointer Operand
	if !f.valueType(&access.Type, &access.SizeSpan) || !f.take(", ") || !f.operand(&pointer) || !f.align(&access.Align) {
		return false
	}
	p.resolve(&pointer)
	p.addAccess(&pointer, &access)
	p.declareLocal(name, access.Type, pointer.Value)
	p.skipTo(f)
	return true
}

// usualStore reads "i32 %x, ptr %p, align 4".
func (p *parser) usualStore(f *phrase) bool {
	access := Access{Kind: StoreAccess}
	var stored, pointer Operand
	if !f.operand(&stored) || !f.take(", ") || !f.operand(&pointer) || !f.align(&access.Align) {
		return false
	}
	if p.mayBeMisused(&stored) {
		p.resolve(&stored)
	}
	p.resolve(&pointer)
	access.Type, access.SizeSpan = stored.Type, stored.TypeSpan
	p.addAccess(&pointer, &access)
	p.noteSpill(&pointer, &stored)
	p.skipTo(f)
	return true
}

// usualAlloca reads "i32, align 4" at the end of a line.
func (p *parser) usualAlloca(f *phrase, name diag.Span) bool {
	object := Object{Kind: Alloca}
	if !f.valueType(&object.Type, &object.TypeSpan) || !f.align(&object.Align) || f.ahead()[0] != '\n' {
		return false
	}
	p.addObject(p.defineLocal(name, primitiveTypes[kPtr]), object)
	p.skipTo(f)
	return true
}

// usualCall reads "noundef ptr @f", and the arguments too if they are plain.
func (p *parser) usualCall(f *phrase, name diag.Span) bool {
	result := Operand{Type: types.Void}
	f.take("call ") // after "tail"
	if f.attributes(); !f.take("void") && (!f.valueType(&result.Type, &result.TypeSpan) || !isScalar(result.Type)) || !f.take(" ") {
		return false
	}
	if callee, ok := f.takeGlobal(); !ok || f.ahead()[0] != '(' || intrinsicNamed(callee) != notIntrinsic {
		return false
	}
	p.declareLocal(name, result.Type, nil)
	if open := f.at; !f.arguments() {
		f.at = open
	}
	p.skipTo(f)
	return true
}

// arguments steps over "(ptr noundef %p, i32 1) #0", in which nothing bears on layout.
func (f *phrase) arguments() bool {
	var argument Operand
	for more := f.take("(") && f.ahead()[0] != ')'; more; more = f.take(", ") {
		if !f.argument(&argument) {
			return false
		}
	}
	if !f.take(")") {
		return false
	}
	if end := f.at; f.take(" #") && (!f.digits() || !f.atEnd()) {
		f.at = end
	}
	f.attachments()
	return true
}

// usualPhi reads "i32 [ %x, %1 ], [ 0, %2 ]".
func (p *parser) usualPhi(f *phrase, name diag.Span) bool {
	var phi Operand
	for ok := f.valueType(&phi.Type, &phi.TypeSpan) && f.take(" [ "); ok; ok = f.take(", [ ") {
		if !f.constantOrValue() || !f.take(", %") || !f.digits() || !f.take(" ]") {
			return false
		}
		if f.ahead()[0] == '\n' && f.atEnd() {
			p.declareLocal(name, phi.Type, nil)
			p.skipTo(f)
			return true
		}
	}
	return false
}

func (f *phrase) constantOrValue() bool {
	var span diag.Span
	if f.take("null") {
		return f.atEnd()
	}
	return f.value(&span)
}

// usualCast reads "%T* %1 to i8*".
func (p *parser) usualCast(f *phrase, name diag.Span) bool {
	var from, to Operand
	if !f.valueType(&from.Type, &from.TypeSpan) || !f.take(" %") {
		return false
	}
	start := f.at - 1
	if !f.digits() {
		return false
	}
	if from.ValueSpan = f.since(start); !f.take(" to ") || !f.valueType(&to.Type, &to.TypeSpan) || !f.atEnd() {
		return false
	}
	p.resolve(&from)
	p.defineCast(name, kPointerCast, &from, to.Type)
	p.skipTo(f)
	return true
}

// usualComparison reads "eq i32 %x, 0".
func (p *parser) usualComparison(f *phrase, name diag.Span) bool {
	var left Operand
	hasPredicate := f.take("eq ") || f.take("ne ") || f.take("ult ") || f.take("ugt ") || f.take("slt ") || f.take("sgt ")
	if !hasPredicate || !f.operand(&left) || !f.take(", ") || !f.constantOrValue() {
		return false
	}
	p.declareLocal(name, nil, nil)
	p.skipTo(f)
	return true
}

// usualTerminator reads what follows a br or a ret.
func (p *parser) usualTerminator(f *phrase) bool {
	var first Operand
	for ok := f.take("label ") && f.value(&first.ValueSpan) || f.operand(&first); ok; ok = f.value(&first.ValueSpan) {
		if !f.take(", label ") {
			// What follows must be a label or the end of the function, or it might be skimmed as a value.
			if f.attachments(); f.ahead()[:2] != "\n}" && (f.ahead()[:2] != "\n\n" || p.at(nameEnd(f.text, f.at+2)) != ':') {
				return false
			}
			p.skipTo(f)
			return true
		}
	}
	return false
}

// usualAlign reads ", align 8".
func (p *parser) usualAlign(align *Alignment) bool {
	f := p.phraseAt(int(p.tok.Start))
	if !f.align(align) {
		return false
	}
	p.skipTo(&f)
	return true
}

// usualGEP reads "inbounds %T, ptr %p, i32 0, i32 1" after the keyword, up to the last index that is as plain as these.
func (p *parser) usualGEP(g *GEP) bool {
	f := p.phraseAt(p.pos)
	f.take("inbounds ")
	f.take("nuw ")
	var base Operand
	if !f.valueType(&g.Source, &g.SourceSpan) || !f.take(", ") || !f.operand(&base) {
		return false
	}
	g.Base = base
	p.resolve(&g.Base)
	for {
		end, index := f.at, Operand{}
		if !f.take(", ") || !f.operand(&index) {
			p.jump(end)
			return true
		}
		p.resolve(&index)
		p.operands = append(p.operands, index)
	}
}

// usualParameter reads "ptr noundef %p".
func (p *parser) usualParameter() bool {
	f, read := p.phraseAt(int(p.tok.Start)), Operand{}
	if !f.argument(&read) || p.text[read.ValueSpan.Start] != '%' || !isPointer(read.Type) && !types.IsInt(read.Type) {
		return false
	}
	p.parameters = append(p.parameters, parameter{name: read.ValueSpan, valueType: read.Type})
	p.skipTo(&f)
	return true
}

// usualAttributes steps over those that clang puts on nearly every argument, if a %name or a type follows them.
func (p *parser) usualAttributes() bool {
	f := p.phraseAt(int(p.tok.Start))
	f.attributes()
	end := f.at
	if end == int(p.tok.Start) || !f.take("%") && !f.take("ptr ") {
		return false
	}
	p.jump(end - 1)
	return true
}
