package games_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/layouts/input"
)

func TestBadSetupsAreRefusedWithTheCause(t *testing.T) {
	for want, setup := range map[string]games.Setup{
		`did you mean "astar"`:          {Agents: []string{"a-star"}},
		`did you mean "weight"`:         {Agents: []string{"astar:wieght=2"}},
		"weight must be a number":       {Agents: []string{"astar:weight=NaN"}},
		"weight needs a value":          {Agents: []string{"astar:weight"}},
		"weight is set twice":           {Agents: []string{"astar:weight=1,weight=2"}},
		"unknown bfs option":            {Agents: []string{"bfs:heuristic=zero"}},
		"one seat":                      {Agents: []string{"bfs", "dfs"}},
		`did you mean "smarty"`:         {Options: map[string]string{"ghostagent": "smart"}},
		"a whole number from 0 to 100":  {Options: map[string]string{"nghosts": "1.5"}},
		`did you mean "search"`:         {Lens: "serch"},
		"the step limit must be from 1": {MaxSteps: -1},
		"too few for Pacman":            {Layout: "generated:width=5,height=5,dots=30"},
	} {
		_, err := games.Prepare(pacman.Game{}, setup)
		if _, isInput := errors.AsType[*input.Error](err); !isInput || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", setup, err, want)
		}
	}
}

func TestTheKeyIsWhatDeterminesTheResult(t *testing.T) {
	key := func(s games.Setup) string { return gametest.Prepare(t, pacman.Game{}, s).Key() }
	plain := key(games.Setup{})
	if key(games.Setup{Agents: []string{"AStar: Weight=1.0 ,reopen"}, Layout: "medium.lay", Options: map[string]string{"P": ".50"}}) != plain {
		t.Error("another spelling of the same setup has another key")
	}
	seen := map[string]bool{plain: true}
	for _, s := range []games.Setup{
		{Seed: 2}, {Layout: "small"}, {Agents: []string{"astar:weight=2"}}, {Options: map[string]string{"p": "1"}},
		{MaxSteps: 9}, {MaxNodes: 9}, {TimeLimit: 9},
	} {
		if seen[key(s)] {
			t.Errorf("%+v shares its key", s)
		}
		seen[key(s)] = true
	}
}

func TestWhatAnAgentsTroublesCost(t *testing.T) {
	for name, c := range map[string]struct {
		agent games.AgentFunc
		want  string
	}{
		"an error loses the decision": {
			func(context.Context, *games.Turn) (games.Action, error) { return pacman.East, errors.New("no idea") },
			"limit after 3 steps, 3 faults: turn 1: no idea",
		},
		"a late answer loses the decision": {
			func(ctx context.Context, _ *games.Turn) (games.Action, error) { <-ctx.Done(); return pacman.East, nil },
			"limit after 3 steps, 3 faults: turn 1: answered after the time limit of 1ms",
		},
		"a panic ends the match": {
			func(context.Context, *games.Turn) (games.Action, error) { panic("oops") },
			"error after 0 steps, 0 faults: the agent panicked: oops",
		},
	} {
		for _, byCPU := range []bool{false, true} {
			f := gametest.Prepare(t, pacman.Game{}, games.Setup{MaxSteps: 3, TimeLimit: time.Millisecond})
			r, err := f.Run(t.Context(), games.Conduct{ChargeCPU: byCPU, Agents: map[int]games.Agent{0: c.agent}})
			p := r.Players[0]
			if got := fmt.Sprintf("%s after %d steps, %d faults: %s", p.Outcome, r.Steps, p.Faults, p.Note); err != nil || got != c.want {
				t.Errorf("%s: got %s, %v", name, got, err)
			}
		}
	}
}

func TestDamagedRecordsAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.jsonl")
	match, err := gametest.Prepare(t, pacman.Game{}, games.Setup{Layout: "small"}).Start(games.Conduct{Record: true})
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(match.Finish(t.Context()), match.Record().Save(path)); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	good := string(data)
	for text, want := range map[string]string{
		"":      "the file is empty",
		"hello": ":1: this is not a Frontier record",
		strings.Replace(good, `"format":2`, `"format":3`, 1):  "update Frontier",
		strings.Replace(good, `"score":-2}`, `"score":7}`, 1): ":4: the record is damaged",
		good[:len(good)-5]:                  "the record is damaged",
		good[:strings.LastIndex(good, "{")]: "holds 16 steps of 17",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := games.OpenRecord(path, games.Catalog{pacman.Game{}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func ExamplePrepare() {
	fixture, err := games.Prepare(pacman.Game{}, games.Setup{Layout: "small", Agents: []string{"bfs"}})
	if err != nil {
		panic(err)
	}
	result, _ := fixture.Run(context.Background(), games.Conduct{})
	fmt.Println(result.Players[0].Outcome, result.Players[0].Score, result.Steps)
	// Output: win 513 17
}
