; Assertions that hold, that fail and that are malformed.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%node = type { i8, ptr, [2 x { i16, i32 }], <4 x i16> }
%"a (b), c" = type { i8 }
%hidden = type opaque

; irlayout:assert sizeof(%node) == 40
; irlayout:assert sizeof ( %node )==0x28
; irlayout:assert alignof(%node) == 8 ; as for a pointer
; irlayout:assert offsetof(%node, 2, 1, 1) == 28
; irlayout:assert offsetof( %node , 3 , 2 ) == 36
; irlayout:assert sizeof(%"a (b), c") == 1
; irlayout:assert sizeof(<{ i8, ptr addrspace(270) }>) == 5
; irlayout:assert sizeof([3 x %node]) == 120
; irlayout:assert sizeof(x86_fp80) == 16
; irlayout:assert sizeof(%node) == 32 ; want: layout-assertion
; irlayout:assert alignof(i128) == 8 ; want: layout-assertion
; irlayout:assert offsetof(%node, 1) == 1 ; want: layout-assertion
; irlayout:assert offsetof(%node, 4) == 0 ; want: layout-assertion
; irlayout:assert offsetof(%node, 1, 0) == 8 ; want: layout-assertion
; irlayout:assert offsetof([2 x i64], 2305843009213693952) == 0 ; want: layout-assertion
; irlayout:assert sizeof([2305843009213693952 x i64]) == 0 ; want: layout-assertion
; irlayout:assert sizeof(%hidden) == 0 ; want: layout-assertion
; irlayout:assert sizeof(%nodes) == 40 ; want: layout-assertion
; irlayout:assert offsetof(%node) == 0 ; want: layout-assertion
; irlayout:assert offsetof(%node, next) == 8 ; want: layout-assertion
; irlayout:assert sizeof(%node, 1) == 8 ; want: layout-assertion
; irlayout:assert sizeof(%node) = 40 ; want: layout-assertion
; irlayout:assert sizeof(%node) == 40 bytes ; want: layout-assertion
; irlayout:assert sizeof(%node) == ; want: layout-assertion
; irlayout:assert length(%node) == 40 ; want: layout-assertion
; irlayout:assert ; want: layout-assertion
