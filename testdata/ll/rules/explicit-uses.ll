; GEPs and copies at the start of an element with an explicit layout.
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxil-pc-shadermodel6.6-compute"

%T = type { float, float }
%Outer = type { float, target("dx.Layout", %T, 20, 0, 16) }
%Holder = type { i32, %T }

@one = external addrspace(2) global target("dx.Layout", %T, 20, 0, 16)
@twin = external addrspace(2) global target("dx.Layout", %T, 20, 0, 16)
@natural = external addrspace(2) global target("dx.Layout", %T, 8, 0, 4)
@nested = external addrspace(2) global target("dx.Layout", %Outer, 36, 0, 16)
@several = external addrspace(2) global [4 x target("dx.Layout", %T, 20, 0, 16)]

define void @geps(ptr %unknown, i32 %i) {
  %1 = getelementptr %T, ptr addrspace(2) @one, i32 0, i32 0
  %2 = getelementptr %T, ptr addrspace(2) @one, i32 0, i32 1 ; want: explicit-layout-gep
  %3 = getelementptr %T, ptr addrspace(2) @one, i32 %i ; want: explicit-layout-gep
  %4 = getelementptr float, ptr addrspace(2) @one, i32 1 ; want: explicit-layout-gep
  %5 = getelementptr i8, ptr addrspace(2) @one, i32 12 ; want: explicit-layout-gep
  %6 = getelementptr i8, ptr addrspace(2) @one, i32 16
  %7 = load float, ptr addrspace(2) %6
  %8 = getelementptr %T, ptr addrspace(2) @natural, i32 0, i32 1
  %9 = getelementptr %T, ptr %unknown, i32 0, i32 1
  %inner = getelementptr i8, ptr addrspace(2) @nested, i32 16
  %10 = getelementptr %T, ptr addrspace(2) %inner, i32 0, i32 1 ; want: explicit-layout-gep
  %element = getelementptr [4 x target("dx.Layout", %T, 20, 0, 16)], ptr addrspace(2) @several, i32 0, i32 %i
  %11 = getelementptr %T, ptr addrspace(2) %element, i32 0, i32 1 ; want: explicit-layout-gep
  %anywhere = getelementptr i8, ptr addrspace(2) @one, i32 %i
  %12 = getelementptr %T, ptr addrspace(2) %anywhere, i32 0, i32 1
  ret void
}

define void @copies(ptr %unknown) {
  %local = alloca %T
  %holder = alloca %Holder
  %held = getelementptr i8, ptr %holder, i32 4
  %field = getelementptr %Holder, ptr %unknown, i32 0, i32 1
  %1 = load %T, ptr addrspace(2) @natural
  store %T %1, ptr addrspace(2) @one ; want: explicit-layout-copy
  call void @llvm.memcpy.p2.p0.i32(ptr addrspace(2) @one, ptr %local, i32 8, i1 false) ; want: explicit-layout-copy
  call void @llvm.memcpy.p0.p2.i32(ptr %held, ptr addrspace(2) @one, i32 8, i1 false) ; want: explicit-layout-copy
  call void @llvm.memcpy.p0.p2.i32(ptr %field, ptr addrspace(2) @one, i32 8, i1 false) ; want: explicit-layout-copy
  call void @llvm.memcpy.p0.p2.i32(ptr %local, ptr addrspace(2) @one, i32 4, i1 false)
  call void @llvm.memcpy.p0.p2.i32(ptr %unknown, ptr addrspace(2) @one, i32 20, i1 false)
  call void @llvm.memcpy.p2.p2.i32(ptr addrspace(2) @twin, ptr addrspace(2) @one, i32 20, i1 false)
  ret void
}

define void @vulkan() {
  %buffer = call target("spirv.VulkanBuffer", [0 x target("spirv.Layout", %T, 20, 16, 0)], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %element = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x target("spirv.Layout", %T, 20, 16, 0)], 12, 1) %buffer, i32 3)
  %first = getelementptr %T, ptr addrspace(11) %element, i32 0, i32 0 ; want: explicit-layout-gep
  ret void
}
