; The a: specifier pads every struct.
target datalayout = "e-i64:64-a:32" ; want: datalayout-mismatch
target triple = "x86_64-unknown-linux-gnu"

%flag = type { i8 }
