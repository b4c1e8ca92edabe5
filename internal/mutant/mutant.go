// Package mutant makes small random changes to the types, GEPs and datalayout of a module.
// Its test holds irlayout's verdict on each result against that of llvm-as.
package mutant

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

// mutator changes one module.
type mutator struct {
	*irread.Module
	random *rand.Rand
}

// Of returns m's text with one change. It is the text as it was if the chosen change had nothing to work on.
func Of(m *irread.Module, random *rand.Rand) string {
	u := mutator{m, random}
	change := pick(random, u.index, u.index, u.index, u.gep, u.gep, u.definition, u.definition, u.typeUse, u.datalayout)
	return diag.Apply(m.Text, change())
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (u mutator) oneOf(choices ...string) string { return pick(u.random, choices...) }

func replace(span diag.Span, text string) []diag.Edit { return []diag.Edit{{Span: span, Text: text}} }

func insert(at int32, text string) []diag.Edit { return replace(diag.Span{Start: at, End: at}, text) }

func (u mutator) index() []diag.Edit {
	if len(u.GEPs) == 0 {
		return nil
	}
	g := pick(u.random, u.GEPs...)
	if len(g.Indices) == 0 {
		return insert(g.Base.ValueSpan.End, ", "+u.anyIndex())
	}
	i := u.random.IntN(len(g.Indices))
	index, before := g.Indices[i], g.Base
	if i > 0 {
		before = g.Indices[i-1]
	}
	return pick(u.random,
		replace(index.ValueSpan, u.integer()),
		replace(index.TypeSpan, u.oneOf("i1", "i8", "i16", "i32", "i64", "i128", u.anyType(1))),
		replace(index.Span(), u.anyIndex()),
		replace(index.Span(), before.Span().In(u.Text)),
		replace(diag.Span{Start: before.ValueSpan.End, End: index.ValueSpan.End}, ""),
		insert(index.ValueSpan.End, ", "+u.anyIndex()),
		insert(index.ValueSpan.End, ", i32 0"))
}

func (u mutator) gep() []diag.Edit {
	if len(u.GEPs) == 0 {
		return nil
	}
	g := pick(u.random, u.GEPs...)
	return pick(u.random,
		replace(g.SourceSpan, u.anyType(2)),
		replace(g.SourceSpan, u.namedType()),
		replace(g.Base.TypeSpan, u.oneOf("ptr addrspace(1)", "i64", "<2 x ptr>", "i8*", u.anyType(1))),
		replace(g.Base.Span(), u.oneOf("ptr null", "ptr addrspace(3) poison", "<2 x ptr> zeroinitializer", "<vscale x 2 x ptr> undef",
			"i64 0", "ptr 0", "ptr inttoptr (i64 8 to ptr)", "ptr getelementptr ("+u.anyType(2)+", ptr null, i32 1, "+u.anyIndex()+")")),
		insert(g.Span.Start+int32(len("getelementptr")), u.oneOf(" inbounds", " nuw", " nusw", " nsw", " inbound", " inrange(0, 8)", " inrange(8, 0)")))
}

func (u mutator) definition() []diag.Edit {
	if len(u.Types) == 0 {
		return nil
	}
	def := pick(u.random, u.Types...)
	whole := diag.Span{Start: def.Span.Start, End: def.Body.End}
	atEnd := insert(int32(len(u.Text)), "\n"+whole.In(u.Text)+"\n")
	edits := pick(u.random, replace(def.Body, u.oneOf("opaque", "{}", u.anyType(2))), replace(whole, ""), atEnd, append(replace(whole, ""), atEnd...))
	if len(def.Fields) == 0 || u.random.IntN(3) == 0 {
		return edits
	}
	field := pick(u.random, def.Fields...)
	return pick(u.random,
		replace(field, u.anyType(2)),
		replace(field, u.namedType()),
		insert(field.Start, u.anyType(1)+", "),
		replace(diag.Span{Start: def.Fields[0].Start, End: field.Start}, ""))
}

// typeUse changes a type wherever it stands.
func (u mutator) typeUse() []diag.Edit {
	var uses []diag.Span
	scanner := irread.NewScanner(u.Text, diag.Span{End: int32(len(u.Text))})
	for token := scanner.Next(); !token.Empty(); token = scanner.Next() {
		switch token.In(u.Text) {
		case "ptr", "i8", "i16", "i32", "i64", "float", "double", "void":
			uses = append(uses, token)
		}
	}
	for _, use := range u.Composites {
		uses = append(uses, use.Span)
	}
	if len(uses) == 0 {
		return nil
	}
	return replace(pick(u.random, uses...), u.anyType(2))
}

func (u mutator) datalayout() []diag.Edit {
	number := func() string {
		return u.oneOf("0", "1", "8", "8", "12", "16", "32", "32", "64", "64", "128", "65536", "16777216", "")
	}
	specifier := u.oneOf("e", "E", "p", "p1", "pu2", "i8", "i64", "i0", "f80", "f", "v96", "a", "a0", "S", "Fi", "A", "G", "n", "ni", "m", "x", "")
	if u.random.IntN(4) == 0 {
		specifier += number()
	}
	for range u.random.IntN(4) {
		specifier += ":" + number()
	}
	if u.Datalayout.Value == "" {
		return insert(0, `target datalayout = "`+specifier+"\"\n")
	}
	return insert(u.Datalayout.Span.End-1, "-"+specifier)
}

func (u mutator) integer() string {
	return u.oneOf("0", "1", "2", "3", "-1", "4294967296", "u0x1", "s0x1", "undef", "poison", "zeroinitializer", "true", "null", "1.0",
		strconv.Itoa(u.random.IntN(20)))
}

func (u mutator) anyIndex() string {
	return u.oneOf("i32 "+u.integer(), "i32 "+u.integer(), "i64 "+u.integer(), "i1 true", "i8 1", "float 0.0", "ptr null",
		"<2 x i32> zeroinitializer", "<2 x i32> <i32 1, i32 1>", "<2 x i32> <i32 0, i32 1>", "<2 x i32> <i32 0, i32 poison>",
		"<4 x i64> splat (i64 1)", "<4 x i32> splat (i32 1)", "<vscale x 2 x i32> zeroinitializer",
		"i32 add (i32 1, i32 0)", "i32 trunc (i64 1 to i32)", "i32 ptrtoint (ptr null to i32)", "i32 bitcast (float 0.0 to i32)",
		"i32 ptrtoint (ptr getelementptr (i8, ptr null, i32 1) to i32)", "i32 xor (i32 undef, i32 undef)")
}

func (u mutator) namedType() string {
	if len(u.Types) == 0 || u.random.IntN(10) == 0 {
		return "%never.defined"
	}
	return pick(u.random, u.Types...).Span.In(u.Text)
}

func (u mutator) anyType(depth int) string {
	if depth == 0 || u.random.IntN(2) == 0 {
		usual := u.oneOf("i8", "i32", "i64", "ptr", "float", "i1", "i24", "ptr addrspace(1)", u.namedType(), u.namedType())
		return u.oneOf(usual, usual, usual, u.oneOf("void", "label", "metadata", "token", "x86_amx", "x86_fp80", "bfloat", "i0", "i8388609",
			"ptr addrspace(16777216)", `target("dx.Padding", 4)`, `target("spirv.Image")`, `target("unknown")`, `target("aarch64.svcount")`))
	}
	inner := u.anyType(depth - 1)
	count := u.oneOf("0", "1", "2", "2", "4", "4", "4294967296", "-1")
	fields := strings.Repeat(inner+", ", u.random.IntN(3)) + u.anyType(depth-1)
	return u.oneOf("["+count+" x "+inner+"]", "[2 x "+inner+"]", "<"+count+" x "+inner+">", "<vscale x 2 x "+inner+">",
		"{ "+fields+" }", "{ "+fields+" }", "<{ "+fields+" }>", inner+"*", inner+" ("+fields+")")
}
