package pacman

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
)

// mazeOf parses a maze whose rows are separated by slashes.
func mazeOf(t testing.TB, rows string) *Maze {
	t.Helper()
	m, err := ParseMaze("test.lay", strings.ReplaceAll(rows, "/", "\n"))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func tableOf(t testing.TB, rows, ghosts string) *table {
	return (&rules{config: config{start: mazeOf(t, rows).Start(maxGhosts), ghosts: policy{name: ghosts}}}).Start(nil).(*table)
}

func TestScoring(t *testing.T) {
	for name, c := range map[string]struct {
		maze    string
		moves   []games.Action
		score   float64
		outcome games.Outcome
	}{
		"the last dot wins":             {"%%%%%/%P .%/%%%%%", []games.Action{East, Stop, East}, 507, games.Win},
		"a ghost on the last dot":       {"%%%%%%/%P .G%/%%%%%%", []games.Action{East, East}, 508, games.Win},
		"each ghost touched costs":      {"%%%%%%/%%%G%%/%P  G%/%.%%%%/%%%%%%", []games.Action{East, East}, -1002, games.Loss},
		"a scared ghost is eaten":       {"%%%%%%%%/%.Po  G%/%%%%%%%%", []games.Action{East, Stop, Stop, Stop, Stop}, 195, ""},
		"junk repeats the last move":    {"%%%%%%/%P  .%/%%%%%%", []games.Action{East, "east", nil}, 507, games.Win},
		"or stops if that is illegal":   {"%%%%%/%.P %/%%%%%", []games.Action{North, East, Move(9), West, West}, 505, games.Win},
		"no dots means no win":          {"%%%%/%Po%/%%%%", []games.Action{East}, -1, ""},
		"a walled-in ghost stays there": {"%%%%%%/%P.%G%/%%%%%%", []games.Action{Stop, East}, 508, games.Win},
	} {
		for _, ghosts := range []string{dumby, greedy, smarty} {
			game := tableOf(t, c.maze, ghosts)
			for _, move := range c.moves {
				game.Play([]games.Action{move}, nil)
			}
			if score, outcome := game.Standing(0); score != c.score || outcome != c.outcome {
				t.Errorf("%s, against %s: %v %q, want %v %q", name, ghosts, score, outcome, c.score, c.outcome)
			}
		}
	}
}

func TestSmartyEndsItsSearchWhenPacmanIsOutOfReach(t *testing.T) {
	game := tableOf(t, "%%%%%%%%%/%P%     %/%.% % % %/%%%G    %/%%%%%%%%%", smarty)
	for range 100 {
		game.Play([]games.Action{Stop}, nil)
	}
	if game.state.Score() != -100 || len(game.played.Ghosts) != 1 {
		t.Errorf("after 100 turns: %+v", game.played)
	}
}

func TestRandomGhostDrawsByItsDistribution(t *testing.T) {
	s, world := mazeOf(t, "%%%%%%/%%%%P%/% G  %/%%.%%%/%%%%%%").Start(1), rand.New(rand.NewPCG(1, 1))
	shares := map[Move]float64{}
	for range 20_000 {
		shares[policy{rightrandy, 0.4}.choose(s, 0, world)] += 1.0 / 20_000
	}
	for move, want := range map[Move]float64{North: 0, South: 0.2, East: 0.6, West: 0.2, Stop: 0} {
		if math.Abs(shares[move]-want) > 0.01 {
			t.Errorf("%v has a share of %.3f, want %v", move, shares[move], want)
		}
	}
}

func TestBadMazesAreRefusedWithTheLineAndTheCause(t *testing.T) {
	for rows, want := range map[string]string{
		"":                                "m.lay: the maze is empty",
		" /":                              "m.lay: the maze is empty",
		"%%%%%/%P.%/%%%%%":                "m.lay:2: the maze is ragged",
		"/%%%%/%P .%/%%%%":                "m.lay:3: the maze is ragged",
		"%%%%%/%P.  /%%%%%":               "m.lay:2: the border is open",
		"%%%%%/%P.%%/%% %%":               "m.lay:3: the border is open in column 3",
		"%%%%%/%P ../%%%%%":               "m.lay:2: the border is open in column 5",
		"%%%%/% .%/%%%%":                  "m.lay: the maze has no Pacman",
		"%%%%/%P.%/%P %/%%%%":             "m.lay:3: there is a second Pacman",
		"%%%%%/%P%.%/%%%%%":               "m.lay:2: the dot in column 4, at (3,1), is unreachable",
		"my maze/%%%%/%P.%/%%%%":          "m.lay:1: this is not a maze",
		strings.Repeat("%", maxSide+1):    "m.lay:1: the maze is too large",
		strings.Repeat("%%%/", 2*maxSide): "m.lay:501: the maze is too large",
	} {
		if _, err := ParseMaze("m.lay", strings.ReplaceAll(rows, "/", "\n")); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", rows, err, want)
		}
	}
}

