package stepper

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/tui/internal/live"
)

// location is where the cursors of one or two seats stand.
type location struct {
	turn      int
	positions [2]int // 0 for a seat that has no position of its own there
	lead      int    // the seat whose step it is
}

// match is what a scan has found in a turn. The zero value is no match.
type match struct {
	say string    // what to tell the user; a scan ends at the first match that has this set
	at  *location // nil if the cursors go back to where they were
}

// target is what a scan looks for.
type target struct {
	name     string // as in "Looking for the first real difference"
	backward bool
	// probe is given a turn, and returns the function that searches it in the background.
	probe func(turn int, thinking []live.Thinking) func(context.Context) match
	// none is what to say if the game has no such thing.
	none func() string
}

// scan goes through a game turn by turn, playing it as far as it must. It takes
// the cursors along, so that it can be watched.
type scan struct {
	target
	seats  []*seat
	origin location
	turn   int

	ctx     context.Context
	cancel  context.CancelFunc
	busy    bool
	scanned int // how much of a turn in progress has been searched in vain
}

type scannedMsg struct {
	of    *scan
	match match
	final bool // the turn was complete
}

func newScan(q target, seats []*seat, origin location, turn int) *scan {
	h := &scan{target: q, seats: seats, origin: origin, turn: turn}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	return h
}

// advance takes the scan as far as it can go at once. Call it after every message, and then
// call catchUp on the seats' timelines. It returns a match when the scan is over.
func (sc *scan) advance(msg tea.Msg) (*match, tea.Cmd) {
	if found, ok := msg.(scannedMsg); ok && found.of == sc {
		sc.busy = false
		if found.match.say != "" {
			return &found.match, nil
		}
		if found.final {
			sc.scanned = 0
			if sc.backward {
				sc.turn--
			} else {
				sc.turn++
			}
		}
	}
	if sc.busy {
		return nil, nil
	}
	var thinking []live.Thinking
	final, ended, size := true, true, 0
	for _, s := range sc.seats {
		if s.timeline.at != sc.turn {
			s.timeline.toTurn(sc.turn)
		}
		t := s.thinking()
		thinking = append(thinking, t)
		size += t.Limit
		final, ended = final && !s.timeline.thinking(), ended && s.timeline.ended()
	}
	switch {
	case sc.turn < 0 || ended && !sc.backward:
		return &match{say: sc.none()}, nil
	case !final && size <= 2*sc.scanned: // looking again only at twice the size keeps the work in proportion
		return nil, nil
	}
	sc.busy, sc.scanned = true, size
	search := sc.probe(sc.turn, thinking)
	return nil, func() tea.Msg { return scannedMsg{sc, search(sc.ctx), final} }
}
