package input

import (
	"regexp"
	"runtime"
	"strings"

	"github.com/frontier/frontier/layouts/xslices"
)

var (
	plainWord = regexp.MustCompile(`^[\w./:+-][\w./:+=-]*$`)
	// splitFlag matches a word such as -t=0.5, which PowerShell splits in two.
	splitFlag = regexp.MustCompile(`^-[^-].*[.:]`)
	// specialInQuotes matches what some shell does not take literally between double quotes.
	specialInQuotes = regexp.MustCompile("[\"“”„$`!\n]|\\\\(\\\\|$)")
)

// ShellLine writes a command for a user to copy, so that cmd, PowerShell and a Unix shell all read the same words back.
// A page is often read on another system than the one that wrote it. Only a word that
// has no such form, such as one with a dollar sign, is quoted for this system alone.
//
// Nothing keeps cmd from expanding %NAME%, so the words that we make up have no percent sign.
func ShellLine(words []string) string {
	return strings.Join(xslices.Map(words, ShellWord), " ")
}

// ShellWord is [ShellLine] for one word.
func ShellWord(word string) string { return quote(word, runtime.GOOS) }

func quote(word, system string) string {
	switch {
	case plainWord.MatchString(word) && !splitFlag.MatchString(word):
		return word
	case !specialInQuotes.MatchString(word):
		return `"` + word + `"`
	case system == "windows":
		return quoteWindows(word)
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// quoteWindows uses double quotes, the only ones that cmd knows. Before a quote, backslashes count in pairs.
// A word that PowerShell would not take literally there gets its single quotes instead.
func quoteWindows(word string) string {
	if strings.ContainsAny(word, "$`“”„") {
		return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’").Replace(word) + "'"
	}
	pieces := strings.Split(word, `"`)
	for i, piece := range pieces {
		pieces[i] += piece[len(strings.TrimRight(piece, `\`)):]
	}
	return `"` + strings.Join(pieces, `""`) + `"`
}
