package ui

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
)

func TestTextStaysTextAndStaysInside(t *testing.T) {
	for text, want := range map[string]string{
		"abc":        "|abc   |",
		"abcdefghij": "|abcde…|",
		"a\x1b[2Jb":  "|a\ufffd[2Jb|",
		"a\nb":       "|a b   |",
		"迷路迷路":       "|迷路 …|",
	} {
		c := NewCanvas(NewTheme(termenv.Ascii, false, false), 8, 1)
		c.Text(0, 0, Plain, "|      |")
		if c.Inset(1, 0).Text(0, 0, Strong, text); c.String() != want {
			t.Errorf("%q is drawn as %q, want %q", text, c.String(), want)
		}
	}
}

func TestEachKindOfTerminal(t *testing.T) {
	draw := func(profile termenv.Profile, light, ascii bool) string {
		c := NewCanvas(NewTheme(profile, light, ascii), 12, 3)
		c.Box("").Text(0, 0, Heading, "α ≥ 3")
		return c.String()
	}
	if got, want := draw(termenv.Ascii, false, true), "+----------+\n|alpha >= 3|\n+----------+"; got != want {
		t.Errorf("in ASCII without colour:\n%s", got)
	}
	dark, light, basic := draw(termenv.ANSI256, false, false), draw(termenv.ANSI256, true, false), draw(termenv.ANSI, false, false)
	if dark == light || strings.Contains(basic, "38;5") || ansi.Strip(dark) != draw(termenv.Ascii, false, false) {
		t.Errorf("dark %q\nlight %q\n16 colours %q", dark, light, basic)
	}
}

func TestWrapKeepsLeadingDashesWithTheirWord(t *testing.T) {
	c := NewCanvas(NewTheme(termenv.Ascii, false, false), 20, 1)
	for text, want := range map[string]string{
		"keeps its -19": "keeps its|-19", "now raise --seed": "now raise|--seed", "it is at (-428,0)": "it is at|(-428,0)", "a dear team-mate": "a dear team-|mate",
	} {
		if got := strings.Join(c.Wrap(text, 12), "|"); got != want {
			t.Errorf("%q wraps as %q, want %q", text, got, want)
		}
	}
}
