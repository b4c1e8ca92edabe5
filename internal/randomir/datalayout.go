package randomir

import (
	"fmt"
	"slices"
	"strings"
)

func (g *generator) datalayout() string {
	specifiers := make([]string, g.IntN(10))
	for i := range specifiers {
		specifiers[i] = g.specifier()
	}
	switch {
	case g.old:
		return strings.Join(slices.Insert(specifiers, g.IntN(len(specifiers)+1), "i8:"+g.alignments(16)), "-")
	case len(specifiers) > 0 && g.oneIn(4):
		i := g.IntN(len(specifiers))
		specifiers[i] = g.damaged(specifiers[i])
	}
	return strings.Join(specifiers, "-")
}

func (g *generator) specifier() string {
	switch g.IntN(12) {
	case 0, 1, 2:
		return g.pointerSpecifier()
	case 3, 4, 5:
		if g.oneIn(8) {
			return fmt.Sprintf("i8:8:%d", g.alignment(8))
		}
		return fmt.Sprintf("i%d:%s", pick(g, 1, 4, 7, 9, 16, 24, 32, 48, 64, 65, 128, 256), g.alignments(8))
	case 6:
		return fmt.Sprintf("f%d:%s", pick(g, 16, 32, 64, 80, 96, 128), g.alignments(8))
	case 7, 8:
		return fmt.Sprintf("v%d:%s", pick(g, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512), g.alignments(8))
	case 9:
		return pick(g, "a:", "a0:") + pick(g, "0", fmt.Sprintf("0:%d", g.alignment(8)), g.alignments(8), g.alignments(8))
	}
	return pick(g, "e", "E", "m:e", "m:o", "m:w", "m:x", "m:m", "m:a", "S128", "S8", "Fi8", "Fn32",
		"A5", "G1", "P0", "n32", "n8:16:32:64", "ni:7", "ni:1:3", "s0:64:64")
}

func (g *generator) pointerSpecifier() string {
	text := "p"
	if space := g.space(); space != 0 || g.oneIn(2) {
		if !g.old && space != 0 && g.oneIn(6) {
			text += pick(g, "u", "e", "ue", "eu")
		}
		text += fmt.Sprint(space)
	}
	if !g.old && g.oneIn(10) {
		text += fmt.Sprintf("(space%d)", g.IntN(4))
	}
	width, abi := pick(g, 8, 16, 20, 24, 32, 32, 33, 48, 64, 64, 96, 128, 160), g.alignment(8)
	text += fmt.Sprintf(":%d:%d", width, abi)
	switch g.IntN(4) {
	case 0:
		return text
	case 1:
		return text + fmt.Sprintf(":%d", g.alignment(abi))
	}
	return text + fmt.Sprintf(":%d:%d", g.alignment(abi), min(width, pick(g, 1, 7, 8, 16, 32, 63, 64, 65, 128, 1+g.IntN(width))))
}

// alignment returns a valid number of bits, no less than least.
func (g *generator) alignment(least int) int {
	if g.oneIn(60) {
		return 32768
	}
	return min(least<<g.IntN(5), 32768)
}

func (g *generator) alignments(least int) string {
	abi := g.alignment(least)
	if g.oneIn(2) {
		return fmt.Sprint(abi)
	}
	return fmt.Sprintf("%d:%d", abi, g.alignment(abi))
}

// damaged returns specifier with one slip in it, which may happen to leave it valid.
func (g *generator) damaged(specifier string) string {
	odd := pick(g, "", "0", "00", "1", "7", "08", "12", "24", "65536", "16777215", "16777216", "4294967296",
		"18446744073709551624", "+8", "0x8", " 8", "x")
	if specifier[0] == 'p' && odd == "16777215" {
		odd = "65535" // LLVM takes minutes over one GEP whose index has millions of bits
	}
	parts, at := strings.Split(specifier, ":"), g.IntN(len(specifier))
	switch g.IntN(8) {
	case 0:
		return specifier[:at]
	case 1:
		return specifier[:at] + specifier[at+1:]
	case 2:
		return specifier[:at] + pick(g, strings.Split("-:()0189aeEfFimnpsSuvAGPz", "")...) + specifier[at:]
	case 3:
		return specifier + ":" + odd
	case 4:
		parts[0] = parts[0][:1] + odd
	case 5:
		parts[0] = pick(g, "p", "p1(A)", "p1()", "p1(a", "pu", "pu0", "pz1", "p(a)b", "i", "f", "v", "a", "n", "ni", "m", "S", "F", "Fi", "A", "e")
	default:
		if len(parts) > 1 {
			parts[1+g.IntN(len(parts)-1)] = odd
		}
	}
	return strings.Join(parts, ":")
}
