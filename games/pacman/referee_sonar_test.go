package pacman

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

func TestBeliefModeKeepsTheContract(t *testing.T) {
	for _, setup := range []games.Setup{
		sonarSetup("bayes", "", 1, "nghosts=5", "w=3"),
		sonarSetup("particle:particles=20,walls=false", "medium_adv", 2, "ghostagent=smarty"),
		sonarSetup("bayes", "arcade", 3, "nghosts=4", "hiddenghosts=true"), // with capsules, and past a keyframe
	} {
		gametest.CheckContract(t, Game{}, setup)
	}
}

func TestARecordThatTheSonarCannotHaveMadeIsRefused(t *testing.T) {
	loaded := gametest.Prepare(t, Game{}, sonarSetup("bayes", "", 1)).Rules
	for _, starts := range []string{`[]`, `[[0,0]]`, `[[-3,900]]`, `[[1,1],[2,1]]`, `[[15,9]]`} {
		if _, err := loaded.Resume(json.RawMessage(`{"starts":` + starts + `}`)); err == nil {
			t.Errorf("the ghosts may start at %s", starts)
		}
	}
	for readings, good := range map[string]bool{`[[3,0]]`: true, `[[4,1]]`: false, `[]`: false, `[[2,1],[2,1]]`: false, `"here"`: false} {
		game, err := loaded.Resume(json.RawMessage(`{"starts":[[1,1]]}`))
		if err != nil {
			t.Fatal(err)
		}
		if err := game.Redo(json.RawMessage(`{"pacman":"Stop","ghosts":["East"],"score":-1,"readings":` + readings + `}`)); (err == nil) != good {
			t.Errorf("readings %s of a ghost on (2,1): %v", readings, err)
		}
	}
}

func TestBeliefModeBringsItsDefaults(t *testing.T) {
	for _, c := range []struct {
		setup    games.Setup
		layout   string
		maxSteps int
		options  map[string]string
	}{
		{sonarSetup("bayes", "", 1), "observer", observerTurns, map[string]string{"sonar": "true", "ghostagent": rules.Rightrandy}},
		{sonarSetup("particle", "small_adv", 1, "ghostagent=greedy"), "small_adv", 5000, map[string]string{"sonar": "true"}},
		{sonarSetup("human", "", 1, "hiddenghosts=true"), "arcade", 5000, map[string]string{"sonar": "true", "ghostagent": rules.Rightrandy, "hiddenghosts": "true", "nghosts": "4"}},
		{sonarSetup("astar", "", 1, "hiddenghosts=true", "sonar=true"), "medium", 5000, map[string]string{"hiddenghosts": "true"}},
	} {
		got := gametest.Prepare(t, Game{}, c.setup).Setup
		c.options["edition"] = "2018"
		if got.Layout != c.layout || got.MaxSteps != c.maxSteps || !reflect.DeepEqual(got.Options, c.options) {
			t.Errorf("%v becomes %+v", c.setup.Agents, got)
		}
		if again := gametest.Prepare(t, Game{}, got).Setup; !reflect.DeepEqual(again, got) {
			t.Errorf("%+v becomes %+v when it is prepared again", got, again)
		}
	}
	_, err := gametest.Prepare(t, Game{}, sonarSetup("bayes", "", 1, "nghosts=0")).Start(games.Conduct{})
	if err == nil || !strings.Contains(err.Error(), "no ghost takes part") {
		t.Errorf("without ghosts: %v", err)
	}
}

func TestGhostsStartAnywhereButOnPacman(t *testing.T) {
	loaded, err := withSonar(&plainRules{Config: rules.Config{Initial: mazeOf(t, "%%%%%%/%P G.%/%%%%%%").Start(1)}}, games.Values{"sonar": "true", "w": "1"})
	if err != nil {
		t.Fatal(err)
	}
	random, starts := rand.New(rand.NewPCG(1, 2)), map[rules.Cell]int{}
	for range 3000 {
		starts[loaded.Start(random).(*sonarRefereeState).state.GhostStates[0].Cell()]++
	}
	for x := 2; x <= 4; x++ {
		if count := starts[rules.Cell{X: x, Y: 1}]; len(starts) != 3 || count < 900 || count > 1100 {
			t.Fatalf("the starts are %v", starts)
		}
	}
}

