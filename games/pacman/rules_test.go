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
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// mazeOf parses a maze whose rows are separated by slashes.
func mazeOf(t testing.TB, rows string) *rules.Maze {
	t.Helper()
	m, err := rules.ParseMaze("test.lay", strings.ReplaceAll(rows, "/", "\n"))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func gameOf(t testing.TB, rows, ghosts string) *refereeState {
	return (&plainRules{Config: rules.Config{Initial: mazeOf(t, rows).Start(rules.MaxGhosts), Policy: rules.GhostPolicy{Name: ghosts}}}).Start(nil).(*refereeState)
}

func TestScoring(t *testing.T) {
	for name, c := range map[string]struct {
		maze    string
		moves   []games.Action
		score   float64
		outcome games.Outcome
	}{
		"the last dot wins":             {"%%%%%/%P .%/%%%%%", []games.Action{rules.East, rules.Stop, rules.East}, 507, games.Win},
		"a ghost on the last dot":       {"%%%%%%/%P .G%/%%%%%%", []games.Action{rules.East, rules.East}, 508, games.Win},
		"each ghost touched costs":      {"%%%%%%/%%%G%%/%P  G%/%.%%%%/%%%%%%", []games.Action{rules.East, rules.East}, -1002, games.Loss},
		"a scared ghost is eaten":       {"%%%%%%%%/%.Po  G%/%%%%%%%%", []games.Action{rules.East, rules.Stop, rules.Stop, rules.Stop, rules.Stop}, 195, ""},
		"junk repeats the last move":    {"%%%%%%/%P  .%/%%%%%%", []games.Action{rules.East, "east", nil}, 507, games.Win},
		"or stops if that is illegal":   {"%%%%%/%.P %/%%%%%", []games.Action{rules.North, rules.East, rules.Move(9), rules.West, rules.West}, 505, games.Win},
		"no dots means no win":          {"%%%%/%Po%/%%%%", []games.Action{rules.East}, -1, ""},
		"a walled-in ghost stays there": {"%%%%%%/%P.%G%/%%%%%%", []games.Action{rules.Stop, rules.East}, 508, games.Win},
	} {
		for _, ghosts := range []string{rules.Dumby, rules.Greedy, rules.Smarty} {
			game := gameOf(t, c.maze, ghosts)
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
	game := gameOf(t, "%%%%%%%%%/%P%     %/%.% % % %/%%%G    %/%%%%%%%%%", rules.Smarty)
	for range 100 {
		game.Play([]games.Action{rules.Stop}, nil)
	}
	if game.state.Score() != -100 || len(game.played.Ghosts) != 1 {
		t.Errorf("after 100 turns: %+v", game.played)
	}
}

func TestRandomGhostDrawsByItsDistribution(t *testing.T) {
	s, world := mazeOf(t, "%%%%%%/%%%%P%/% G  %/%%.%%%/%%%%%%").Start(1), rand.New(rand.NewPCG(1, 1))
	shares := map[rules.Move]float64{}
	for range 20_000 {
		shares[rules.GhostPolicy{Name: rules.Rightrandy, EastBias: 0.4}.Choose(s, 0, world)] += 1.0 / 20_000
	}
	for move, want := range map[rules.Move]float64{rules.North: 0, rules.South: 0.2, rules.East: 0.6, rules.West: 0.2, rules.Stop: 0} {
		if math.Abs(shares[move]-want) > 0.01 {
			t.Errorf("%v has a share of %.3f, want %v", move, shares[move], want)
		}
	}
}

func TestBadMazesAreRefusedWithTheLineAndTheCause(t *testing.T) {
	for rows, want := range map[string]string{
		"":                                      "m.lay: the maze is empty",
		" /":                                    "m.lay: the maze is empty",
		"%%%%%/%P.%/%%%%%":                      "m.lay:2: the maze is ragged",
		"/%%%%/%P .%/%%%%":                      "m.lay:3: the maze is ragged",
		"%%%%%/%P.  /%%%%%":                     "m.lay:2: the border is open",
		"%%%%%/%P.%%/%% %%":                     "m.lay:3: the border is open in column 3",
		"%%%%%/%P ../%%%%%":                     "m.lay:2: the border is open in column 5",
		"%%%%/% .%/%%%%":                        "m.lay: the maze has no Pacman",
		"%%%%/%P.%/%P %/%%%%":                   "m.lay:3: there is a second Pacman",
		"%%%%%/%P%.%/%%%%%":                     "m.lay:2: the dot in column 4, at (3,1), is unreachable",
		"my maze/%%%%/%P.%/%%%%":                "m.lay:1: this is not a maze",
		strings.Repeat("%", rules.MaxSide+1):    "m.lay:1: the maze is too large",
		strings.Repeat("%%%/", 2*rules.MaxSide): "m.lay:501: the maze is too large",
	} {
		if _, err := rules.ParseMaze("m.lay", strings.ReplaceAll(rows, "/", "\n")); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", rows, err, want)
		}
	}
}

func TestSpellingsOfOneMaze(t *testing.T) {
	want := fmt.Sprint(mazeOf(t, "%%%%%%%/%Po. G%/%%%%%%%").Start(4).Scene())
	for _, rows := range []string{
		"\ufeff%%%%%%%\r/%Po. G%  \r/%%%%%%%\r/\r/", "/  %%%%%%%//  %Po. G%//  %%%%%%%", "%%%%%%%/%PO._1%/%%%%%%%",
		"%%%%%%%/%po. g%/%%%%%%%", "%%%%%%%/%Po. G%%%/%%%%%%%",
	} {
		if got := fmt.Sprint(mazeOf(t, rows).Start(4).Scene()); got != want {
			t.Errorf("%q reads as %s", rows, got)
		}
	}
	if m := mazeOf(t, "%%%%/%P.%.%/%%%%"); len(m.Warnings) != 1 {
		t.Errorf("a row that is cut gives the warnings %q", m.Warnings)
	}
}

func TestGhostsAreOrderedByDigitThenXThenY(t *testing.T) {
	var got []rules.Cell
	for _, g := range mazeOf(t, "%%%%%%/%2G1P%/%3 G.%/%%%%%%").Start(4).GhostStates {
		got = append(got, g.Cell())
	}
	if want := []rules.Cell{{X: 2, Y: 2}, {X: 3, Y: 1}, {X: 3, Y: 2}, {X: 1, Y: 2}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestContract(t *testing.T) {
	for _, ghosts := range []string{rules.Dumby, rules.Greedy, rules.Smarty, rules.Rightrandy} {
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
		m, err := rules.ParseMaze("fuzz.lay", text)
		if err != nil {
			return
		}
		game := (&plainRules{Config: rules.Config{Initial: m.Start(4), Policy: rules.GhostPolicy{Name: rules.Smarty}}}).Start(nil).(*refereeState)
		for i := 0; i < 20 && !game.Over(); i++ {
			if game.Play([]games.Action{rules.Move(i % 5)}, nil); m.Wall(game.state.Pacman()) {
				t.Fatal("Pacman is in a wall")
			}
		}
	})
}

func TestGeneratedMazesHaveWhatWasAskedFor(t *testing.T) {
	texts := map[string]bool{}
	for seed := range int64(30) {
		width, height := 9+int(seed%4), 7+int(seed%3)
		setup := games.Setup{Layout: fmt.Sprintf("generated:width=%d,height=%d,dots=4,ghosts=2,capsules=1,loops=0", width, height), Seed: seed}
		f := gametest.Prepare(t, Game{}, setup)
		m := f.Rules.(*plainRules).Initial.Maze()
		reached := len(slices.DeleteFunc(m.DistancesFrom(m.PacmanStart), func(d int32) bool { return d == rules.Unreached }))
		if m.Width() != width || m.Height() != height || m.DotCount != 4 || len(m.Items) != 5 || len(m.GhostStarts) != 2 || reached != m.FloorCount {
			t.Fatalf("%s gives\n%s", setup.Layout, f.Layout.Text)
		}
		if texts[f.Layout.Text] || gametest.Prepare(t, Game{}, setup).Layout != f.Layout {
			t.Fatalf("seed %d does not give one maze of its own", seed)
		}
		texts[f.Layout.Text] = true
	}
}
