package source

import (
	"runtime"
	"sync"
	"syscall"
)

var prepareHeap sync.Once

// allocate returns a buffer for a large file. Faulting in small pages is a quarter of the time
// that such a file takes, so it asks for huge ones, which many systems give only on request.
func allocate(size int64) []byte {
	buffer := advised(size)
	prepareHeap.Do(func() {
		// The module takes about as much again. It will be built in this range, untouched and free once more.
		advised(size + 2*largeFile)
		runtime.GC()
	})
	return buffer
}

func advised(size int64) []byte {
	buffer := make([]byte, size)
	_ = syscall.Madvise(buffer, syscall.MADV_HUGEPAGE) // it is only advice
	return buffer
}
