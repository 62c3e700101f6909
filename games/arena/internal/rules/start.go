package rules

import (
	"math/rand/v2"

	"github.com/frontier/frontier/games/internal/snakegrid"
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
