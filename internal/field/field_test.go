package field_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/internal/field"
	"github.com/irlayout/irlayout/irread"
)

// Debug types for members to have.
const (
	char    = `!DIBasicType(name: "char", size: 8)`
	integer = `!DIBasicType(name: "int", size: 32)`
	pointer = `!DIDerivedType(tag: DW_TAG_pointer_type, size: 64)`
)

func member(name, of string, offset, bits int) string {
	return fmt.Sprintf(`!DIDerivedType(tag: DW_TAG_member, name: "%s", baseType: %s, size: %d, offset: %d)`, name, of, bits, offset)
}

func base(of string) string { return "!DIDerivedType(tag: DW_TAG_inheritance, baseType: " + of + ")" }

func structure(name string, bits int, members ...string) string {
	return fmt.Sprintf(`!DICompositeType(tag: DW_TAG_structure_type, name: "%s", size: %d, elements: !{%s})`, name, bits, strings.Join(members, ", "))
}

func scoped(node, scope string) string {
	return strings.TrimSuffix(node, ")") + ", scope: " + scope + ")"
}

// load numbers the nodes from !0.
func load(t *testing.T, ir string, nodes ...string) *irread.Module {
	t.Helper()
	text := "target datalayout = \"e-i64:64\"\n" + ir + "\n"
	for i, node := range nodes {
		text += fmt.Sprintf("!%d = %s\n", i, node)
	}
	m := irread.Load(text, irread.Options{})
	if len(m.Errors) > 0 {
		t.Fatal(m.Errors[0].Message)
	}
	return m
}

