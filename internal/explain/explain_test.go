package explain_test

import (
	"strings"
	"testing"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/explain"
	"github.com/irlayout/irlayout/irread"
)

// declarations has, in IR and in debug info:
//
//	struct point { short x; int y; };
//	struct node { char tag; struct node *next; struct point at[4]; } g;
//	struct text { int length; char bytes[]; };
const declarations = `
target triple = "x86_64-unknown-linux-gnu"
%struct.point = type { i16, i32 }
%struct.node = type { i8, ptr, [4 x %struct.point] }
%struct.text = type { i32, [0 x i8] }
%union.word = type { %struct.point }
@g = global %struct.node zeroinitializer, !dbg !40
@outside = external global %struct.text
!0 = !DIBasicType(name: "char", size: 8)
!1 = !DIBasicType(name: "short", size: 16)
!2 = !DIBasicType(name: "int", size: 32)
!3 = !DICompositeType(tag: DW_TAG_structure_type, name: "point", size: 64, elements: !{!4, !5})
!4 = !DIDerivedType(tag: DW_TAG_member, name: "x", baseType: !1, size: 16)
!5 = !DIDerivedType(tag: DW_TAG_member, name: "y", baseType: !2, size: 32, offset: 32)
!6 = !DICompositeType(tag: DW_TAG_structure_type, name: "node", size: 384, elements: !{!7, !8, !9})
!7 = !DIDerivedType(tag: DW_TAG_member, name: "tag", baseType: !0, size: 8)
!8 = !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !20, size: 64, offset: 64)
!9 = !DIDerivedType(tag: DW_TAG_member, name: "at", baseType: !10, size: 256, offset: 128)
!10 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 256, elements: !{!DISubrange(count: 4)})
!11 = !DICompositeType(tag: DW_TAG_structure_type, name: "text", size: 32, elements: !{!12, !13})
!12 = !DIDerivedType(tag: DW_TAG_member, name: "length", baseType: !2, size: 32)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "bytes", baseType: !14, offset: 32)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !0, elements: !{!DISubrange(count: -1)})
!15 = !DIDerivedType(tag: DW_TAG_typedef, name: "circle", baseType: !15)
!20 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!21 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !3, size: 64)
!22 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !11, size: 64)
!23 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !0, size: 64)
!24 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !15, size: 64)
!30 = !DILocalVariable(name: "n", type: !20)
!31 = !DILocalVariable(name: "pt", type: !21)
!32 = !DILocalVariable(name: "t", type: !22)
!33 = !DILocalVariable(name: "chars", type: !23)
!34 = !DILocalVariable(name: "loop", type: !24)
!35 = !DILocalVariable(name: "local", type: !6)
!36 = !DILocalVariable(type: !20)
!37 = !DILocalVariable(name: "s", type: !11)
!40 = !DIGlobalVariableExpression(var: !41, expr: !DIExpression())
!41 = distinct !DIGlobalVariable(name: "g", type: !6)
!50 = !DILocation(line: 1)
`

func function(body string) string {
	return declarations + "define void @f(ptr %p, i64 %i, i1 %c, ptr byval(%struct.point) %in, ptr sret(%struct.point) %out) {\n" + body + "\nret void\n}\n"
}

