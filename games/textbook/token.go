package textbook

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frontier/frontier/layouts/input"
)

type tokenKind uint8

const (
	wordToken   tokenKind = iota // a number, or a word of a name
	quotedToken                  // what stood between quotes
	linkToken                    // an arrow, or a dash that is neither a hyphen nor a number's sign
	signToken                    // one of signs
)

// gap is the blank space before a token.
type gap uint8

const (
	noGap gap = iota
	oneSpace
	severalSpaces
	tabGap
	lineBreak
	never // wider than any
)

const (
	openers    = "[({"
	closers    = "])}"
	separators = ",;|"
	signs      = openers + closers + separators + ":="
)

type token struct {
	text   string
	line   int32
	kind   tokenKind
	gap    gap
	number bool // text is one
}

// errorf refuses the token's line. Load adds the file.
func (t token) errorf(format string, args ...any) error {
	return input.At("", int(t.line), format, args...)
}

// is reports whether the token is one of some signs.
func (t token) is(some string) bool { return t.kind == signToken && strings.Contains(some, t.text) }

// isText reports whether the token is a word, a number or a quoted text.
func (t token) isText() bool { return t.text != "" && (t.kind == wordToken || t.kind == quotedToken) }

// isWord reports whether the token is text that was not meant as a number.
func (t token) isWord() bool { return t.isText() && !looksNumeric(t.text) }

func (t token) isLink() bool  { return t.kind == linkToken }
func (t token) isDash() bool  { return t.isLink() && t.text == "-" }
func (t token) isArrow() bool { return t.pointsRight() && !t.pointsLeft() }

func (t token) pointsRight() bool { return t.isLink() && strings.HasSuffix(t.text, ">") }
func (t token) pointsLeft() bool  { return t.isLink() && strings.HasPrefix(t.text, "<") }

func (t token) lower() string { return strings.ToLower(t.text) }

// withText returns a word token with other text, on the same line.
func (t token) withText(text string) token {
	t.text = text
	t.kind = wordToken
	t.number = isNumber(text)
	return t
}

// plainSigns spells in ASCII the dashes, arrows and quotes of word processors, slides and
// LaTeX, and removes Markdown's emphasis. Those from U+F000 are the arrows of Office's fonts.
var plainSigns = func() *strings.Replacer {
	pairs := []string{
		"**", "", "`", "", "\u00ad", "", "：", ":", "，", ",", "；", ";", "（", "(", "）", ")", "＝", "=", "⁄", "/", "⟨", "(", "⟩", ")",
		`$\rightarrow$`, "->", `$\to$`, "->", `\rightarrow`, "->", `\leftrightarrow`, "<->", `\leftarrow`, "<-", `\to `, "-> ",
	}
	for plain, typed := range map[string]string{
		"-":   "−–—‐‑‒―⁃⁻₋﹘﹣－˗➖─━",
		"->":  "→⟶⇒⟹⇨⇾⇢⇀⇉⇛⇝⟿↦⟼↣↠↝⭢⮕⮞➔➙➛➜➝➞➟➠➡➢➣➤➨⟾￫🠂🠆🡒🡢🡪🡺\uf0e0\uf0e8\uf0ae\uf0de",
		"<-":  "←⟵⇐⟸⇦⇽⇠↼↤⟻↢↞⭠⬅￩🠀🠄🡐🡠🡨🡸\uf0df\uf0e7\uf0ac",
		"<->": "↔⟷⇔⟺⇄⇆⇌⇋⇿⬄⬌⭤🡘\uf0f3\uf0ab",
		`"`:   "“”„«»",
		"'":   "‘’",
	} {
		for _, r := range typed {
			pairs = append(pairs, string(r)+"\ufe0f", plain, string(r), plain) // the first is its emoji
		}
	}
	return strings.NewReplacer(pairs...)
}()

// tokenize splits a line into tokens, up to its comment.
func tokenize(text string, line int32) (tokens phrase) {
	before := lineBreak
	for text != "" && text[0] != '#' && !strings.HasPrefix(text, "//") {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsSpace(r) {
			before = widen(before, r)
			text = text[size:]
			continue
		}
		t, length := nextToken(text)
		text = text[length:]
		if t.text == "" { // empty quotes
			continue
		}
		t.line, t.gap = line, before
		t.number = t.isText() && isNumber(t.text)
		tokens = joinNumber(append(tokens, t))
		before = noGap
	}
	return tokens
}

func widen(before gap, blank rune) gap {
	switch {
	case blank == '\t':
		return max(before, tabGap)
	case before == noGap:
		return oneSpace
	}
	return max(before, severalSpaces)
}

// nextToken returns the token that a text starts with, and how many bytes it takes.
func nextToken(text string) (token, int) {
	if n := quotedLength(text); n > 0 {
		return token{kind: quotedToken, text: strings.TrimSpace(text[1 : n-1])}, n
	}
	if n := linkLength(text); n > 0 {
		return token{kind: linkToken, text: text[:n]}, n
	}
	if strings.IndexByte(signs, text[0]) >= 0 {
		return token{kind: signToken, text: text[:1]}, 1
	}
	n := wordLength(text)
	return token{kind: wordToken, text: text[:n]}, n
}

// quotedLength is 0 unless the text starts with a quote that is closed. An apostrophe before a letter closes nothing.
func quotedLength(text string) int {
	if text[0] != '"' && text[0] != '\'' {
		return 0
	}
	for end := 1; end < len(text); end++ {
		next, _ := utf8.DecodeRuneInString(text[end+1:])
		if text[end] == text[0] && (text[0] == '"' || !unicode.IsLetter(next)) {
			return end + 1
		}
	}
	return 0
}

// linkLength is 0 unless the text starts with a link.
func linkLength(text string) int {
	tail := strings.TrimPrefix(text, "<")
	for _, shaft := range []string{"-", "=", "~"} {
		after := strings.TrimLeft(tail, shaft)
		length := len(text) - len(after)
		switch {
		case len(after) == len(tail):
		case strings.HasPrefix(after, ">"):
			return length + 1
		case shaft != "-":
		case length > 1 || !looksNumeric(text):
			return length
		}
	}
	if strings.HasPrefix(text, "> ") {
		return 1
	}
	return 0
}

// wordLength ends a word at a blank, a sign, a link or a comment. A hyphen between two of its characters is part of it.
func wordLength(text string) int {
	for i, r := range text {
		if i == 0 {
			continue
		}
		if endsWord(r) || strings.HasPrefix(text[i:], "//") || r != '-' && r != '>' && linkLength(text[i:]) > 0 {
			return i
		}
		if r == '-' {
			next, size := utf8.DecodeRuneInString(text[i+1:])
			if size == 0 || endsWord(next) || next == '-' || next == '>' {
				return i
			}
		}
	}
	return len(text)
}

func endsWord(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(signs+`#"`, r) }

// joinNumber makes one token of a `70 %` or a `1 / 3` at the end of some tokens.
func joinNumber(tokens phrase) phrase {
	n := len(tokens)
	switch {
	case tokens.at(n-2).number && tokens[n-1].text == "%":
		return append(tokens[:n-2], tokens[n-2].withText(tokens[n-2].text+"%"))
	case tokens.at(n-3).number && tokens[n-2].text == "/" && tokens[n-1].number:
		return append(tokens[:n-3], tokens[n-3].withText(tokens[n-3].text+"/"+tokens[n-1].text))
	}
	return tokens
}
