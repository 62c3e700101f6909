package snake

import (
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

// pace is the frames a second at which a person begins. The course's 30 is for agents.
const pace = 8

func (r *refereeRules) Controls(int) games.Controls {
	return &snakegrid.Controls{Speed: pace, Heading: func(s games.State) rules.Direction { return s.(*refereeState).state.Heading() }}
}
