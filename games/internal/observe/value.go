package observe

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/layouts/xslices"
)

// value is a Python value, read from the text that frontier_watch/describe.py has written.
type value struct {
	kind   valueKind
	text   string  // as it was written
	name   string  // under which its parent has it: a field, a key or an index
	number float64 // of a number, of a known state, or how many items a gap stands for
	parts  []value
}

type valueKind uint8

const (
	missing    valueKind = iota
	word                 // None, True, a member of an enum, or anything else without parts
	number               // never a bool
	str                  // a string
	knownState           // a node of the game's model
	gap                  // what was left out
	sequence             // a list or a tuple
	set
	dict
	object
)

const ellipsis = "…"

func parseValue(text string) value {
	if text == "" {
		return value{}
	}
	p := valueParser{text: text}
	return p.value()
}

// numberIn returns the number that a text is, or NaN. It is faster than parseValue.
func numberIn(text string) float64 {
	if text == "" || text[0] != '-' && text != "inf" && (text[0] < '0' || text[0] > '9') {
		return math.NaN()
	}
	if len(text) == 1 && text[0] != '-' {
		return float64(text[0] - '0')
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

var endsWord = [256]bool{',': true, ':': true, '=': true, '(': true, ')': true, '[': true, ']': true, '{': true, '}': true}

type valueParser struct {
	text string
	at   int
}

func (p *valueParser) skip(prefix string) bool {
	found := strings.HasPrefix(p.text[p.at:], prefix)
	if found {
		p.at += len(prefix)
	}
	return found
}

func (p *valueParser) value() value {
	start := p.at
	var v value
	switch {
	case p.skip("["):
		v = value{kind: sequence, parts: p.parts("]")}
	case p.skip("("):
		v = value{kind: sequence, parts: p.parts(")")}
	case p.skip("{"):
		v = p.braces()
	case p.skip("'") || p.skip(`"`) || p.skip("b'") || p.skip(`b"`):
		p.skipString()
		v.kind = str
	default:
		v = p.word()
	}
	v.text = p.text[start:p.at]
	return v
}

func (p *valueParser) skipString() {
	quote := p.text[p.at-1]
	for p.at < len(p.text) && p.text[p.at] != quote {
		if p.text[p.at] == '\\' {
			p.at++
		}
		p.at++
	}
	p.at = min(p.at+1, len(p.text))
	p.skip(ellipsis)
}

// word reads a number, a name or a call such as Node(x=1).
func (p *valueParser) word() value {
	start := p.at
	for p.at < len(p.text) && !endsWord[p.text[p.at]] {
		p.at++
	}
	text := p.text[start:p.at]
	if p.skip("(") {
		return value{kind: object, parts: p.parts(")")}
	}
	if count, found := strings.CutPrefix(text, ellipsis); found {
		return value{kind: gap, number: numberIn(count)}
	}
	if node, found := strings.CutPrefix(text, "#"); found {
		return value{kind: knownState, number: numberIn(node)}
	}
	if x := numberIn(text); !math.IsNaN(x) {
		return value{kind: number, number: x}
	}
	return value{kind: word}
}

func (p *valueParser) braces() value {
	first := p.text[p.at:]
	v := value{kind: set, parts: p.parts("}")}
	if len(v.parts) > 0 && v.parts[0].name != "0" || strings.HasPrefix(first, "0: ") {
		v.kind = dict
	}
	return v
}

// parts reads items up to a closing bracket. Each may have a name before = or a key before a colon.
func (p *valueParser) parts(closing string) []value {
	var first [12]value // most are short, and then take one allocation
	parts := first[:0]
	for p.at < len(p.text) && !p.skip(closing) {
		before := p.at
		part := p.value()
		name := strconv.Itoa(len(parts))
		if p.skip("=") || p.skip(": ") {
			name = part.plain()
			part = p.value()
		}
		part.name = name
		parts = append(parts, part)
		if !p.skip(", ") && !p.skip(",") && p.at == before {
			p.at++ // a stray character, in what a program has sent
		}
	}
	return slices.Clone(parts)
}

// plain returns the text without the quotes of a string.
func (v value) plain() string {
	if v.kind != str || len(v.text) < 2 {
		return v.text
	}
	text := strings.TrimSuffix(strings.TrimPrefix(v.text, "b"), ellipsis)
	return text[1:max(1, len(text)-1)]
}

func (v value) isScalar() bool { return v.kind < sequence }

// length returns the number of a sequence's items, with those left out, or of a string's characters.
func (v value) length() int {
	if v.kind == str {
		return len([]rune(v.plain()))
	}
	if len(v.parts) > 0 && v.parts[0].kind == gap && !math.IsNaN(v.parts[0].number) {
		return int(v.parts[0].number) + len(v.parts) - 1
	}
	return len(v.parts)
}

// path leads from a value to one of its parts, by their names.
type path []string

// lastItem in a path stands for the end of a sequence.
const lastItem = "-1"

func (p path) to(name string) path { return append(p[:len(p):len(p)], name) }

func (p path) String() string { return strings.Join(p, ".") }

// at returns the part at a path. Its kind is missing if there is none.
func (v value) at(p path) value {
	for _, name := range p {
		v = v.part(name)
	}
	return v
}

// partText is parseValue(text).at(p).text, without the cost of building what it passes over.
func partText(text string, p path) string {
	for _, name := range p {
		opening := strings.IndexAny(text, "([{'\"")
		if opening < 0 || text[opening] == '\'' || text[opening] == '"' {
			return ""
		}
		parser := valueParser{text: text, at: opening + 1}
		text = parser.find(name)
	}
	return text
}

// find returns the text of the part with a name, among those up to the closing bracket.
func (p *valueParser) find(name string) (found string) {
	for index := 0; ; index++ {
		own := strconv.Itoa(index)
		found = p.passOver()
		if p.skip("=") || p.skip(": ") {
			own = strings.Trim(found, `'"`)
			found = p.passOver()
		}
		more := p.skip(", ")
		if own == name || !more && name == lastItem {
			return found
		}
		if !more {
			return ""
		}
	}
}

// passOver returns the text of the next value.
func (p *valueParser) passOver() string {
	start := p.at
	for depth := 0; p.at < len(p.text); {
		c := p.text[p.at]
		if depth == 0 && endsWord[c] && c != '(' && c != '[' && c != '{' {
			break
		}
		p.at++
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case '\'', '"':
			p.skipString()
		}
	}
	return p.text[start:p.at]
}

func (v value) part(name string) value {
	if name == lastItem && v.kind == sequence && len(v.parts) > 0 {
		return v.parts[len(v.parts)-1]
	}
	part, _ := xslices.Find(v.parts, func(part value) bool { return part.name == name })
	return part
}

// asNumber returns NaN unless the value is a number.
func (v value) asNumber() float64 {
	if v.kind != number {
		return math.NaN()
	}
	return v.number
}

// leadingNumbers returns the numbers by which Python begins to compare a value, and whether they are all of it.
func (v value) leadingNumbers(numbers []float64) ([]float64, bool) {
	if v.kind == number {
		return append(numbers, v.number), true
	}
	whole := v.kind == sequence
	for i := 0; whole && i < len(v.parts); i++ {
		numbers, whole = v.parts[i].leadingNumbers(numbers)
	}
	return numbers, whole
}

// knownIn returns the known state that a text holds: the least deeply nested and, of several, the newest. It is -1 if there is none.
func knownIn(text string) int32 {
	if !strings.Contains(text, "#") {
		return none
	}
	for level := []value{parseValue(text)}; len(level) > 0; {
		newest := int32(none)
		var below []value
		for _, v := range level {
			if v.kind == knownState && v.number >= 0 {
				newest = max(newest, int32(v.number))
			}
			below = append(below, v.parts...)
		}
		if newest != none {
			return newest
		}
		level = below
	}
	return none
}

// equal reports whether two numbers are the same, but for rounding.
func equal(a, b float64) bool {
	return a == b || math.Abs(a-b) <= 1e-9*max(1, min(math.Abs(a), math.Abs(b)))
}
