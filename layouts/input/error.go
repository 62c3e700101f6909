package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Error refuses something that the user supplied: a file, a name or a value.
// The command line exits with status 2 on one.
type Error struct {
	File  string // empty if no file is at fault
	Line  int    // counted from 1; 0 if no one line is at fault
	Cause string // what is wrong, and the cure
}

func (e *Error) Error() string {
	switch {
	case e.File == "":
		return e.Cause
	case e.Line == 0:
		return e.File + ": " + e.Cause
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause)
}

// Errorf returns an *Error about no particular file.
func Errorf(format string, args ...any) error { return At("", 0, format, args...) }

// At returns an *Error about a line of a file, or the whole file if line is 0.
func At(file string, line int, format string, args ...any) error {
	return &Error{File: file, Line: line, Cause: fmt.Sprintf(format, args...)}
}

// Unknown returns the *Error for a name that is none of the known ones. It
// offers the nearest of them, and lists them all.
func Unknown(what, name string, known []string) error {
	if len(known) == 0 {
		return Errorf("unknown %s %q: there are none", what, name)
	}
	hint := "."
	if near := Nearest(name, known); near != "" {
		hint = fmt.Sprintf("; did you mean %q?", near)
	}
	return Errorf("unknown %s %q%s Choose from: %s", what, name, hint, strings.Join(known, ", "))
}

// Nearest returns the known name that name is most likely a mistyping of, or ""
// if none is close.
func Nearest(name string, known []string) string {
	const longest = 64
	if name == "" || len(name) > longest {
		return ""
	}
	name = strings.ToLower(name)
	best := ""
	least := 2*max(2, len(name)/3) + 1
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		cost := 2 * levenshtein.ComputeDistance(name, lower)
		if sameLetters(name, lower) || len(name) > 2 && strings.HasPrefix(lower, name) {
			cost = min(cost, 1) // swapped or unfinished beats one wrong letter
		}
		if cost < least && cost < 2*len(name) {
			best, least = candidate, cost
		}
	}
	return best
}

func sameLetters(a, b string) bool {
	return len(a) == len(b) && slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}
