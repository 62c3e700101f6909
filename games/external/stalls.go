package external

import (
	"errors"
	"sync/atomic"

	"github.com/frontier/frontier/games"
)

// stalls is where a program has hung outside its decisions, in one seat of a batch's
// matches. No time limit of the user's covers that, and it must not cost a minute in each.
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

// neverLoads returns the failure of a program that has run out of time loading, unless it has also been seen to load.
func (s *stalls) neverLoads() *hungLoad {
	if s.hasLoaded.Load() {
		return nil
	}
	return s.atLoad.Load()
}

func isLate(err error) bool {
	f, ok := errors.AsType[*failure](err)
	return ok && f.kind == tooLate
}
