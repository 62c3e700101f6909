package textbook

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/frontier/frontier/layouts/input"
)

const (
	longestName  = 40 // in characters
	longestQuote = 48 // of a user's text in a message
)

// name checks that a phrase is one name: words, and perhaps more words in round brackets.
func (p phrase) name() (string, error) {
	name := strings.Join(strings.Fields(p.String()), " ")
	if utf8.RuneCountInString(name) > longestName {
		return "", p.errorf("the name %q is longer than %d characters; shorten it, or start a comment with #", brief(name), longestName)
	}
	for i, t := range p {
		switch {
		case t.kind == quotedToken:
		case t.isLink(), t.kind == signToken && (i == 0 || !t.is("()")):
			return "", t.errorf("%q is no name, as it holds %q; if it is meant as one, put it in quotes", name, t.text)
		case strings.ContainsFunc(t.text, isArrowSign):
			return "", errArrow(p)
		case strings.Contains(t.text, `"`):
			return "", t.errorf(`the " in %s is never closed; add another, or remove it`, name)
		}
	}
	return name, nil
}

func errArrow(p phrase) error {
	return p.errorf("cannot tell which way the arrow in %q points; write -> or <->", p.brief())
}

func isArrowSign(r rune) bool {
	return r >= '←' && r <= '⇿' || r >= '➔' && r <= '➾' || r >= '⟰' && r <= '⟿' || r >= '⤀' && r <= '⥿' || r >= '⬀' && r <= '⬑'
}

// sameSigns makes alike what differs only in how it was typed. Romanian's comma is often set as a cedilla.
var sameSigns = strings.NewReplacer("(", " ", ")", " ", "ş", "ș", "ţ", "ț", "Ş", "Ș", "Ţ", "Ț")

// fold makes names the same that differ only in how an accent is encoded, or in case, except single letters.
func fold(name string) string {
	if len(name) > 2 && name[0] == '\'' && name[len(name)-1] == '\'' {
		name = name[1 : len(name)-1]
	}
	name = strings.Join(strings.Fields(sameSigns.Replace(norm.NFC.String(name))), " ")
	if utf8.RuneCountInString(name) == 1 {
		return name
	}
	return strings.ToLower(name)
}

// isSymbol reports whether a word is a name such as A, G2 or S', which is seldom part of a longer one.
func isSymbol(word string) bool {
	first, size := utf8.DecodeRuneInString(word)
	return first < unicode.MaxASCII && unicode.IsLetter(first) && strings.Trim(word[size:], "0123456789_'") == ""
}

func areSymbols(names []phrase) bool {
	return every(names, func(name phrase) bool { return isSymbol(name.String()) })
}

// nameList finds names in the order in which they were added, whatever their case.
type nameList struct {
	names []string
	exact map[string]int
	alike map[string]int // the first that differs at most in case
}

func (l *nameList) add(name string) int {
	if l.exact == nil {
		l.exact, l.alike = map[string]int{}, map[string]int{}
	}
	n := len(l.names)
	l.names = append(l.names, name)
	l.exact[name] = n
	if _, taken := l.alike[strings.ToLower(fold(name))]; !taken {
		l.alike[strings.ToLower(fold(name))] = n
	}
	return n
}

func (l *nameList) index(name string) (int, bool) {
	if n, ok := l.exact[name]; ok {
		return n, true
	}
	n, ok := l.alike[strings.ToLower(fold(name))]
	return n, ok
}

func (l *nameList) has(p phrase) bool {
	_, ok := l.index(p.String())
	return ok
}

// find returns the place of a name, which a refusal calls what.
func (l *nameList) find(p phrase, what, hint string) (int, error) {
	name := p.String()
	if n, ok := l.index(name); ok {
		return n, nil
	}
	if near := input.Nearest(name, l.names); near != "" {
		return 0, p.errorf("unknown %s %q; did you mean %q? If not, %s", what, brief(name), near, hint)
	}
	return 0, p.errorf("unknown %s %q; %s", what, brief(name), hint)
}

// leadingName returns how many tokens the longest known name has that a phrase starts with.
func leadingName(p phrase, known func(phrase) bool) int {
	length := min(len(p), longestName/2)
	for length > 0 && !known(p[:length]) {
		length--
	}
	return length
}

// splitNames parts a phrase into known names. If that fails, it returns the phrase whole.
func (l *nameList) splitNames(p phrase) []phrase {
	var parts []phrase
	for rest := p; len(rest) > 0; {
		length := leadingName(rest, l.has)
		if length == 0 {
			return []phrase{p}
		}
		parts = append(parts, rest[:length])
		rest = rest[length:]
	}
	return parts
}

// oneTypoApart reports whether one wrong, missing or swapped letter turns one text into the other.
func oneTypoApart(a, b []rune) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if slices.ContainsFunc(a, unicode.IsDigit) || slices.ContainsFunc(b, unicode.IsDigit) {
		return false // Room 1 is no typo for Room 2
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// brief shortens a user's text for a message.
func brief(text string) string {
	if utf8.RuneCountInString(text) > longestQuote {
		return string([]rune(text)[:longestQuote]) + "..."
	}
	return text
}
