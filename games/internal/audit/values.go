package audit

import (
	"hash/maphash"
	"math"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
)

var keySeed = maphash.MakeSeed()

// values returns h wherever it is known, under numbers that are the same in every audit of the problem.
func (s Subject[S, K]) values(g *graph[S, K]) map[uint64]games.AuditValue {
	identity := s.Adapter.Identity
	if identity == nil {
		identity = func(state S) uint64 { return maphash.Comparable(keySeed, s.Problem.Key(state)) }
	}
	values := map[uint64]games.AuditValue{}
	for i, n := range g.nodes {
		state := n.state
		if !math.IsNaN(n.h) {
			values[identity(state)] = games.AuditValue{H: n.h, Cost: n.cost, Order: i, Show: func() (string, *scene.Scene) {
				return s.Adapter.Label(state), s.scene([]S{state}, false)
			}}
		}
	}
	return values
}
