package pacman

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
)

type bayesCase struct {
	Layout string
	W      int
	P      float64
	Steps  []struct {
		Evidence  [2]int
		Entropy   float64 `json:"entropy_bits"`
		Posterior [][3]float64
	}
}

func bayesCases(t testing.TB) []bayesCase {
	return gametest.ReadJSON[struct{ Bayes []bayesCase }](t, gametest.Conformance(t, "pacman", "expected.json"))[0].Bayes
}

// sonarSetup takes the game's options as "name=value".
func sonarSetup(agent, layout string, seed int64, options ...string) games.Setup {
	s := games.Setup{Agents: []string{agent}, Layout: layout, Seed: seed, Options: map[string]string{}}
	for _, option := range options {
		name, value, _ := strings.Cut(option, "=")
		s.Options[name] = value
	}
	return s
}

func startMatch(t testing.TB, setup games.Setup, c games.Conduct) *games.Match {
	t.Helper()
	match, err := gametest.Prepare(t, Game{}, setup).Start(c)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(match.Close)
	return match
}

func step(t testing.TB, match *games.Match, input games.StepInput) {
	t.Helper()
	if err := match.Step(t.Context(), input); err != nil {
		t.Fatal(err)
	}
}

// follow gives a case's readings to an agent, and reports its belief after each.
func (c bayesCase) follow(t *testing.T, agent string, report func(step int, cells []rules.Cell, b []float64)) {
	loaded := gametest.Prepare(t, Game{}, sonarSetup(agent, courseMaze(t, c.Layout), 1, fmt.Sprint("w=", c.W), fmt.Sprint("p=", c.P))).Rules
	info, options, err := Game{}.Info().Agent(agent)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	player, err := loaded.Agent(games.Seat{Agent: info.Name, Options: options, Random: random})
	if err != nil {
		t.Fatal(err)
	}
	view := loaded.Start(random).View(0).(rules.Sonar)
	for i, s := range c.Steps {
		view.Readings = wire.CellsOf([][2]int{s.Evidence})
		action, err := player.Act(t.Context(), &games.Turn{View: view, Effort: &games.Effort{}})
		if err != nil {
			t.Fatal(err)
		}
		report(i, action.(agents.BeliefAction).Model.Cells, action.(agents.BeliefAction).Beliefs[0])
	}
}

func TestBayesMatchesTheRecordedPosteriors(t *testing.T) {
	posteriors := 0
	for number, c := range bayesCases(t) {
		c.follow(t, "bayes", func(i int, cells []rules.Cell, b []float64) {
			if got, want := belief.Entropy(b), c.Steps[i].Entropy; !(math.Abs(got-want) < 1e-8) {
				t.Errorf("case %d, step %d: the entropy is %v, want %v", number, i, got, want)
			}
			want := map[rules.Cell]float64{}
			for _, p := range c.Steps[i].Posterior {
				want[rules.Cell{X: int(p[0]), Y: int(p[1])}] = p[2]
			}
			if len(want) == 0 {
				return
			}
			posteriors++
			for state, cell := range cells {
				if !(math.Abs(b[state]-want[cell]) < 1e-8) {
					t.Errorf("case %d, step %d: %v has %v, want %v", number, i, cell, b[state], want[cell])
				}
			}
		})
	}
	if posteriors == 0 {
		t.Error("no posterior was compared")
	}
}

func TestParticlesConvergeToBayes(t *testing.T) {
	previous := math.Inf(1)
	for _, count := range []int{100, 3000, 100_000} {
		distance, updates := 0.0, 0.0 // in total variation
		for _, c := range bayesCases(t) {
			var exact [][]float64
			c.follow(t, "bayes", func(_ int, _ []rules.Cell, b []float64) { exact = append(exact, slices.Clone(b)) })
			c.follow(t, fmt.Sprint("particle:particles=", count), func(i int, _ []rules.Cell, b []float64) {
				for state := range b {
					distance += math.Abs(b[state]-exact[i][state]) / 2
				}
				updates++
			})
		}
		// Thirty times the particles should divide the error by about the root of 30.
		if distance /= updates; !(distance < previous/3) {
			t.Errorf("%d particles are off by %v, after %v with fewer", count, distance, previous)
		}
		t.Logf("%d particles: %.4f", count, distance)
		previous = distance
	}
	if !(previous < 0.02) {
		t.Errorf("the most particles are still off by %v", previous)
	}
}

