// Package lens turns what an algorithm did into what a student sees.
package lens

// Kind names a lens.
type Kind string

// The lenses.
const (
	Search Kind = "search" // the frontier of a search
)

// Watch receives the thinking of one decision.
type Watch struct{}
