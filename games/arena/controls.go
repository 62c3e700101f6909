package arena

import (
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/internal/snakegrid"
)

// pace is the ticks a second at which a person begins.
const pace = 6

func (r *refereeRules) Controls(seat int) games.Controls {
	return &snakegrid.Controls{Speed: pace, Heading: func(position games.State) rules.Direction {
		s := position.(*refereeState).state
		return s.Heading(seat, s.Snakes[seat].Body())
	}}
}
