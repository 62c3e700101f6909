package textbook

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

const (
	longestName = 40   // in characters
	largest     = 1e12 // of any number, so that no sum overflows
	// slack is how far from 1 probabilities may sum, so that 0.333 will do for a third.
	slack = 0.002
)

// line is a line of a problem that holds more than a comment.
type line struct {
	file   string
	number int
	text   string
}

func (l line) errorf(format string, args ...any) error {
	return input.At(l.file, l.number, format, args...)
}

// typed undoes what word processors do to dashes, arrows and quotes.
var typed = strings.NewReplacer("−", "-", "–", "-", "—", "-", "→", "->", "←", "<-", "↔", "<->", "“", "", "”", "", `"`, "", "’", "'")

func splitLines(file, text string) (lines []line) {
	number := 0
	for row := range strings.Lines(text) {
		number++
		row, _, _ = strings.Cut(row, "#")
		row, _, _ = strings.Cut(row, "//")
		if row = strings.TrimSpace(typed.Replace(row)); strings.TrimFunc(row, isSeparator) != "" {
			lines = append(lines, line{file, number, row})
		}
	}
	return lines
}

func isSeparator(r rune) bool { return isComma(r) || unicode.IsSpace(r) }
func isComma(r rune) bool     { return r == ',' || r == ';' || r == '|' }

// kindOf tells the three formats apart: a model names its tables, a graph its
// ends or its edges, and a tree has brackets.
func kindOf(lines []line) lens.Kind {
	brackets, ends := false, false
	for _, l := range lines {
		word, rest := firstWord(l.text)
		opens := strings.Contains(l.text, "[") || strings.ContainsAny(l.text[:1], "({")
		switch table := modelKeys[word]; {
		case brackets:
		case (table == "transition" || table == "sensor" || table == "evidence" || table == "prior") && !link.MatchString(rest):
			return lens.Belief
		case (graphKeys[word] == "start" || graphKeys[word] == "goal") && !opens, link.MatchString(l.text) && !opens:
			ends = true
		case table == "" && (opens || strings.Contains(l.text, "(") && (word == "max" || word == "min")):
			brackets = !ends
		}
	}
	switch {
	case brackets:
		return lens.Tree
	case !ends && len(lines) > 0 && modelKeys[keyOf(lines[0])] != "":
		return lens.Belief
	}
	return lens.Search
}

func keyOf(l line) string {
	word, _ := firstWord(l.text)
	return word
}

// firstWord returns the word that a line starts with, in lower case, and the rest.
func firstWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, func(r rune) bool { return isSeparator(r) || strings.ContainsRune(":=([", r) })
	if end < 0 {
		end = len(text)
	}
	return strings.ToLower(text[:end]), text[end:]
}

var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// parseNumber reads a decimal, a fraction or a percentage. What it returns may
// still be too large: see line.value.
func parseNumber(text string) (float64, bool) {
	top, bottom, isFraction := strings.Cut(text, "/")
	if !isFraction {
		bottom = "1"
		if percent, ok := strings.CutSuffix(text, "%"); ok {
			top, bottom = percent, "100"
		}
	}
	if !decimal.MatchString(top) || bottom != "1" && !decimal.MatchString(bottom) {
		return 0, false
	}
	a, _ := strconv.ParseFloat(top, 64) // out of range is infinite
	b, _ := strconv.ParseFloat(bottom, 64)
	return a/b + 0, true
}

func isNumber(text string) bool {
	_, ok := parseNumber(text)
	return ok
}

// value reads a finite number, which the message calls what.
func (l line) value(what, text string) (float64, error) {
	x, ok := parseNumber(text)
	switch {
	case !ok:
		return 0, l.errorf("%s must be a number such as 3, 0.25 or 1/3, not %q", what, brief(text))
	case math.IsNaN(x) || math.Abs(x) > largest:
		return 0, l.errorf("%s is %s, which is out of range; use a number between -1e12 and 1e12", what, brief(text))
	}
	return x, nil
}

func (l line) probability(text string) (float64, error) {
	p, err := l.value("a probability", text)
	if err == nil && (p < 0 || p > 1) {
		err = l.errorf("%s is not a probability; write a number from 0 to 1, such as 0.7, 7/10 or 70%%", brief(text))
	}
	return p, err
}

// normalise checks that probabilities sum to 1, and removes what rounding left.
func (l line) normalise(what string, row []float64) error {
	sum := 0.0
	for _, p := range row {
		sum += p
	}
	if math.Abs(sum-1) > slack {
		return l.errorf("the probabilities of %s sum to %s, not 1; correct one of them (a third can be written 1/3)", what, lens.Number(sum))
	}
	for i := range row {
		if math.Abs(sum-1) > 1e-12 {
			row[i] /= sum
		}
	}
	return nil
}

// name tidies the spaces in a name and checks it.
func (l line) name(text string) (string, error) {
	name := strings.Join(strings.Fields(strings.TrimFunc(text, isSeparator)), " ")
	switch {
	case name == "":
		return "", l.errorf("a name is missing in %q; add it", brief(l.text))
	case utf8.RuneCountInString(name) > longestName:
		return "", l.errorf("the name %q is longer than %d characters; shorten it, or start a comment with #", brief(name), longestName)
	}
	return name, nil
}

// find returns the place of a name in a list, whatever its case.
func (l line) find(what, name string, names []string, cure string) (int, error) {
	name = strings.Join(strings.Fields(name), " ")
	found := -1
	for i, known := range names {
		if known == name {
			return i, nil
		}
		if found < 0 && strings.EqualFold(known, name) {
			found = i
		}
	}
	if found >= 0 {
		return found, nil
	}
	if near := input.Nearest(name, names); near != "" {
		return 0, l.errorf("unknown %s %q; did you mean %q? If not, %s", what, brief(name), near, cure)
	}
	return 0, l.errorf("unknown %s %q; %s", what, brief(name), cure)
}

// brief shortens a user's text for a message.
func brief(text string) string {
	const most = 48
	if utf8.RuneCountInString(text) > most {
		return string([]rune(text)[:most]) + "..."
	}
	return text
}
