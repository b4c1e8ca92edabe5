; Fields of packed structs behind a pointer of unknown alignment.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%header = type <{ i8, i32, [3 x i8], i64, i8, [4 x i32], [8 x i8] }>
%shifted = type { [3 x i8], %header }

define void @fields(ptr %p, i64 %i) {
  %length = getelementptr %header, ptr %p, i64 0, i32 1
  store i32 0, ptr %length, align 1
  store i32 0, ptr %length ; want: misaligned-access
  %1 = atomicrmw add ptr %length, i32 1 seq_cst, align 4 ; want: misaligned-access
  %stamp = getelementptr %header, ptr %p, i64 0, i32 3
  store i64 0, ptr %stamp, align 8
  %words = getelementptr %header, ptr %p, i64 0, i32 5
  %word = getelementptr [4 x i32], ptr %words, i64 0, i64 %i
  store i32 0, ptr %word, align 4 ; want: misaligned-access
  ; Some values of %i make this one aligned.
  %byte = getelementptr %header, ptr %p, i64 0, i32 6, i64 %i
  store i32 0, ptr %byte, align 4
  ; What holds the struct makes up for the odd offset.
  %placed = getelementptr %shifted, ptr %p, i64 0, i32 1, i32 1
  store i32 0, ptr %placed, align 4
  ret void
}
