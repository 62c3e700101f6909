package paint

import (
	"strings"
	"testing"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func drawTable(cells [][]scene.Cell, w, h int) string {
	c := ui.NewCanvas(uitest.Plain(), w, h)
	Preview(c, &scene.Scene{Board: scene.Table, Width: len(cells[0]), Height: len(cells), Cells: cells})
	return c.String()
}

func TestATableUsesItsRoomAndMarksChangesWithoutColour(t *testing.T) {
	cells := [][]scene.Cell{{{Text: "1"}, {Text: "2", Changed: true}}, {{Text: "3"}, {Text: "4"}}}
	for _, want := range []string{
		" 1[2]\n 3 4 ",
		"┌───┬───┐\n│ 1 │[2]│\n├───┼───┤\n│ 3 │ 4 │\n└───┴───┘",
	} {
		lines := strings.Split(want, "\n")
		if got := drawTable(cells, len([]rune(lines[0])), len(lines)); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestAStateWithoutRowsIsText(t *testing.T) {
	got := drawTable([][]scene.Cell{{{Text: "left: 3"}}, {{Text: "boat: 0", Changed: true}}}, 9, 2)
	if want := "  left: 3\n• boat: 0"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
