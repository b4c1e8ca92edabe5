; Loads of unions, with a hole and without.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%union.full = type { i32, [4 x i8] }
%union.inner = type { { i8, i32 } }
%union.tail = type { { i32, i8 } }
%union.wide = type { x86_fp80 }
%union.array = type { [2 x { i16, i8 }] }
%struct.plain = type { i8, i32 }
%struct.holder = type { i8, %union.tail }
%struct.safe = type { i8, %union.full }

define void @loads(ptr %p) {
  %1 = load %union.full, ptr %p
  %2 = load %union.inner, ptr %p ; want: union-padding-copy
  %3 = load %union.tail, ptr %p ; want: union-padding-copy
  %4 = load %union.wide, ptr %p ; want: union-padding-copy
  %5 = load %union.array, ptr %p ; want: union-padding-copy
  %6 = load %struct.plain, ptr %p
  %7 = load %struct.holder, ptr %p ; want: union-padding-copy
  %8 = load %struct.safe, ptr %p
  %9 = load [2 x %union.inner], ptr %p ; want: union-padding-copy
  %10 = load [0 x %union.inner], ptr %p
  store %union.inner zeroinitializer, ptr %p
  ret void
}
