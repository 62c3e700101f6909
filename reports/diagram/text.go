package diagram

import (
	"html"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/frontier/frontier/layouts/input"
)

const (
	sansFonts = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
	monoFonts = "Menlo, Consolas, 'DejaVu Sans Mono', monospace"
)

// font is how a text is set.
type font struct {
	size       float64
	colour     string // "" is ink
	bold, mono bool
	anchor     anchor
}

// anchor says which part of a text stands at its point.
type anchor string

const (
	leftEnd  anchor = ""
	centred  anchor = "middle"
	rightEnd anchor = "end"
)

var (
	bodyFont  = font{size: 14}
	smallFont = font{size: 12, colour: muted}
)

func (f font) anchored(a anchor) font {
	f.anchor = a
	return f
}

func (f font) coloured(colour string) font {
	f.colour = colour
	return f
}

// width estimates that of a text in the widest of our fonts, since the viewer's is not known.
func (f font) width(text string) float64 {
	ems := 0.0
	for _, r := range text {
		ems += f.advance(r)
	}
	if f.bold && !f.mono {
		ems *= 1.12
	}
	return ems * f.size
}

func (f font) advance(r rune) float64 {
	switch {
	case r > unicode.MaxLatin1 && uniseg.StringWidth(string(r)) == 2:
		return 1.2
	case unicode.Is(unicode.Mn, r):
		return 0
	case f.mono:
		return 0.61
	case strings.ContainsRune(" .,:;'|ijlIJ", r):
		return 0.31
	case strings.ContainsRune("()[]-!/frt", r):
		return 0.4
	case strings.ContainsRune("mMW%@…", r):
		return 0.98
	case r == 'w', unicode.IsSymbol(r), r == '&', r == '#':
		return 0.84
	case unicode.IsUpper(r):
		return 0.72
	case unicode.IsDigit(r):
		return 0.64
	}
	return 0.61
}

// fit cuts a text to a width, and marks the cut.
func (f font) fit(text string, width float64) string {
	if f.width(text) <= width {
		return text
	}
	return f.prefix(text, width-f.width("…")) + "…"
}

// prefix returns as much of a text as has room, and at least one character.
func (f font) prefix(text string, width float64) string {
	for i, r := range text {
		width -= f.width(string(r))
		if width < 0 && i > 0 {
			return text[:i]
		}
	}
	return text
}

// wrap breaks a text into at most so many lines of a width, and marks any cut.
func (f font) wrap(text string, width float64, most int) []string {
	var lines []string
	rest := strings.Join(strings.Fields(text), " ")
	for rest != "" {
		if len(lines) == most-1 {
			return append(lines, f.fit(rest, width))
		}
		line := f.prefix(rest, width)
		space := strings.LastIndexByte(line, ' ')
		if space > 0 && len(line) < len(rest) && rest[len(line)] != ' ' {
			line = line[:space]
		}
		lines = append(lines, line)
		rest = strings.TrimPrefix(rest[len(line):], " ")
	}
	return lines
}

func (f font) widest(lines []string) float64 {
	width := 0.0
	for _, line := range lines {
		width = max(width, f.width(line))
	}
	return width
}

// escape makes any bytes one line of text that XML and HTML only display.
func escape(text string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		switch r {
		case '\n':
			return ' '
		case 0xfffe, 0xffff: // which XML forbids
			return unicode.ReplacementChar
		}
		return r
	}, input.Printable(text)))
}

// text writes a line whose middle is at the height of a point.
func (d *Drawing) text(at point, f font, text string) {
	if text == "" {
		return
	}
	attributes := ""
	if f.anchor != leftEnd {
		attributes += ` text-anchor="` + string(f.anchor) + `"`
	}
	if f.colour != "" {
		attributes += ` fill="` + f.colour + `"`
	}
	if f.bold {
		attributes += ` font-weight="bold"`
	}
	if f.mono {
		attributes += ` font-family="` + monoFonts + `" xml:space="preserve"`
	}
	d.add(`<text x="%s" y="%s" font-size="%s"%s>%s</text>`, number(at.x), number(at.y+0.35*f.size), number(f.size), attributes, escape(text))
}

// tagBox returns the room that tag takes.
func tagBox(at point, f font, text string) box { return boxAround(at, f.width(text)+4, f.size+3) }

// tag writes a text round a point on a white ground, which hides the lines beneath.
func (d *Drawing) tag(at point, f font, text string) {
	if text != "" {
		d.rect(tagBox(at, f, text), 3, filled(white))
		d.text(at, f.anchored(centred), text)
	}
}

func paragraph(text string, f font, width float64, mostLines int) Drawing {
	var d Drawing
	lines := f.wrap(text, width, mostLines)
	for _, line := range lines {
		d.text(point{0, d.Height + 0.7*f.size}, f, line)
		d.Height += 1.4 * f.size
	}
	d.Width = f.widest(lines)
	return d
}

// Title sets the title of a figure, in lines of at most some width.
func Title(text string, width float64) Drawing {
	return paragraph(text, font{size: 17, bold: true}, width, 3)
}

// Heading sets the name of one part of a figure.
func Heading(text string, width float64) Drawing {
	return paragraph(text, font{size: 13, bold: true, colour: muted}, width, 2)
}

// Sentence sets running text.
func Sentence(text string, width float64) Drawing { return paragraph(text, bodyFont, width, 12) }

// Note sets small print.
func Note(text string, width float64) Drawing { return paragraph(text, smallFont, width, 6) }
