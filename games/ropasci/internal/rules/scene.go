package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// Point returns the place of a hex in a scene.
func (h Hex) Point() scene.Point { return scene.At(h.Q, h.R) }

// HexAt returns the hex at a place in a scene.
func HexAt(p scene.Point) Hex { return Hex{int(p.Y), int(p.X)} }

// drawTokens returns the board with tokens on it, and the moves that brought them there.
func drawTokens(tokens []Token, moves []Action) scene.Scene {
	s := scene.Scene{
		Board: scene.Hex, Width: 2*Radius + 1, Height: 2*Radius + 1, YUp: true,
		Legend: []scene.Key{{Role: scene.UpperRock, Text: "Upper"}, {Role: scene.LowerRock, Text: "Lower"}},
	}
	for _, t := range tokens {
		s.Pieces = append(s.Pieces, scene.Piece{At: t.At.Point(), Role: scene.UpperRock + scene.Role(t.Side)*3 + scene.Role(t.Symbol)})
	}
	for _, a := range moves {
		drawMove(&s, a)
	}
	return s
}

func drawMove(s *scene.Scene, a Action) {
	path := scene.Path{Role: scene.PieceMove, Points: []scene.Point{a.From.Point(), a.To.Point()}}
	key := scene.Key{Role: scene.PieceMove, Text: "move"}
	if a.Verb == Throw {
		path = scene.Path{Role: scene.PieceEntry, Points: path.Points[1:]}
		key = scene.Key{Role: scene.PieceEntry, Text: "throw"}
	}
	s.Paths = append(s.Paths, path)
	if !slices.Contains(s.Legend, key) {
		s.Legend = append(s.Legend, key)
	}
}

// DrawPlan draws a move that is chosen, and not yet made.
func DrawPlan(s *scene.Scene, a Action) {
	drawMove(s, a)
	s.Shades = append(s.Shades, scene.Shade{At: a.To.Point(), Role: scene.Target})
}

// Scene draws the position with some moves, of which any may be Pass.
func (p *Position) Scene(moves ...Move) scene.Scene {
	made := xslices.Filter(moves, func(m Move) bool { return m != Pass })
	s := drawTokens(p.Tokens(), xslices.Map(made, ActionOf))
	for side := range Side(2) {
		s.Facts = append(s.Facts, scene.Fact{Name: side.Name(), Value: text.Plural(p.TokenCount(side), "token") + ", " + text.Plural(int(p.ThrowsLeft[side]), "throw")})
	}
	s.Reserves = [2]int{int(p.ThrowsLeft[Upper]), int(p.ThrowsLeft[Lower])}
	return s
}

// Scene draws the game, with its latest turn.
func (d Duel) Scene() scene.Scene {
	if d.turns == 0 {
		return d.Position.Scene()
	}
	return d.Position.Scene(d.last[Upper].Move(), d.last[Lower].Move())
}

// Scene draws the puzzle, with its latest turn.
func (p Puzzle) Scene() scene.Scene {
	s := drawTokens(p.Tokens(), p.Last)
	for _, h := range p.Blocks() {
		s.Fixed = append(s.Fixed, scene.Piece{At: h.Point(), Role: scene.Wall})
	}
	if len(s.Fixed) > 0 {
		s.Legend = slices.Insert(s.Legend, 2, scene.Key{Role: scene.Wall, Text: "block"})
	}
	s.Facts = []scene.Fact{{Name: "Upper", Value: strconv.Itoa(len(p.Upper))}, {Name: "Lower", Value: strconv.Itoa(p.Lower.Size())}}
	return s
}

// Short writes a hex without brackets, as in 4,0.
func (h Hex) Short() string { return fmt.Sprintf("%d,%d", h.R, h.Q) }

// Label names a legal move briefly: "R 4,0→3,0", or "R throw 4,0".
func (p *Position) Label(side Side, m Move) string {
	a := ActionOf(m)
	if a.Verb == Throw {
		return side.Letter(a.Symbol) + " throw " + a.To.Short()
	}
	return side.Letter(p.SymbolAt(side, a.From.Cell())) + " " + a.From.Short() + "→" + a.To.Short()
}

// Label names the legal actions of a turn briefly.
func (p Puzzle) Label(actions []Action) string {
	parts := xslices.Map(actions, func(a Action) string {
		symbol, _ := p.UpperAt(a.From)
		return Upper.Letter(symbol) + " " + a.From.Short() + "→" + a.To.Short()
	})
	return strings.Join(parts, " with ")
}
