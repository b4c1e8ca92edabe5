; Accesses that leave their object, each beside one that just fits.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%pair = type { i32, i32 }
%outer = type { i64, %pair }

@strong = global [4 x i8] zeroinitializer, align 8
@odr = linkonce_odr global i32 0, align 8
@weak_odr = weak_odr global i32 0, align 8
@weak = weak global i32 0, align 8
@linkonce = linkonce global i32 0, align 8
@common = common global i32 0, align 8
@external = external global i32, align 8
@other_name = alias i8, ptr getelementptr (i8, ptr @strong, i64 3)
@weak_name = weak alias i8, ptr @strong

define void @linkages() {
  store i32 0, ptr @strong
  store i64 0, ptr @strong ; want: out-of-bounds-access
  store i64 0, ptr @odr ; want: out-of-bounds-access
  store i64 0, ptr @weak_odr ; want: out-of-bounds-access
  store i64 0, ptr @weak
  store i64 0, ptr @linkonce
  store i64 0, ptr @common
  store i64 0, ptr @external
  store i8 0, ptr @other_name
  store i16 0, ptr @other_name, align 1 ; want: out-of-bounds-access
  store i64 0, ptr @weak_name
  store i8 0, ptr getelementptr (i8, ptr @strong, i64 -1) ; want: out-of-bounds-access
  ret void
}

define void @kinds(ptr %p, i64 %n) {
  %a = alloca i32, align 8
  %1 = atomicrmw add ptr %a, i64 1 seq_cst ; want: out-of-bounds-access
  %2 = cmpxchg ptr %a, i64 0, i64 1 seq_cst seq_cst ; want: out-of-bounds-access
  %3 = load atomic volatile i64, ptr %a acquire, align 8 ; want: out-of-bounds-access
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 4, i1 false)
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 5, i1 false) ; want: out-of-bounds-access
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 %n, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %a, i64 8, i1 false) ; want: out-of-bounds-access
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %a, ptr %p, i64 8, i1 false) ; want: out-of-bounds-access
  %far = getelementptr i8, ptr %a, i64 100
  call void @llvm.memset.p0.i64(ptr %far, i8 0, i64 0, i1 false)
  %last = getelementptr i8, ptr %a, i64 9223372036854775807
  store i16 0, ptr %last ; want: out-of-bounds-access
  ret void
}

define void @sizes(ptr byval(%pair) align 8 %copy, i64 %n) {
  store i64 0, ptr %copy
  store i128 0, ptr %copy ; want: out-of-bounds-access
  %ten = alloca [10 x i8], align 16
  store x86_fp80 0xK00000000000000000000, ptr %ten
  %three = alloca i32, i32 3, align 16
  store <3 x i32> zeroinitializer, ptr %three
  store <4 x i32> zeroinitializer, ptr %three ; want: out-of-bounds-access
  %some = alloca i32, i64 %n, align 16
  store <4 x i32> zeroinitializer, ptr %some
  %scalable = alloca <vscale x 2 x i32>, align 16
  store <4 x i32> zeroinitializer, ptr %scalable
  %nothing = alloca {}
  store i8 0, ptr %nothing ; want: out-of-bounds-access
  %varying = getelementptr %outer, ptr %ten, i64 %n, i32 1, i32 1
  store i32 0, ptr %varying
  ret void
}

define void @result(ptr sret(i32) %r) {
  store i64 0, ptr %r
  ret void
}

define void @leading_zero() {
  %o = alloca %outer
  %inner = getelementptr %outer, ptr %o, i32 0, i32 1
  %second = getelementptr %pair, ptr %inner, i32 1
  store i32 0, ptr %second ; want: out-of-bounds-access
  %array = alloca [4 x i32]
  %third = getelementptr [4 x i32], ptr %array, i64 2
  store i32 0, ptr %third ; want: out-of-bounds-access
  %vector = alloca <4 x i32>
  %lane = getelementptr <4 x i32>, ptr %vector, i64 1
  store i32 0, ptr %lane ; want: out-of-bounds-access
  ; This one is a plain overrun of an array.
  %one = alloca [1 x %pair]
  %past = getelementptr %pair, ptr %one, i64 1, i32 1
  store i32 0, ptr %past ; want: out-of-bounds-access
  ret void
}

define void @blocks_out_of_order() {
entry:
  %a = alloca [8 x i8], align 8
  br label %first
second:
  %far = addrspacecast ptr %half to ptr addrspace(1)
  %end = getelementptr i8, ptr addrspace(1) %far, i64 2
  store i16 0, ptr addrspace(1) %end
  store i32 0, ptr addrspace(1) %end ; want: out-of-bounds-access
  ret void
first:
  %half = getelementptr i32, ptr %a, i64 1
  br label %second
dead:
  %x = getelementptr i8, ptr %y, i64 1
  %y = getelementptr i8, ptr %x, i64 1
  store i64 0, ptr %x
  ret void
}

; Each function's names are its own.
define void @same_name(ptr %a) {
  store i128 0, ptr %a
  ret void
}
