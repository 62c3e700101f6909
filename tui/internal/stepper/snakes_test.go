package stepper

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/snake"
	"github.com/frontier/frontier/games/textbook"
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
		openLens(t, theme, arena.Game{}, games.Setup{Lens: lens.Tree, Layout: "duel"}).See("diamond 10", " portal", " rock")
		openLens(t, theme, snake.Game{}, games.Setup{Lens: lens.Belief, Layout: "classic"}).See(" snake ", "<0.3%", "10%+", " selected")
		openLens(t, theme, snake.Game{}, games.Setup{Lens: lens.Belief, Layout: "pocket"}).See(" snake ", "<1%", "30%+", " selected")
	}
}

func TestASmallScreenHasEveryRoadCostOfRomania(t *testing.T) {
	screen := openLens(t, uitest.Plain(), textbook.Game{}, games.Setup{Layout: "romania"}).See("Frontier (")
	var costs []string
	for line := range strings.Lines(screen) {
		if board, _, beside := strings.Cut(line, "││"); beside {
			costs = append(costs, regexp.MustCompile(`\d+`).FindAllString(board, -1)...)
		}
	}
	want := strings.Fields("101 111 118 120 138 140 142 146 151 211 70 71 75 75 80 85 86 87 90 92 97 98 99")
	if slices.Sort(costs); !slices.Equal(costs, want) {
		t.Errorf("the costs are %v in\n%s", costs, screen)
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

func TestTheArenasScoresAreSeenBesideAPanel(t *testing.T) {
	for _, kind := range []lens.Kind{lens.Search, lens.Tree} {
		openLens(t, uitest.Colorful(), arena.Game{}, games.Setup{Lens: kind}).See(" A 0  B 0 ")
	}
}

func TestAScrolledBoardShowsTheSnakeThatTheBeliefIsAbout(t *testing.T) {
	d := openLens(t, uitest.Plain(), arena.Game{}, games.Setup{Lens: lens.Belief, Agents: []string{"reader", "bfs", "bfs", "bfs"}, Seed: 1})
	subject := regexp.MustCompile(`Belief about snake (.)`)
	for step := 1; step <= 18; step++ {
		d.Press("right")
		screen := d.See(fmt.Sprintf("step %d /", step), "scrolled")
		if letter := subject.FindStringSubmatch(screen)[1]; !regexp.MustCompile(letter + "[▲▼▶]|◀" + letter).MatchString(screen) {
			t.Fatalf("snake %s is out of view:\n%s", letter, screen)
		}
	}
}
