package pacman

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/diagnose"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

func huntIn(t *testing.T, inside, ghost string) *filterRules {
	t.Helper()
	s := games.Setup{Layout: string(diagnose.Bordered(inside)), Options: map[string]string{"ghostagent": ghost, "nghosts": "8"}}
	return gametest.Prepare(t, Game{}, s).Rules.(*filterRules)
}

func TestGhostsFleeByTheirTemperamentAndAMoveOntoPacmanCountsAsAway(t *testing.T) {
	for ghost, k := range map[string]float64{rules.Fearless: 1, rules.Afraid: 2, rules.Terrified: 8} {
		r := huntIn(t, "____/P__G/____", ghost)
		for at, want := range map[rules.Cell][5]float64{
			{X: 3, Y: 2}: {rules.North: k / (3*k + 1), rules.South: k / (3*k + 1), rules.East: k / (3*k + 1), rules.West: 1 / (3*k + 1)},
			{X: 2, Y: 2}: {rules.North: 0.25, rules.South: 0.25, rules.East: 0.25, rules.West: 0.25},
			{X: 4, Y: 3}: {rules.South: 0.5, rules.West: 0.5},
		} {
			if got := r.place([]rules.Cell{at}).(*filterRefereeState).state.GhostChances(0, r.models.Away); got != want {
				t.Errorf("%s at %v: got %v, want %v", ghost, at, got, want)
			}
		}
	}
}

func TestTheSensorsNoiseIsFourCoinsLessTwo(t *testing.T) {
	const draws = 160_000
	counts, world := map[int]float64{}, rand.New(rand.NewPCG(1, 2))
	for range draws {
		counts[rules.DrawNoise(world)]++
	}
	for noise, sixteenths := range map[int]float64{-3: 0, -2: 1, -1: 4, 0: 6, 1: 4, 2: 1, 3: 0} {
		if rules.NoiseChance(noise) != sixteenths/16 || math.Abs(counts[noise]/draws-sixteenths/16) > 0.005 {
			t.Errorf("a noise of %d has a chance of %v, and was drawn %v times", noise, rules.NoiseChance(noise), counts[noise])
		}
	}
}

func TestEatenGhostsScoreAndTheLastWins(t *testing.T) {
	table := huntIn(t, "P_GGG", rules.Afraid).place([]rules.Cell{{X: 2, Y: 1}, {X: 2, Y: 1}, {X: 4, Y: 1}}).(*filterRefereeState)
	for _, turn := range []struct {
		frame string
		legal bool
	}{
		{`{"pacman":"East","ghosts":["Stop","Stop","Stop"],"score":399,"distances":[23,23,2]}`, false}, // a ghost never stays
		{`{"pacman":"East","ghosts":["Stop","Stop","West"],"score":399,"distances":[23,23,4]}`, false}, // too much noise
		{`{"pacman":"East","ghosts":["Stop","Stop","West"],"score":399,"distances":[23,23,-1]}`, true},
		{`{"pacman":"Stop","ghosts":["Stop","Stop","West"],"score":1098}`, true},
	} {
		next := table.Clone().(*filterRefereeState)
		if err := next.Redo(json.RawMessage(turn.frame)); (err == nil) != turn.legal {
			t.Fatalf("%s: %v", turn.frame, err)
		}
		if turn.legal {
			table = next
		}
	}
	if score, outcome := table.Standing(0); score != 1098 || outcome != games.Win {
		t.Errorf("got %v and %q", score, outcome)
	}
}

// The heat map is held against the ghosts of many games in which Pacman's moves and the readings were the same.
func TestTheHeatMapIsWhereTheGhostsReallyAre(t *testing.T) {
	r, world := huntIn(t, "P__/_%_/__G", rules.Terrified), rand.New(rand.NewPCG(3, 4))
	counts, matching, heat := make([]float64, len(r.models.Floor.Cells)), 0.0, []float64(nil)
	for range 40_000 {
		table, same := r.Start(world).(*filterRefereeState), true
		for _, move := range []rules.Move{rules.East, rules.Stop} {
			table.Play([]games.Action{move}, world)
			if same = !table.Over() && table.played.Readings[0] == 2; !same {
				break
			}
		}
		if same {
			counts[r.models.Floor.State(table.state.Ghosts[0].At)]++
			matching, heat = matching+1, table.heat[0]
		}
	}
	for state, p := range heat {
		if math.Abs(counts[state]/matching-p) > 0.03 {
			t.Errorf("%v has a heat of %v, and the ghost in %v of %v games", r.models.Floor.Cells[state], p, counts[state], matching)
		}
	}
	if matching < 1000 {
		t.Errorf("only %v games had these readings", matching)
	}
}

func TestHuntsReplayAndTheHuntersWin(t *testing.T) {
	for _, agent := range []string{"bayes", "particle", "bayes:walls=false", "random"} {
		for _, layout := range []string{info8006.FilterLayout, info8006.FilterWallsLayout} {
			s := games.Setup{Agents: []string{agent}, Layout: layout, Options: map[string]string{"nghosts": "3"}, Seed: 7, MaxSteps: 400}
			gametest.CheckContract(t, Game{}, s)
			if r := gametest.Run(t, Game{}, s); agent != "random" && r.Players[0].Score != float64(1100-r.Steps) {
				t.Errorf("%s on %s scored %v in %d turns", agent, layout, r.Players[0].Score, r.Steps)
			}
		}
	}
}

