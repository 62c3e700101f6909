package input

import (
	"regexp"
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

var (
	quotedFolders = regexp.MustCompile(`(["'(])(?:[A-Za-z]:)?[/\\][^"'()\n]*[/\\]`)
	bareFolders   = regexp.MustCompile(`(^|[\s=])(?:[A-Za-z]:)?[/\\](?:[^\s/\\]+[/\\])+`)
)

// WithoutFolders cuts each absolute path in a message down to its file's name, for a page that goes to other people.
func WithoutFolders(message string) string {
	return bareFolders.ReplaceAllString(quotedFolders.ReplaceAllString(message, "$1"), "$1")
}
