package layout

const (
	// targetOpenCLVectors aligns a vector of three elements as one of four.
	targetOpenCLVectors = "-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"

	targetR600   = "e-m:e-p:32:32-i64:64" + targetOpenCLVectors + "-v2048:2048-n32:64-S32-A5-G1"
	targetAMDGCN = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32" +
		"-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64" +
		targetOpenCLVectors + "-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"

	// The SPIR and SPIR-V datalayouts all begin with one of these.
	targetSPIR32 = "e-p:32:32-i64:64" + targetOpenCLVectors
	targetSPIR64 = "e-i64:64" + targetOpenCLVectors
)

func (t tripleParts) nvptxLayouts() []string {
	const tail = "-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
	if !t.is64 {
		return []string{"e-p:32:32-p6:32:32-p7:32:32" + tail}
	}
	return []string{
		"e-p6:32:32" + tail,
		"e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32" + tail, // -fcuda-short-ptr
	}
}

func (t tripleParts) spirHead() string {
	if t.is64 {
		return targetSPIR64
	}
	return targetSPIR32
}

// spirLayouts has two answers because opt takes both spir and spir64 for spirv64.
func (t tripleParts) spirLayouts() []string {
	clang, opt := t.spirHead()+"-G1", t.spirv64Layout()
	if t.os != osUnknown || t.env != envUnknown { // clang refuses these
		return []string{opt, clang}
	}
	return []string{clang, opt}
}

func (t tripleParts) spirvLayouts() []string {
	var all []string
	switch {
	case t.variant == variantLogical:
		all = []string{targetSPIR64 + "-n8:16:32:64-G10"}
	case t.is64:
		all = []string{t.spirv64Layout()}
	default:
		all = []string{targetSPIR32 + "-n8:16:32:64-G1"}
	}
	if t.os == osVulkan {
		// clspv keeps SPIR's datalayout under a SPIR-V triple.
		all = append(all, t.spirHead()+"-G1", t.spirHead())
		if t.variant == variantLogical { // its pointers have no width to get wrong
			all = append(all, targetSPIR32+"-G1", targetSPIR32)
		}
	}
	return all
}

func (t tripleParts) spirv64Layout() string {
	switch {
	case t.vendor == vendorAMD && t.os == osAMDHSA:
		return targetSPIR64 + "-n32:64-S32-G1-P4-A0"
	case t.vendor == vendorIntel:
		return targetSPIR64 + "-n8:16:32:64-G1-P9-A0"
	}
	return targetSPIR64 + "-n8:16:32:64-G1"
}

func targetDXILLayouts() []string {
	const (
		head         = "e-m:e-p:32:32-i1:32"
		native16     = "-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
		minPrecision = "-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
	)
	return []string{
		head + "-i8:8" + native16 + "-v48:16:16-v96:32:32-v192:64:64",
		head + "-i8:32" + minPrecision, // DXC
		head + "-i8:8" + native16,      // DXC with 16-bit types
		head + "-i8:8" + minPrecision,  // DXC's first, in a form that LLVM 16 and later read
	}
}
