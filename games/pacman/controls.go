package pacman

import "github.com/frontier/frontier/games"

// controls play one turn for each key, so a person has all the time to think.
type controls struct{}

var keyMoves = map[string]Move{
	"up": North, "down": South, "right": East, "left": West,
	"i": North, "k": South, "l": East, "j": West, "s": Stop,
}

func (controls) Keys() []games.KeyHelp {
	return []games.KeyHelp{
		{Keys: []string{"up", "left", "down", "right"}, Does: "move"},
		{Keys: []string{"i", "j", "k", "l"}, Does: "move"},
		{Keys: []string{"s"}, Does: "stand still"},
	}
}

// Press ignores a key that points into a wall: no turn should be lost to a slip.
func (controls) Press(s games.State, key string) (games.Action, bool) {
	move, known := keyMoves[key]
	return move, known && s.(*table).state.legal(0).has(move)
}
