// Package batch works on many files at once, and hands over the results in their order.
package batch

import (
	"context"
	"os"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/irlayout/irlayout/internal/source"
)

// lookahead is how many results may wait for one before them.
const lookahead = 256

// Ordered calls work for each of n items on every processor, and deliver for each result in order,
// on the calling goroutine. After deliver fails, no further item is started.
func Ordered[R any](n int, work func(i int) R, deliver func(R) error) (err error) {
	if n == 1 {
		return deliver(work(0))
	}
	slots := make([]chan R, min(n, lookahead))
	room := make(chan struct{}, len(slots))
	for i := range slots {
		slots[i] = make(chan R, 1)
	}
	stop := make(chan struct{})
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for {
				select {
				case <-stop:
					return
				case room <- struct{}{}:
				}
				i := int(next.Add(1) - 1)
				if i >= n {
					return
				}
				slots[i%len(slots)] <- work(i)
			}
		})
	}
	for i := 0; i < n && err == nil; i++ {
		if err = deliver(<-slots[i%len(slots)]); err == nil {
			<-room
		}
	}
	close(stop)
	workers.Wait()
	return err
}

// budget is how many bytes of input may be open at once. A larger file is worked on alone.
const budget = 128 << 20

// Reader bounds the memory that files being worked on take together.
type Reader struct{ open *semaphore.Weighted }

// NewReader returns a reader with all of its budget free.
func NewReader() Reader { return Reader{semaphore.NewWeighted(budget)} }

// With waits until there is room for the file at path, reads it and calls use, which must not keep it.
func (r Reader) With(path string, use func(*source.File)) error {
	opened, err := os.Open(path)
	if err != nil {
		return err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return err
	}
	weight := min(info.Size(), budget)
	if err := r.open.Acquire(context.Background(), weight); err != nil {
		return err
	}
	defer r.open.Release(weight)
	if weight > budget/2 {
		// The collector would let an earlier large file's memory stand beside this one's.
		runtime.GC()
	}
	file, err := source.Read(opened, info.Size())
	if err == nil {
		use(file)
	}
	return err
}
