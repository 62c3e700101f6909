package external

import (
	"sync/atomic"

	"github.com/frontier/frontier/games"
)

// stalls remembers whether a program has hung while loading or after its game, for one seat of a batch's
// matches. The user's time limit does not apply then, so each match would otherwise wait for loadLimit.
type stalls struct {
	hasLoaded atomic.Bool
	atLoad    atomic.Pointer[hungLoad]
	atEnd     atomic.Bool
}

// hungLoad is a load that ran out of time.
type hungLoad struct {
	err  error
	used []games.FileUse
}

func stallsOf(seat games.Seat) *stalls {
	if seat.Process.Learnt == nil {
		return new(stalls)
	}
	shared, _ := seat.Process.Learnt.LoadOrStore(seat.Index, new(stalls))
	return shared.(*stalls)
}

func (s *stalls) noteLoad(err error, used []games.FileUse) {
	if err == nil {
		s.hasLoaded.Store(true)
	} else if isLate(err) {
		s.atLoad.Store(&hungLoad{err, used})
	}
}

// knownLoadFailure returns the failure of a program that has run out of time loading, unless it has also been seen to load.
func (s *stalls) knownLoadFailure() *hungLoad {
	if s.hasLoaded.Load() {
		return nil
	}
	return s.atLoad.Load()
}
