package code

import (
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	keywordStyle = ui.Style{Fg: ui.Keyword}
	stringStyle  = ui.Style{Fg: ui.Good}
	numberStyle  = ui.Style{Fg: ui.Literal}
	builtInStyle = ui.Style{Fg: ui.Accent}
)

// token matches a comment, a string, a number or a name. A string that is not closed runs to the end of its line or its file.
var token = regexp.MustCompile(`#.*` +
	`|(?i:[rbfu]{0,2})(?:"""(?s:\\.|.)*?(?:"""|\z)|'''(?s:\\.|.)*?(?:'''|\z)|"(?:(?s:\\.)|[^"\\\n])*"?|'(?:(?s:\\.)|[^'\\\n])*'?)` +
	`|\d[\w.]*|[\pL_][\pL\pN_]*`)

var (
	keywords = strings.Fields(`and as assert async await break class continue def del elif else except finally for from
		global if import in is lambda nonlocal not or pass raise return try while with yield`)
	statements = strings.Fields("break continue def elif else for if return while") // those of pseudocode
	constants  = strings.Fields("True False None")
	builtIns   = strings.Fields(`abs all any bool dict enumerate filter float frozenset input int isinstance len list map max min
		next open print range reversed round set sorted str sum super tuple zip`)
)

// glyph is one character of source.
type glyph struct {
	r     rune
	style ui.Style
}

// colour returns the lines of Python source or of pseudocode, with a style for each character.
func colour(source []string, isPseudocode bool) [][]glyph {
	text := strings.NewReplacer("\t", "    ", "\r", "", "\uFEFF", "").Replace(strings.Join(source, "\n"))
	lines := make([][]glyph, 1, len(source)+1)
	add := func(part string, style ui.Style) {
		for _, r := range part {
			if r == '\n' {
				lines = append(lines, nil)
			} else {
				lines[len(lines)-1] = append(lines[len(lines)-1], glyph{r, style})
			}
		}
	}
	done, previous := 0, ""
	for _, at := range token.FindAllStringIndex(text, -1) {
		between, word := text[done:at[0]], text[at[0]:at[1]]
		add(between, ui.Plain)
		style := styleOf(word, previous, strings.HasSuffix(between, "."))
		if isPseudocode && isEnglish(word, style, text[:at[0]], text[at[1]:]) {
			style = ui.Plain
		}
		add(word, style)
		done, previous = at[1], word
	}
	add(text[done:], ui.Plain)
	return lines
}

// isEnglish reports whether a word of pseudocode only looks like Python: a keyword that begins
// no statement, a built-in that is not called, or what follows an apostrophe.
func isEnglish(word string, style ui.Style, before, after string) bool {
	switch style {
	case keywordStyle:
		before = strings.TrimRight(before, " ")
		begins := before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, ":")
		return !begins || !slices.Contains(statements, word)
	case builtInStyle:
		return !strings.HasPrefix(after, "(")
	}
	return style == stringStyle
}

func styleOf(word, previous string, isAttribute bool) ui.Style {
	switch {
	case word[0] == '#':
		return ui.Quiet
	case strings.ContainsAny(word, `"'`):
		return stringStyle
	case word[0] >= '0' && word[0] <= '9' || slices.Contains(constants, word):
		return numberStyle
	case isAttribute:
		return ui.Plain
	case slices.Contains(keywords, word):
		return keywordStyle
	case previous == "def" || previous == "class":
		return ui.Heading
	case slices.Contains(builtIns, word):
		return builtInStyle
	}
	return ui.Plain
}