func TestGhostsAreDrawnOnlyIfVisible(t *testing.T) {
	for visible, want := range map[string]bool{"false": false, "true": true} {
		s := games.Setup{Agents: []string{games.Human}, Options: map[string]string{"edibleghosts": "true", "visible": visible}}
		board := gametest.Prepare(t, Game{}, s).Rules.Start(rand.New(rand.NewPCG(1, 1))).Scene()
		if got := slices.ContainsFunc(board.Pieces, func(p scene.Piece) bool { return p.Role == scene.Prey }); got != want || len(board.Shades) == 0 {
			t.Errorf("visible=%s: ghost drawn %v, with %d cells of heat", visible, got, len(board.Shades))
		}
	}
}

const (
	filterOf2019Source = "class BeliefStateAgent:\n    def update_belief_state(self, evidences, pacman_position):\n        pass\n"
	filterOf2021Source = "class BeliefStateAgent:\n    def update_belief_state(self, evidences, pacman_position, ghosts_eaten):\n        pass\n"
	filterOf2018Source = "class BeliefStateAgent:\n    def updateAndGetBeliefStates(self, evidences):\n        pass\n"
	// unwrittenFilter has the functions of the project, each left to be written.
	unwrittenFilter = `from pacman_module.game import Directions

class BeliefStateAgent:
    def __init__(self, ghost):
        pass
    def transition_matrix(self, walls, position):
        pass
    def observation_matrix(self, walls, evidence, position):
        pass
    def update(self, walls, belief, evidence, position):
        pass
    def get_action(self, state):
        return [self.update(None, b, None, None) for b in state.getGhostBeliefStates()]

class PacmanAgent:
    def _get_action(self, walls, beliefs, eaten, position):
        "Moves."
        return Directions.STOP
    def get_action(self, state):
        return self._get_action(None, None, None, None)
`
)

func TestWhichFilterProjectIsPlayed(t *testing.T) {
	t.Chdir(filepath.Dir(gametest.WriteFiles(t,
		"of2018.py", filterOf2018Source, "of2019.py", filterOf2019Source, "of2021.py", filterOf2021Source, "of2022.py", unwrittenFilter)))
	for _, c := range []struct{ agent, layout, options, want string }{
		{"bayes", "", "", "sonar observer 2018"},
		{"bayes", "", "edition=2024", "hunt large_filter 2024"},
		{"bayes", "", "edition=2024,w=3", "sonar observer 2024"},
		{"bayes", info8006.FilterWallsLayout, "", "hunt large_filter_walls 2022-2025"},
		{"bayes", info8006.FilterLayout, "edition=2018", "sonar large_filter 2018"},
		{"", "", "ghostagent=terrified", "hunt large_filter 2022-2025"},
		{"human", "", "edibleghosts=true", "hunt large_filter 2022-2025"},
		{"of2018.py", "", "", "sonar observer 2018"},
		{"of2022.py", "", "", "hunt large_filter 2022-2025"},
		{"of2022.py:filter=exact", "", "", "hunt large_filter 2022-2025"},
		{"of2022.py:filter=best", "", "", "unknown filter"},
		{"of2022.py", "", "edition=2018", "add --edition 2022"},
		{"of2022.py", "", "ghostagent=smarty", "fearless, afraid or terrified, not smarty"},
		{"of2022.py", "", "w=3", "use the preset pacman-filter"},
		{"of2022.py", "small", "", "no ghost takes part"},
		{"of2019.py", "", "", "course of 2019, whose filter project Frontier does not play"},
		{"of2021.py", "", "edition=2025", "course of 2020-2021, whose"},
		{"of2018.py", "", "ghostagent=afraid", "sonar of 2018"},
		{"astar", "", "ghostagent=afraid", "astar keeps no belief"},
		{"bayes", "", "ghostagent=afraid,edition=2021", "add --edition 2022"},
	} {
		s := games.Setup{Agents: []string{c.agent}, Layout: c.layout, Options: map[string]string{}}
		for option := range strings.SplitSeq(c.options, ",") {
			if name, value, given := strings.Cut(option, "="); given {
				s.Options[name] = value
			}
		}
		describe := func(s games.Setup) (games.Setup, string) {
			f, err := games.Prepare(Game{}, s)
			if err != nil {
				return s, err.Error()
			}
			if _, hunts := f.Rules.(*filterRules); hunts {
				return f.Setup, "hunt " + f.Layout.Name + " " + f.Edition()
			}
			return f.Setup, "sonar " + f.Layout.Name + " " + f.Edition()
		}
		completed, got := describe(s)
		if _, again := describe(completed); !strings.Contains(got, c.want) || again != got {
			t.Errorf("%+v: got %q, and then %q", c, got, again)
		}
	}
}

