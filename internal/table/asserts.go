package table

import (
	"fmt"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irtype"
)

// Asserts prints the irlayout:assert comments that pin each subject as it is now. The first
// line is a plain comment, so that none is lost when they are appended to an unfinished line.
func (p *Printer) Asserts(subjects []Subject) {
	p.separate()
	switch name := inComment(p.fileName()); {
	case p.start.Start > 0:
		fmt.Fprintf(p.out, "; Layout of the part of %s that starts at line %d. These belong in that part.\n", name, p.line(p.start.Start))
	case name == "" || name == "-":
		p.out.WriteString("; Layout, as 'irlayout layout --emit-asserts' found it.\n")
	default:
		fmt.Fprintf(p.out, "; Layout of %s, as 'irlayout layout --emit-asserts' found it.\n", name)
	}
	for _, s := range subjects {
		if why := p.whyNoTable(s.Type); why != "" {
			fmt.Fprintf(p.out, "; Nothing to assert of %s\n", inComment(s.title()+": "+why))
			continue
		}
		name := inComment(s.spelling())
		info, _ := p.module.Layout.Of(s.Type)
		fmt.Fprintf(p.out, "; irlayout:assert sizeof(%s) == %s\n", name, p.number(info.Size))
		fmt.Fprintf(p.out, "; irlayout:assert alignof(%s) == %d\n", name, info.Align)
		if _, isStruct := s.Type.(*types.StructType); !isStruct {
			continue
		}
		for i, offset := range info.Offsets {
			if i*len(name) > mostAssertedText {
				fmt.Fprintf(p.out, "; %s left out, as the name is too long to repeat.\n", diag.Count(len(info.Offsets)-i, "offset"))
				break
			}
			fmt.Fprintf(p.out, "; irlayout:assert offsetof(%s, %d) == %s\n", name, i, p.number(offset))
		}
	}
}

// inComment keeps a name from being read as a RUN line. In a quoted name the escapes stand for the same bytes.
func inComment(text string) string { return strings.ReplaceAll(diag.Printable(text), "RUN:", `RUN\3A`) }

// mostAssertedText bounds the bytes spent on repeating one name, once for each field.
const mostAssertedText = 16 << 20

// spelling is the subject as an assertion must write it, never cut short.
func (s Subject) spelling() string {
	if s.def != nil && s.Type.Name() == "" {
		return "%" + irtype.Quote(s.def.Name)
	}
	if s.written != "" {
		return s.written
	}
	return irtype.Format(s.Type, 0)
}
