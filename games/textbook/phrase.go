package textbook

import (
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/xslices"
)

// phrase is a run of tokens in which every bracket is closed. Where its methods
// look for a token, they pass over what is inside brackets.
type phrase []token

// at returns a token, or the empty one beyond either end.
func (p phrase) at(i int) token {
	if i < 0 || i >= len(p) {
		return token{}
	}
	return p[i]
}

func (p phrase) last() token { return p.at(len(p) - 1) }

func (p phrase) errorf(format string, args ...any) error { return p.at(0).errorf(format, args...) }

// String is the phrase as it was typed, without quotes and with single spaces.
func (p phrase) String() string {
	if len(p) == 1 {
		return p[0].text
	}
	var text strings.Builder
	for i, t := range p {
		if i > 0 && t.gap != noGap {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return text.String()
}

// brief is the phrase as a message shows it.
func (p phrase) brief() string { return brief(p[:min(len(p), longestQuote+1)].String()) }

// after returns the place after token i or, if that opens a bracket, after its closer.
func (p phrase) after(i int) int {
	for depth := 0; i < len(p); i++ {
		if p[i].is(openers) {
			depth++
		} else if p[i].is(closers) {
			depth--
		}
		if depth <= 0 {
			return i + 1
		}
	}
	return len(p)
}

// index returns the place of the first token that matches, or -1.
func (p phrase) index(matches func(token) bool) int {
	for i := 0; i < len(p); i = p.after(i) {
		if matches(p[i]) {
			return i
		}
	}
	return -1
}

func (p phrase) has(matches func(token) bool) bool { return p.index(matches) >= 0 }

// oneOf matches any of some signs.
func oneOf(some string) func(token) bool { return func(t token) bool { return t.is(some) } }

// cut parts the phrase at the first of some signs.
func (p phrase) cut(some string) (before, after phrase, found bool) {
	i := p.index(oneOf(some))
	if i < 0 {
		return p, nil, false
	}
	return p[:i], p[i+1:], true
}

// isGroup reports whether one pair of brackets holds the whole phrase.
func (p phrase) isGroup() bool {
	return p.at(0).is(openers) && p.last().is(closers) && p.after(0) == len(p)
}

// inside returns a group without its brackets, and any other phrase as it is.
func (p phrase) inside() phrase {
	if p.isGroup() {
		return p[1 : len(p)-1]
	}
	return p
}

// trim removes the separators at both ends, such as those with which a spreadsheet pads a row.
func (p phrase) trim() phrase {
	for p.at(0).is(separators) {
		p = p[1:]
	}
	for p.last().is(separators) {
		p = p[:len(p)-1]
	}
	return p
}

// split parts the phrase at some signs, and at gaps of at least some width. Between two signs it finds an empty part.
func (p phrase) split(some string, width gap) (parts []phrase) {
	from := 0
	for i := 0; i < len(p); i = p.after(i) {
		switch {
		case p[i].is(some):
			parts = append(parts, p[from:i:i])
			from = i + 1
		case p[i].gap >= width && i > from:
			parts = append(parts, p[from:i:i])
			from = i
		}
	}
	if from < len(p) {
		parts = append(parts, p[from:])
	}
	return parts
}

// cells parts a row of a table.
func (p phrase) cells() []phrase { return p.trim().split(separators, tabGap) }

// items parts a list at its separators.
func (p phrase) items() []phrase { return nonEmpty(p.split(separators, never)) }

// words parts the phrase at every blank.
func (p phrase) words() []phrase { return nonEmpty(p.split(separators, oneSpace)) }

func nonEmpty(parts []phrase) []phrase {
	return slices.DeleteFunc(parts, func(part phrase) bool { return len(part) == 0 })
}

// texts returns the words, numbers and quoted texts, inside brackets too.
func (p phrase) texts() phrase {
	return xslices.Filter(p, token.isText)
}

// isNumber reports whether the phrase is one number.
func (p phrase) isNumber() bool { return len(p) == 1 && p[0].number }

// every reports whether a list has elements, and all pass a test.
func every[T any](list []T, passes func(T) bool) bool {
	return len(list) > 0 && xslices.All(list, passes)
}

// setOf returns the set of a text's words.
func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