func TestLabels(t *testing.T) {
	x, y := member("x", integer, 0, 32), member("y", integer, 32, 32)
	point := structure("point", 64, x, y)
	const variants = "!DICompositeType(tag: DW_TAG_variant_part)"
	for _, c := range []struct {
		name, ir string
		nodes    []string
		want     string // the labels of the first struct, with ? for an unknown one and _ for padding
	}{
		{"no debug info", "%struct.point = type { i32, i32 }", nil, "? ?"},
		{"by name", "%struct.point.12 = type { i32, i32 }", []string{point}, "x y"},
		{"another name", "%struct.size = type { i32, i32 }", []string{point}, "? ?"},
		{"another size", "%struct.point = type { i32, i32, i32 }", []string{point}, "? ? ?"},
		{"other fields", "%struct.point = type { i32, i16, i16 }", []string{point}, "? ? ?"},
		{"a pointer for an integer", "%struct.s = type { ptr }", []string{structure("s", 64, member("n", `!DIBasicType(size: 64)`, 0, 64))}, "?"},
		{"a union", "%union.point = type { i32, i32 }", []string{point}, "? ?"},
		{"two types of one name", "%struct.point = type { i32, i32 }", []string{point, structure("point", 64, x, member("z", integer, 32, 32))}, "x ?"},
		{"by typedef", "%struct.pair = type { i32, i32 }", []string{structure("", 64, x, y), `!DIDerivedType(tag: DW_TAG_typedef, name: "pair", baseType: !0)`}, "x y"},
		{"a template in a namespace", `%"struct.geo::point" = type { i32, i32 }`, []string{scoped(structure("point<int>", 64, x, y), `!DINamespace(name: "geo")`)}, "x y"},
		{"another namespace", `%"struct.geo::point" = type { i32, i32 }`, []string{scoped(point, `!DINamespace(name: "gui")`)}, "? ?"},
		{"rustc's own crate", "%point = type { i32, i32 }", []string{scoped(point, `!DINamespace(name: "geo")`)}, "x y"},
		{"by variable", "%T = type { i32, i32 }  @g = global %T zeroinitializer, !dbg !0", []string{`!DIGlobalVariableExpression(var: !DIGlobalVariable(name: "g", type: !1))`, point}, "x y"},
		{"by nesting", "%struct.anon = type { i32, i32 }  %struct.line = type { %struct.anon }", []string{structure("line", 64, member("from", structure("", 64, x, y), 0, 64))}, "x y"},
		{"a base", "%struct.d = type { %struct.point, ptr }  %struct.point = type { i32, i32 }", []string{structure("d", 128, base(point), member("p", pointer, 64, 64))}, "(base point) p"},
		{"an empty base", "%struct.d = type { i8 }", []string{structure("d", 8, base(structure("e", 8)), member("c", char, 0, 8))}, "c"},
		{"bit-fields", "%struct.s = type { i16, i8, i8 }", []string{structure("s", 32, member("a", integer, 0, 3), member("b", integer, 3, 9), member("c", char, 16, 8))}, "{a:3, b:9} c _"},
		{"a bit-field over two fields", "%struct.s = type { i8, i8 }", []string{structure("s", 16, member("a", integer, 0, 12))}, "{a:12} ?"},
		{"fillers", "%struct.s = type { i32, [3 x i32], i8, [15 x i8] }", []string{structure("s", 256, x, member("c", char, 128, 8))}, "x _ c _"},
		{"a hidden field", "%struct.s = type { i32, i32 }", []string{structure("s", 64, x)}, "x ?"},
		{"a member with no field of its own", "%struct.s = type { i32, [4 x i8], [4 x i8] }", []string{structure("s", 96, x, member("p", point, 32, 64))}, "x ? ?"},
		{"a member of unknown size", "%struct.s = type { i32, [4 x i8], [4 x i8] }", []string{structure("s", 96, x, member("p", "null", 32, 0))}, "x ? ?"},
		{"an enum's payload", "%E = type { i32, [1 x i32] }", []string{structure("E", 64, x, variants)}, "x ?"},
		{"a variant's tag", `%"E::Some" = type { [1 x i32], i32 }`, []string{structure("E", 64, variants), scoped(structure("Some", 64, y), "!0")}, "? y"},
		{"a name that steers a terminal", "%struct.s = type { i32 }", []string{structure("s", 32, member(`\1B[2J`, integer, 0, 32))}, `\1B[2J`},
		{"a type within itself", "%struct.s = type { %struct.t }  %struct.t = type { i32 }", []string{scoped(structure("s", 32, member("self", "!0", 0, 32)), "!0")}, "?"},
	} {
		m := load(t, c.ir, c.nodes...)
		names, s := field.NewNamer(m), m.Types[0].Type.(*types.StructType)
		var got []string
		for i := range s.Fields {
			switch label := names.Label(s, i); {
			case label.Padding:
				got = append(got, "_")
			case label.Kind == field.Unknown:
				got = append(got, "?")
			default:
				got = append(got, label.String())
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

// nested describes: struct outer { int id; struct inner { int n; struct { int x; }; union { int u; }; } in[2]; char c; }.
func nested(t *testing.T) *irread.Module {
	anonymousUnion := strings.Replace(structure("", 32, member("u", integer, 0, 32)), "structure_type", "union_type", 1)
	return load(t, `%struct.outer = type { i32, [2 x %struct.inner], i8, [3 x i8] }
		%struct.inner = type { i32, %struct.anon, %union.anon }
		%struct.anon = type { i32 }
		%union.anon = type { i32 }`,
		structure("outer", 256, member("id", integer, 0, 32), member("in", "!1", 32, 192), member("c", char, 224, 8)),
		"!DICompositeType(tag: DW_TAG_array_type, baseType: !2, size: 192, elements: !{!DISubrange(count: 2)})",
		structure("inner", 96, member("n", integer, 0, 32), member("", structure("", 32, member("x", integer, 0, 32)), 32, 32), member("", anonymousUnion, 64, 32)))
}

func TestAt(t *testing.T) {
	m := nested(t)
	names := field.NewNamer(m)
	for _, c := range []struct {
		of     string
		offset uint64
		step   field.Step
		want   string
	}{
		{"%struct.outer", 2, field.Step{}, "byte 2 of %struct.outer.0 (id), i32"},
		{"%struct.outer", 20, field.Step{}, "%struct.outer.1[1].1.0 (in[1].x), i32"},
		{"%struct.outer", 13, field.Step{}, "byte 1 of %struct.outer.1[0].2 (in[0].2), %union.anon"},
		{"%struct.outer", 30, field.Step{}, "padding at byte 30 of %struct.outer"},
		{"%struct.outer", 32, field.Step{}, ""},
		{"%struct.outer", 4, field.Step{Stride: 12, Index: "%i"}, "%struct.outer.1[%i].0 (in[%i].n), i32"},
		{"%struct.outer", 4, field.Step{Stride: 8, Index: "%i"}, ""},
		{"[2 x [1 x i32]]", 0, field.Step{Stride: 4, Index: "%i"}, ""},
		{`target("dx.Layout", { i32, i32 }, 20, 16, 0)`, 17, field.Step{}, "byte 1 of { i32, i32 }.0, i32"},
		{`target("dx.Layout", { i32, i32 }, 20, 16, 0)`, 4, field.Step{}, "padding at byte 4 of { i32, i32 }"},
		{`target("dx.Layout", { i32, i32 }, 20, 16, 0)`, 20, field.Step{}, ""},
	} {
		of, _, err := m.ParseType(c.of)
		if err != nil {
			t.Fatal(err)
		}
		if found, ok := names.At(of, c.offset, c.step); ok != (c.want != "") || (ok && found.String() != c.want) {
			t.Errorf("%s at %d: got %q, %v, want %q", c.of, c.offset, found, ok, c.want)
		}
	}
}

func TestInSource(t *testing.T) {
	m := nested(t)
	names, outer := field.NewNamer(m), m.DebugTypes()[0]
	for offset, want := range map[uint64]string{0: ".id+0", 21: ".in[1].x+1", 12: ".in[0]+8", 30: "+30", 32: ""} {
		got := ""
		if place, ok := names.InSource(outer, offset, field.Step{}); ok {
			got = fmt.Sprintf("%s+%d", place.Route, place.Excess)
		}
		if got != want {
			t.Errorf("at %d: got %q, want %q", offset, got, want)
		}
	}
}
