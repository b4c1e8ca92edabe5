; Every construct that the loaders read, in the dialect that both take. Some lines are faulty on purpose.
; RUN: opt -S %s
; irlayout:assert sizeof(%struct.node) == 24
source_filename = "typed.c"
target datalayout = "e-p1:32:32-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.node = type { i8, %struct.node*, i32 }
%"class.with space" = type <{ i8, i64, [3 x { i16, x86_fp80 }] }>
%union.u = type { { i8, i32 } }
%0 = type { <4 x float>, i8 addrspace(1)*, void (i32, ...)*, half, x86_mmx }
%hidden = type opaque
%word = type i32

$group = comdat any

@head = global %struct.node { i8 1, %struct.node* @head, i32 2 }, section "nodes", align 8, !dbg !0
@next = linkonce_odr global %struct.node** getelementptr inbounds (%struct.node, %struct.node* @head, i32 0, i32 1), comdat($group)
@far = weak addrspace(1) global [4 x %word] zeroinitializer ; no alignment
@outside = external global %hidden
@lanes = constant <2 x half> <half 0xH3C00, half 1.0>
@lane = global half* getelementptr (<2 x half>, <2 x half>* @lanes, i64 0, i64 1)
@table = constant { [2 x i8*] } { [2 x i8*] [i8* null, i8* blockaddress(@flow, %done)] }
@slot = global i8** getelementptr ({ [2 x i8*] }, { [2 x i8*] }* @table, i32 0, inrange i32 0, i32 1)
@size = constant i64 ptrtoint (%struct.node* getelementptr (%struct.node, %struct.node* null, i32 1) to i64)
@text = private constant [3 x i8] c"a;\00"
@tag = alias i8, getelementptr (%struct.node, %struct.node* @head, i32 0, i32 0)
@same = alias %struct.node, %struct.node* @head
@second = alias half, getelementptr (<2 x half>, <2 x half>* @lanes, i64 0, i64 1)

define void @accesses(%struct.node* byval(%struct.node) align 4 %by, %union.u* sret(%union.u) %out, i64 %n, i32*) {
  %small = alloca i32, align 2
  %many = alloca %0, i32 3   ; no alignment
  %wide = bitcast i32* %small to i64*
  store i64 0, i64* %wide, align 8
  %2 = load volatile %union.u, %union.u* %out
  %field = getelementptr inbounds %struct.node, %struct.node* %by, i64 0, i32 2, !note !9
  %3 = load atomic i32, i32* %field syncscope("one") acquire, align 16
  %4 = atomicrmw add i32* %small, i32 1 seq_cst
  %5 = cmpxchg i32* %small, i32 0, i32 1 acq_rel monotonic, align 4 ; irlayout:ignore misaligned-access
  %element = getelementptr %0, %0* %many, i64 %n, i32 0, i8 -1
  %spread = getelementptr %struct.node, %struct.node* %by, <2 x i64> <i64 0, i64 1>, <2 x i32> <i32 2, i32 2>
  %bytes = bitcast i32* %small to i8*
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* align 8 %bytes, i8* nonnull @tag, i64 24, i1 false)
  call void @llvm.memset.p0i8.i64(i8* bitcast (%struct.node* @same to i8*), i8 0, i64 add (i64 20, i64 12), i1 false)
  store i32 1, i32 addrspace(1)* getelementptr ([4 x i32], [4 x i32] addrspace(1)* @far, i32 0, i32 9)
  call void @llvm.dbg.declare(metadata i32* %small, metadata !7, metadata !DIExpression()), !dbg !8
  ret void
}

define i32 @flow(i1 %which) personality i8* getelementptr ([3 x i8], [3 x i8]* @text, i32 0, i32 1) {
entry:
  %cell = alloca i64, align 1
  call void @llvm.assume(i1 true) [ "align"(i64* %cell, i64 8) ]
  store i64 0, i64* %cell, align 8
  %made = invoke nonnull align 4 i32* @make(i8* getelementptr ([3 x i8], [3 x i8]* @text, i32 0, i32 2)) to label %done unwind label %failed

failed:
  %caught = landingpad { i8*, i32 } catch i8* getelementptr ([3 x i8], [3 x i8]* @text, i32 0, i32 0)
  br label %done

done:
  %p = phi i32* [ %made, %entry ], [ getelementptr (%struct.node, %struct.node* @head, i32 0, i32 2), %failed ]
  %is = icmp eq i32* %p, getelementptr (%struct.node, %struct.node* @head, i32 1, i32 2)
  %value = load i32, i32* %p
  %sum = add nsw i32 %value, 1
  ret i32 %sum
}

declare align 4 dereferenceable(4) i32* @make(i8*)
declare void @llvm.assume(i1)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
declare void @llvm.dbg.declare(metadata, metadata, metadata)

!llvm.dbg.cu = !{!2}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "head", scope: !2, file: !3, type: !4, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, isOptimized: false, globals: !{!0})
!3 = !DIFile(filename: "typed.c", directory: "")
!4 = !DICompositeType(tag: DW_TAG_structure_type, name: "node", size: 256, elements: !{})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = distinct !DISubprogram(name: "accesses", unit: !2)
!7 = !DILocalVariable(name: "small", scope: !6, type: !5)
!8 = !DILocation(line: 1, scope: !6)
!9 = !{i32* getelementptr (%struct.node, %struct.node* @head, i32 0, i32 2)}
