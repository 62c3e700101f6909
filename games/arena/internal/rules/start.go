package rules

import (
	"math/rand/v2"
	"strings"

	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/layouts/input"
)

// BonusSymbols has a letter for each Kind.
const BonusSymbols = "acbd"

const (
	portalSymbols = "123456789"
	firstScore    = 10
)

// Layout is what a layout fixes. The rest is left to chance.
type Layout struct {
	terrain *Terrain
	bonuses [KindCount]Spot
	snakes  [][]Cell
}

// Start sets up a game on a layout or, without one, as the course does.
func Start(p *Layout, snakes int, world *rand.Rand) *State {
	s := &State{Timer: Ticks, Snakes: make([]SnakeState, snakes)}
	chance := RandomChance{world}
	for kind := range KindCount {
		s.Bonuses[kind] = BonusState{Nowhere, firstScore}
	}
	drawn := 0
	if p == nil {
		s.placeTerrain(chance)
	} else {
		s.Terrain = p.terrain
		drawn = min(snakes, len(p.snakes))
		for kind, at := range p.bonuses {
			s.Bonuses[kind].At = at
		}
		for i, body := range p.snakes[:drawn] {
			s.placeSnake(&s.Snakes[i], body)
		}
	}
	for kind := range KindCount {
		if s.Bonuses[kind].At == Nowhere {
			s.Bonuses[kind].At = chance.Place(s, 1)
		}
	}
	for i := drawn; i < snakes; i++ {
		s.spawn(&s.Snakes[i], chance)
	}
	return s
}

// placeTerrain places the course's obstacles, four on average, and its two pairs of portals.
func (s *State) placeTerrain(chance RandomChance) {
	s.Terrain = newTerrain()
	for chance.Float64() < 0.8 {
		s.addObstacle(chance.Place(s, 1))
	}
	for range 2 {
		first := chance.Place(s, 1)
		s.IsPortal[first] = true
		s.addPortal([2]Spot{first, chance.Place(s, 1)})
	}
}

func (s *State) placeSnake(sn *SnakeState, body []Cell) {
	for _, c := range body {
		sn.push(SpotOf(c))
		s.counts[sn.Head()]++
	}
	sn.reverse()
	if len(body) > 1 {
		sn.Direction = snakegrid.Between(body[1], body[0])
	}
}

// minEmpty is how many cells a layout must leave empty, so that whatever it does not draw has room.
const minEmpty = 200

// ParseLayout reads a layout.
func ParseLayout(name, text string) (*Layout, error) {
	picture, err := snakegrid.ReadPicture(name, text, ".#"+portalSymbols+BonusSymbols+"@"+snakegrid.Arrows)
	if err != nil {
		return nil, err
	}
	if picture.Width != Side || picture.Height != Side {
		return nil, input.At(name, 0, "the board is %d by %d; it must be %d by %[3]d", picture.Width, picture.Height, Side)
	}
	if empty := len(picture.Find(".")); empty < minEmpty {
		return nil, input.At(name, 0, "only %d cells are empty; leave at least %d", empty, minEmpty)
	}
	p := &Layout{terrain: newTerrain()}
	for _, c := range picture.Find("#") {
		p.terrain.addObstacle(SpotOf(c))
	}
	for digit := range strings.SplitSeq(portalSymbols, "") {
		if ends := picture.Find(digit); len(ends) == 2 {
			p.terrain.addPortal([2]Spot{SpotOf(ends[0]), SpotOf(ends[1])})
		} else if len(ends) > 0 {
			return nil, picture.Errorf(ends[len(ends)-1], "portal %s must have 2 ends, not %d", digit, len(ends))
		}
	}
	for kind := range KindCount {
		switch found := picture.Find(BonusSymbols[kind : kind+1]); len(found) {
		case 0:
			p.bonuses[kind] = Nowhere
		case 1:
			p.bonuses[kind] = SpotOf(found[0])
		default:
			return nil, picture.Errorf(found[1], "this is a second %v; keep one", kind)
		}
	}
	p.snakes, err = picture.Snakes()
	return p, err
}
