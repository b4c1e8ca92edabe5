; The struct is less aligned than on the target, but no field moves and its size stays.
target datalayout = "e-i64:64"
target triple = "x86_64-unknown-linux-gnu"

%wide = type { i128, i128 }
