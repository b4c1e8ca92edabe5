; DXC pads the lanes of a vector and aligns it as one lane, and its external globals only stand for resources.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%class.Buffer = type { <4 x float> }

@input = external global %class.Buffer, align 4

define void @main(i8* %bytes, i32 %i) {
  %handle = load %class.Buffer, %class.Buffer* @input
  %shorts = alloca [1 x <3 x i16>], align 4
  %lane = getelementptr [1 x <3 x i16>], [1 x <3 x i16>]* %shorts, i32 0, i32 0, i32 2
  store i16 0, i16* %lane, align 4
  %floats = alloca <2 x float>, align 4
  %past = getelementptr <2 x float>, <2 x float>* %floats, i32 0, i32 2
  store float 0.0, float* %past, align 4 ; want: out-of-bounds-access
  %same = getelementptr i8, i8* %bytes, i32 0
  %moved = getelementptr i8, i8* %bytes, i32 %i ; want: gep-overaligned-i8
  store <2 x float> zeroinitializer, <2 x float>* %floats
  store <2 x float> zeroinitializer, <2 x float>* %floats, align 8 ; want: misaligned-access
  ret void
}

%struct.Texel = type { <4 x float>, i32 }

@texel = internal global %struct.Texel zeroinitializer, align 4, !dbg !0

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "texel", type: !2, isDefinition: true)
!2 = !DICompositeType(tag: DW_TAG_structure_type, name: "Texel", size: 160, elements: !{})
