; What an ignore comment covers, and comments that cannot be understood.
; irlayout:ignore-file type-too-large -- it stands for an array of unknown length
; irlayout: this is prose, and addressed to no tool
%endless = type { [18446744073709551615 x i8] }

define void @f() {
  %a = alloca [4 x i8]
  store i32 0, ptr %a ; irlayout:ignore misaligned-access
  store i32 0, ptr %a ; want: misaligned-access
  ; irlayout:ignore out-of-bounds-access, misaligned-access -- on purpose
  store i32 0, ptr %a
  store i32 0, ptr %a ; want: misaligned-access
  ; irlayout:ignore misaligned-access
  ; irlayout:ignore out-of-bounds-access
  store i32 0, ptr %a
  ; irlayout:ignore
  store i64 0, ptr %a
  ; irlayout:ignore out-of-bounds-access
  store i32 0, ptr %a ; want: misaligned-access
  ; irlayout:ignore misaligned ; want: invalid-comment
  store i32 0, ptr %a ; want: misaligned-access
  ; irlayout:ignore misaligned-access on purpose ; want: invalid-comment
  store i32 0, ptr %a
  ; irlayout:ignor misaligned-access ; want: invalid-comment
  ; irlayout: ignore misaligned-access ; want: invalid-comment
  ; irlayout: assert sizeof(i8) == 1 ; want: invalid-comment
  ret void
}
