; The access rules through the casts and intrinsics of LLVM 14.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%pair = type { i32, i32 }
%wire = type <{ i8, i32 }>
%union.cell = type { { i8, i32 } }

@table = global [3 x i16] zeroinitializer, align 2

declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)

define void @casts(%pair* byval(%pair) align 4 %copy, %wire* %w, %union.cell* %c, i8* %from) {
  %whole = bitcast %pair* %copy to i64*
  store i64 0, i64* %whole, align 4
  store i64 0, i64* %whole, align 8 ; want: misaligned-access
  %next = getelementptr %pair, %pair* %copy, i32 1
  %field = bitcast %pair* %next to i32*
  store i32 0, i32* %field ; want: out-of-bounds-access
  store i32 0, i32* bitcast (i16* getelementptr ([3 x i16], [3 x i16]* @table, i64 0, i64 1) to i32*), align 2
  store i32 0, i32* bitcast (i16* getelementptr ([3 x i16], [3 x i16]* @table, i64 0, i64 2) to i32*), align 2 ; want: out-of-bounds-access
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* bitcast ([3 x i16]* @table to i8*), i8* %from, i64 8, i1 false) ; want: out-of-bounds-access
  %length = getelementptr %wire, %wire* %w, i32 0, i32 1
  store i32 0, i32* %length, align 4 ; want: misaligned-access
  %cell = load %union.cell, %union.cell* %c ; want: union-padding-copy
  ret void
}
