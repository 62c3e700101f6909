package external

import (
	"testing"
	"time"
)

// ShortenLoadLimit holds for the rest of a test.
func ShortenLoadLimit(t *testing.T, limit time.Duration) {
	before := loadLimit
	t.Cleanup(func() { loadLimit = before })
	loadLimit = limit
}
