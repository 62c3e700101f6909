package breakpoint

import (
	"errors"
	"fmt"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

func (b Breakpoint) inTree(recording *lens.TreeRecording) (condition, error) {
	observed := recording.View(lens.TreeQuery{Position: 1, Selected: trace.None}).Search.Observed
	switch {
	case observed && b.measure == "value":
		return nil, errors.New("a program's own values cannot be seen; depth can")
	case observed && b.event == cut:
		return skips(recording), nil
	case observed && b.event == again:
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
		case b.event == goal && observed:
			return "One of those moves ends the game.", e.Kind == trace.Child && e.Why == trace.GameOver
		case b.event == goal:
			return "", e.Kind == trace.Leaf && recording.Node(e.Node).Player == adversarial.Nobody
		case b.measure == "value":
			return "", (e.Kind == trace.Leaf || e.Kind == trace.Hit || e.Kind == trace.Return) && b.passes(e.A)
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

// skips stands in for a program's cuts, which cannot be seen. It holds where the program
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
		pieces []scene.Piece
	}
	var path []visit
	return func(position int, _ bool) (string, bool) {
		e := recording.Event(position)
		if e.Kind != trace.Expand {
			return "", false
		}
		n := recording.Node(e.Node)
		here := visit{e.Node, n.Player, recording.View(lens.TreeQuery{Position: position, Selected: trace.None}).Scene.Pieces}
		path = path[:slices.IndexFunc(path, func(v visit) bool { return v.node == n.Parent })+1]
		repeated := slices.ContainsFunc(path, func(v visit) bool {
			return v.player == here.player && slices.EqualFunc(v.pieces, here.pieces, func(a, b scene.Piece) bool { return a.At == b.At && a.Role == b.Role })
		})
		path = append(path, here)
		return "The board repeats one above it.", repeated
	}
}