// Each GEP of a body is followed by a comment with what it reaches, or by none if that must stay unsaid.
var byteGEPs = map[string]string{
	"nothing is known": `
		%a = getelementptr i8, ptr %p, i64 8`,
	"objects": `
		%slot = alloca %struct.node
		%a = getelementptr i8, ptr %slot, i64 28 ; %struct.node.2[1].1 (at[1].y), i32, by its alloca
		%b = getelementptr i8, ptr %a, i64 -18 ; byte 2 of %struct.node.1 (next), ptr, by its alloca
		%d = getelementptr i8, ptr %slot, i64 3 ; padding at byte 3 of %struct.node, by its alloca
		%e = getelementptr i8, ptr @g, i64 8 ; %struct.node.1 (g.next), ptr, by its global
		%f = getelementptr i8, ptr %in, i64 4 ; %struct.point.1 (y), i32, by its byval
		%h = getelementptr i8, ptr %out, i64 4 ; %struct.point.1 (y), i32, by its sret`,
	"outside an object": `
		%slot = alloca %struct.text
		#dbg_declare(ptr %slot, !37, !DIExpression(), !50)
		%a = getelementptr i8, ptr %slot, i64 4
		%b = getelementptr i8, ptr %slot, i64 -1
		%d = getelementptr i8, ptr %out, i64 8
		%e = getelementptr i8, ptr @outside, i64 6 ; %struct.text.1[2] (bytes[2]), i8, by its global`,
	"an alloca with a count": `
		%three = alloca %struct.point, i32 3
		%a = getelementptr i8, ptr %three, i64 20 ; [3 x %struct.point][2].1 (y), i32, by its alloca
		%b = getelementptr i8, ptr %three, i64 24`,
	"a union's member is not known": `
		%slot = alloca %union.word
		%a = getelementptr i8, ptr %slot, i64 4 ; byte 4 of %union.word, by its alloca`,
	"plain bytes": `
		%bare = alloca [48 x i8]
		%named = alloca [48 x i8]
		#dbg_declare(ptr %named, !35, !DIExpression(), !50)
		%a = getelementptr i8, ptr %bare, i64 8
		%b = getelementptr i8, ptr %named, i64 8 ; local.next, by debug info`,
	"a pointer variable": `
		#dbg_value(ptr %p, !30, !DIExpression(), !50)
		%a = getelementptr i8, ptr %p, i64 8 ; n->next, by debug info
		%next = load ptr, ptr %a
		%b = getelementptr i8, ptr %next, i64 22 ; byte 2 of n->next->at[0].y, by debug info
		%d = getelementptr i8, ptr %p, i64 48
		%e = getelementptr i8, ptr %p, i64 -8
		%f = getelementptr i8, ptr %p, i64 %i`,
	"an intrinsic in place of a record": `
		call void @llvm.dbg.value(metadata ptr %p, metadata !32, metadata !DIExpression())
		%a = getelementptr i8, ptr %p, i64 9 ; t->bytes[5], by debug info`,
	"a pointer that is spilled for the debugger": `
		%n.dbg.spill = alloca [8 x i8]
		store ptr %p, ptr %n.dbg.spill
		#dbg_declare(ptr %n.dbg.spill, !30, !DIExpression(), !50)
		%a = getelementptr i8, ptr %p, i64 8 ; n->next, by debug info`,
	"variables that say nothing": `
		#dbg_value(ptr %p, !33, !DIExpression(), !50)
		#dbg_value(ptr %p, !34, !DIExpression(), !50)
		#dbg_value(ptr %p, !36, !DIExpression(), !50)
		#dbg_value(ptr %p, !30, !DIExpression(DW_OP_plus_uconst, 8, DW_OP_stack_value), !50)
		%a = getelementptr i8, ptr %p, i64 8`,
	"variables that disagree": `
		#dbg_value(ptr %p, !30, !DIExpression(), !50)
		#dbg_value(ptr %p, !31, !DIExpression(), !50)
		%a = getelementptr i8, ptr %p, i64 4`,
	"a variable within another": `
		#dbg_value(ptr %p, !30, !DIExpression(), !50)
		%a = getelementptr i8, ptr %p, i64 24 ; n->at[1].x, by debug info
		#dbg_value(ptr %a, !31, !DIExpression(), !50)
		%b = getelementptr i8, ptr %a, i64 4 ; n->at[1].y, by debug info`,
	"a variable on one branch": `
	entry:
		%before = getelementptr i8, ptr %p, i64 8
		br i1 %c, label %"the then", label %else
	"the then":
		#dbg_value(ptr %p, !30, !DIExpression(), !50)
		br label %deeper
	else:
		%beside = getelementptr i8, ptr %p, i64 8
		br label %join
	join:
		%after = getelementptr i8, ptr %p, i64 8
		ret void
	deeper:
		%under = getelementptr i8, ptr %p, i64 8 ; n->next, by debug info
		br label %join
	last:`,
	"a variable on each branch": `
		switch i64 %i, label %1 [ i64 0, label %2 ]
	1:
		#dbg_value(ptr %p, !31, !DIExpression(), !50)
		%a = getelementptr i8, ptr %p, i64 4 ; pt->y, by debug info
		ret void
	2:
		#dbg_value(ptr %p, !32, !DIExpression(), !50)
		%b = getelementptr i8, ptr %p, i64 4 ; t->bytes[0], by debug info`,
	"blocks with no label": `
		br i1 %c, label %1, label %2
		#dbg_value(ptr %p, !30, !DIExpression(), !50)
		%a = getelementptr i8, ptr %p, i64 8 ; n->next, by debug info
		br label %2
		%b = getelementptr i8, ptr %p, i64 8`,
	"GEPs that use each other": `
		ret void
	dead:
		%a = getelementptr i8, ptr %b, i64 4
		%b = getelementptr i8, ptr %a, i64 4
		#dbg_value(ptr %a, !30, !DIExpression(), !50)
		%loaded = load ptr, ptr %d
		%d = getelementptr i8, ptr %loaded, i64 8`,
}