func TestAPersonSeesTheHeatAndNotTheGhostsUntilTheEnd(t *testing.T) {
	shown := func(s scene.Scene) bool {
		return slices.ContainsFunc(s.Pieces, func(p scene.Piece) bool { return p.Role == scene.Enemy || p.Role == scene.Prey })
	}
	match := startMatch(t, sonarSetup(games.Human, "medium_adv", 1, "hiddenghosts=true", "ghostagent=smarty"), games.Conduct{})
	game := match.State().(*sonarRefereeState)
	for !match.Over() {
		s, truth := game.Scene(), game.state.GhostStates[0].Cell().Point()
		if shown(s) || !slices.ContainsFunc(s.Shades, func(shade scene.Shade) bool { return shade.At == truth }) {
			t.Fatalf("with the ghost on %v the scene is %+v", truth, s)
		}
		move, ok := game.sonar.Controls(0).Press(game, "s")
		if !ok {
			t.Fatal("the key is refused")
		}
		step(t, match, games.StepInput{Input: map[int]games.Action{0: move}})
	}
	if _, outcome := game.Standing(0); outcome != games.Loss || !shown(game.Scene()) {
		t.Errorf("the game ends as %q, showing %+v", outcome, game.Scene().Pieces)
	}
}

func TestCurvesAndMapsMeasureTheBeliefOfEachTurn(t *testing.T) {
	setup := sonarSetup("bayes", "", 3, "nghosts=2", "w=3")
	setup.MaxSteps = 31
	match := startMatch(t, setup, games.Conduct{})
	game := match.State().(*sonarRefereeState)
	model, height := game.sonar.models.Walled(), game.state.Maze().Height()
	var turns []*sonarRefereeState // whose heat is the referee's own run of the filter
	for !match.Over() {
		step(t, match, games.StepInput{})
		turns = append(turns, game.Clone().(*sonarRefereeState))
	}
	p := match.Result().Players[0]
	if len(p.Curves) != 3 || p.Curves[0].Name != "entropy" || p.Curves[1].Name != "error" || len(p.Curves[1].Values) != 30 {
		t.Fatalf("the curves are %+v", p.Curves)
	}
	for i, turn := range turns[:30] {
		var want [2]float64
		for number, b := range turn.heat {
			want[0] += belief.Entropy(b) / 2
			for state, p := range b {
				want[1] += p * float64(rules.Manhattan(model.Cells[state], turn.state.GhostStates[number].Cell())) / 2
			}
		}
		if got := [2]float64{p.Curves[0].Values[i], p.Curves[1].Values[i]}; !(math.Abs(got[0]-want[0])+math.Abs(got[1]-want[1]) < 1e-4) {
			t.Errorf("turn %d has %v, want %v", i+1, got, want)
		}
	}
	var steps []int
	for _, m := range p.Maps {
		steps = append(steps, m.Step)
		turn := turns[m.Step-1]
		for i, g := range turn.state.GhostStates {
			state, at := model.States[model.Maze.Spot(g.Cell())], [2]int{g.Cell().X, height - 1 - g.Cell().Y}
			want := (turn.heat[0][state] + turn.heat[1][state]) / 2
			if got := m.Rows[at[1]][at[0]]; m.Name != "belief" || m.Truth[i] != at || !(math.Abs(got-want) < 1e-4) || m.Rows[0][0] != -1 {
				t.Errorf("the map of turn %d has %v at %v, want %v at %v", m.Step, got, m.Truth[i], want, at)
			}
		}
	}
	if !slices.Equal(steps, []int{1, 5, 20, 30}) {
		t.Errorf("there are maps of turns %v", steps)
	}
}

func TestALongGameKeepsAShortResult(t *testing.T) {
	setup := sonarSetup("bayes", "", 1, "w=3", "mapevery=10")
	setup.MaxSteps = 400
	short := gametest.Run(t, Game{}, setup).Players[0]
	setup.MaxSteps = 1201
	long := gametest.Run(t, Game{}, setup).Players[0]
	c := long.Curves[0]
	if c.Every != 4 || len(c.Values) != 300 || len(long.Maps) != mostMaps || long.Maps[1].Step != 20 || long.Maps[mostMaps-1].Step != 1200 {
		t.Fatalf("%d values, one in %d, and %d maps", len(c.Values), c.Every, len(long.Maps))
	}
	for i, value := range c.Values[:99] {
		if want := short.Curves[0].Values[4*i+3]; value != want {
			t.Fatalf("turn %d has %v, want %v", 4*(i+1), value, want)
		}
	}
}
