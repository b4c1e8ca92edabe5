package table

import (
	"fmt"
	"io"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// Write prints the table of t, a type of m, with no colour and no place. The first line sums it up,
// as in "%struct.node: size 24, align 8, preferred 8, 11 bytes of padding". It is the only
// line for a type that has no size or no fields.
func Write(w io.Writer, m *irread.Module, t types.Type) error {
	name := irtype.Format(t, 200)
	info, sized := m.Layout.Of(t)
	if !sized {
		_, err := fmt.Fprintf(w, "%s: has no size\n", name)
		return err
	}
	var rows strings.Builder
	var end, padding uint64
	gap := func(until uint64, label string) {
		if until > end {
			fmt.Fprintf(&rows, "%8d%6d         (%s)\n", end, until-end, label)
			padding += until - end
		}
	}
	if s, ok := t.(*types.StructType); ok && len(s.Fields) > 0 {
		rows.WriteString("  offset  size  align  field\n")
		for i, fieldType := range s.Fields {
			field, _ := m.Layout.Of(fieldType)
			gap(info.Offsets[i], "hole")
			fmt.Fprintf(&rows, "%8d %5d %6d  %d  %s\n", info.Offsets[i], field.Size, field.Align, i, irtype.Format(fieldType, 200))
			end = info.Offsets[i] + field.Size
		}
		gap(info.Size, "tail padding")
	}
	_, err := fmt.Fprintf(w, "%s: size %d, align %d, preferred %d, %s of padding\n%s",
		name, info.Size, info.Align, info.PreferredAlign, diag.Count(padding, "byte"), rows.String())
	return err
}
