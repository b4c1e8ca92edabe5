package irread

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irtype"
)

type token struct {
	kind    tokenKind
	keyword keyword
	diag.Span
}

type tokenKind uint8

// The kinds from tEOF on are those that end whatever is being stepped over.
const (
	tWord    tokenKind = iota // an attribute, a flag, or any word that is not one of the below
	tType                     // a word that starts a type
	tFolding                  // an opcode that may also start a constant expression
	tInteger
	tFloat
	tString
	tLocal    // %x
	tGlobal   // @x
	tMetaID   // !12
	tMetaName // !dbg or !DILocation
	tBang
	tSigil // #0, $comdat or ^0
	tComma
	tEqual
	tStar
	tEllipsis
	tPunctuation // | or :
	tOpenParen
	tOpenBracket
	tOpenBrace
	tOpenAngle
	tInvalid
	tOpenString // a string that never closes

	tEOF
	tLabel // also a field's name in metadata
	tCloseParen
	tCloseBracket
	tCloseBrace
	tCloseAngle
	tOpcode    // an opcode that only an instruction has
	tRecord    // #dbg_declare and its kin
	tLocalDef  // a name with = after it
	tGlobalDef // likewise
	tMetaDef   // likewise
	tSigilDef  // likewise
	tEntity    // a word that starts something at the top level
)

func (k tokenKind) opens() bool  { return tOpenParen <= k && k <= tOpenAngle }
func (k tokenKind) closes() bool { return tCloseParen <= k && k <= tCloseAngle }

// closer returns the kind that closes an opening bracket.
func (k tokenKind) closer() tokenKind { return k - tOpenParen + tCloseParen }

// keyword tells apart the words that the parser cares for. Words that it treats alike share one.
type keyword uint8

const (
	kNone keyword = iota

	kVoid
	kHalf
	kBFloat
	kFloat
	kDouble
	kX86FP80
	kFP128
	kPPCFP128
	kMMX
	kAMX
	kLabel
	kMetadata
	kToken
	kI1
	kI8
	kI16
	kI32
	kI64
	kPtr
	kIntType // of any other width
	kTarget

	kDefine
	kDeclare
	kOtherEntity
	kUseListOrder

	kGEP
	kAlloca
	kLoad
	kStore
	kCmpXchg
	kAtomicRMW
	kCall
	kPhi
	kArithmetic
	kCompare
	kPointerCast
	kPtrToInt
	kOtherCast
	kOtherOpcode

	kType
	kOpaque
	kVariable
	kAlias
	kDeclaredLinkage
	kReplaceableLinkage
	kEquivalentLinkage
	kAddrSpace
	kAlign
	kSection
	kByVal
	kSRet
	kAtomic
	kX
	kVScale
	kTo
	kInRange
	kDistinct
	kBeforeType  // a word that a type follows
	kBeforeValue // a word that a value follows with no type
	kFunctionData
	kCallingConvention

	kTrue
	kFalse
	kNull
	kZero
	kUndefined
	kPoison
	kNoneToken
	kByteString
	kSplat
	kBlockAddress
	kFunctionAddress
)

var primitiveTypes = [...]types.Type{
	kVoid: types.Void, kHalf: types.Half, kBFloat: &irtype.BFloat{}, kFloat: types.Float, kDouble: types.Double,
	kX86FP80: types.X86_FP80, kFP128: types.FP128, kPPCFP128: types.PPC_FP128, kMMX: types.MMX, kAMX: &irtype.AMX{},
	kLabel: types.Label, kMetadata: types.Metadata, kToken: types.Token, kPtr: &irtype.Pointer{},
	kI1: types.I1, kI8: types.I8, kI16: types.I16, kI32: types.I32, kI64: types.I64,
}

type keywordEntry struct {
	text    string
	kind    tokenKind
	keyword keyword
}

// keywordTable is open-addressed and mostly empty, so that a word costs one probe and no full hash.
var keywordTable [1024]keywordEntry

func keywordSlot(word string) uint32 {
	n := len(word)
	mixed := uint32(word[0]) | uint32(word[n/2])<<8 | uint32(word[n-1])<<16 | uint32(n)<<24
	return mixed * 0x9E3779B1 >> 22
}

func classify(word string) (tokenKind, keyword) {
	for slot := keywordSlot(word); ; slot++ {
		if entry := &keywordTable[slot%uint32(len(keywordTable))]; entry.text == word || entry.text == "" {
			return entry.kind, entry.keyword
		}
	}
}

// shortTokenWindow is how much text must be left for a token to be read from one load.
const shortTokenWindow = 16

// shortWord is a word of up to seven letters, as load8 gives it.
type shortWord struct {
	bytes   uint64
	kind    tokenKind
	keyword keyword
}

// shortWords has one word for each slot. A word that finds its slot taken is only read more slowly.
var shortWords [1024]shortWord

func shortWordSlot(bytes uint64) uint64 { return bytes * 0x9E3779B97F4A7C15 >> 54 }

