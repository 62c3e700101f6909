package rules

import (
	"cmp"
	"reflect"
	"slices"
	"testing"

	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/internal/snakegrid"
)

// recorded is a line of the course's traces.
type recorded struct {
	Type, Case string
	Timer      int
	Obstacles  []Cell
	Portals    [][2]Cell
	Bonuses    [KindCount]Bonus
	Snakes     []struct {
		Snake
		Head Cell
		Len  int
	}
	Tick            int
	Moves           []*Direction
	Respawn, Placed [][2]any // who or what, and where
	Values          [KindCount]int
	Exact           []float64
	Ghost           []Cell
}

func (line recorded) start(t *testing.T) *State {
	w := World{Timer: line.Timer, Obstacles: line.Obstacles, Portals: line.Portals, Bonuses: line.Bonuses}
	for _, sn := range line.Snakes {
		w.Snakes = append(w.Snakes, sn.Snake)
	}
	s, err := FromWorld(w)
	if err != nil {
		t.Fatalf("%s: %v", line.Case, err)
	}
	return s
}

// play reports whether the rules asked for just the recorded places, and each was free.
func (line recorded) play(s *State) bool {
	var moves []Direction
	for seat, move := range line.Moves {
		moves = append(moves, *cmp.Or(move, &s.Snakes[seat].Direction))
	}
	chance := &RecordedChance{}
	for _, pair := range slices.Concat(line.Respawn, line.Placed) {
		xy := pair[1].([]any)
		chance.Cells = append(chance.Cells, Cell{X: int(xy[0].(float64)), Y: int(xy[1].(float64))})
	}
	s.TickWith(moves, chance)
	return chance.Matched()
}

func sorted(list []Cell) []Cell {
	return slices.SortedFunc(slices.Values(list), func(a, b Cell) int { return int(SpotOf(a) - SpotOf(b)) })
}

func TestEveryTraceReplays(t *testing.T) {
	for file, want := range map[string]int{"scenarios.jsonl": 35, "games.jsonl": 2} {
		var s *State
		cases, name := 0, ""
		for _, line := range gametest.ReadJSON[recorded](t, gametest.Conformance(t, "arena", file)) {
			if line.Type == "start" {
				s, name, cases = line.start(t), line.Case, cases+1
				continue
			}
			check := func(what string, got, want any) {
				if !reflect.DeepEqual(got, want) {
					t.Fatalf("%s, tick %d: %s: got %v, want %v", name, line.Tick, what, got, want)
				}
			}
			check("the places fit", line.play(s), true)
			w := s.World()
			for seat, sn := range line.Snakes {
				got := w.Snakes[seat]
				check("head and length", []any{got.Body[0], len(got.Body)}, []any{sn.Head, sn.Len})
				if sn.Body == nil {
					got.Body = nil
				}
				check("snake", got, sn.Snake)
			}
			for kind, b := range w.Bonuses {
				if check("value", int(b.Score), line.Values[kind]); line.Exact != nil {
					check("exact value", b.Score, line.Exact[kind])
				}
			}
			check("ghosts", sorted(w.Ghosts), sorted(line.Ghost))
		}
		if cases != want {
			t.Errorf("%s has %d cases, not %d", file, cases, want)
		}
	}
}

// The other calls of queries.jsonl exist only in Python.
func TestMovesGoWhereTheCoursesQueriesSay(t *testing.T) {
	path := gametest.Conformance(t, "arena", "queries.jsonl")
	s, asked := gametest.ReadJSON[recorded](t, path)[0].start(t), 0
	for _, q := range gametest.ReadJSON[struct {
		Call        string
		At          Cell
		Arg, Result any
	}](t, path) {
		name, _ := q.Arg.(string)
		d, _ := snakegrid.ParseDirection(name)
		if at := SpotOf(q.At); at != Nowhere && (q.Call == "add_direction" || q.Call == "move_and_teleport") {
			got := map[string]Spot{"add_direction": at.Beside(d), "move_and_teleport": s.Next[at][d]}[q.Call].Cell()
			if asked++; !reflect.DeepEqual([]any{float64(got.X), float64(got.Y)}, q.Result) {
				t.Errorf("%+v: got %v", q, got)
			}
		}
	}
	if asked == 0 {
		t.Error("no query was asked")
	}
}
