; Faults of a GEP's operands, each of which LLVM rejects.
%pair = type { i32, i32 }
%mixed = type { i32, <vscale x 4 x i32> }

define void @f(ptr %p, i64 %wide, %pair %value, <vscale x 2 x ptr> %pointers) {
  %1 = getelementptr i8, ptr %p, i32 %wide ; want: gep-operand
  %2 = getelementptr i8, ptr %p, i32 null ; want: gep-operand
  %3 = getelementptr %pair, %pair %value, i32 0 ; want: gep-operand
  %4 = getelementptr %pair, ptr %p, i64 0, i64 2 ; want: gep-index-type
  %5 = getelementptr %pair, ptr %p, i64 0, i64 u0x1 ; want: gep-index-type
  %6 = getelementptr %pair, <vscale x 2 x ptr> %pointers, i64 0, <vscale x 2 x i32> zeroinitializer ; want: gep-index-type
  %7 = getelementptr %mixed, ptr %p, i64 1 ; want: gep-unsized
  ret void
}

define void @results(ptr addrspace(1) %p) {
  %far = getelementptr i8, ptr addrspace(1) %p, i64 1
  store i8 0, ptr %far ; want: gep-operand
  store i8 1, ptr %far
  %lanes = getelementptr i8, ptr addrspace(1) %p, <2 x i64> zeroinitializer
  %next = getelementptr i8, ptr addrspace(1) %lanes, i64 1 ; want: gep-operand
  ret void
}
