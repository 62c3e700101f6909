package observe

import "sync"

// cacheSize is ample for one screen, or for the path to one node.
const cacheSize = 4096

// cache remembers what is slow to work out and is asked for many times in a row. The zero cache is ready to use.
type cache[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]V
}

func (c *cache[K, V]) get(key K, compute func() V) V {
	c.mu.Lock()
	known, found := c.values[key]
	c.mu.Unlock()
	if found {
		return known
	}
	known = compute()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.values == nil || len(c.values) >= cacheSize {
		c.values = map[K]V{}
	}
	c.values[key] = known
	return known
}
