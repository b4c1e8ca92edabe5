package randomir

import (
	"fmt"
	"strings"
)

// faultOdds is how rare each kind of fault in a GEP is. One fault hides all else that LLVM would say of the module.
const faultOdds = 150

func (g *generator) gep() string {
	source := g.source()
	base, lanes := g.pointerTo(source.text), 0
	if g.oneIn(15) {
		if lanes = 2; g.oneIn(2) {
			base = fmt.Sprintf("<2 x %s>", base)
		}
	}
	flags := pick(g, "", "inbounds ")
	if !g.old && g.oneIn(4) {
		flags = pick(g, "nuw ", "nusw ", "inbounds nuw ", "nuw nusw ")
	}
	operands := []string{source.text, base + " undef", g.elementIndex(lanes)}
	for within := source; !g.oneIn(8); {
		if within.element != nil {
			operands, within = append(operands, g.elementIndex(lanes)), *within.element
			continue
		}
		if len(within.fields) == 0 {
			if g.oneIn(faultOdds) {
				operands = append(operands, "i32 0")
			}
			break
		}
		field := g.IntN(len(within.fields))
		operands, within = append(operands, g.fieldIndex(field, len(within.fields), lanes)), within.fields[field]
	}
	return "getelementptr " + flags + strings.Join(operands, ", ")
}

func (g *generator) source() shape {
	for {
		source := g.anyType(2)
		if g.oneIn(2) {
			source = pick(g, g.named...)
		}
		if !source.unsized || g.oneIn(5) {
			return source
		}
	}
}

// elementIndex returns an index into an array or a vector, or a first index. Many make the offset wrap.
func (g *generator) elementIndex(lanes int) string {
	switch {
	case g.oneIn(4 * faultOdds):
		return pick(g, "float 0.0", "<3 x i32> zeroinitializer")
	case lanes > 0 && g.oneIn(2):
		return pick(g, "<2 x i64> <i64 0, i64 1>", "<2 x i8> zeroinitializer")
	case g.oneIn(25):
		return pick(g, "i32 %n", "i64 undef", "i32 poison", "i1 true", "i1 false", "i16 zeroinitializer", "i32 u0xFF", "i32 s0x7F")
	}
	width := pick(g, 8, 16, 32, 32, 64, 64, 64, 128, 1+g.IntN(130))
	switch g.IntN(8) {
	case 0:
		return fmt.Sprintf("i%d %d", width, g.Int64()>>g.IntN(64)*pick[int64](g, 1, -1))
	case 1:
		return fmt.Sprintf("i%d %s", width, pick(g, "127", "128", "255", "32768", "65537", "2147483648", "4294967295",
			"9223372036854775807", "-9223372036854775808", "18446744073709551615", "18446744073709551617", "-170141183460469231731687303715884105728"))
	}
	return fmt.Sprintf("i%d %d", width, g.IntN(12)-3)
}

func (g *generator) fieldIndex(field, count, lanes int) string {
	switch {
	case g.oneIn(faultOdds / 2):
		return pick(g, fmt.Sprint("i32 ", count), fmt.Sprint("i64 ", field), fmt.Sprint("i8 ", field),
			"i32 -1", "i32 %n", "i32 undef", "<2 x i32> <i32 0, i32 1>", "<2 x i32> <i32 0, i32 poison>")
	case lanes > 0 && g.oneIn(2):
		return fmt.Sprintf("<2 x i32> <i32 %d, i32 %[1]d>", field)
	case g.oneIn(30):
		return pick(g, fmt.Sprint("i32 ", int64(field)+1<<32), fmt.Sprintf("i32 add (i32 %d, i32 -5)", field+5), fmt.Sprintf("i32 trunc (i64 %d to i32)", field))
	}
	return fmt.Sprint("i32 ", field)
}
