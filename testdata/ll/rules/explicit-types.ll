; Explicit layouts that contradict themselves.
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxil-pc-shadermodel6.6-compute"

%T = type { <3 x float>, float }
%N = type { target("dx.Layout", %T, 32, 0, 16), float }

@sound = external global target("dx.Layout", %T, 16, 0, 12)
@reversed = external global target("spirv.Layout", %T, 16, 4, 0)
@few = external global target("dx.Layout", %T, 16, 0) ; want: explicit-layout
@many = external global target("spirv.Layout", %T, 32, 0, 12, 16) ; want: explicit-layout
@bare = external global target("dx.Layout", %T) ; want: explicit-layout
@overlapping = external global target("dx.Layout", %T, 32, 4, 12) ; want: explicit-layout
@short = external global target("dx.Layout", %T, 16, 0, 16) ; want: explicit-layout
@nested = external global target("dx.Layout", %N, 36, 0, 32)
@nested_overlap = external global target("dx.Layout", %N, 36, 0, 16) ; want: explicit-layout
%A = type { [2 x target("dx.Layout", %T, 16, 0, 12)], float }
@array = external global target("dx.Layout", %A, 36, 0, 32)
@array_overlap = external global target("dx.Layout", %A, 36, 0, 28) ; want: explicit-layout