// numberedToken gives the kind of a token of which all but the first character are digits.
var numberedToken = [256]tokenKind{
	'%': tLocal, '!': tMetaID, '#': tSigil,
	'0': tInteger, '1': tInteger, '2': tInteger, '3': tInteger, '4': tInteger,
	'5': tInteger, '6': tInteger, '7': tInteger, '8': tInteger, '9': tInteger,
}

func init() {
	add := func(kind tokenKind, meaning keyword, words ...string) {
		for _, word := range words {
			slot := keywordSlot(word)
			for keywordTable[slot].text != "" {
				slot = (slot + 1) % uint32(len(keywordTable))
			}
			keywordTable[slot] = keywordEntry{word, kind, meaning}
			// What target is depends on the token after it.
			if len(word) < 8 && meaning != kTarget {
				bytes := load8(word + "\x00\x00\x00\x00\x00\x00\x00")
				if short := &shortWords[shortWordSlot(bytes)]; short.bytes == 0 {
					*short = shortWord{bytes, kind, meaning}
				}
			}
		}
	}
	for k := kVoid; k <= kPtr; k++ {
		add(tType, k, primitiveTypes[k].LLString())
	}
	add(tEntity, kTarget, "target")
	add(tEntity, kDefine, "define")
	add(tEntity, kDeclare, "declare")
	add(tEntity, kOtherEntity, "attributes", "module", "source_filename", "deplibs")

	add(tOpcode, kUseListOrder, "uselistorder", "uselistorder_bb")
	add(tOpcode, kAlloca, "alloca")
	add(tOpcode, kLoad, "load")
	add(tOpcode, kStore, "store")
	add(tOpcode, kCmpXchg, "cmpxchg")
	add(tOpcode, kAtomicRMW, "atomicrmw")
	add(tOpcode, kCall, "call", "invoke", "callbr", "tail", "musttail", "notail")
	add(tOpcode, kPhi, "phi")
	add(tOpcode, kOtherOpcode, "ret", "br", "switch", "indirectbr", "resume", "unreachable", "cleanupret", "catchret",
		"catchswitch", "catchpad", "cleanuppad", "landingpad", "fence", "va_arg", "freeze")

	add(tFolding, kGEP, "getelementptr")
	add(tFolding, kArithmetic, "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr",
		"and", "or", "xor", "fadd", "fsub", "fmul", "fdiv", "frem")
	add(tFolding, kCompare, "icmp", "fcmp")
	add(tFolding, kPointerCast, "bitcast", "addrspacecast")
	add(tFolding, kPtrToInt, "ptrtoint", "ptrtoaddr")
	add(tFolding, kOtherCast, "trunc", "zext", "sext", "inttoptr", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp")
	add(tFolding, kOtherOpcode, "select", "fneg", "extractelement", "insertelement", "shufflevector", "extractvalue", "insertvalue")

	add(tWord, kType, "type")
	add(tWord, kOpaque, "opaque")
	add(tWord, kVariable, "global", "constant")
	add(tWord, kAlias, "alias", "ifunc")
	add(tWord, kDeclaredLinkage, "external", "extern_weak")
	add(tWord, kReplaceableLinkage, "weak", "linkonce", "common", "appending")
	add(tWord, kEquivalentLinkage, "weak_odr", "linkonce_odr", "available_externally")
	add(tWord, kAddrSpace, "addrspace")
	add(tWord, kAlign, "align")
	add(tWord, kSection, "section")
	add(tWord, kByVal, "byval")
	add(tWord, kSRet, "sret")
	add(tWord, kAtomic, "atomic")
	add(tWord, kX, "x")
	add(tWord, kVScale, "vscale")
	add(tWord, kTo, "to")
	add(tWord, kInRange, "inrange")
	add(tWord, kDistinct, "distinct")
	add(tWord, kBeforeType, "catch", "filter")
	add(tWord, kBeforeValue, "from", "within")
	add(tWord, kFunctionData, "prefix", "prologue", "personality")
	add(tWord, kCallingConvention, "cc")
	add(tWord, kTrue, "true")
	add(tWord, kFalse, "false")
	add(tWord, kNull, "null")
	add(tWord, kZero, "zeroinitializer")
	add(tWord, kUndefined, "undef")
	add(tWord, kPoison, "poison")
	add(tWord, kNoneToken, "none")
	add(tWord, kByteString, "c")
	add(tWord, kSplat, "splat")
	add(tWord, kBlockAddress, "blockaddress")
	add(tWord, kFunctionAddress, "dso_local_equivalent", "no_cfi")

	// These mean nothing here, and are listed because they are frequent.
	add(tWord, kNone, "noundef", "nonnull", "noalias", "zeroext", "signext", "nuw", "nsw", "exact", "comdat", "any",
		"eq", "ne", "ult", "ugt", "slt", "sgt", "unwind", "cleanup", "fastcc")
}
