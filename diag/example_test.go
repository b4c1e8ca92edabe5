package diag_test

import (
	"log"
	"os"

	"github.com/irlayout/irlayout/diag"
)

func ExampleWriteText() {
	file := &diag.File{Name: "sum.txt", Text: "let total = 0\nprint(totl)\n"}
	findings := []diag.Diagnostic{{
		Span: diag.Span{Start: 20, End: 24}, Severity: diag.Error, Rule: "undefined-name",
		Message: "totl is never defined",
		Notes:   []diag.Note{{Span: diag.Span{Start: 4, End: 9}, Message: "did you mean this?"}},
	}}
	if err := diag.WriteText(os.Stdout, file, findings, diag.Style{Snippets: true}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// sum.txt:2:7: error: totl is never defined [undefined-name]
	//     2 | print(totl)
	//       |       ^~~~
	// sum.txt:1:5: note: did you mean this?
	//     1 | let total = 0
	//       |     ^~~~~
}
