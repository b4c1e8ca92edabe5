; Only the innermost type that is too large is reported, and no access is judged by its wrapped size.
%most = type { [2305843009213693951 x i8] }
%over = type { %most, i8 } ; want: type-too-large
%holder = type { [2 x %over] }

define void @f() {
  %a = alloca %over, align 8
  store i64 0, ptr %a, align 8
  %small = alloca i8
  %all = load %over, ptr %small
  ret void
}
