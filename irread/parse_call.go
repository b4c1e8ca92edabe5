package irread

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
)

// call reads a call up to its callee, and the arguments too if it is to an intrinsic that bears on layout.
func (p *parser) call(name diag.Span) {
	for p.tok.keyword == kCall {
		p.next()
	}
	p.skipModifiers()
	start := p.tok.Start
	result := p.anyType()
	if signature, ok := result.(*types.FuncType); ok {
		result = signature.RetType
	} else {
		result = p.checkResult(result, p.since(start))
	}
	callee := notIntrinsic
	switch p.tok.kind {
	case tGlobal:
		callee = intrinsicNamed(p.tokenText())
		p.next()
	case tLocal:
		p.next()
	default:
	}
	if callee == notIntrinsic || p.tok.kind != tOpenParen {
		p.declareLocal(name, result, nil)
		return
	}
	p.addIntrinsicCall(callee, name, result, p.argumentList())
	if callee == assumeIntrinsic {
		p.inAssume = true
		p.skimRest()
		p.inAssume = false
	}
}

func (p *parser) debugRecord() {
	callee := debugIntrinsic(strings.TrimPrefix(p.tokenText(), "#dbg_"))
	p.next()
	if callee == notIntrinsic || p.tok.kind != tOpenParen {
		p.skimRest()
		return
	}
	p.addIntrinsicCall(callee, diag.Span{}, nil, p.argumentList())
}

// argumentList reads the arguments of a call or a debug record. They are valid until the next list is read.
func (p *parser) argumentList() []argument {
	p.arguments = p.arguments[:0]
	p.next()
	for more := p.tok.kind != tCloseParen; more && !p.accept(tEllipsis); more = p.accept(tComma) {
		p.arguments = append(p.arguments, argument{})
		arg := &p.arguments[len(p.arguments)-1]
		p.acceptWord(kMetadata)
		if p.tok.kind == tMetaID || p.tok.kind == tMetaName || p.tok.kind == tBang {
			arg.node = p.metadataOperand()
			continue
		}
		arg.Type, arg.TypeSpan = p.spannedType()
		for p.atModifier() && !p.atWordConstant() {
			if p.tok.keyword == kAlign {
				arg.align = p.alignClause()
			} else {
				p.skipModifier()
			}
		}
		p.operandValue(&arg.Operand)
	}
	p.expect(tCloseParen, "',' or ')' in the arguments")
	return p.arguments
}
