; The debug intrinsics of LLVM 14. Only a whole variable at the alloca's address is compared with it.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.pair = type { i32, i32 }
%struct.box = type { %struct.pair, i32 }

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)

define void @f() !dbg !3 {
  %whole = alloca %struct.pair
  %piece = alloca %struct.pair
  %box = alloca %struct.box
  call void @llvm.dbg.declare(metadata %struct.pair* %whole, metadata !10, metadata !DIExpression()), !dbg !4
  call void @llvm.dbg.declare(metadata %struct.pair* %piece, metadata !20, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 64)), !dbg !4
  call void @llvm.dbg.value(metadata %struct.pair* %piece, metadata !20, metadata !DIExpression()), !dbg !4
  call void @llvm.dbg.declare(metadata %struct.box* %box, metadata !30, metadata !DIExpression()), !dbg !4
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 1, scope: !3)
!10 = !DILocalVariable(name: "whole", scope: !3, type: !11)
!11 = !DICompositeType(tag: DW_TAG_structure_type, name: "pair", size: 96) ; want: debug-info-mismatch
!20 = !DILocalVariable(name: "piece", scope: !3, type: !21)
!21 = !DICompositeType(tag: DW_TAG_structure_type, name: "triple", size: 96)
!30 = !DILocalVariable(name: "first", scope: !3, type: !31)
!31 = !DICompositeType(tag: DW_TAG_structure_type, name: "pair", size: 64)
