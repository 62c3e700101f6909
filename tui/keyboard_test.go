package tui

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/tui/internal/live/livetest"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

// pressWithAltGr sends what Bubble Tea makes of such keys on Windows: the left Ctrl, the right Alt, and the character with Alt.
func pressWithAltGr(d *uitest.Driver, characters string) {
	for _, r := range characters {
		d.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{0}})
		d.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{0}, Alt: true})
		d.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: true})
	}
}

func TestKeysWorkWithAltGr(t *testing.T) {
	game, _ := catalog.All().Find("pacman")
	d := uitest.Start(t, uitest.Plain(), stepperOrPlay(livetest.Prepare(t, game, "alphabeta", ""), 0))
	d.See("turn 1 ")
	pressWithAltGr(d, "]")
	d.See("turn 2 ")
	pressWithAltGr(d, "[")
	d.See("turn 1 ")
}

func TestTextIsTypedWithAltGrAndOption(t *testing.T) {
	game, _ := catalog.All().Find("pacman")
	d := uitest.Start(t, uitest.Plain(), stepperOrPlay(livetest.Prepare(t, game, "bfs", "small"), 0))
	d.See("step 0 /")
	d.Press("b")
	pressWithAltGr(d, `[]{}\|~#€ą`)
	d.Send(tea.KeyMsg{Type: tea.KeyCtrlAt, Alt: true})
	d.Press("[", "\u00a0", "end", "word") // Option gives the character itself
	d.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("b"), Alt: true})
	d.See(`[]{}\|~#€ą@[ ▏word`)
}
