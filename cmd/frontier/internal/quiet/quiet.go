// Package quiet keeps Bubble Tea from querying the terminal as it is imported.
// That query would hold up every command, for five seconds in a terminal that
// never answers, but it is skipped while TERM is "dumb".
//
// Go initialises this package first because it imports nothing but os. A test
// with a silent terminal holds that.
package quiet

import "os"

var term, hadTerm = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// Restore gives TERM its real value again. The main function calls it first.
func Restore() {
	if hadTerm {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
