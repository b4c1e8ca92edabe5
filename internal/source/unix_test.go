//go:build unix

package source

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// inTree makes an empty file of each name, in a new working folder.
func inTree(t *testing.T, names ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range names {
		must(t, os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, nil, 0o600))
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestDiscover(t *testing.T) {
	inTree(t, "b.ll", "a/z.ll", "a/x.txt", "a/d.ll/y.ll", "a/.git/n.ll", "a/.hidden/h.ll", "c/e.ll")
	must(t, os.Symlink("..", "a/up"), os.Symlink("../c", "a/c.ll"), os.Symlink("../b.ll", "a/link.ll"),
		os.Symlink("nowhere", "a/broken.ll"), os.Symlink("user@host", "a/.#z.ll"), os.Symlink("loop", "loop"),
		syscall.Mkfifo("a/pipe.ll", 0o600), os.Symlink("pipe.ll", "a/to-pipe.ll"))
	var got []string
	for _, entry := range Discover([]string{"b.ll", "a/", "a/z.ll", "./c", "a/x.txt", "-", "b.ll", "gone", "loop", "/dev/zero", os.DevNull}) {
		got = append(got, fmt.Sprint(entry))
	}
	want := []string{
		"{- true <nil>}",
		"{./c/e.ll false <nil>}",
		"{/dev/null true <nil>}",
		"{/dev/zero true cannot read /dev/zero: it is a device, not a file}",
		"{a/.hidden/h.ll false <nil>}",
		"{a/broken.ll false <nil>}",
		"{a/d.ll/y.ll false <nil>}",
		"{a/link.ll false <nil>}",
		"{a/x.txt true <nil>}",
		"{a/z.ll true <nil>}",
		"{b.ll true <nil>}",
		"{gone true cannot read gone: no such file or directory}",
		"{loop true cannot read loop: too many levels of symbolic links}",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestReplaceKeepsTheModeAndTheLink(t *testing.T) {
	inTree(t, "a.ll")
	must(t, os.Chmod("a.ll", 0o751), os.Symlink("a.ll", "link.ll"), Replace("link.ll", []byte("new")))
	text, readErr := os.ReadFile("a.ll")
	info, statErr := os.Stat("a.ll")
	left, listErr := os.ReadDir(".")
	must(t, readErr, statErr, listErr)
	if string(text) != "new" || info.Mode() != 0o751 || len(left) != 2 || left[1].Type() != os.ModeSymlink {
		t.Errorf("got %q with mode %v, among %v", text, info.Mode(), left)
	}
	must(t, syscall.Mkfifo("pipe.ll", 0o600))
	if Replace("pipe.ll", nil) == nil {
		t.Error("a pipe was replaced")
	}
}

func TestRootNames(t *testing.T) {
	inTree(t, "repo/.git", "repo/test/sub/a.ll")
	top, err := WorkingDir()
	must(t, err, os.Symlink("repo/test/sub", "link"))
	t.Chdir(filepath.Join(top, "link"))
	root, err := FindRoot()
	must(t, err)
	for path, want := range map[string]string{
		"./a.ll":           "test/sub/a.ll",
		"../new/b.ll":      "test/new/b.ll",
		top + "/link/a.ll": "test/sub/a.ll",
		"../../../out.ll":  top + "/out.ll",
		Stdin:              Stdin,
	} {
		if got := root.Name(path); got != want {
			t.Errorf("%s is named %s, want %s", path, got, want)
		}
	}
}

func TestReplaceKeepsTheOwner(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.ll")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chown(path, 1234, 1234)); err != nil {
		t.Skip(err)
	}
	if err := Replace(path, []byte("; new")); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || info.Sys().(*syscall.Stat_t).Uid != 1234 {
		t.Errorf("the owner changed, or %v", err)
	}
}

func TestDiscoverTakesAFileOnceHoweverItIsReached(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Mkdir("sub", 0o700), os.WriteFile("sub/a.ll", nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	if entries := Discover([]string{"sub", "./sub/a.ll", "sub/a.ll"}); len(entries) != 1 || !entries[0].Named {
		t.Errorf("got %v", entries)
	}
}
