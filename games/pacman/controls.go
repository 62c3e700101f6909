package pacman

import (
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// controls play one turn for each key, so a person has all the time to think.
type controls struct{}

var keyMoves = map[string]rules.Move{
	"up": rules.North, "down": rules.South, "right": rules.East, "left": rules.West,
	"i": rules.North, "k": rules.South, "l": rules.East, "j": rules.West, "s": rules.Stop,
}

func (controls) Keys() []games.KeyHelp {
	return []games.KeyHelp{
		{Keys: []string{"up", "left", "down", "right"}, Does: "move"},
		{Keys: []string{"i", "j", "k", "l"}, Does: "move"},
		{Keys: []string{"s"}, Does: "stand still"},
	}
}

// Press ignores a key that points into a wall: no turn should be lost to a wrong key.
func (controls) Press(s games.State, key string) (games.Action, bool) {
	move, known := keyMoves[key]
	position, _ := latestTurn(s)
	return move, known && position.LegalSet(0).Has(move)
}
