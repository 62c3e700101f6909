package pacman

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"strconv"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// ply is a node of the game tree: a position, and who moves next.
type ply struct {
	State
	mover   int32
	moved   bool  // it is not the root
	penalty int32 // for the revisits and waits on the way from the root
}

// situation is all of a position that bears on its future. The score is no part of
// it; the ghosts' headings are, as they decide which moves are legal.
type situation struct {
	pacman, mover int32
	over          bool
	first         ghost
	others        string
	items         itemSet
}

// situation returns the key of the position with an agent to move. A ghost's home
// matters only to smarty, so it counts only if withHomes.
func (s *State) situation(mover int32, withHomes bool) situation {
	key := situation{pacman: s.pacman, mover: mover, over: s.over(), items: s.items}
	others := make([]byte, 0, 64)
	for i, g := range s.ghosts {
		if !withHomes {
			g.home = 0
		}
		if i == 0 {
			key.first = g
			continue
		}
		others = binary.LittleEndian.AppendUint32(others, uint32(g.x2)<<16|uint32(g.y2))
		others = binary.LittleEndian.AppendUint32(append(others, byte(g.heading), g.scared), uint32(g.home))
	}
	key.others = string(others)
	return key
}

// prospect returns the score if the game were won with no further step: every dot
// eaten, and every ghost once for each time it is scared.
func (s *State) prospect() int32 {
	if s.over() {
		return s.score
	}
	meals := 0
	for _, g := range s.ghosts {
		if g.scared > 0 {
			meals++
		}
	}
	for capsule := s.maze.dots; capsule < len(s.maze.items); capsule++ {
		if s.items.has(int32(capsule)) {
			meals += len(s.ghosts)
		}
	}
	return s.score + dotPoints*s.dots + winPoints + ghostPoints*int32(meals)
}

// onward returns Pacman's moves without Stop, unless he is walled in.
func (s *State) onward() moveSet {
	if exits := s.maze.exits[s.pacman]; exits != 0 {
		return exits
	}
	return s.legal(0)
}

// duel is Pacman as MAX against each ghost in turn as MIN. Its values are final scores.
type duel struct {
	estimate func(*State) float64
	judge    *judge  // of an exact search
	habits   *habits // nil for an exact search
	wait     int32   // the penalty for a Stop, which is not tried if this is 0
	judged   State   // where Value puts its position, which would otherwise go to the heap

	// The highest value that this decision has given to a lost game, and the lowest to any other position.
	bestLoss, worstOther float64
}

func (d *duel) Key(p ply) situation  { return p.situation(p.mover, false) }
func (d *duel) Points(p ply) float64 { return float64(p.score - p.penalty) }

// Ceiling takes every further step to eat a dot. Where capsules cost points it goes by the cheapest
// tour instead: else the search would look five turns further for each capsule that Pacman must cross.
func (d *duel) Ceiling(p ply) float64 {
	cost := p.dots
	if j := d.judge; j != nil && !j.rough && !p.over() {
		if set := j.set(p.items); set.capsules != "" {
			cost = min(j.shortestTour(p.pacman, set), winPoints-lossPoints)
		}
	}
	return float64(p.prospect() - cost)
}

func (d *duel) ToMove(p ply) adversarial.Player {
	switch {
	case p.over():
		return adversarial.Nobody
	case p.mover == 0:
		return adversarial.Max
	}
	return adversarial.Min
}

func (d *duel) Value(p ply) float64 {
	value := d.Points(p)
	if !p.over() {
		d.judged = p.State
		value = d.estimate(&d.judged) - float64(p.penalty)
	}
	if p.lost && value > d.bestLoss {
		d.bestLoss = value
	} else if !p.lost && value < d.worstOther {
		d.worstOther = value
	}
	return value
}

// forgetValues begins a decision.
func (d *duel) forgetValues() { d.bestLoss, d.worstOther = math.Inf(-1), math.Inf(1) }

// loses reports whether a value of this decision's search is that of a lost game. Losing costs
// 500 points, so such values lie in a range of their own, below all the others.
func (d *duel) loses(value float64) bool { return value-d.bestLoss < d.worstOther-value }

func (d *duel) Successors(p ply, into []adversarial.Step[ply]) []adversarial.Step[ply] {
	moves := p.onward()
	if p.mover > 0 || d.wait > 0 {
		moves = p.legal(int(p.mover))
	}
	for move := range moves.all() {
		into = append(into, adversarial.Step[ply]{})
		step := &into[len(into)-1]
		step.State, step.Action = p, int32(move)
		next := &step.State
		next.move(int(p.mover), move)
		if next.moved = true; move == Stop && p.mover == 0 {
			next.penalty += d.wait
		}
		if next.mover = (p.mover + 1) % int32(len(p.ghosts)+1); next.mover == 0 && d.habits != nil {
			next.penalty += d.habits.penalty(&next.State)
		}
	}
	return into
}

// treeAdapter shows the nodes of a duel.
var treeAdapter = lens.TreeAdapter[ply]{
	Action: func(_ ply, action int32) string { return Move(action).String() },
	Label: func(p ply) string { // where the last move ended
		if last := (int(p.mover) + len(p.ghosts)) % (len(p.ghosts) + 1); last > 0 && p.moved {
			g := p.Ghosts()[last-1]
			return fmt.Sprintf("(%v,%v)", g.X, g.Y)
		}
		return p.Pacman().String()
	},
	Mover: func(p ply) string {
		switch {
		case p.mover == 0:
			return "Pacman"
		case len(p.ghosts) == 1:
			return "the ghost"
		}
		return "ghost " + strconv.Itoa(int(p.mover))
	},
	Scene: func(path []ply, _ iter.Seq2[ply, lens.TreeNode]) scene.Scene {
		out, route := path[len(path)-1].scene(), scene.Path{Role: scene.Route}
		for i, p := range path {
			if i == 0 || p.pacman != path[i-1].pacman {
				route.Points = append(route.Points, p.Pacman().point())
			}
		}
		out.Paths, out.Legend = append(out.Paths, route), append(out.Legend, scene.Key{Role: scene.Route, Text: "path"})
		return out
	},
}
