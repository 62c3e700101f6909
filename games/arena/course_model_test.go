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
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/layouts"
)

// testimony is what ai_witness.py prints in one tick.
type testimony struct {
	World
	Cells   [][4]bool // obstacle, obstacle above one segment, portal, occupied
	Ways    [][8]Cell // add_direction and then move_and_teleport, by direction
	Moved   Snake
	Ripened [rules.KindCount]float64
}

// expectTestimony returns what the rules say of a position, for a witness that plays move.
func expectTestimony(s *State, move Direction, wholeBoard bool) testimony {
	want := testimony{World: s.World()}
	counts := map[Cell]int{}
	for _, c := range want.Ghosts {
		counts[c]++
	}
	for _, sn := range want.Snakes {
		for _, c := range sn.Body {
			counts[c]++
		}
	}
	want.Ghosts = nil // they show only through the calls
	for at := rules.Spot(0); wholeBoard && at < rules.CellCount; at++ {
		want.Cells = append(want.Cells, [4]bool{s.IsObstacle[at] || counts[at.Cell()] > 0, s.IsObstacle[at] || counts[at.Cell()] > 1, s.IsPortal[at], s.IsObstacle[at] || s.IsPortal[at] || counts[at.Cell()] > 0 || s.BonusAt(at) != rules.NoBonus})
		var ways [8]Cell
		for d := range Right + 1 {
			ways[d], ways[4+d] = at.Beside(d).Cell(), s.Next[at][d].Cell()
		}
		want.Ways = append(want.Ways, ways)
	}
	for kind := range rules.KindCount {
		want.Ripened[kind] = kind.NextScore(s.Bonuses[kind].Score)
	}
	me := want.Snakes[0]
	body := append([]Cell{s.Snakes[0].Head().Beside(move).Cell()}, me.Body...) // a snake's own move knows no portals
	want.Moved = Snake{Body: body[:len(me.Body)+min(1, me.Lengthen)], Direction: move, Lengthen: max(0, me.Lengthen-1)}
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
			s := h.Record.At(tick).(*refereeState).state
			want := expectTestimony(s, h.Record.At(tick + 1).(*refereeState).moves[0], tick%100 == 0 || len(s.World().Ghosts) > 0)
			if fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("tick %d:\n got %.2000v\nwant %.2000v", tick+1, fmt.Sprint(got), fmt.Sprint(want))
			}
			haunted, growing = haunted || len(s.World().Ghosts) > 0, growing || s.Snakes[0].Growth > 0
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
func (g stagedGame) Start(*rand.Rand) games.State                              { return &refereeState{state: g.start.Clone()} }

func TestStandInAnswersAsTheCourseDoes(t *testing.T) {
	path := gametest.Conformance(t, "arena", "queries.jsonl")
	start, err := rules.FromWorld(gametest.ReadJSON[World](t, path)[0])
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
		h := gametest.Host(t, stagedGame{Rules: &refereeRules{seats: 1}, start: start}, games.Setup{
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
		b.ReportMetric(1000*result.Players[0].Seconds/rules.Ticks, "ms/tick")
	}
}
