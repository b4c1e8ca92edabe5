declare void @take(i32)

define void @f(<2 x i32> %v, i32 %x) {
  %w = insertelement <2 x i32> %v, void 0, i64 0 ; want: invalid-type
  call void @take(i32 (i8) noundef %x) ; want: invalid-type
  ret void
}
