; Members that their struct has no place for, and some odd ones that it has.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%pair = type { i32, i32 }
%gap = type { i8, i32 }
%lanes = type { <2 x i32>, i64 }
%outer = type { i32, %gap }
%variant = type { i32, [4 x i8] }
%mixed = type { i32, i16, i16 }

@forgotten = global %pair zeroinitializer, !dbg !10
@middle = global %pair zeroinitializer, !dbg !20
@past = global [2 x [3 x %pair]] zeroinitializer, !dbg !30
@wide = global %gap zeroinitializer, !dbg !40
@lane = global %lanes zeroinitializer, !dbg !50
@nested = global %outer zeroinitializer, !dbg !60
@in_bytes = global %pair zeroinitializer, !dbg !70
@variants = global %variant zeroinitializer, !dbg !80
@reordered = global %mixed zeroinitializer, !dbg !90

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !DIBasicType(name: "char", size: 8)
!2 = !DIBasicType(name: "short", size: 16)
!3 = !DIBasicType(name: "int", size: 32)

!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression())
!11 = distinct !DIGlobalVariable(name: "forgotten", type: !12)
!12 = !DICompositeType(tag: DW_TAG_structure_type, name: "pair", size: 64, elements: !{!13, !14})
!13 = !DIDerivedType(tag: DW_TAG_member, name: "a", baseType: !3, size: 32)
!14 = !DIDerivedType(tag: DW_TAG_member, name: "b", baseType: !3, size: 32) ; want: debug-info-mismatch

!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "middle", type: !22)
!22 = !DIDerivedType(tag: DW_TAG_typedef, name: "pair_t", baseType: !23)
!23 = !DICompositeType(tag: DW_TAG_structure_type, name: "pair", size: 64, elements: !{!24})
!24 = !DIDerivedType(tag: DW_TAG_member, name: "b", baseType: !3, size: 32, offset: 4) ; want: debug-info-mismatch

!30 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression())
!31 = distinct !DIGlobalVariable(name: "past", type: !32)
!32 = !DICompositeType(tag: DW_TAG_array_type, baseType: !33, size: 384, elements: !{!DISubrange(count: 2), !DISubrange(count: 3)})
!33 = !DICompositeType(tag: DW_TAG_structure_type, name: "pair", size: 64, elements: !{!13, !34})
!34 = !DIDerivedType(tag: DW_TAG_member, name: "b", baseType: !3, size: 32, offset: 64) ; want: debug-info-mismatch

!40 = !DIGlobalVariableExpression(var: !41, expr: !DIExpression())
!41 = distinct !DIGlobalVariable(name: "wide", type: !42)
!42 = !DICompositeType(tag: DW_TAG_structure_type, name: "gap", size: 64, elements: !{!43})
!43 = !DIDerivedType(tag: DW_TAG_member, name: "tag", baseType: !3, size: 32, offset: 0) ; want: debug-info-mismatch

!50 = !DIGlobalVariableExpression(var: !51, expr: !DIExpression())
!51 = distinct !DIGlobalVariable(name: "lane", type: !52)
!52 = !DICompositeType(tag: DW_TAG_structure_type, name: "lanes", size: 128, elements: !{!13, !53})
!53 = !DIDerivedType(tag: DW_TAG_member, name: "y", baseType: !3, size: 32, offset: 40) ; want: debug-info-mismatch

!60 = !DIGlobalVariableExpression(var: !61, expr: !DIExpression())
!61 = distinct !DIGlobalVariable(name: "nested", type: !62)
!62 = !DICompositeType(tag: DW_TAG_structure_type, name: "outer", size: 96, elements: !{!13, !63})
!63 = !DIDerivedType(tag: DW_TAG_member, name: "inner", baseType: !64, size: 64, offset: 32)
!64 = !DICompositeType(tag: DW_TAG_structure_type, name: "gap", size: 64, elements: !{!65, !66})
!65 = !DIDerivedType(tag: DW_TAG_member, name: "tag", baseType: !1, size: 8)
!66 = !DIDerivedType(tag: DW_TAG_member, name: "value", baseType: !3, size: 32, offset: 8) ; want: debug-info-mismatch

!70 = !DIGlobalVariableExpression(var: !71, expr: !DIExpression())
!71 = distinct !DIGlobalVariable(name: "in_bytes", type: !72)
!72 = !DICompositeType(tag: DW_TAG_structure_type, name: "pair", size: 8, elements: !{}) ; want: debug-info-mismatch

; Two variants of a record share its first field, and padding follows.
!80 = !DIGlobalVariableExpression(var: !81, expr: !DIExpression())
!81 = distinct !DIGlobalVariable(name: "variants", type: !82)
!82 = !DICompositeType(tag: DW_TAG_structure_type, name: "variant", size: 64, elements: !{!13, !83})
!83 = !DIDerivedType(tag: DW_TAG_member, name: "other", baseType: !3, size: 32)

; The fields are in another order than the members.
!90 = !DIGlobalVariableExpression(var: !91, expr: !DIExpression())
!91 = distinct !DIGlobalVariable(name: "reordered", type: !92)
!92 = !DICompositeType(tag: DW_TAG_structure_type, name: "mixed", size: 64, elements: !{!13, !93, !94})
!93 = !DIDerivedType(tag: DW_TAG_member, name: "x", baseType: !2, size: 16, offset: 48)
!94 = !DIDerivedType(tag: DW_TAG_member, name: "y", baseType: !2, size: 16, offset: 32)

; clang lists one member for all of a captured parameter pack.
@pack = global %pair zeroinitializer, !dbg !100
!100 = !DIGlobalVariableExpression(var: !101, expr: !DIExpression())
!101 = distinct !DIGlobalVariable(name: "pack", type: !102)
!102 = !DICompositeType(tag: DW_TAG_class_type, size: 64, elements: !{!103, !103})
!103 = !DIDerivedType(tag: DW_TAG_member, name: "args", baseType: !3, size: 32)
