// Package format1 reads a problem's text as Frontier 0.1.0 did, for the records of format 1.
// Such a record must show the problem that was played, even where that was a misreading,
// so what this package makes of a text must never change.
//
// Release 0.1.0 accepted every text that it recorded. The only checks here are
// those that keep a damaged text from becoming a problem that cannot be shown.
package format1

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frontier/frontier/games/lens"
)

const (
	longestName = 40    // in characters
	largest     = 1e12  // of any number
	slack       = 0.002 // how far from 1 probabilities may sum
)

// Read returns the problem in a text: a *Graph, a *Model, or the []Node of a tree. It returns nil for a damaged text.
func Read(text string) (problem any) {
	var ok bool
	lines := splitLines(text)
	switch kindOf(lines) {
	case lens.Tree:
		problem, ok = readTree(lines)
	case lens.Belief:
		problem, ok = readModel(lines)
	default:
		problem, ok = readGraph(lines)
	}
	if !ok {
		return nil
	}
	return problem
}

var plainSigns = strings.NewReplacer("−", "-", "–", "-", "—", "-", "→", "->", "←", "<-", "↔", "<->", "“", "", "”", "", `"`, "", "’", "'")

// splitLines returns the lines that hold more than a comment.
func splitLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		line, _, _ = strings.Cut(line, "//")
		line = strings.TrimSpace(plainSigns.Replace(line))
		if trim(line) != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// kindOf tells the kinds apart: a model names its tables, a graph its ends or its edges, and a tree has brackets.
func kindOf(lines []string) lens.Kind {
	isGraph := false
	for _, line := range lines {
		word, rest := firstWord(line)
		part, key := modelKeys[word], graphKeys[word]
		opens := strings.Contains(line, "[") || strings.ContainsAny(line[:1], "({")
		isCall := strings.Contains(line, "(") && (word == "max" || word == "min")
		switch {
		case slices.Contains([]string{"transition", "sensor", "evidence", "prior"}, part) && !link.MatchString(rest):
			return lens.Belief
		case !opens && (key == "start" || key == "goal" || link.MatchString(line)):
			isGraph = true
		case !isGraph && part == "" && (opens || isCall):
			return lens.Tree
		}
	}
	return lens.Search
}

func isComma(r rune) bool     { return r == ',' || r == ';' || r == '|' }
func isCellEnd(r rune) bool   { return isComma(r) || r == '\t' }
func isSeparator(r rune) bool { return isComma(r) || unicode.IsSpace(r) }

func trim(text string) string         { return strings.TrimFunc(text, isSeparator) }
func splitWords(text string) []string { return strings.FieldsFunc(text, isSeparator) }

// firstWord returns the word that a line starts with, in lower case, and the rest.
func firstWord(line string) (word, rest string) {
	end := strings.IndexFunc(line, func(r rune) bool { return isSeparator(r) || strings.ContainsRune(":=([", r) })
	if end < 0 {
		end = len(line)
	}
	return strings.ToLower(line[:end]), line[end:]
}

// readName tidies the spaces in a name.
func readName(text string) (string, bool) {
	name := strings.Join(strings.Fields(trim(text)), " ")
	return name, name != "" && utf8.RuneCountInString(name) <= longestName
}

// find returns the place of a name in a list, in the same case if possible, or -1.
func find(name string, names []string) int {
	name = strings.Join(strings.Fields(name), " ")
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
}

var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// parseNumber reads a decimal, a fraction or a percentage of any size.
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
	return a/b + 0, true // adding 0 takes the sign off -0
}

func isNumber(text string) bool {
	_, ok := parseNumber(text)
	return ok
}

// looksNumeric reports whether a word was meant as a number, even if it is none.
func looksNumeric(word string) bool {
	bare := strings.ToLower(strings.TrimLeft(word, "+-."))
	return bare != "" && unicode.IsDigit(rune(bare[0])) || slices.Contains([]string{"nan", "inf", "infinity", "∞"}, bare)
}

func readNumber(text string) (float64, bool) {
	x, ok := parseNumber(text)
	return x, ok && math.Abs(x) <= largest
}

// readDistribution reads probabilities that sum to 1, and removes what rounding left.
func readDistribution(words []string) ([]float64, bool) {
	row, sum := make([]float64, len(words)), 0.0
	for i, word := range words {
		p, ok := readNumber(word)
		if !ok || p < 0 {
			return nil, false
		}
		row[i] = p
		sum += p
	}
	if math.Abs(sum-1) > 1e-12 {
		for i := range row {
			row[i] /= sum
		}
	}
	return row, math.Abs(sum-1) <= slack
}
