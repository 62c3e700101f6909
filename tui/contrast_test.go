package tui

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/tui/internal/live/livetest"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

// terminalsOwn stands for a colour that a screen has left to the terminal, and which may be any.
const terminalsOwn = -1

// run is a stretch of a screen in one pair of colours, numbered as xterm does.
type run struct {
	fg, bg int
	text   string
}

var codeOrText = regexp.MustCompile(`\x1b\[([0-9;]*)m|([^\x1b\n]+)`)

// runsOf reads a screen as a terminal would.
func runsOf(screen string) (runs []run) {
	fg, bg := terminalsOwn, terminalsOwn
	for _, match := range codeOrText.FindAllStringSubmatch(screen, -1) {
		if match[2] != "" {
			runs = append(runs, run{fg, bg, match[2]})
			continue
		}
		codes := strings.Split(match[1], ";")
		for i := 0; i < len(codes); i++ {
			code, _ := strconv.Atoi(codes[i])
			color := code%10 + 8*(code/90)
			if code == 38 || code == 48 {
				i += 2
				color, _ = strconv.Atoi(codes[i])
			}
			switch code / 10 {
			case 3, 9:
				fg = color
			case 4, 10:
				bg = color
			}
			if code == 0 {
				fg, bg = terminalsOwn, terminalsOwn
			}
		}
	}
	return runs
}

// contrast is the ratio that WCAG 2 defines: 1 for equal colours, and 21 for black and white.
func contrast(a, b int) float64 {
	luminance := func(number int) float64 {
		r, g, b, _ := ansi.IndexedColor(number).RGBA()
		sum := 0.05
		for i, channel := range []uint32{r, g, b} {
			value := float64(channel) / 0xffff
			linear := math.Pow((value+0.055)/1.055, 2.4)
			if value <= 0.04045 {
				linear = value / 12.92
			}
			sum += []float64{0.2126, 0.7152, 0.0722}[i] * linear
		}
		return sum
	}
	return max(luminance(a)/luminance(b), luminance(b)/luminance(a))
}

func TestContrastIsThatOfWCAG(t *testing.T) {
	// #767676 is the well-known lightest grey that reaches 4.5 on white.
	if black, grey := contrast(16, 231), contrast(243, 231); math.Abs(black-21) > 0.01 || math.Abs(grey-4.54) > 0.01 {
		t.Errorf("on white, black has %.2f and #767676 has %.2f", black, grey)
	}
}

// checkLegible fails unless every cell has colours of its own, and all but blanks and blocks have WCAG's contrast of 3.
func checkLegible(t *testing.T, screen string) {
	t.Helper()
	for _, r := range runsOf(screen) {
		if r.fg == terminalsOwn || r.bg == terminalsOwn {
			t.Fatalf("%q is left to the terminal's own colours", r.text)
		}
		if ratio := contrast(r.fg, r.bg); ratio < 2.99 && strings.Trim(r.text, " ▀▄█▉▊▋▌▍▎▐░▒▓▁▂▃▅▆▇") != "" {
			t.Fatalf("%q in colour %d on %d has a contrast of %.1f", r.text, r.fg, r.bg, ratio)
		}
	}
}

func colouredThemes() []*ui.Theme {
	return []*ui.Theme{uitest.Colorful(), ui.NewTheme(termenv.ANSI256, true, false), ui.NewTheme(termenv.ANSI, false, false)}
}

// Every screen draws on a canvas, so this holds for all of them.
func TestTextOfAnyColourIsLegibleOnAnyOther(t *testing.T) {
	count := int(ui.Portal(2)) + 1
	for _, theme := range colouredThemes() {
		c := ui.NewCanvas(theme, count, count)
		for fg := range count {
			for bg := range count {
				c.Set(fg, bg, 'x', ui.Style{Fg: ui.Color(fg), Bg: ui.Color(bg)})
			}
		}
		checkLegible(t, c.String())
	}
}

func TestDotsWallsAndTheSelectedRowStandOut(t *testing.T) {
	for _, theme := range colouredThemes()[:2] {
		for color, least := range map[ui.Color]float64{ui.Food: 4.5, ui.Wall: 3, ui.Selection: 1.35} {
			c := ui.NewCanvas(theme, 1, 1)
			c.Set(0, 0, '▀', ui.Style{Fg: color})
			pixel := runsOf(c.String())[0]
			if ratio := contrast(pixel.fg, pixel.bg); ratio < least {
				t.Errorf("colour %d on %d has a contrast of %.2f, want %v", pixel.fg, pixel.bg, ratio, least)
			}
		}
	}
}

func TestScreensLeaveNoCellToTheTerminalsColours(t *testing.T) {
	confine(t)
	game, _ := catalog.All().Find("pacman")
	for _, theme := range colouredThemes() {
		home := uitest.Start(t, theme, Home(catalog.All()).screen)
		checkLegible(t, home.App.View())
		home.Press("?")
		checkLegible(t, home.App.View())
		stepper := uitest.Start(t, theme, stepperOrPlay(livetest.Prepare(t, game, "bfs", "small"), 3))
		stepper.See("step 3 /")
		stepper.Resize(140, 40)
		checkLegible(t, stepper.App.View())
	}
}
