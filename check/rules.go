package check

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

// Rule is one kind of finding.
type Rule struct {
	Name     diag.Rule
	Severity diag.Severity // unless configured otherwise
	Summary  string

	// find reports this rule, and may report those just below it. The loader reports the first few.
	find func(*pass)
}

const (
	ruleIndexNotConstant   diag.Rule = "gep-index-not-constant"
	ruleIndexOutOfRange    diag.Rule = "gep-index-out-of-range"
	ruleIndexType          diag.Rule = "gep-index-type"
	ruleNotIndexable       diag.Rule = "gep-not-indexable"
	ruleUnsized            diag.Rule = "gep-unsized"
	ruleOperand            diag.Rule = "gep-operand"
	ruleByteGEP            diag.Rule = "gep-overaligned-i8"
	ruleAssertion          diag.Rule = "layout-assertion"
	ruleInvalidComment     diag.Rule = "invalid-comment"
	ruleOveralignedI8      diag.Rule = "overaligned-i8"
	rulePointeeMismatch    diag.Rule = "gep-pointee-mismatch"
	ruleTypeTooLarge       diag.Rule = "type-too-large"
	ruleMissingDatalayout  diag.Rule = "missing-datalayout"
	ruleDatalayoutMismatch diag.Rule = "datalayout-mismatch"
	ruleMisaligned         diag.Rule = "misaligned-access"
	ruleOutOfBounds        diag.Rule = "out-of-bounds-access"
	ruleUnionCopy          diag.Rule = "union-padding-copy"
	ruleDebugInfo          diag.Rule = "debug-info-mismatch"
	ruleExplicitLayout     diag.Rule = "explicit-layout"
	ruleExplicitGEP        diag.Rule = "explicit-layout-gep"
	ruleExplicitCopy       diag.Rule = "explicit-layout-copy"
)

var rules = []Rule{
	{irread.RuleSyntax, diag.Error, "The text is malformed, or is not textual IR.", nil},
	{irread.RuleInvalidDatalayout, diag.Error, "LLVM 22 rejects the datalayout string.", nil},
	{irread.RuleUndefinedType, diag.Error, "A named type is never defined.", nil},
	{irread.RuleRecursiveType, diag.Error, "A type contains itself.", nil},
	{irread.RuleInvalidType, diag.Error, "A type is redefined, or is not allowed there.", nil},
	{irread.RuleLimitExceeded, diag.Error, "The file passes a limit of size or nesting.", nil},
	{irread.RuleLoader, diag.Error, "The llir loader cannot load the file.", nil},
	{ruleIndexNotConstant, diag.Error, "A struct index is not a constant.", findInvalidGEPs},
	{ruleIndexOutOfRange, diag.Error, "A struct index names no field.", nil},
	{ruleIndexType, diag.Error, "A struct index is not an i32.", nil},
	{ruleNotIndexable, diag.Error, "An index steps into what has no parts.", nil},
	{ruleUnsized, diag.Error, "A GEP's source type has no size there.", nil},
	{ruleOperand, diag.Error, "A GEP's operand or result has the wrong type.", findMisusedResults},
	{ruleByteGEP, diag.Error, "A GEP on overaligned i8 does not count bytes.", findByteGEPs},
	{ruleAssertion, diag.Error, "A layout assertion is false or malformed.", findFailedAssertions},
	{ruleInvalidComment, diag.Error, "A comment names an unknown rule or verb.", nil},
	{ruleOveralignedI8, diag.Warning, "i8 is aligned to more than one byte.", findOveralignedI8},
	{rulePointeeMismatch, diag.Warning, "A typed pointer is not to the source type.", findPointeeMismatches},
	{ruleTypeTooLarge, diag.Warning, "A size is so large that LLVM wraps it.", findTooLargeTypes},
	{ruleMissingDatalayout, diag.Warning, "With no datalayout, a struct is laid out wrong.", findMissingDatalayout},
	{ruleDatalayoutMismatch, diag.Warning, "The datalayout is not the triple's.", findDatalayoutMismatch},
	{ruleMisaligned, diag.Warning, "An access claims more alignment than it has.", findBadAccesses},
	{ruleOutOfBounds, diag.Warning, "An access leaves its object.", nil},
	{ruleUnionCopy, diag.Warning, "A union with a hole is copied as a value.", findUnionCopies},
	{ruleDebugInfo, diag.Warning, "Debug info disagrees with a variable's struct.", findDebugMismatches},
	{ruleExplicitLayout, diag.Warning, "An HLSL explicit layout is inconsistent.", findExplicitLayoutFaults},
	{ruleExplicitGEP, diag.Warning, "A GEP ignores a buffer's declared offsets.", nil},
	{ruleExplicitCopy, diag.Warning, "A copy ignores a buffer's declared offsets.", nil},
}

// Rules returns every rule, errors first.
func Rules() []Rule { return slices.Clone(rules) }

// Lookup returns the rule of that name. The error for an unknown one offers the nearest name.
func Lookup(name string) (Rule, error) {
	names := make([]diag.Rule, len(rules))
	for i, rule := range rules {
		if names[i] = rule.Name; string(rule.Name) == name {
			return rule, nil
		}
	}
	// A part of a name, such as "misaligned", is many edits away from the whole.
	if holding := slices.DeleteFunc(slices.Clone(names), func(rule diag.Rule) bool { return !strings.Contains(string(rule), name) }); len(holding) > 0 {
		names = holding
	}
	nearest, _ := diag.Nearest(name, names)
	return Rule{}, fmt.Errorf("unknown rule '%s'; did you mean '%s'?", diag.Excerpt(name, shownLength), nearest)
}

func defaultSeverity(name diag.Rule) diag.Severity {
	for i := range rules {
		if rules[i].Name == name {
			return rules[i].Severity
		}
	}
	return diag.Error
}

//go:embed doc/*.txt
var docs embed.FS

// Doc explains a rule. Each part ends in a newline.
type Doc struct {
	Why    string // prose, with code in backquotes
	Faulty string // a module that breaks the rule
	Fixed  string // the same module, put right
}

// Doc returns the rule's explanation.
func (r Rule) Doc() (doc Doc) {
	// A test holds that every rule has its file.
	content, _ := docs.ReadFile("doc/" + string(r.Name) + ".txt")
	var examples string
	doc.Why, examples, _ = strings.Cut(string(content), "-- faulty --\n")
	doc.Faulty, doc.Fixed, _ = strings.Cut(examples, "-- fixed --\n")
	return doc
}