func TestSpellingsOfOneMaze(t *testing.T) {
	want := fmt.Sprint(mazeOf(t, "%%%%%%%/%Po. G%/%%%%%%%").Start(4).scene())
	for _, rows := range []string{
		"\ufeff%%%%%%%\r/%Po. G%  \r/%%%%%%%\r/\r/", "/  %%%%%%%//  %Po. G%//  %%%%%%%", "%%%%%%%/%PO._1%/%%%%%%%",
		"%%%%%%%/%po. g%/%%%%%%%", "%%%%%%%/%Po. G%%%/%%%%%%%",
	} {
		if got := fmt.Sprint(mazeOf(t, rows).Start(4).scene()); got != want {
			t.Errorf("%q reads as %s", rows, got)
		}
	}
	if m := mazeOf(t, "%%%%/%P.%.%/%%%%"); len(m.warnings) != 1 {
		t.Errorf("a row that is cut gives the warnings %q", m.warnings)
	}
}

func TestGhostsAreOrderedByDigitThenXThenY(t *testing.T) {
	var got []Cell
	for _, g := range mazeOf(t, "%%%%%%/%2G1P%/%3 G.%/%%%%%%").Start(4).ghosts {
		got = append(got, g.cell())
	}
	if want := []Cell{{2, 2}, {3, 1}, {3, 2}, {1, 2}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestContract(t *testing.T) {
	for _, ghosts := range []string{dumby, greedy, smarty, rightrandy} {
		for _, agent := range []string{"random", "greedy"} {
			gametest.CheckContract(t, Game{}, games.Setup{
				Layout: "arcade", Agents: []string{agent}, Options: map[string]string{"ghostagent": ghosts, "nghosts": "4"}, Seed: 3,
			})
		}
	}
	gametest.CheckContract(t, Game{}, games.Setup{Layout: "observer", Agents: []string{"random"}, MaxSteps: 600})
}

func TestEveryListedLayoutLoads(t *testing.T) {
	for _, layout := range (Game{}).Info().Layouts {
		if f := gametest.Prepare(t, Game{}, games.Setup{Layout: layout.Name}); f.Layout.Name != layout.Name || len(f.Warnings()) > 0 {
			t.Errorf("%s loads as %s, with the warnings %q", layout.Name, f.Layout.Name, f.Warnings())
		}
	}
}

func FuzzParseMaze(f *testing.F) {
	f.Add("%%%%%%%\n%Po. G%\n%%%%%%%\n")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := ParseMaze("fuzz.lay", text)
		if err != nil {
			return
		}
		game := (&rules{config: config{start: m.Start(4), ghosts: policy{name: smarty}}}).Start(nil).(*table)
		for i := 0; i < 20 && !game.Over(); i++ {
			if game.Play([]games.Action{Move(i % 5)}, nil); m.Wall(game.state.Pacman()) {
				t.Fatal("Pacman is in a wall")
			}
		}
	})
}
