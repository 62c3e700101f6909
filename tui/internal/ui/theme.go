// Package ui is what all screens share: the theme, a canvas to draw on, the stack
// of screens, and small widgets.
package ui

import (
	"cmp"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Color is a colour of the theme, named for what it is used for.
type Color uint8

// The colours. Default is that of plain text or, as a background, that of the screen.
const (
	Default Color = iota
	Muted         // text that matters less
	Faint         // borders and tracks
	Accent
	Good
	Warn
	Bad
	Ink       // text on a bright background
	Selection // the background of the selected row
	Keyword   // of source
	Literal   // a number or a constant in source

	Wall
	Food
	Player
	Prey
	Eye
	Route
	Visited
	Explored
	Frontier
	Coldest
	Cold
	Warm
	Hot
	Hottest
	Sensor
	Cursor
	Grass
	Fog
	Covered
	PitchLine
	Ball
	Marking
	Home
	Away
	Ground
	Head
	Beneath // a snake's body under a path
	Apple
	Cherry
	Banana
	Diamond

	team0
	series0 = team0 + teams
	age0    = series0 + series
	body0   = age0 + ages
	head0   = body0 + snakes
	portal0 = head0 + snakes
	colors  = portal0 + portals
)

const (
	teams  = 4
	series = 8
)

// Team returns the colour of one of several pieces of a role.
func Team(i int) Color { return team0 + Color(i%teams) }

// Series returns the colour of the i-th agent of a chart.
func Series(i int) Color { return series0 + Color(i%series) }

// shades is a colour's number among the 256 on a dark and on a light background,
// and among the 16.
type shades struct{ dark, light, basic int }

// screenBackground is painted behind everything. A terminal cannot be asked for its own
// colours without a wait, and no palette is legible on all of them.
var screenBackground = shades{233, 231, 0}

var palette = [colors]shades{
	Default: {253, 234, 15},
	Muted:   {246, 242, 7}, Faint: {241, 246, 8}, Accent: {75, 26, 14}, Good: {78, 28, 2}, Warn: {215, 130, 3}, Bad: {203, 160, 9},
	Ink: {16, 16, 0}, Selection: {237, 253, -1}, Keyword: {176, 90, 13}, Literal: {116, 30, 6},
	Wall: {60, 103, 4}, Food: {230, 94, 7}, Player: {220, 214, 11}, Prey: {45, 39, 14}, Eye: {231, 231, 15}, Route: {117, 26, 14},
	Visited: {236, 254, -1}, Explored: {23, 152, 6}, Frontier: {130, 222, 5},
	Coldest: {238, 253, -1}, Cold: {53, 225, 6}, Warm: {90, 219, 6}, Hot: {170, 213, 5}, Hottest: {219, 164, 13},
	Sensor: {214, 166, 3}, Cursor: {231, 16, 13},
	Grass: {22, 151, -1}, Fog: {235, 250, -1}, Covered: {23, 152, -1}, PitchLine: {108, 65, 2}, Ball: {231, 16, 15},
	Marking: {227, 130, 11}, Home: {160, 160, 1}, Away: {27, 26, 4},
	team0: {203, 203, 9}, {213, 170, 13}, {84, 35, 10}, {208, 173, 1},
	Ground: {235, 255, 8}, Head: {230, 214, 11}, Beneath: {28, 157, 2}, Apple: {46, 34, 10}, Cherry: {196, 196, 9}, Banana: {226, 178, 11}, Diamond: {231, 240, 15},
	age0: {119, 28, 10}, {83, 34, 10}, {77, 40, 2}, {71, 77, 2}, {65, 114, 2}, {101, 144, 2},
	body0: {133, 176, 5}, {32, 75, 4}, {172, 215, 3}, {71, 114, 2}, {167, 210, 1}, {37, 80, 6}, {142, 186, 3}, {245, 249, 7},
	head0: {219, 127, 13}, {153, 26, 12}, {223, 166, 11}, {157, 29, 10}, {217, 124, 9}, {159, 30, 14}, {229, 100, 11}, {254, 242, 15},
	portal0: {51, 38, 14}, {209, 202, 13}, {141, 99, 7},
	// After Okabe and Ito's colours, as the reports use.
	series0: {32, 25, 4}, {214, 172, 3}, {36, 29, 2}, {175, 132, 5}, {117, 74, 6}, {166, 166, 1}, {227, 142, 11}, {247, 240, 8},
}

// Style is how a cell looks. The zero Style is plain text on the screen's background.
type Style struct {
	Fg, Bg       Color
	Bold, Strike bool
}

// On returns the style on another background.
func (s Style) On(bg Color) Style {
	s.Bg = bg
	return s
}

// The styles of text.
var (
	Plain   = Style{}
	Strong  = Style{Bold: true}
	Quiet   = Style{Fg: Muted}
	Rule    = Style{Fg: Faint}
	Heading = Style{Fg: Accent, Bold: true}
	Success = Style{Fg: Good, Bold: true}
	Warning = Style{Fg: Warn}
	Failure = Style{Fg: Bad, Bold: true}
)

// Theme turns styles into a terminal's escape codes.
type Theme struct {
	ASCII bool // nothing but ASCII is drawn

	light    bool
	renderer *lipgloss.Renderer
	codes    map[look]string
}

// NewTheme returns the theme for a terminal's colour profile.
func NewTheme(profile termenv.Profile, light, ascii bool) *Theme {
	renderer := lipgloss.NewRenderer(nil)
	renderer.SetColorProfile(profile)
	return &Theme{ASCII: ascii, light: light, renderer: renderer, codes: map[look]string{}}
}

// Colorful reports whether colours show at all.
func (t *Theme) Colorful() bool { return t.renderer.ColorProfile() != termenv.Ascii }

// Pixels reports whether a cell can show two colours as half-blocks.
func (t *Theme) Pixels() bool { return t.Colorful() && !t.ASCII }

// Blank reports whether a colour, as a background, leaves that of the screen.
func (t *Theme) Blank(c Color) bool {
	return c == Default || palette[c].basic < 0 && t.renderer.ColorProfile() == termenv.ANSI
}

// Light reports whether the screen's background is light.
func (t *Theme) Light() bool { return t.light }

// Flip changes between the dark and the light colours.
func (t *Theme) Flip() {
	t.light = !t.light
	clear(t.codes)
}

// look is all that decides a cell's escape code.
type look struct {
	Style
	block bool // see isBlock
}

// code returns the escape code that starts a look. Lip Gloss is asked once for
// each look: asking it for each cell would take longer than a frame may.
func (t *Theme) code(l look) string {
	code, known := t.codes[l]
	if !known {
		fg, bg := t.colorsOf(l)
		style := t.renderer.NewStyle().Foreground(fg).Background(bg).Bold(l.Bold).Strikethrough(l.Strike)
		code, _, _ = strings.Cut(style.Render("x"), "x")
		t.codes[l] = code
	}
	return code
}

// colorsOf leaves neither colour to the terminal.
func (t *Theme) colorsOf(l look) (fg, bg lipgloss.ANSIColor) {
	front, back := t.number(palette[Default]), t.number(screenBackground)
	if !t.Blank(l.Fg) {
		front = t.number(palette[l.Fg])
	}
	if !t.Blank(l.Bg) {
		back = t.number(palette[l.Bg])
	}
	if !l.block {
		front = legible(front, back, t.renderer.ColorProfile())
	}
	return lipgloss.ANSIColor(front), lipgloss.ANSIColor(back)
}

func (t *Theme) number(s shades) int {
	switch {
	case t.renderer.ColorProfile() == termenv.ANSI:
		return s.basic
	case t.light:
		return s.light
	}
	return s.dark
}

// Bright reports whether a shade is so bright that only Ink can be read on it.
func (c Color) Bright() bool { return c == Hot || c == Hottest }

// How many of each kind of colour the snake games have before they repeat.
const (
	ages    = 6
	snakes  = 8
	portals = 3
)

// Age returns the colour of a stretch of a lone snake's body, which fades toward the tail.
func Age(i int) Color { return age0 + Color(i%ages) }

// Snake returns the colours of the body and the head of one snake among several.
func Snake(i int) (body, head Color) { return body0 + Color(i%snakes), head0 + Color(i%snakes) }

// Portal returns the colour of a pair of portals.
func Portal(i int) Color { return portal0 + Color(i%portals) }

// spelledOut replaces the signs that take more than one ASCII character, and those whose
// one-character form would be misread in a line of text: a as a word, or - as a minus.
var spelledOut = strings.NewReplacer("≤", "<=", "≥", ">=", "≠", "!=", "∞", "inf", "±", "+/-", "Σ", "sum ",
	"←/→", "left/right", "↑/↓", "up/down", " → ", " -> ",
	" α", " alpha", "α ", "alpha ", " β", " beta", "β ", "beta ", " · ", " | ")

// asciiFor maps each sign to the ASCII character that replaces it.
var asciiFor = func() map[rune]rune {
	table := map[rune]rune{}
	for ascii, signs := range map[rune]string{
		'-': "─╌–—−·╴╶", '=': "━═", '|': "│┃╎║╵╷▏", '+': "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋",
		'>': "▸▶→›", '<': "◂◀←‹", '^': "▲△↑▴", 'v': "▼▽↓▾✓", '#': "█▉▊▋▌▍▎▓■▇▆▅", ':': "▒▄▃", '.': "░▂▁…∙",
		'O': "●◆◉", 'o': "○◦◇", '*': "•★", 'x': "×✗✂", 'a': "α", 'b': "β", 'u': "µμ", '~': "≈", '\'': "‘’", '"': "“”", '/': "÷╱", '\\': "╲",
	} {
		for _, sign := range signs {
			table[sign] = ascii
		}
	}
	return table
}()

func toASCII(r rune) rune {
	if r < 0x80 {
		return r
	}
	return cmp.Or(asciiFor[r], '?')
}
