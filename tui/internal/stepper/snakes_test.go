package stepper

import (
	"regexp"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/snake"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func openLens(t *testing.T, theme *ui.Theme, game games.Game, setup games.Setup) *uitest.Driver {
	fixture, err := games.Prepare(game, setup)
	if err != nil {
		t.Fatal(err)
	}
	return uitest.Start(t, theme, New(fixture, 0))
}

func TestTheWholeLegendFitsASmallScreen(t *testing.T) {
	for _, theme := range []*ui.Theme{uitest.Plain(), uitest.Colorful()} {
		d := openLens(t, theme, arena.Game{}, games.Setup{Lens: lens.Search})
		d.Press("right")
		d.See("apple 10", "cherry 10", "banana 10", "diamond 10", " portal ", " rock", " path", " frontier", " explored")
		openLens(t, theme, arena.Game{}, games.Setup{Lens: lens.Tree}).See("diamond 10", " portal", " rock")
		openLens(t, theme, snake.Game{}, games.Setup{Lens: lens.Belief, Layout: "classic"}).See(" snake ", "<1%", "30%+", " selected")
	}
}

func TestOfTiedCellsTheSentenceNamesTheSelectedOne(t *testing.T) {
	d := openLens(t, uitest.Colorful(), snake.Game{}, games.Setup{Lens: lens.Belief, Seed: 1})
	told := regexp.MustCompile(`the likeliest cell is (\(\d+,\d+\))`)
	for range 10 {
		d.Press("right", "right", "right")
		d.See(told.FindStringSubmatch(d.See("Correction."))[1] + ", the likeliest cell")
	}
}

func TestTheArenasScoresNameTheirAgents(t *testing.T) {
	d := openLens(t, uitest.Plain(), arena.Game{}, games.Setup{Agents: []string{"reader", "greedy"}})
	d.See("A reader", "B greedy")
}
