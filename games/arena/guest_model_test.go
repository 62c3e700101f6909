package arena

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/layouts"
)

// testimony is what ai_witness.py prints in one tick.
type testimony struct {
	World
	Cells   [][4]bool // obstacle, obstacle above one segment, portal, occupied
	Ways    [][8]Cell // add_direction and then move_and_teleport, by direction
	Moved   Snake
	Ripened [kinds]float64
}

// expectTestimony returns what the rules say of a position, for a witness that plays move.
func expectTestimony(s *State, move Direction, wholeBoard bool) testimony {
	want := testimony{World: s.World()}
	want.Ghosts = nil // they show only through the calls
	for at := spot(0); wholeBoard && at < cells; at++ {
		want.Cells = append(want.Cells, [4]bool{s.obstacle[at] || s.counts[at] > 0, s.obstacle[at] || s.counts[at] > 1, s.portal[at], !s.fits(at, 1)})
		var ways [8]Cell
		for d := range Right + 1 {
			ways[d], ways[4+d] = at.beside(d).cell(), s.next[at][d].cell()
		}
		want.Ways = append(want.Ways, ways)
	}
	for kind := range kinds {
		want.Ripened[kind] = kind.ripen(s.bonuses[kind].score)
	}
	bare := s.Clone()
	bare.terrain = newTerrain()
	bare.move([]Direction{move})
	want.Moved = bare.World().Snakes[0]
	want.Moved.Score = 0
	return want
}

func TestStandInAnswersAsTheRulesDo(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		h := hostBots(t, 300, testBot("ai_witness.py"), "greedy", "random")
		lines := slices.Collect(strings.Lines(h.Printed))
		if len(lines) != h.Steps || h.Players[0].Faults > 0 {
			t.Fatalf("got %d lines and %+v", len(lines), h.Players[0])
		}
		var haunted, growing bool
		for tick, line := range lines {
			var got testimony
			if err := json.Unmarshal([]byte(line), &got); err != nil {
				t.Fatal(err)
			}
			s := h.Record.At(tick).(*table).state
			want := expectTestimony(s, h.Record.At(tick + 1).(*table).moves[0], tick%100 == 0 || len(s.ghosts) > 0)
			if fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("tick %d:\n got %.2000v\nwant %.2000v", tick+1, fmt.Sprint(got), fmt.Sprint(want))
			}
			haunted, growing = haunted || len(s.ghosts) > 0, growing || s.snakes[0].growth > 0
		}
		if !haunted || !growing {
			t.Errorf("the game had ghosts: %v, and growth: %v", haunted, growing)
		}
	})
}

// stagedGame begins in a given position.
type stagedGame struct {
	Game
	games.Rules
	start *State
}

func (g stagedGame) Load(layouts.File, games.Values, int) (games.Rules, error) { return g, nil }
func (g stagedGame) Start(*rand.Rand) games.State                              { return newTable(g.start.Clone()) }

func TestStandInAnswersAsTheCourseDoes(t *testing.T) {
	path := gametest.Conformance(t, "arena", "queries.jsonl")
	start, err := gametest.ReadJSON[World](t, path)[0].state()
	if err != nil {
		t.Fatal(err)
	}
	var want []any
	for _, query := range gametest.ReadJSON[struct{ Result, Raises any }](t, path)[1:] {
		if want = append(want, query.Result); query.Raises != nil {
			want[len(want)-1] = query.Raises
		}
	}
	bot := botFile(t, fmt.Sprintf(`import json
answers = []
for query in map(json.loads, open(%q).readlines()[1:]):
    call = Vector.add_direction if query["call"] == "Vector.add_direction" else getattr(world, query["call"])
    arguments = [Direction[arg] if isinstance(arg, str) else arg for arg in [query.get("arg")] if arg is not None]
    try:
        answers.append(call(Vector(*query["at"]), *arguments))
    except Exception as error:
        answers.append(type(error).__name__)
print(json.dumps(answers, default=list))`, path))
	gametest.EachPython(t, func(t *testing.T) {
		h := gametest.Host(t, stagedGame{Rules: &rules{seats: 1}, start: start}, games.Setup{
			Agents: []string{bot}, Options: map[string]string{"snakes": "1"}, MaxSteps: 1, TimeLimit: unhurried,
		})
		var got []any
		if err := json.Unmarshal([]byte(h.Printed), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %s\nwant %v", h.Printed, want)
		}
	})
}

// BenchmarkSearchBot plays a whole game with a bot that searches all the board each tick.
func BenchmarkSearchBot(b *testing.B) {
	gametest.NeedPython(b)
	for b.Loop() {
		result, err := gametest.Prepare(b, Game{}, games.Setup{Agents: []string{testBot("ai_search.py"), "random"}}).Run(b.Context(), games.Conduct{ChargeCPU: true})
		if err != nil || result.Players[0].Faults > 0 {
			b.Fatal(err, result)
		}
		b.ReportMetric(1000*result.Players[0].Seconds/ticks, "ms/tick")
	}
}
