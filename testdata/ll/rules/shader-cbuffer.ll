; clang declares a cbuffer's members with less alignment than it loads them with.
target triple = "spirv-unknown-vulkan1.3-compute"

%S = type <{ <2 x float>, float }>

@s = external hidden addrspace(12) global %S, align 1
@shared = internal addrspace(3) global %S zeroinitializer, align 1

define void @main() {
  %1 = load float, ptr addrspace(12) getelementptr (%S, ptr addrspace(12) @s, i32 0, i32 1), align 4
  %2 = load float, ptr addrspace(3) @shared, align 4 ; want: misaligned-access
  ret void
}
