package ropasci

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

func (h Hex) point() scene.Point { return scene.At(h.Q, h.R) }

func hexAt(p scene.Point) Hex { return Hex{int(p.Y), int(p.X)} }

// drawTokens returns the board with tokens on it, and the moves that brought them there.
func drawTokens(tokens []Token, moves []Action) scene.Scene {
	s := scene.Scene{
		Board: scene.Hex, Width: 2*radius + 1, Height: 2*radius + 1, YUp: true,
		Legend: []scene.Key{{Role: scene.UpperRock, Text: "Upper"}, {Role: scene.LowerRock, Text: "Lower"}},
	}
	for _, t := range tokens {
		s.Pieces = append(s.Pieces, scene.Piece{At: t.At.point(), Role: scene.UpperRock + scene.Role(t.Side)*3 + scene.Role(t.Symbol)})
	}
	for _, a := range moves {
		drawMove(&s, a)
	}
	return s
}

func drawMove(s *scene.Scene, a Action) {
	path, key := scene.Path{Role: scene.Hop, Points: []scene.Point{a.From.point(), a.To.point()}}, scene.Key{Role: scene.Hop, Text: "move"}
	if a.Verb == Throw {
		path, key = scene.Path{Role: scene.Toss, Points: path.Points[1:]}, scene.Key{Role: scene.Toss, Text: "throw"}
	}
	if s.Paths = append(s.Paths, path); !slices.Contains(s.Legend, key) {
		s.Legend = append(s.Legend, key)
	}
}

// drawPlan draws a move that is chosen, and not yet made.
func drawPlan(s *scene.Scene, a Action) {
	drawMove(s, a)
	s.Shades = append(s.Shades, scene.Shade{At: a.To.point(), Role: scene.Target})
}

// scene draws the position with some moves, of which any may be a pass.
func (p *position) scene(moves ...move) scene.Scene {
	var actions []Action
	for _, m := range moves {
		if m != pass {
			actions = append(actions, actionOf(m))
		}
	}
	s := drawTokens(p.list(), actions)
	for side := range Side(2) {
		s.Facts = append(s.Facts, scene.Fact{Name: side.name(), Value: lens.Plural(p.tokens(side), "token") + ", " + lens.Plural(int(p.left[side]), "throw")})
	}
	s.Reserves = [2]int{int(p.left[Upper]), int(p.left[Lower])}
	return s
}

func (d Duel) scene() scene.Scene {
	if d.turns == 0 {
		return d.now.scene()
	}
	return d.now.scene(d.last[Upper].move(), d.last[Lower].move())
}

func (p Puzzle) scene() scene.Scene {
	s := drawTokens(p.Tokens(), p.last)
	for _, h := range p.Blocks() {
		s.Fixed = append(s.Fixed, scene.Piece{At: h.point(), Role: scene.Wall})
	}
	if len(s.Fixed) > 0 {
		s.Legend = slices.Insert(s.Legend, 2, scene.Key{Role: scene.Wall, Text: "block"})
	}
	s.Facts = []scene.Fact{{Name: "Upper", Value: strconv.Itoa(len(p.upper))}, {Name: "Lower", Value: strconv.Itoa(p.lower.size())}}
	return s
}

func (h Hex) short() string { return fmt.Sprintf("%d,%d", h.R, h.Q) }

// label names a legal move briefly: "R 4,0→3,0", or "R throw 4,0".
func (p *position) label(side Side, m move) string {
	a := actionOf(m)
	if a.Verb == Throw {
		return side.letter(a.Symbol) + " throw " + a.To.short()
	}
	return side.letter(p.symbolAt(side, a.From.cell())) + " " + a.From.short() + "→" + a.To.short()
}

// label names the legal actions of a turn briefly.
func (p Puzzle) label(actions []Action) string {
	parts := make([]string, len(actions))
	for i, a := range actions {
		u := p.upper[slices.IndexFunc(p.upper, func(u piece) bool { return u.cell() == a.From.cell() })]
		parts[i] = Upper.letter(u.symbol()) + " " + a.From.short() + "→" + a.To.short()
	}
	return strings.Join(parts, " with ")
}

// adapter shows the search.
func (j *jointProblem) adapter(heuristic string) lens.SearchAdapter[packed] {
	a := lens.SearchAdapter[packed]{
		Heuristic: heuristicTitles[heuristic],
		Label: func(s packed) string {
			p := j.puzzle(s)
			var label strings.Builder
			for _, u := range p.upper {
				label.WriteString(Upper.letter(u.symbol()) + u.cell().hex().short() + " ")
			}
			return fmt.Sprintf("%s(%d left)", label.String(), p.lower.size())
		},
		Action: func(from packed, action int32) string { return j.puzzle(from).label(j.actions(from, action)) },
		Scene:  j.pathScene,
	}
	if j.slots == 1 { // with more, no one hex stands for a node
		a.Layer = "other tokens left"
		a.Place = func(s packed) (scene.Point, uint64) {
			if slotOf(s, 0) == captured {
				return scene.At(cells, cells), s >> 6
			}
			return slotOf(s, 0).hex().point(), s >> 6
		}
	}
	return a
}

// pathScene shows the end of a path, its last turn, and the way of the turns before.
func (j *jointProblem) pathScene(path []packed) scene.Scene {
	const shown = 40
	path = path[max(0, len(path)-shown-1):]
	p := j.puzzle(path[len(path)-1])
	var trail []scene.Path
	for i := 1; i < len(path); i++ {
		if p.last = j.between(path[i-1], path[i]); i < len(path)-1 {
			for _, a := range p.last {
				trail = append(trail, scene.Path{Role: scene.Route, Points: []scene.Point{a.From.point(), a.To.point()}})
			}
		}
	}
	s := p.scene()
	if s.Paths = append(trail, s.Paths...); len(trail) > 0 {
		s.Legend = append(s.Legend, scene.Key{Role: scene.Route, Text: "earlier"})
	}
	return s
}

// between returns a turn that leads from one position to the next. It touches
// nothing of a search that is running.
func (j *jointProblem) between(from, to packed) []Action {
	p, goal := j.puzzle(from), j.puzzle(to)
	friends, actions, moved := occupied(p.upper), make([]Action, len(p.upper)), make([]piece, len(p.upper))
	var try func(i, losses int) bool
	try = func(i, losses int) bool {
		if i == len(p.upper) {
			next := p.arrive(slices.Clone(moved))
			return next.lower == goal.lower && slices.Equal(next.upper, goal.upper)
		}
		u := p.upper[i]
		for target := range (reach(u.cell(), friends) &^ j.board.blocks).all {
			actions[i], moved[i] = actionOf(step(u.cell(), target)), pieceOf(u.symbol(), target)
			if survives := slices.Contains(goal.upper, moved[i]); survives && try(i+1, losses) || !survives && losses > 0 && try(i+1, losses-1) {
				return true
			}
		}
		return false
	}
	try(0, len(p.upper)-len(goal.upper))
	return actions
}
