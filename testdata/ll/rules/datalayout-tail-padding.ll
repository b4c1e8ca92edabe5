; Only the size changes, through a nested array.
target datalayout = "e-p:32:32-f64:64" ; want: datalayout-mismatch
target triple = "i686-unknown-linux-gnu"

%samples = type { [2 x { double, i32 }] }
%reading = type { double, i8 }
