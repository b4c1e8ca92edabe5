package irread

import "runtime"

// ReadAheadAlways cuts even a small module into stretches, until the returned function is called.
func ReadAheadAlways() (restore func()) {
	length, processors := shortestStretch, runtime.GOMAXPROCS(4)
	shortestStretch = 1
	return func() {
		shortestStretch = length
		runtime.GOMAXPROCS(processors)
	}
}
