package catalog_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/games/lens"
)

func recordOf(t *testing.T, name string, setup games.Setup, agents map[int]games.Agent) *games.Record {
	t.Helper()
	game, _ := catalog.All().Find(name)
	fixture, err := games.Prepare(game, setup)
	if err != nil {
		t.Fatal(err)
	}
	match, err := fixture.Start(games.Conduct{Record: true, Agents: agents})
	if err != nil {
		t.Fatal(err)
	}
	defer match.Close()
	for !match.Over() {
		_ = match.Step(t.Context(), games.StepInput{})
		_, _ = match.Record().Moments(t.Context()) // as a screen does
	}
	return match.Record()
}

func momentsOf(t *testing.T, r *games.Record) []games.Moment {
	t.Helper()
	moments, err := r.Moments(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return moments
}

// reopened saves a record and opens it again, in format 1 if that is asked for.
func reopened(t *testing.T, r *games.Record, format1 bool) *games.Record {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.jsonl")
	if err := r.Save(path); err != nil {
		t.Fatal(err)
	}
	if format1 {
		data, _ := os.ReadFile(path)
		line, frames, _ := strings.Cut(string(data), "\n")
		var head map[string]any
		_ = json.Unmarshal([]byte(line), &head)
		head["format"] = 1
		delete(head, "blame")
		data, _ = json.Marshal(head)
		_ = os.WriteFile(path, []byte(string(data)+"\n"+frames), 0o600)
	}
	opened, err := games.OpenRecord(path, catalog.All())
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

var reviewed = []struct {
	game  string
	setup games.Setup
	kind  string // of a moment that it has
}{
	{"pacman", games.Setup{Agents: []string{"random"}, Layout: "medium_adv"}, "death"},
	{"pacman", games.Setup{Agents: []string{"dfs"}, Layout: "small"}, "win"},
	{"pacman", games.Setup{Agents: []string{"bayes"}, MaxSteps: 20}, ""},
	{"pacman", games.Setup{Agents: []string{"bayes"}, Layout: "large_filter", Options: map[string]string{"edition": "2022-2025"}}, "capture"},
	{"snake", games.Setup{Agents: []string{"greedy"}, Layout: "small"}, "last-chance"},
	{"snake", games.Setup{Agents: []string{"bayes"}, Layout: "pocket", MaxSteps: 60}, ""},
	{"arena", games.Setup{Agents: []string{"random", "reader", "random"}, MaxSteps: 100}, ""},
	{"soccer", games.Setup{Agents: []string{"chaser", "striker"}, MaxSteps: 120}, "goal"},
	{"soccer", games.Setup{Agents: []string{"chaser", "particle"}, MaxSteps: 40}, ""},
	{"ropasci", games.Setup{Agents: []string{"random", "greedy"}}, "capture"},
	{"ropasci", games.Setup{Agents: []string{"greedy"}, Layout: "leapfrog"}, "capture"},
}

func TestMomentsAreTheSameLiveAndStored(t *testing.T) {
	for _, c := range reviewed {
		record := recordOf(t, c.game, c.setup, nil)
		live := momentsOf(t, record)
		if c.kind != "" && !strings.Contains(fmt.Sprint(live), "{"+c.kind+" ") {
			t.Errorf("%s %v has no %s: %v", c.game, c.setup.Agents, c.kind, live)
		}
		for _, format1 := range []bool{false, true} {
			if stored := momentsOf(t, reopened(t, record, format1)); !reflect.DeepEqual(stored, live) {
				t.Errorf("%s has the moments\n%v, and once stored\n%v", c.game, live, stored)
			}
		}
	}
}

func TestEveryTokenThatLeavesTheBoardHasAMoment(t *testing.T) {
	for seed := range int64(30) {
		setup := games.Setup{Agents: []string{"random", "random"}, Seed: seed}
		if seed%3 == 0 {
			setup = games.Setup{Agents: []string{"random"}, Layout: "crossfire", Seed: seed, MaxSteps: 200}
		}
		record := recordOf(t, "ropasci", setup, nil)
		gone := map[int]int{}
		for _, m := range momentsOf(t, record) {
			if m.Kind.Name == "capture" || m.Kind.Name == "death" {
				gone[m.Step]++
			}
		}
		tokens := func(step int) int {
			s := record.At(step).Scene()
			return len(s.Pieces) + s.Reserves[0] + s.Reserves[1]
		}
		for step := 1; step <= record.Steps(); step++ {
			if want := tokens(step-1) - tokens(step); gone[step] != want {
				t.Fatalf("seed %d, turn %d: %d moments for %d tokens", seed, step, gone[step], want)
			}
		}
	}
}

func TestPacmansMomentsAccountForHisScore(t *testing.T) {
	const maze = "%%%%%%%/%Po G.%/%o% %.%/%.o  G%/%%%%%%%"
	worth := map[string]float64{"capture": 200, "death": -500, "win": 500}
	seen := map[string]int{}
	for seed := range int64(150) {
		record := recordOf(t, "pacman", games.Setup{Agents: []string{"random"}, Layout: maze, Seed: seed, Options: map[string]string{"nghosts": "2"}}, nil)
		var dotsLeft float64
		_, _ = fmt.Sscan(record.At(record.Steps()).Scene().Facts[1].Value, &dotsLeft)
		score := 10*(3-dotsLeft) - float64(record.Steps())
		moments := momentsOf(t, record)
		for _, m := range moments {
			score += worth[m.Kind.Name]
			seen[m.Kind.Name]++
			if strings.Contains(m.Say, "Each of the 2 ghosts") {
				score += worth["death"]
			}
			if strings.Contains(m.Say, "ghost 0") {
				t.Error(m.Say)
			}
		}
		if want := record.Result().Players[0].Score; score != want {
			t.Fatalf("seed %d: %v come to %v points, not %v", seed, moments, score, want)
		}
	}
	if min(seen["capture"], seen["death"], seen["win"], seen["capsule"]) == 0 {
		t.Errorf("only %v were seen", seen)
	}
}

func TestAFaultIsItsOwnSeatsAndRepeatsAreOneMoment(t *testing.T) {
	answers := func(action games.Action, err error) games.Agent {
		return games.AgentFunc(func(context.Context, *games.Turn) (games.Action, error) { return action, err })
	}
	for _, c := range []struct {
		game        string
		agent       games.Agent
		step, times int
	}{
		{"soccer", answers("kick", nil), 1, 5},
		{"soccer", answers(nil, errors.New("raised KeyError")), 1, 5},
		{"arena", answers("north", nil), 1, 5},
		{"ropasci", answers("rock", nil), 1, 1},
		{"ropasci", answers(nil, &games.Quit{Outcome: games.Failed, Reason: "raised KeyError\nTraceback"}), 0, 0},
	} {
		record := recordOf(t, c.game, games.Setup{Agents: []string{"random", "random"}, MaxSteps: 5}, map[int]games.Agent{1: c.agent})
		for _, r := range []*games.Record{record, reopened(t, record, true)} {
			moments := momentsOf(t, r)
			if len(moments) != 1 || moments[0].Kind != games.FaultMoment || moments[0].Seat != 1 || moments[0].Step != c.step || moments[0].Times != c.times {
				t.Errorf("%s has %+v", c.game, moments)
			}
		}
	}
}

func TestEveryAdviserCanTakeAnySeatAtAnyPosition(t *testing.T) {
	for _, c := range reviewed {
		record := reopened(t, recordOf(t, c.game, c.setup, nil), true)
		reviewer := record.Rules.(games.Reviewer)
		for seat := range record.Result().Players {
			advisers, _ := reviewer.Advisers(seat)
			for _, adviser := range advisers {
				for _, step := range []int{0, record.Steps() / 2, record.Steps() - 1} {
					fixture, err := record.Advise(step, seat, adviser)
					if err != nil {
						t.Fatal(err)
					}
					var moves []string
					for _, watch := range []*lens.Watch{{}, nil} {
						match, err := fixture.Start(games.Conduct{})
						if err != nil {
							t.Fatal(err)
						}
						_ = match.Step(t.Context(), games.StepInput{Watch: watch})
						p := match.Result().Players[seat]
						if p.Agent != adviser || p.Quit || p.Faults > 0 || watch != nil && watch.Recording() == nil && watch.Verdict().Sentence == "" {
							t.Fatalf("%s in %s, at seat %d after step %d, shows nothing or fails: %+v", adviser, c.game, seat, step, p)
						}
						moves = append(moves, reviewer.TellMove(record.At(step), match.State(), seat))
					}
					if moves[0] != moves[1] {
						t.Errorf("%s in %s: watched and not, it plays %q", adviser, c.game, moves)
					}
				}
			}
		}
	}
}

func TestABeliefAdviserKnowsTheEarlierReadings(t *testing.T) {
	record := recordOf(t, "snake", games.Setup{Agents: []string{"bayes"}, Layout: "small", MaxSteps: 40}, nil)
	reviewer := record.Rules.(games.Reviewer)
	for step := range record.Steps() {
		fixture, _ := record.Advise(step, 0, "bayes")
		match, _ := fixture.Start(games.Conduct{})
		_ = match.Step(t.Context(), games.StepInput{})
		if got, want := reviewer.TellMove(nil, match.State(), 0), reviewer.TellMove(nil, record.At(step+1), 0); got != want {
			t.Fatalf("after frame %d it advises %s, and played %s", step, got, want)
		}
	}
}

func TestAGameThatIsTakenOverIsANewRecordOfTheWholeGame(t *testing.T) {
	for _, c := range reviewed {
		record := recordOf(t, c.game, c.setup, nil)
		steps, seat := record.Steps(), len(record.Result().Players)-1
		end := record.At(steps).Scene()
		fixture, err := record.TakeOver(steps/2, seat)
		if err != nil {
			t.Fatal(err)
		}
		match, err := fixture.Start(games.Conduct{Record: true})
		if err != nil {
			t.Fatal(err)
		}
		_ = match.Step(t.Context(), games.StepInput{})
		copied := reopened(t, match.Record(), false)
		if copied.Steps() != steps/2+1 || copied.Result().Players[seat].Agent != games.Human {
			t.Errorf("%s: the new record is %+v", c.game, copied.Result())
		}
		if !reflect.DeepEqual(copied.At(steps/2).Scene(), record.At(steps/2).Scene()) {
			t.Errorf("%s: the games differ before the person moves", c.game)
		}
		if record.Steps() != steps || !reflect.DeepEqual(record.At(steps).Scene(), end) {
			t.Errorf("%s: the old record has changed", c.game)
		}
	}
}

func TestARecordStartsNoProgram(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.jsonl")
	_ = recordOf(t, "soccer", games.Setup{Agents: []string{"chaser", "idle"}, MaxSteps: 3}, nil).Save(path)
	data, _ := os.ReadFile(path)
	_ = os.WriteFile(path, []byte(strings.Replace(string(data), `"idle"`, `"exec:rival"`, 1)), 0o600)
	record, err := games.OpenRecord(path, catalog.All())
	if err != nil {
		t.Fatal(err)
	}
	fixture, err := record.TakeOver(1, 0)
	if err != nil || fixture.HasPrograms() || fixture.Setup.Agents[1] != record.Info.DefaultOpponent || record.OwnSeat() != 1 {
		t.Errorf("the match is %+v, %v", fixture, err)
	}
}

func TestSumUpCountsByKindAndCause(t *testing.T) {
	crash := games.MomentKind{Name: "crash", One: "crash", Many: "crashes"}
	got := games.SumUp([]games.Moment{
		{Kind: games.MomentKind{Name: "death"}, Say: "It died."}, {Kind: crash, Cause: "head-on", Cost: 1000}, {Kind: crash, Seat: 1},
		{Kind: games.FaultMoment, Times: 4}, {Kind: crash, Cause: "into a rock", Cost: 5}, {Kind: crash, Cause: "into a rock"},
	}, 0)
	if got != "3 crashes (2 into a rock, 1 head-on), which cost 1,005 points; 4 faults. It died." {
		t.Error(got)
	}
}
