package lens_test

import (
	"testing"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// openField is a grid of 6 by 6 without walls, crossed from one corner to the other.
type openField struct{}

func (openField) Start() [2]int             { return [2]int{} }
func (openField) Key(s [2]int) [2]int       { return s }
func (openField) IsGoal(s [2]int) bool      { return s == [2]int{5, 5} }
func (openField) Estimate(s [2]int) float64 { return float64(5 - s[0]) }

func (openField) Successors(s [2]int, into []search.Step[[2]int]) []search.Step[[2]int] {
	for _, to := range [][2]int{{s[0] + 1, s[1]}, {s[0], s[1] + 1}, {s[0] - 1, s[1]}, {s[0], s[1] - 1}} {
		if min(to[0], to[1]) >= 0 && max(to[0], to[1]) <= 5 {
			into = append(into, search.Step[[2]int]{State: to, Cost: 1})
		}
	}
	return into
}

func TestEachShadedCellHasItsNumberAndItsParent(t *testing.T) {
	for algorithm, want := range map[search.Algorithm]func(at scene.Point) float64{
		search.BFS:    func(at scene.Point) float64 { return at.X + at.Y },
		search.AStar:  func(at scene.Point) float64 { return at.Y + 5 },
		search.Greedy: func(at scene.Point) float64 { return 5 - at.X },
	} {
		watch, options := &lens.Watch{}, search.Options{Algorithm: algorithm}
		search.Solve(t.Context(), openField{}, options, lens.WatchSearch(watch, options, lens.SearchAdapter[[2]int]{
			Label: func([2]int) string { return "" },
			Place: func(s [2]int) (scene.Point, uint64) { return scene.At(s[0], s[1]), 0 },
			Scene: func([][2]int) scene.Scene { return scene.Scene{Board: scene.Grid, Width: 6, Height: 6} },
		}))
		recording := watch.Recording().(*lens.SearchRecording)
		for step := range recording.StepAt(recording.Len()) {
			board := recording.View(lens.SearchQuery{Position: recording.End(step), Selected: -1}).Scene
			if len(board.Labels) == 0 || len(board.Labels) != len(board.Shades) {
				t.Fatalf("%v, step %d: %d labels for %d shades", algorithm, step, len(board.Labels), len(board.Shades))
			}
			for _, label := range board.Labels {
				back := board.Toward(label.At, label.Parent)
				leadsBack := back == scene.Up || back == scene.Left || algorithm == search.Greedy && back != scene.Nowhere || label.At == scene.Point{}
				if label.Value != want(label.At) || !leadsBack {
					t.Fatalf("%v, step %d: %+v", algorithm, step, label)
				}
			}
		}
	}
}
