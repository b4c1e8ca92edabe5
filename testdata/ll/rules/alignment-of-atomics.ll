; With no align an atomic operation promises its size, though i64 needs only 4 here.
target datalayout = "e-p:32:32-i64:32"

define void @count() {
  %n = alloca i64
  store i64 0, ptr %n
  %1 = atomicrmw add ptr %n, i64 1 seq_cst ; want: misaligned-access
  %2 = cmpxchg ptr %n, i64 0, i64 1 seq_cst seq_cst ; want: misaligned-access
  %3 = atomicrmw add ptr %n, i64 1 seq_cst, align 4
  ret void
}
