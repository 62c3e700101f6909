package input

import (
	"strings"
	"unicode"
)

// Printable returns s as text that a terminal only displays. Line breaks stay, a
// tab becomes a space, and every other control character, escape and
// bidirectional override becomes U+FFFD.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return r
		case r == '\t':
			return ' '
		case r >= ' ' && r < 0x7f:
			return r
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}
