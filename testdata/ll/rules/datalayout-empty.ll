; An empty string is no datalayout.
target datalayout = ""
target triple = "wasm32-unknown-unknown" ; want: missing-datalayout

%slice = type { ptr, i32 }
