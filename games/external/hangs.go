package external

import (
	"sync/atomic"

	"github.com/frontier/frontier/games"
)

// hangs remembers whether a program has hung while loading or after its game, for one seat of a batch's
// matches. The user's time limit does not apply then, so each match would otherwise wait for loadLimit.
type hangs struct {
	hasLoaded atomic.Bool
	atLoad    atomic.Pointer[hungLoad]
	atEnd     atomic.Bool
}

// hungLoad is a load that ran out of time.
type hungLoad struct {
	err  error
	used []games.FileUse
}

func hangsOf(seat games.Seat) *hangs {
	if seat.Process.Cache == nil {
		return new(hangs)
	}
	shared, _ := seat.Process.Cache.LoadOrStore(seat.Index, new(hangs))
	return shared.(*hangs)
}

func (s *hangs) noteLoad(err error, used []games.FileUse) {
	if err == nil {
		s.hasLoaded.Store(true)
	} else if isLate(err) {
		s.atLoad.Store(&hungLoad{err, used})
	}
}
