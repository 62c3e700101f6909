package agents

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

// adapter shows the search.
func (j *jointProblem) adapter(heuristic string) lens.SearchAdapter[packed] {
	a := lens.SearchAdapter[packed]{
		Heuristic: heuristicTitles[heuristic],
		Label: func(s packed) string {
			return strings.TrimSpace(fmt.Sprintf("%s (%d left)", j.upperTokens(s), j.puzzle(s).Lower.Size()))
		},
		Brief:  j.upperTokens,
		Action: func(from packed, action int32) string { return j.puzzle(from).Label(j.actions(from, action)) },
		Scene:  j.pathScene,
	}
	if j.slots <= 2 { // of two, the first token's hex stands for a node, and with more that would say too little
		a.Layer = "other tokens left"
		if j.slots == 2 {
			a.Layer = "the other tokens elsewhere"
		}
		a.Place = func(s packed) (scene.Point, uint64) {
			if slotOf(s, 0) == captured {
				return scene.At(rules.NumCells, rules.NumCells), s >> 6
			}
			return slotOf(s, 0).Hex().Point(), s >> 6
		}
	}
	return a
}

// upperTokens says where Upper's tokens are.
func (j *jointProblem) upperTokens(s packed) string {
	places := xslices.Map(j.puzzle(s).Upper, func(u rules.Piece) string { return rules.Upper.Letter(u.Symbol()) + u.Cell().Hex().Short() })
	return strings.Join(places, " ")
}

// pathScene shows the end of a path, its last turn, and the way of the turns before.
func (j *jointProblem) pathScene(path []packed) scene.Scene {
	const shown = 40
	path = path[max(0, len(path)-shown-1):]
	p := j.puzzle(path[len(path)-1])
	var trail []scene.Path
	for i := 1; i < len(path); i++ {
		p.Last = j.between(path[i-1], path[i])
		if i < len(path)-1 {
			for _, a := range p.Last {
				trail = append(trail, scene.Path{Role: scene.Route, Points: []scene.Point{a.From.Point(), a.To.Point()}})
			}
		}
	}
	s := p.Scene()
	s.Paths = append(trail, s.Paths...)
	if len(trail) > 0 {
		s.Legend = append(s.Legend, scene.Key{Role: scene.Route, Text: "earlier"})
	}
	return s
}

// between returns a turn that leads from one position to the next. It touches
// nothing of a search that is running.
func (j *jointProblem) between(from, to packed) []rules.Action {
	p, goal := j.puzzle(from), j.puzzle(to)
	friends := rules.Occupied(p.Upper)
	actions := make([]rules.Action, len(p.Upper))
	moved := make([]rules.Piece, len(p.Upper))
	var try func(i, losses int) bool
	try = func(i, losses int) bool {
		if i == len(p.Upper) {
			next := p.AfterMoves(slices.Clone(moved))
			return next.Lower == goal.Lower && slices.Equal(next.Upper, goal.Upper)
		}
		u := p.Upper[i]
		for target := range (rules.Reach(u.Cell(), friends) &^ j.board.Blocks).All {
			actions[i] = rules.ActionOf(rules.StepMove(u.Cell(), target))
			moved[i] = rules.PieceOf(u.Symbol(), target)
			if survives := slices.Contains(goal.Upper, moved[i]); survives && try(i+1, losses) || !survives && losses > 0 && try(i+1, losses-1) {
				return true
			}
		}
		return false
	}
	try(0, len(p.Upper)-len(goal.Upper))
	return actions
}
