; A variable may be only the start of its object, and an optimizer may lend it another's slot.
target datalayout = "e-i64:64"

%inner = type { i32, i32 }
%outer = type { %inner, i64 }
%flexible = type { i32, [3 x i32] }
%struct.holder = type { i8, [3 x i8], i32 }
%slot = type { i64, i64, i64 }

@first = global %outer zeroinitializer, !dbg !10
@filled = global %flexible zeroinitializer, !dbg !20
@holder = global %struct.holder zeroinitializer, !dbg !30
@circle = global %inner zeroinitializer, !dbg !40

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !DIBasicType(name: "int", size: 32)

!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression())
!11 = distinct !DIGlobalVariable(name: "first", type: !12)
!12 = !DICompositeType(tag: DW_TAG_structure_type, name: "inner", size: 64)

!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "filled", type: !22)
!22 = !DICompositeType(tag: DW_TAG_structure_type, name: "flexible", size: 32, elements: !{!23})
!23 = !DIDerivedType(tag: DW_TAG_member, name: "rest", baseType: !24, offset: 32)
!24 = !DICompositeType(tag: DW_TAG_array_type, baseType: !1, elements: !{!DISubrange(count: -1)})

; A member that starts with an empty class starts in padding.
%padded = type { i8, i64 }
@padded = global %padded zeroinitializer, !dbg !50
!50 = !DIGlobalVariableExpression(var: !51, expr: !DIExpression())
!51 = distinct !DIGlobalVariable(name: "padded", type: !52)
!52 = !DICompositeType(tag: DW_TAG_structure_type, name: "padded", size: 128, elements: !{!53})
!53 = !DIDerivedType(tag: DW_TAG_member, name: "late", baseType: !54, size: 96, offset: 32)
!54 = !DICompositeType(tag: DW_TAG_structure_type, name: "late", size: 96, elements: !{!55, !57})
!55 = !DIDerivedType(tag: DW_TAG_member, name: "tag", baseType: !56, size: 8)
!56 = !DICompositeType(tag: DW_TAG_structure_type, name: "empty", size: 8, elements: !{})
!57 = !DIDerivedType(tag: DW_TAG_member, name: "n", baseType: !1, size: 32, offset: 32)

; An array of bytes may store a member of any shape.
!30 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression())
!31 = distinct !DIGlobalVariable(name: "holder", type: !32)
!32 = !DICompositeType(tag: DW_TAG_structure_type, name: "holder", size: 64, elements: !{!33})
!33 = !DIDerivedType(tag: DW_TAG_member, name: "odd", baseType: !34, size: 16, offset: 16)
!34 = !DIBasicType(name: "short", size: 16)

; A type that holds itself must not hold up the run.
!40 = !DIGlobalVariableExpression(var: !41, expr: !DIExpression())
!41 = distinct !DIGlobalVariable(name: "circle", type: !42)
!42 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "inner", size: 64, elements: !{!43})
!43 = !DIDerivedType(tag: DW_TAG_member, name: "self", baseType: !42, size: 64)

define void @lent() !dbg !62 {
  %other = alloca %slot
    #dbg_declare(ptr %other, !63, !DIExpression(), !65)
  ret void
}

!llvm.dbg.cu = !{!60}
!60 = distinct !DICompileUnit(language: DW_LANG_C99, file: !61, isOptimized: true, emissionKind: FullDebug)
!61 = !DIFile(filename: "f.c", directory: ".")
!62 = distinct !DISubprogram(name: "lent", file: !61, spFlags: DISPFlagDefinition, unit: !60)
!63 = !DILocalVariable(name: "guest", scope: !62, type: !12)
!65 = !DILocation(line: 1, scope: !62)