// If the filter's model is the world's, the truth gets as much belief as the belief
// expects it to: on average, the sum of its squares.
func TestBayesIsCalibratedAgainstTheGame(t *testing.T) {
	var got, expected, readings float64
	offsets := map[rules.Cell]float64{}
	for seed := range int64(30) {
		match := startMatch(t, sonarSetup("bayes", "observer", seed, "w=2", "p=0.3", "nghosts=5"), games.Conduct{})
		game := match.State().(*sonarRefereeState)
		for model := game.sonar.models.Walled(); !match.Over(); {
			step(t, match, games.StepInput{})
			for i, g := range game.state.GhostStates {
				p := game.heat[i][model.States[model.Maze.Spot(g.Cell())]]
				if got += p; p == 0 {
					t.Fatalf("seed %d: the true cell %v is ruled out", seed, g.Cell())
				}
				for _, p := range game.heat[i] {
					expected += p * p
				}
				offsets[rules.Cell{X: game.readings[i].X - g.Cell().X, Y: game.readings[i].Y - g.Cell().Y}]++
				readings++
			}
		}
	}
	if !(math.Abs(got-expected)/readings < 0.01) {
		t.Errorf("the truth has %v of the belief, which expects %v", got/readings, expected/readings)
	}
	for offset, count := range offsets {
		if len(offsets) != 25 || rules.Manhattan(offset, rules.Cell{}) > 4 || math.Abs(count/readings-0.04) > 0.008 {
			t.Errorf("%v of the readings are off by %v, one of %d offsets", count/readings, offset, len(offsets))
		}
	}
}

func TestIgnoringWallsOrAWiderSonarCostsCertainty(t *testing.T) {
	means := func(agent, w string) (sums [3]float64) {
		for seed := range int64(5) {
			for i, c := range gametest.Run(t, Game{}, sonarSetup(agent, "", seed, w, "nghosts=3")).Players[0].Curves {
				sums[i] += mean(c.Values)
			}
		}
		return sums
	}
	sharp, wide, blind := means("bayes", "w=1"), means("bayes", "w=3"), means("bayes:walls=false", "w=3")
	for i, name := range []string{"entropy", "error", "brier"} {
		if !(0 < sharp[i] && sharp[i] < wide[i] && wide[i] < blind[i]) {
			t.Errorf("%s: %v at w = 1, %v at w = 3, and %v without walls", name, sharp[i], wide[i], blind[i])
		}
	}
	if exact := means("bayes", "w=0"); exact != [3]float64{} {
		t.Errorf("a perfect sonar leaves %v", exact)
	}
}

func TestTheFilterWithoutWallsSpreadsIntoThem(t *testing.T) {
	m := mazeOf(t, "%%%%%/%PG %/%%%%%")
	for name, c := range map[string]struct {
		blocked func(rules.Cell) bool
		want    map[rules.Cell]float64
	}{
		"with":    {m.Wall, map[rules.Cell]float64{{X: 1, Y: 1}: 0.25, {X: 3, Y: 1}: 0.75}},
		"without": {m.Outside, map[rules.Cell]float64{{X: 1, Y: 1}: 0.125, {X: 3, Y: 1}: 0.625, {X: 2, Y: 0}: 0.125, {X: 2, Y: 2}: 0.125}},
	} {
		model, got := agents.NewGhostModel(m, 1, 0.5, c.blocked), map[rules.Cell]float64{}
		for _, next := range model.Transitions(slices.Index(model.Cells, rules.Cell{X: 2, Y: 1})) {
			got[model.Cells[next.To]] = next.P
		}
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s walls a ghost goes to %v, want %v", name, got, c.want)
		}
	}
}

func TestAnImpossibleReadingIsExplained(t *testing.T) {
	// At p = 1 a filter rules out every move but East, which dumby does not keep to.
	for _, agent := range []string{"bayes", "particle", "particle:particles=1", "bayes:walls=false"} {
		var remarks, restarts []string
		match := startMatch(t, sonarSetup(agent, "", 1, "p=1", "ghostagent=dumby"), games.Conduct{
			Remark: func(_ int, text string) { remarks = append(remarks, text) },
		})
		for !match.Over() {
			watch := &lens.Watch{}
			step(t, match, games.StepInput{Watch: watch})
			recording := watch.Recording().(*lens.BeliefRecording)
			for position := 1; position <= recording.Len(); position++ {
				line, sum := recording.Line(position, false), 0.0
				for _, p := range recording.View(position, 0).Belief {
					sum += p
				}
				if text := fmt.Sprint(line); !(math.Abs(sum-1) < 1e-9) || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
					t.Fatalf("%s: the belief sums to %v at %s", agent, sum, text)
				}
				if line.Kind == "restart" {
					restarts = append(restarts, line.Sentence)
				}
			}
		}
		if len(restarts) == 0 || len(remarks) != len(restarts) {
			t.Fatalf("%s: %d restarts and %d remarks", agent, len(restarts), len(remarks))
		}
		reading := strings.Fields(remarks[0])[2]
		if !strings.Contains(restarts[0], "The reading "+reading+" is impossible") || !strings.Contains(remarks[0], "started again from the prior") {
			t.Errorf("%s says %q, and the referee %q", agent, restarts[0], remarks[0])
		}
	}
}

