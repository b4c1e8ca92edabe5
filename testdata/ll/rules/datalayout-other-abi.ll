; MIPS n32 has 32-bit pointers under a 64-bit triple.
target datalayout = "E-m:e-p:32:32-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "mips64-unknown-linux-gnu"

%list = type { ptr, ptr }
