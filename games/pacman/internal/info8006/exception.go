package info8006

import (
	"regexp"
	"strings"
)

// Exception is what kind of Python exception ended a call. It is the zero value for any other fault.
type Exception struct {
	Recursion bool // the stack overflowed
	BadIndex  bool // an IndexError
	Unordered bool // two values that have no order were compared
	// EmptyOrNone is for one that comes of taking from an empty container, or from one that is None.
	EmptyOrNone bool
}

var emptyOrNone = regexp.MustCompile(`^raised (IndexError|KeyError|StopIteration|Empty|.*NoneType)`)

// ReadException tells the exception from the report of a fault, with its traceback.
// It goes by Python's own names and messages.
func ReadException(report string) Exception {
	return Exception{
		Recursion:   strings.Contains(report, "RecursionError"),
		BadIndex:    strings.Contains(report, "IndexError"),
		Unordered:   strings.Contains(report, "not supported between instances of"),
		EmptyOrNone: emptyOrNone.MatchString(report),
	}
}
