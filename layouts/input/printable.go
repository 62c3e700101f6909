package input

import (
	"regexp"
	"runtime"
	"strings"
	"unicode"

	"github.com/frontier/frontier/layouts/xslices"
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

const unquoted = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:=+"

// ShellLine writes a command for a user to copy, so that this system's shell reads the same words back.
func ShellLine(words []string) string {
	quote := quotePOSIX
	if runtime.GOOS == "windows" {
		quote = quoteWindows
	}
	return strings.Join(xslices.Map(words, quote), " ")
}

func quotePOSIX(word string) string {
	if word != "" && word[0] != '=' && strings.Trim(word, unquoted+",@%") == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// quoteWindows uses double quotes, the only ones that cmd.exe knows. Before a quote, backslashes count in pairs.
// A word in which PowerShell would expand something gets its single quotes instead.
func quoteWindows(word string) string {
	switch {
	case word != "" && strings.Trim(word, unquoted+`\`) == "":
		return word
	case strings.ContainsAny(word, "$`"):
		return "'" + strings.ReplaceAll(word, "'", "''") + "'"
	}
	pieces := strings.Split(word, `"`)
	for i, piece := range pieces {
		pieces[i] += piece[len(strings.TrimRight(piece, `\`)):]
	}
	return `"` + strings.Join(pieces, `""`) + `"`
}

var (
	quotedFolders = regexp.MustCompile(`(["'(])(?:[A-Za-z]:)?[/\\][^"'()\n]*[/\\]`)
	bareFolders   = regexp.MustCompile(`(^|[\s=])(?:[A-Za-z]:)?[/\\](?:[^\s/\\]+[/\\])+`)
)

// WithoutFolders cuts each absolute path in a message down to its file's name, for a page that goes to other people.
func WithoutFolders(message string) string {
	return bareFolders.ReplaceAllString(quotedFolders.ReplaceAllString(message, "$1"), "$1")
}
