; What an access promises, against what its object gives.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@small = global [16 x i8] zeroinitializer
@large = global [17 x i8] zeroinitializer
@pinned = global [32 x i8] zeroinitializer, align 1
@preferred = global { i8, [7 x i8] } zeroinitializer
@external = external global { i8, [7 x i8] }
@listed = global [2 x i32] zeroinitializer, section "table", align 4
@replaceable = weak global [2 x i32] zeroinitializer, align 4

define void @globals() {
  store i16 0, ptr @small ; want: misaligned-access
  store i128 0, ptr @large
  store i8 0, ptr @large, align 32 ; want: misaligned-access
  store i16 0, ptr @pinned ; want: misaligned-access
  store i64 0, ptr @preferred
  store i64 0, ptr @external ; want: misaligned-access
  store i64 0, ptr @listed ; want: misaligned-access
  store i64 0, ptr @replaceable ; want: misaligned-access
  ret void
}

define void @offsets(i64 %i) {
  %a = alloca [32 x i8], align 16
  %eight = getelementptr i8, ptr %a, i64 8
  store i64 0, ptr %eight, align 8
  store i64 0, ptr %eight, align 16 ; want: misaligned-access
  %sixteen = getelementptr i64, ptr %eight, i64 1
  store i64 0, ptr %sixteen, align 16
  %varying = getelementptr i8, ptr %eight, i64 %i
  store i64 0, ptr %varying, align 16
  store atomic i64 0, ptr %eight seq_cst, align 16 ; want: misaligned-access
  call void @llvm.memcpy.p0.p0.i64(ptr %eight, ptr align 16 %a, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr align 16 %eight, i64 8, i1 false) ; want: misaligned-access
  call void @llvm.memset.p0.i64(ptr align 32 %a, i8 0, i64 8, i1 false) ; want: misaligned-access
  ret void
}

define void @arguments(ptr byval([2 x i32]) align 4 %known, ptr byval([2 x i32]) %unknown, ptr align 4 %plain) {
  store i64 0, ptr %known ; want: misaligned-access
  store i64 0, ptr %unknown
  store i64 0, ptr %plain
  ret void
}

define void @assumed() {
  %bundled = alloca [8 x i8]
  call void @llvm.assume(i1 true) [ "align"(ptr %bundled, i64 8) ]
  store i64 0, ptr %bundled
  %masked = alloca [8 x i8]
  %address = ptrtoint ptr %masked to i64
  %low = and i64 %address, 7
  %aligned = icmp eq i64 %low, 0
  call void @llvm.assume(i1 %aligned)
  store i64 0, ptr %masked
  %other = alloca [8 x i8]
  store i64 0, ptr %other ; want: misaligned-access
  ret void
}

define void @unnamed(ptr byval([8 x i8]) align 1) {
  store i64 0, ptr %0 ; want: misaligned-access
  ret void
}
