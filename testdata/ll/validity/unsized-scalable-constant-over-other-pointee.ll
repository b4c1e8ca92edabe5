@g = global i32 0
@next = global i32* getelementptr (<vscale x 2 x i32>, i32* @g, i32 1) ; want: gep-unsized gep-pointee-mismatch
