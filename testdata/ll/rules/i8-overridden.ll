; A later specifier puts i8 right, so byte GEPs work, but the datalayout is still refused.
target datalayout = "e-i8:32-i8:8" ; want: overaligned-i8

define ptr @f(ptr %p) {
  %next = getelementptr i8, ptr %p, i64 1
  ret ptr %next
}
