package batch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/irlayout/irlayout/internal/source"
)

func TestOrderedDeliversInOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for _, n := range []int{0, 1, 3, 3*lookahead + 1} {
		thirdStarted, delivered := make(chan struct{}), 0
		err := Ordered(n, func(i int) int {
			if i == 0 && n > 2 {
				<-thirdStarted
			} else if i == 2 {
				close(thirdStarted)
			}
			return i
		}, func(i int) error {
			if i != delivered {
				t.Errorf("got item %d in place %d", i, delivered)
			}
			delivered++
			return nil
		})
		if err != nil || delivered != n {
			t.Errorf("delivered %d of %d: %v", delivered, n, err)
		}
	}
}

func TestOrderedStopsAfterAFailure(t *testing.T) {
	var started atomic.Int64
	failure, delivered := errors.New("closed"), 0
	err := Ordered(100*lookahead, func(int) int64 { return started.Add(1) }, func(int64) error {
		delivered++
		return failure
	})
	if !errors.Is(err, failure) || delivered != 1 || started.Load() > lookahead {
		t.Errorf("got %v after %d started and %d delivered", err, started.Load(), delivered)
	}
}

func TestReaderHoldsRoomWhileAFileIsUsed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.ll")
	reader, text := NewReader(), ""
	use := func(file *source.File) {
		if text = file.Text; reader.open.TryAcquire(budget - 2) {
			t.Error("the file takes less room than its size")
		}
	}
	if err := reader.With(path, use); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a missing file", err)
	}
	if err := errors.Join(os.WriteFile(path, []byte("abc"), 0o600), reader.With(path, use)); err != nil || text != "abc" {
		t.Errorf("got %q, %v", text, err)
	}
	if !reader.open.TryAcquire(budget) {
		t.Error("the room was not given back")
	}
}
