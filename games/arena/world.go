package arena

import (
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/layouts/input"
)

// World is a position as plain data, with all that the course lets an agent see.
type World struct {
	Timer     int       `json:"timer"` // the ticks left
	Obstacles []Cell    `json:"obstacles"`
	Portals   [][2]Cell `json:"portals"`
	Bonuses   [4]Bonus  `json:"bonuses"` // by Kind
	Snakes    []Snake   `json:"snakes"`  // by seat
	// Ghosts are the cells that a banana has just cut off. Nothing is placed on them,
	// but nothing crashes into them either.
	Ghosts []Cell `json:"ghosts,omitempty"`
}

// Bonus is one bonus of a World. Its value is its score without the fraction.
type Bonus struct {
	At    Cell    `json:"at"`
	Score float64 `json:"score"`
}

// Snake is one snake of a World.
type Snake struct {
	Body      []Cell    `json:"body"` // the head first
	Direction Direction `json:"dir"`
	Lengthen  int       `json:"lengthen"` // for how many ticks its tail will stay
	Score     int       `json:"score"`
}

// World returns the position as plain data.
func (s *State) World() World {
	w := World{Timer: s.timer, Obstacles: cellsOf(s.obstacles), Portals: [][2]Cell{}, Ghosts: cellsOf(s.ghosts)}
	for _, ends := range s.portals {
		w.Portals = append(w.Portals, [2]Cell{ends[0].cell(), ends[1].cell()})
	}
	for kind, b := range s.bonuses {
		w.Bonuses[kind] = Bonus{b.at.cell(), b.score}
	}
	for i := range s.snakes {
		sn := &s.snakes[i]
		w.Snakes = append(w.Snakes, Snake{cellsOf(sn.body()), sn.direction, sn.growth, sn.score})
	}
	return w
}

// state returns the position that a first World describes.
func (w World) state() (*State, error) {
	s := &State{terrain: newTerrain(), timer: w.Timer, snakes: make([]snake, len(w.Snakes))}
	sound := w.Timer > 0 && w.Timer <= ticks && len(w.Portals) <= len(portalSymbols)
	spotOn := func(c Cell) spot {
		at := spotOf(c)
		sound = sound && at != nowhere
		return max(at, 0)
	}
	for _, c := range w.Obstacles {
		s.addObstacle(spotOn(c))
	}
	for _, ends := range w.Portals {
		s.addPortal([2]spot{spotOn(ends[0]), spotOn(ends[1])})
	}
	for kind, b := range w.Bonuses {
		s.bonuses[kind] = bonus{spotOn(b.At), b.Score}
	}
	for i, given := range w.Snakes {
		sn := &s.snakes[i]
		for _, c := range given.Body {
			sn.push(spotOn(c))
			s.counts[sn.head()]++
			sound = sound && s.counts[sn.head()] == 1
		}
		sn.reverse()
		sn.direction, sn.growth, sn.score = given.Direction, given.Lengthen, given.Score
		sound = sound && sn.length > 0
	}
	if !sound {
		return nil, errors.New("no game can begin in this position")
	}
	return s, nil
}

const (
	bonusSymbols  = "acbd" // by Kind
	portalSymbols = "123456789"
	firstScore    = 10
)

// plot is what a layout fixes. The rest is left to chance.
type plot struct {
	terrain *terrain
	bonuses [kinds]spot
	snakes  [][]Cell
}

// deal sets up a game on a plot or, without one, as the course does.
func deal(p *plot, snakes int, world *rand.Rand) *State {
	s, luck := &State{timer: ticks, snakes: make([]snake, snakes)}, dice{world}
	for kind := range kinds {
		s.bonuses[kind] = bonus{nowhere, firstScore}
	}
	drawn := 0
	if p == nil {
		s.scatter(luck)
	} else {
		s.terrain, drawn = p.terrain, min(snakes, len(p.snakes))
		for kind, at := range p.bonuses {
			s.bonuses[kind].at = at
		}
		for i, body := range p.snakes[:drawn] {
			s.lay(&s.snakes[i], body)
		}
	}
	for kind := range kinds {
		if s.bonuses[kind].at == nowhere {
			s.bonuses[kind].at = luck.place(s, 1)
		}
	}
	for i := drawn; i < snakes; i++ {
		s.spawn(&s.snakes[i], luck)
	}
	return s
}

// scatter places the course's obstacles, four on average, and its two pairs of portals.
func (s *State) scatter(luck dice) {
	s.terrain = newTerrain()
	for luck.Float64() < 0.8 {
		s.addObstacle(luck.place(s, 1))
	}
	for range 2 {
		first := luck.place(s, 1)
		s.portal[first] = true
		s.addPortal([2]spot{first, luck.place(s, 1)})
	}
}

func (s *State) lay(sn *snake, body []Cell) {
	for _, c := range body {
		sn.push(spotOf(c))
		s.counts[sn.head()]++
	}
	if sn.reverse(); len(body) > 1 {
		sn.direction = snakegrid.Between(body[1], body[0])
	}
}

// leastEmpty is how many cells a layout must leave empty, so that whatever it does not draw has room.
const leastEmpty = 200

func parsePlot(name, text string) (*plot, error) {
	picture, err := snakegrid.ReadPicture(name, text, ".#"+portalSymbols+bonusSymbols+"@"+snakegrid.Arrows)
	if err != nil {
		return nil, err
	}
	if picture.Width != side || picture.Height != side {
		return nil, input.At(name, 0, "the board is %d by %d; it must be %d by %[3]d", picture.Width, picture.Height, side)
	}
	if empty := len(picture.Find(".")); empty < leastEmpty {
		return nil, input.At(name, 0, "only %d cells are empty; leave at least %d", empty, leastEmpty)
	}
	p := &plot{terrain: newTerrain()}
	for _, c := range picture.Find("#") {
		p.terrain.addObstacle(spotOf(c))
	}
	for digit := range strings.SplitSeq(portalSymbols, "") {
		if ends := picture.Find(digit); len(ends) == 2 {
			p.terrain.addPortal([2]spot{spotOf(ends[0]), spotOf(ends[1])})
		} else if len(ends) > 0 {
			return nil, picture.Errorf(ends[len(ends)-1], "portal %s must have 2 ends, not %d", digit, len(ends))
		}
	}
	for kind := range kinds {
		switch found := picture.Find(bonusSymbols[kind : kind+1]); len(found) {
		case 0:
			p.bonuses[kind] = nowhere
		case 1:
			p.bonuses[kind] = spotOf(found[0])
		default:
			return nil, picture.Errorf(found[1], "this is a second %v; keep one", kind)
		}
	}
	p.snakes, err = picture.Snakes()
	return p, err
}
