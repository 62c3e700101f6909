package rules

import "encoding/binary"

// PositionKey is all of a position that bears on its future. The score is no part of
// it; the ghosts' headings are, as they decide which moves are legal.
type PositionKey struct {
	Pacman, mover int32
	over          bool
	FirstGhost    GhostState
	otherGhosts   string
	Items         ItemSet
}

// Key returns the key of the position with an agent to move. A ghost's home
// matters only to smarty, so it counts only if withHomes.
func (s *State) Key(mover int32, withHomes bool) PositionKey {
	key := PositionKey{Pacman: s.At, mover: mover, over: s.Over(), Items: s.Items}
	others := make([]byte, 0, 64)
	for i, g := range s.GhostStates {
		if !withHomes {
			g.Home = 0
		}
		if i == 0 {
			key.FirstGhost = g
			continue
		}
		others = binary.LittleEndian.AppendUint32(others, uint32(g.X2)<<16|uint32(g.Y2))
		others = binary.LittleEndian.AppendUint32(append(others, byte(g.Heading), g.Scared), uint32(g.Home))
	}
	key.otherGhosts = string(others)
	return key
}
