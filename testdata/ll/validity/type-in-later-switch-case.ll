define void @f(i32 %x) {
  switch i32 %x, label %end [
    i32 1, label %end
    <0 x i32> 2, label %end ; want: invalid-type
  ]
end:
  ret void
}