func TestScaredAndEatenGhostsAreNeverLost(t *testing.T) {
	eaten := 0
	for seed := range int64(40) {
		match := startMatch(t, sonarSetup("bayes", "generated:width=13,height=9,ghosts=4,capsules=12,dots=20", seed, "nghosts=4", "w=6"), games.Conduct{
			Remark: func(turn int, text string) { t.Errorf("seed %d, turn %d: %s", seed, turn, text) },
		})
		game := match.State().(*sonarRefereeState)
		for model := game.sonar.models.Walled(); !match.Over(); {
			step(t, match, games.StepInput{})
			eaten += len(game.eaten)
			for i, g := range game.state.GhostStates {
				if !game.Over() && game.heat[i][model.States[model.Maze.Spot(g.Cell())]] == 0 {
					t.Fatalf("seed %d: the true cell %v is ruled out", seed, g.Cell())
				}
			}
		}
	}
	if eaten == 0 {
		t.Error("no ghost was eaten")
	}
}

func TestAnAgentIsToldNothingOfTheGhostsButTheReadings(t *testing.T) {
	var views [2][]rules.Sonar
	var ghosts [2][]rules.GhostState
	for seed := range views {
		spy := games.AgentFunc(func(_ context.Context, turn *games.Turn) (games.Action, error) {
			view := turn.View.(rules.Sonar)
			if want := min(len(views[seed]), 1) * 3; len(view.Readings) != want {
				t.Errorf("turn %d has %d readings, want %d", len(views[seed])+1, len(view.Readings), want)
			}
			view.Readings = nil
			views[seed] = append(views[seed], view)
			return rules.Stop, nil
		})
		match := startMatch(t, sonarSetup("bayes", "", int64(seed+1), "nghosts=3"), games.Conduct{Agents: map[int]games.Agent{0: spy}})
		for range 5 {
			step(t, match, games.StepInput{})
		}
		ghosts[seed] = match.State().(*sonarRefereeState).state.GhostStates
	}
	// DeepEqual follows every pointer, so nothing that depends on the ghosts is within reach.
	if reflect.DeepEqual(ghosts[0], ghosts[1]) || len(views[0]) != 5 || !reflect.DeepEqual(views[0], views[1]) {
		t.Errorf("with ghosts %v and %v, the agent saw\n%+v\n%+v", ghosts[0], ghosts[1], views[0], views[1])
	}
}

func TestWatchingAFilterChangesNothing(t *testing.T) {
	for _, agent := range []string{"bayes", "particle:particles=50"} {
		setup := sonarSetup(agent, "medium_adv", 4, "w=2")
		match := startMatch(t, setup, games.Conduct{})
		for !match.Over() {
			step(t, match, games.StepInput{Watch: &lens.Watch{}})
		}
		got, want := match.Result(), gametest.Run(t, Game{}, setup)
		if want.Players[0].Seconds = 0; !reflect.DeepEqual(got, want) {
			t.Errorf("%s watched:\n%+v\nunwatched:\n%+v", agent, got, want)
		}
	}
}

func TestTheFilterKeepsPacmanAlive(t *testing.T) {
	wins := func(w string) (count int) {
		for seed := range int64(30) {
			if gametest.Run(t, Game{}, sonarSetup("bayes", "generated:ghosts=3", seed, "nghosts=3", w)).Players[0].Outcome == games.Win {
				count++
			}
		}
		return count
	}
	if hearing, deaf := wins("w=1"), wins("w=500"); hearing < 24 || hearing <= deaf {
		t.Errorf("of 30 games bayes wins %d, and %d with a useless sonar", hearing, deaf)
	}
}

func mean(values []float64) float64 { return floats.Sum(values) / float64(len(values)) }
