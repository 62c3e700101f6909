package breakpoint

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

func (b Breakpoint) inTree(recording *lens.TreeRecording) (condition, error) {
	search := recording.View(lens.TreeQuery{Position: 1, Selected: trace.None}).Search
	switch {
	case search.ShapeOnly && b.measure == "value":
		return nil, errors.New("this run does not show the program's values; try depth")
	case search.ShapeOnly && b.event == cut:
		return skips(recording), nil
	case search.Observed && b.event == again:
		return cycles(recording), nil
	}
	var depths []int32 // by node
	return func(position int, wanted bool) (string, bool) {
		e := recording.Event(position)
		if e.Kind == trace.Child && b.measure == "depth" {
			depths = append(depths, 0)
			if e.Parent != trace.None {
				depths[e.Node] = depths[e.Parent] + 1
			}
		}
		switch {
		case !wanted:
			return "", false
		case b.event == cut:
			return "", e.Kind == trace.Cut
		case b.event == again:
			return "", e.Kind == trace.Hit || e.Kind == trace.Enter && e.Why == trace.OnPath
		case b.event == goal && search.ShapeOnly:
			return "One of those moves ends the game.", e.Kind == trace.Child && e.Why == trace.GameOver
		case b.event == goal:
			return "", e.Kind == trace.Leaf && recording.Node(e.Node).Player == adversarial.Nobody
		case b.measure == "value":
			return "", (e.Kind == trace.Leaf || e.Kind == trace.Hit || e.Kind == trace.Return) && !math.IsNaN(e.A) && b.passes(e.A)
		case e.Kind != trace.Enter:
			return "", false
		case b.place != "":
			return "", b.names(recording.Node(e.Node).Label)
		case !b.passes(float64(depths[e.Node])):
			return "", false
		}
		return "It lies " + text.Plural(depths[e.Node], "move") + " below the root.", true
	}, nil
}

// skips stands in for the cuts of a tree of which only the shape was seen. It holds where the program
// turns elsewhere from a node of which it has expanded one move, and left out a later one.
func skips(recording *lens.TreeRecording) condition {
	var path []int32 // to the node expanded last
	return func(position int, _ bool) (note string, holds bool) {
		e := recording.Event(position)
		if e.Kind != trace.Expand {
			return "", false
		}
		stay := slices.Index(path, recording.Node(e.Node).Parent) + 1
		for i := stay; i < len(path)-1; i++ {
			left, skipped := recording.Node(path[i]), 0
			for later := path[i+1] + 1; later < left.End; later++ {
				if n := recording.Node(later); n.Entered == 0 && n.Player != adversarial.Nobody {
					skipped++
				}
			}
			if skipped > 0 {
				note = fmt.Sprintf("It has left %s with %s unexpanded, as a cut would.", left.Label, text.Plural(skipped, "move"))
				holds = true
			}
		}
		path = append(path[:stay], e.Node)
		return note, holds
	}
}

// cycles holds where a program expands a position whose board and player repeat those of one above it.
func cycles(recording *lens.TreeRecording) condition {
	type visit struct {
		node   int32
		player adversarial.Player
		board  scene.Scene
	}
	var path []visit
	return func(position int, _ bool) (string, bool) {
		e := recording.Event(position)
		if e.Kind != trace.Expand {
			return "", false
		}
		n := recording.Node(e.Node)
		here := visit{e.Node, n.Player, recording.View(lens.TreeQuery{Position: position, Selected: trace.None}).Scene}
		path = path[:slices.IndexFunc(path, func(v visit) bool { return v.node == n.Parent })+1]
		repeated := slices.ContainsFunc(path, func(v visit) bool { return v.player == here.player && sameBoard(v.board, here.board) })
		varies := slices.ContainsFunc(path, func(v visit) bool { return !sameBoard(v.board, here.board) }) // if not, the board is not the node's own
		path = append(path, here)
		return "The board repeats one above it.", repeated && varies
	}
}

func sameBoard(a, b scene.Scene) bool {
	return slices.EqualFunc(a.Pieces, b.Pieces, func(a, b scene.Piece) bool { return a.At == b.At && a.Role == b.Role }) &&
		slices.EqualFunc(slices.Concat(a.Cells...), slices.Concat(b.Cells...), func(a, b scene.Cell) bool { return a.Text == b.Text })
}