func TestInTheProjectsFolderTheStudentsFileAndTheCoursesMazeAreTheDefault(t *testing.T) {
	gametest.NeedPython(t, "numpy")
	t.Chdir(filepath.Dir(gametest.WriteFiles(t,
		"bayesfilter.py", unwrittenFilter, "run.py", "'--nographics'\nrunGame(edibleGhosts=True)\n",
		"pacman_module/layouts/large_filter.lay", diagnose.Bordered("P________G").Text())))
	f := gametest.Prepare(t, Game{}, games.Setup{Seed: 3})
	if f.Setup.Agents[0] != "bayesfilter.py" || f.Lens() != lens.Belief || f.Rules.(*filterRules).Initial.Maze().Height() != 3 {
		t.Fatalf("got %+v", f.Setup)
	}
	var remarks string
	r, err := f.Run(t.Context(), games.Conduct{Remark: func(_ int, text string) { remarks += text }})
	if err != nil || !strings.Contains(remarks, "_get_action is still the template's") ||
		!strings.Contains(r.Players[0].Note, "transition_matrix, observation_matrix and update are still the template's `pass`") {
		t.Errorf("%v: %q, %q", err, remarks, r.Players[0].Note)
	}
	if lines := f.Rules.(games.Announcer).Announce(r); len(lines) != 3 || lines[1] != "Score: -1.0" || !strings.HasPrefix(lines[2], "Computation time: ") {
		t.Errorf("got %q", lines)
	}
}

// rightFilter returns a student's file that is right by the handout.
func rightFilter(t *testing.T) string {
	t.Helper()
	archive, err := os.ReadFile(filepath.Join("testdata", "check", "filter.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	_, source, _ := strings.Cut(string(archive), "-- correct/loops --\n")
	source, _, _ = strings.Cut(source, "\n-- ")
	return source
}

func TestTheLensHoldsAStudentsBeliefsAgainstARightFilter(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		eatenOneByOne := false
		for change, differs := range map[string]bool{"if away else": false, "if away or (k, l) == position else": false, "if not away else": true} {
			agent := gametest.WriteFiles(t, "bayesfilter.py", strings.Replace(rightFilter(t), "if away else", change, 1))
			s := games.Setup{Agents: []string{agent}, Layout: string(diagnose.Bordered("P____/_%%__/___GG")), Options: map[string]string{"nghosts": "2"}, Seed: 2, MaxSteps: 60}
			m, err := gametest.Prepare(t, Game{}, s).Start(games.Conduct{})
			if err != nil {
				t.Fatal(err)
			}
			said := ""
			for !m.Over() {
				watch := &lens.Watch{}
				if err := m.Step(t.Context(), games.StepInput{Watch: watch}); err != nil {
					t.Fatal(err)
				}
				said += watch.Verdict().Sentence + "\n"
			}
			m.Close()
			p := m.Result().Players[0]
			if strings.Contains(said, "differs most") != differs || !differs && (p.Outcome != games.Win || p.Faults > 0) {
				t.Errorf("%s: %s %s\n%s", change, p.Outcome, p.Note, said)
			}
			eatenOneByOne = eatenOneByOne || !differs && strings.Contains(said, "has been eaten")
		}
		if !eatenOneByOne {
			t.Error("no game went on after a ghost was eaten")
		}
	}, "numpy")
}

// predictor foretells each turn through the stand-in's own rules, and fails if the next position is none that it foresaw.
const predictor = `import random
from pacman_module.ghostAgents import TerrifiedGhost

class BeliefStateAgent:
    def __init__(self, ghost):
        pass
    def transition_matrix(self):
        return None
    def get_action(self, state):
        return state.getGhostBeliefStates()

def key(s):
    return s.getPacmanPosition(), tuple(s.getGhostPositions()), tuple(s.getGhostEaten()), s.getScore(), s.getGhostState(1).scaredTimer

class PacmanAgent:
    foreseen = None
    def get_action(self, state):
        assert self.foreseen is None or key(state) in self.foreseen, (key(state), self.foreseen)
        move = random.choice(state.getLegalActions(0))
        states = [state.generateSuccessor(0, move)]
        for i in (1, 2):
            going = [s for s in states if not s.isWin() and not s.isLose()]
            states = [s.generateSuccessor(i, m) for s in going for m in TerrifiedGhost(i).getDistribution(s) or ["Stop"]]
        self.foreseen = set(map(key, states))
        return move
`

func TestTheStandInsRulesOfTheHuntAreTheReferees(t *testing.T) {
	gametest.NeedPython(t, "numpy")
	agent := gametest.WriteFiles(t, "bayesfilter.py", predictor)
	for seed := range int64(4) {
		s := games.Setup{Agents: []string{agent}, Layout: string(diagnose.Bordered("Po____%__/_%%_.____/.__%___GG")), Seed: seed, MaxSteps: 120}
		s.Options = map[string]string{"nghosts": "2", "ghostagent": rules.Terrified}
		if p := gametest.Run(t, Game{}, s).Players[0]; p.Outcome == games.Failed || p.Faults > 0 {
			t.Errorf("seed %d: %s", seed, p.Note)
		}
	}
}
