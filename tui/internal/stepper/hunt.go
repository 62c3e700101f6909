package stepper

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/tui/internal/live"
)

// spot is where the cursors of one or two seats stand.
type spot struct {
	turn      int
	positions [2]int // 0 for a seat that has no position of its own there
	lead      int    // the seat whose step it is
}

// catch is what a scan has found in a turn. The zero value is no match.
type catch struct {
	say string // what to tell the user; a scan ends at the first match that has this set
	at  *spot  // nil if the cursors go back to where they were
}

// quarry is what a hunt looks for.
type quarry struct {
	name     string // as in "Looking for the first real difference"
	backward bool
	// probe is given a turn, and returns the function that searches it in the background.
	probe func(turn int, thinking []live.Thinking) func(context.Context) catch
	// none is what to say if the game has no such thing.
	none func() string
}

// hunt goes through a game turn by turn, playing it as far as it must. It takes
// the cursors along, so that it can be watched.
type hunt struct {
	quarry
	seats  []*seat
	origin spot
	turn   int

	ctx     context.Context
	cancel  context.CancelFunc
	busy    bool
	scanned int // how much of a turn in progress has been searched in vain
}

type caughtMsg struct {
	of    *hunt
	catch catch
	final bool // the turn was complete
}

func newHunt(q quarry, seats []*seat, origin spot, turn int) *hunt {
	h := &hunt{quarry: q, seats: seats, origin: origin, turn: turn}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	return h
}

// advance takes the scan as far as it can go at once. Call it after every message, and then
// call catchUp on the seats' timelines. It returns a match when the scan is over.
func (h *hunt) advance(msg tea.Msg) (*catch, tea.Cmd) {
	if caught, ok := msg.(caughtMsg); ok && caught.of == h {
		h.busy = false
		if caught.catch.say != "" {
			return &caught.catch, nil
		}
		if caught.final {
			h.scanned = 0
			if h.backward {
				h.turn--
			} else {
				h.turn++
			}
		}
	}
	if h.busy {
		return nil, nil
	}
	var thinking []live.Thinking
	final, ended, size := true, true, 0
	for _, s := range h.seats {
		if s.line.at != h.turn {
			s.line.toTurn(h.turn)
		}
		t := s.thinking()
		thinking = append(thinking, t)
		size = size + t.Limit
		final, ended = final && !s.line.thinking(), ended && s.line.ended()
	}
	switch {
	case h.turn < 0 || ended && !h.backward:
		return &catch{say: h.none()}, nil
	case !final && size <= 2*h.scanned: // looking again only at twice the size keeps the work in proportion
		return nil, nil
	}
	h.busy, h.scanned = true, size
	search := h.probe(h.turn, thinking)
	return nil, func() tea.Msg { return caughtMsg{h, search(h.ctx), final} }
}
