package source

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/irlayout/irlayout/irread"
)

func read(t *testing.T, raw string) *File {
	t.Helper()
	file, err := Read(iotest.OneByteReader(strings.NewReader(raw)), 0)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestEncodingsAreReadAndKept(t *testing.T) {
	for raw, text := range map[string]string{
		"":                                   "",
		"a\xff\r\n":                          "a\xff\r\n",
		"\xEF\xBB\xBF":                       "",
		"\xEF\xBB\xBFé":                      "é",
		"\xFF\xFEa\x00\x3D\xD8\x00\xDE":      "a😀",
		"\xFE\xFF\x00\xE9\x00\r\x00\n\x00\t": "é\r\n\t",
	} {
		file := read(t, raw)
		if again, err := file.Encode(file.Text); file.Text != text || err != nil || string(again) != raw {
			t.Errorf("%q is read as %q and written as %q, %v", raw, file.Text, again, err)
		}
	}
}

func TestMalformedUTF16IsReadButNotRewritten(t *testing.T) {
	for _, raw := range []string{"\xFF\xFEa\x00b", "\xFF\xFEa\x00\x3D\xD8"} {
		file := read(t, raw)
		if _, err := file.Encode("b"); file.Text != "a\uFFFD" || err == nil {
			t.Errorf("%q is read as %q, and rewriting gives %v", raw, file.Text, err)
		}
	}
}

func TestReadFailures(t *testing.T) {
	broken := iotest.ErrReader(io.ErrNoProgress)
	if _, err := Read(broken, 1); !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("got %v", err)
	}
	if file, err := Read(broken, irread.MaxFileSize+1); err != nil || file.Oversize != irread.MaxFileSize+1 {
		t.Errorf("a file past the limit was read: %v, %v", file, err)
	}
}

func TestLargeFileIsReadWhole(t *testing.T) {
	var text strings.Builder
	for i := 0; text.Len() < 5<<20; i++ {
		text.WriteString(strconv.Itoa(i))
	}
	size := int64(text.Len())
	if file, err := Read(strings.NewReader(text.String()), size); err != nil || file.Text != text.String() {
		t.Errorf("the text changed, or %v", err)
	}
	if _, err := Read(strings.NewReader(text.String()), size+1); err == nil {
		t.Error("a file that shrank was taken for whole")
	}
}