func TestByteGEPs(t *testing.T) {
	for name, body := range byteGEPs {
		t.Run(name, func(t *testing.T) {
			m := irread.Load(function(body), irread.Options{})
			if len(m.Errors) > 0 || len(m.GEPs) != strings.Count(body, "getelementptr") {
				t.Fatalf("%d GEPs, errors %v", len(m.GEPs), m.Errors)
			}
			e := explain.New(m, diag.Span{End: int32(len(m.Text))})
			for _, g := range m.GEPs {
				rest, _, _ := strings.Cut(m.Text[g.Span.End:], "\n")
				_, got, _ := strings.Cut(e.Of(g).String(), " is ")
				if want := strings.TrimPrefix(rest, " ; "); got != want {
					t.Errorf("%s: got %q, want %q", g.Result.Span.In(m.Text), got, want)
				}
			}
		})
	}
}

func TestLastGEP(t *testing.T) {
	const node, point = "#dbg_value(ptr %p, !30, !DIExpression(), !50)\n", "#dbg_value(ptr %p, !31, !DIExpression(), !50)\n"
	for body, want := range map[string]string{
		"%a = getelementptr %struct.node, ptr %p, i32 0, i32 2, i64 %i, i32 1": "%struct.node.2[%i].1 at offset 20 + 8 * %i is at[%i].y, i32",
		"%a = getelementptr %struct.node, ptr %p, i32 2":                       "%struct.node[2] at offset 96",
		"%a = getelementptr %struct.node, ptr %p, i32 0, i32 2, i32 1, i32 2":  "%struct.node.2[1] cannot be followed to an offset",

		// The type of a GEP with a varying index is only a stride.
		node + "%a = getelementptr i64, ptr %p, i64 %i  %b = getelementptr i8, ptr %a, i64 20":   "i8[20] at offset 20 is n->at[%i].y, by debug info",
		node + "%a = getelementptr i32, ptr %p, i64 %i  %b = getelementptr i8, ptr %a, i64 20":   "i8[20] at offset 20",
		node + "%a = getelementptr i64, ptr %p, i64 %i  %b = getelementptr i8, ptr %a, i64 28":   "i8[28] at offset 28",
		point + "%a = getelementptr i64, ptr %p, i64 %i  %b = getelementptr i8, ptr %a, i64 4":   "i8[4] at offset 4 is pt[%i].y, by debug info",
		"%a = getelementptr %struct.point, ptr %p, i64 %i  %b = getelementptr i8, ptr %a, i64 4": "i8[4] at offset 4",
	} {
		m := irread.Load(function(body), irread.Options{})
		if got := explain.New(m, diag.Span{End: int32(len(m.Text))}).Of(m.GEPs[len(m.GEPs)-1]).String(); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", body, got, want)
		}
	}
}

func TestTextOutsideThePartIsNotRead(t *testing.T) {
	const stray = "an open \" quote\n"
	text := stray + function(`br i1 %c, label %a, label %b
		a: #dbg_value(ptr %p, !30, !DIExpression(), !50) br label %b
		b: %g = getelementptr i8, ptr %p, i64 8`)
	part := diag.Span{Start: int32(len(stray)), End: int32(len(text))}
	m := irread.Load(text, irread.Options{Part: &part})
	if got := explain.New(m, part).Of(m.GEPs[0]).String(); got != "i8[8] at offset 8" {
		t.Errorf("got %s", got)
	}
}
