package irread

import "sync"

// registry makes one value for each key, whichever goroutine asks first.
type registry[K comparable, V any] struct {
	mutex sync.Mutex
	known map[K]V
}

// get returns the value for key. If there is none yet it calls create, with the registry locked.
func (r *registry[K, V]) get(key K, create func() V) V {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	value, ok := r.known[key]
	if !ok {
		if r.known == nil {
			r.known = map[K]V{}
		}
		value = create()
		r.known[key] = value
	}
	return value
}
