package check_test

import (
	"fmt"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

func ExampleRun() {
	file := diag.File{Name: "wide.ll", Text: `define i64 @f() {
  %slot = alloca i32, align 8
  %value = load i64, ptr %slot
  ret i64 %value
}`}
	module := irread.Load(file.Text, irread.Options{})
	for _, finding := range check.Run(module, check.Options{}) {
		fmt.Println("line", file.Position(finding.Span.Start).Line, finding.Rule)
		fmt.Println(finding.Message)
	}
	// Output:
	// line 3 out-of-bounds-access
	// this load of i64 reads bytes 0 to 7 of %slot, which has only 4 bytes
}
