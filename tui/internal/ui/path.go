package ui

import (
	"os"
	"strings"
)

// TypedPath does for a path what a shell would: it drops the quotes that a
// terminal puts around a dragged file, and spells out ~.
func TypedPath(text string) string {
	if n := len(text); n > 1 && text[0] == text[n-1] && strings.ContainsAny(text[:1], `'"`) {
		text = text[1 : n-1]
	}
	if rest, ok := strings.CutPrefix(text, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		if home, err := os.UserHomeDir(); err == nil {
			return home + rest
		}
	}
	return text
}
