package source

import (
	"runtime"
	"sync"
	"syscall"
)

// hugePage is the size of one on x86-64 and, as a rule, on ARM64.
const hugePage = 2 << 20

var prepareHeap sync.Once

// allocate returns an empty buffer with that much room. Faulting in small pages is a quarter of the
// time that a large file takes, so it asks for huge ones, which many systems give only on request.
func allocate(size int64) []byte {
	if size < 2*hugePage {
		return make([]byte, 0, size)
	}
	buffer := advised(size)
	prepareHeap.Do(func() {
		// The module takes about as much again. It will be built in this range, untouched and free once more.
		advised(size)
		runtime.GC()
	})
	return buffer
}

func advised(size int64) []byte {
	buffer := make([]byte, size)
	_ = syscall.Madvise(buffer, syscall.MADV_HUGEPAGE) // it is only advice
	return buffer[:0]
}
