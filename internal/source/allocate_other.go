//go:build !linux

package source

func allocate(size int64) []byte { return make([]byte, size) }
