package games

import "slices"

// FileUse is one thing that a program did with a file.
type FileUse struct {
	Path string // absolute
}

// Traced returns the same fixture, whose programs report the files that they use. A match
// has reported them all when it is closed.
func (f *Fixture) Traced(used func(seat int, use FileUse)) *Fixture {
	traced := *f
	traced.seats = slices.Clone(f.seats)
	for i, seat := range f.seats {
		if seat.Guest != nil {
			guest := *seat.Guest
			guest.Used = func(use FileUse) { used(i, use) }
			traced.seats[i].Guest = &guest
		}
	}
	return &traced
}
