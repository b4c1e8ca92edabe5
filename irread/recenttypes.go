package irread

import (
	"math/bits"

	"github.com/llir/llvm/ir/types"
)

// recentTypes keeps the types that were read a short while ago, by how they are spelled.
// That spares a hash of all of a long name, and one for each star after it.
type recentTypes struct {
	slots []spelledType
	last  *spelledType // the one that a phrase found last; never nil
}

// spelledType is a name or a word, and the types that it makes with no star or a few. Each is nil until it is met.
type spelledType struct {
	name      string
	withStars [mostStars + 1]types.Type
}

const mostStars = 2

func newRecentTypes(textSize int) recentTypes {
	const bytesForEach, most = 512, 2048
	slots := make([]spelledType, min(1<<bits.Len(uint(textSize/bytesForEach)), most))
	return recentTypes{slots, &slots[0]}
}

// slot returns the one place where name, of two bytes or more, may be kept.
func (r *recentTypes) slot(name string) *spelledType {
	hash := uint64(len(name))<<8 | uint64(name[len(name)-1]) | uint64(name[1])<<16
	if len(name) >= 8 {
		hash += load8(name[len(name)-8:]) + load8(name[(len(name)-8)/2:])<<1
	}
	return &r.slots[(hash^hash>>29)*0x9E3779B97F4A7C15>>40&uint64(len(r.slots)-1)]
}

// starsAt counts the stars that stand at offset, up to mostStars.
func starsAt(text string, offset int) (stars int) {
	for stars < mostStars && offset+stars < len(text) && text[offset+stars] == '*' {
		stars++
	}
	return stars
}
