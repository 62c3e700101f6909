package textbook

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// statement is a line of a problem, with the lines below it for as long as a bracket is open.
type statement struct {
	phrase
	margin string // the blanks that it starts with
	bullet string // or the number of a numbered list, or the lines that draw a branch
}

var (
	bulletMark = regexp.MustCompile(`^(?:[-–—*+]\s+|[•◦▪▫‣·∙●■□◆◇►▶➢➤✓\x{f0b7}\x{f0a7}\x{f0d8}]\s*)`)
	branchMark = regexp.MustCompile("^[│┃|\\s]*(?:[├└╰┣┗][─━┬-]*\\s+|[├└╰┣┗][─━┬]*|[|+\\\\`][-_]+\\s+)")
	numberMark = regexp.MustCompile(`^(\d+\.\s+|\(?(?:\d+|[a-z])\)\s+)(?:[\pL"'(]|\d+\s*[-–—→:])`)
	// decoration is a line that says nothing: a table's rule, a code fence, a spreadsheet's note of its separator, LaTeX's wrapping.
	decoration = regexp.MustCompile("^(?:[-=_─—:+|│┼,;\\s]*[-=_─—]{3}[-=_─—:+|│┼,;\\s]*|\\|[-:|\\s]+|[│┃]+[│┃\\s]*|```\\w*|sep=.?|\\\\(?:begin|end)\\{forest\\})$")
)

// splitStatements returns what a text says, without its comments.
func splitStatements(text string) ([]statement, error) {
	var statements []statement
	var open phrase // the brackets that are not closed yet
	number := int32(0)
	for row := range strings.Lines(text) {
		number++
		if strings.Contains(row, "\x1b") {
			return nil, input.At("", int(number), "the line holds a terminal's escape codes; save it again as plain text, without colours")
		}
		if len(open) > 0 {
			last := &statements[len(statements)-1]
			tokens := tokenize(plainSigns.Replace(row), number)
			last.phrase = append(last.phrase, tokens...)
			if err := matchBrackets(&open, tokens); err != nil {
				return nil, err
			}
			continue
		}
		s := startStatement(row, number)
		if err := matchBrackets(&open, s.phrase); err != nil {
			return nil, err
		}
		if len(s.trim()) > 0 {
			statements = append(statements, s)
		}
	}
	if len(open) > 0 {
		return nil, open.last().errorf("a %s on this line is never closed; add a %s", open.last().text, closerOf(open.last()))
	}
	return unwrap(statements), nil
}

func startStatement(row string, number int32) statement {
	text := strings.TrimLeftFunc(row, unicode.IsSpace)
	s := statement{margin: row[:len(row)-len(text)]}
	if decoration.MatchString(strings.TrimSpace(text)) {
		return s
	}
	s.bullet = branchMark.FindString(text) + bulletMark.FindString(text)
	if m := numberMark.FindStringSubmatch(text); m != nil {
		s.bullet = m[1]
	}
	s.phrase = tokenize(plainSigns.Replace(text[len(s.bullet):]), number)
	if cell := s.trim(); len(cell) == 1 && cell[0].kind == quotedToken { // a spreadsheet quotes a whole line
		s.phrase = tokenize(cell[0].text, number)
	}
	return s
}

// indent orders statements by how far in they start. A bullet counts as less than one space.
func (s statement) indent() int {
	columns := utf8.RuneCountInString(s.margin)
	switch {
	case branchMark.MatchString(s.bullet):
		return 2 * (columns + utf8.RuneCountInString(s.bullet))
	case s.bullet != "":
		return 2*columns + 1
	}
	return 2 * columns
}

func closerOf(opener token) string { return string(closers[strings.Index(openers, opener.text)]) }

// matchBrackets keeps the list of open brackets up to date with a line's tokens.
func matchBrackets(open *phrase, tokens phrase) error {
	for _, t := range tokens {
		switch {
		case t.is(openers) && len(*open) > 2*deepestTree:
			return t.errorf("the tree is more than %d levels deep; check its brackets", deepestTree)
		case t.is(openers):
			*open = append(*open, t)
		case !t.is(closers):
		case len(*open) == 0:
			return t.errorf("this %s closes nothing; remove it, or add the bracket that opens it", t.text)
		case t.text != closerOf(open.last()):
			return t.errorf("the %s of line %d is closed by %s; write %s", open.last().text, open.last().line, t.text, closerOf(open.last()))
		default:
			*open = (*open)[:len(*open)-1]
		}
	}
	return nil
}

// unwrap makes a statement of each entry of a dictionary that holds a whole graph or model, as JSON does.
func unwrap(statements []statement) []statement {
	if len(statements) != 1 {
		return statements
	}
	whole := statements[0].trim()
	if whole.at(1).is("=") {
		whole = whole[2:]
	}
	if !whole.at(0).is("{") {
		return statements
	}
	entries := whole.inside().items()
	keys := xslices.Map(entries, func(entry phrase) string { return entry[0].lower() })
	if slices.Contains(keys, "states") || slices.Contains(keys, "start") && (slices.Contains(keys, "edges") || slices.Contains(keys, "graph")) {
		return xslices.Map(entries, func(entry phrase) statement { return statement{phrase: entry} })
	}
	return statements
}

// headingOf spells a heading such as `Goal states` or `start_node` in lower case, without some words that add nothing.
func headingOf(p phrase, fillers map[string]bool) string {
	if len(p) > longestName || !every(p, token.isText) {
		return ""
	}
	words := strings.FieldsFunc(strings.ToLower(p.String()), func(r rune) bool { return r == ' ' || r == '_' || r == '-' })
	if len(words) > 1 {
		words = slices.DeleteFunc(words, func(word string) bool { return fillers[word] })
	}
	return strings.Join(words, " ")
}

// meanings maps each spelling in some comma-separated lists to the key of its list.
func meanings[K comparable](spellings map[K]string) map[string]K {
	meaning := map[string]K{}
	for key, list := range spellings {
		for spelling := range strings.SplitSeq(list, ", ") {
			meaning[spelling] = key
		}
	}
	return meaning
}
