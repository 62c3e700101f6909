//go:build unix

package external_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

const (
	searchEvents = `{"type":"events","events":[{"kind":"push","node":0,"order":"priority","priority":3},{"kind":"pop","node":0},` +
		`{"kind":"expand","node":0,"agent":0,"where":"a.py:3"},{"kind":"push","node":1,"order":"queue","frontier":2},{"kind":"evict","node":1,"frontier":2},` +
		`{"kind":"state","state":{"pacman":[1,1],"heading":"East","ghosts":[],"dots":[],"capsules":[],"score":0}},{"kind":"expand","node":2}]}` + "\n"
	treeEvents = `{"type":"events","events":[{"kind":"expand","node":0,"agent":0},{"kind":"expand","node":1,"agent":1},{"kind":"move","node":0,"agent":0,"move":"Stop"},` +
		`{"kind":"state","state":{"pacman":[1,1],"ghosts":[{"at":[1,1],"heading":"East","scared":3}]}},{"kind":"expand","node":3,"agent":1}]}` + "\n"
)

// conversations are the ways in which a program takes a seat, each with an answer that it may give.
var conversations = []struct {
	game, layout   string
	lens           lens.Kind
	events, action string
}{
	{"pacman", "small", lens.Search, searchEvents, `"Stop"`},
	{"pacman", "small_adv", lens.Tree, treeEvents, `"Stop"`},
	{"pacman", "%%%%%/%P G%/%%%%%", lens.Belief, "", `{"move":"Stop","readings":[[3,1]],"totals":[1],"beliefs":[[0,0,0,0,0,0,0,0.5,0,0,0.5,0,0,0,0]]}`},
	{"pacman", "%%%%%/%P G%/%%%%%", lens.Belief, "", `{"readings":[[3,1]],"beliefs":[[1]]}`},
	{"ropasci", "", "", "", `["THROW","r",[4,-2]]`},
	{"ropasci", "chase", "", "", `[[["SLIDE",[0,0],[0,1]]]]`},
	{"snake", "small", "", "", `"LEFT"`},
	{"arena", "duel", "", "", `"UP"`},
	{"soccer", "break", "", "", `[{"type":"move","player_number":1,"destination":{"x":1,"y":2},"speed":10},` +
		`{"type":"grab","player_number":3},{"type":"kick","player_number":5,"direction":45,"power":60}]`},
}

// seatPrograms returns a fixture for each conversation that is wanted, and seeds the fuzzer with what is said in it.
func seatPrograms(f *testing.F, wanted func(game string, kind lens.Kind) bool) (fixtures []*games.Fixture) {
	for _, c := range conversations {
		if !wanted(c.game, c.lens) {
			continue
		}
		agent := "exec:scripted"
		if c.lens == lens.Belief {
			agent = gametest.WriteFiles(f, "filter.py", "class BeliefStateAgent: pass\n")
		}
		f.Add(uint8(len(fixtures)), c.events+`{"type":"action","expanded":2,"generated":5,"action":`+c.action+"}")
		f.Add(uint8(len(fixtures)), `{"type":"error","message":"no\nway"}`)
		game, _ := catalog.All().Find(c.game)
		fixtures = append(fixtures, gametest.Prepare(f, game, games.Setup{Layout: c.layout, Lens: c.lens, Agents: []string{agent}, MaxSteps: 2, MaxNodes: 200}))
	}
	return fixtures
}

func failOnPanic(t *testing.T, said, replies string) {
	if strings.Contains(said, "the agent panicked") && !strings.Contains(replies, "panicked") {
		t.Fatal(said)
	}
}

// FuzzProtocol holds that whatever a program writes costs it at most the game, that the game
// can be replayed, and that the program's thinking can be told.
func FuzzProtocol(f *testing.F) {
	fixtures := seatPrograms(f, func(string, lens.Kind) bool { return true })
	f.Fuzz(func(t *testing.T, which uint8, replies string) {
		external.Script(t, strings.Repeat(replies+"\n", 2)+`{"type":"done"}`, func() {})
		match, err := fixtures[int(which)%len(fixtures)].Start(games.Conduct{})
		if err != nil {
			t.Fatal(err)
		}
		defer match.Close()
		for replay := match.State().Clone(); !match.Over(); {
			watch, before := &lens.Watch{}, match.Result().Steps
			if err := match.Step(t.Context(), games.StepInput{Watch: watch}); err != nil {
				t.Fatal(err)
			}
			result := match.Result()
			if failOnPanic(t, result.Players[0].Note, replies); result.Steps > before {
				frame, err := json.Marshal(match.State().Frame())
				if err == nil {
					err = replay.Redo(frame)
				}
				if _, unstorable := json.Marshal(result); err != nil || unstorable != nil {
					t.Fatal(err, unstorable)
				}
			}
			if recording := watch.Recording(); recording != nil {
				for position := range recording.Len() + 1 {
					recording.Line(position, true)
					recording.Line(position, false)
				}
			}
		}
	})
}

// FuzzDiagnosis holds that a check comes to its findings whatever a program tells of its thinking.
func FuzzDiagnosis(f *testing.F) {
	// A game tree's events have the same reader as a search's, and its mazes take a second to choose.
	fixtures := seatPrograms(f, func(game string, kind lens.Kind) bool { return game == "pacman" && kind != lens.Tree })
	f.Fuzz(func(t *testing.T, which uint8, replies string) {
		ctx, enough := context.WithCancel(t.Context())
		defer enough()
		starts := 0
		external.Script(t, strings.Repeat(replies+"\n", 4), func() {
			if starts++; starts > 3 {
				enough()
			}
		})
		fixture := fixtures[int(which)%len(fixtures)]
		for _, finding := range fixture.Game.(games.Diagnoser).Diagnose(ctx, fixture, "") {
			failOnPanic(t, finding.Fact, replies)
		}
	})
}
