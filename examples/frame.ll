target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

%Frame = type <{ i8, i32 }>

define i32 @length(ptr %f) {
  %p = getelementptr %Frame, ptr %f, i32 0, i32 1
  %n = load i32, ptr %p, align 4
  ret i32 %n
}
