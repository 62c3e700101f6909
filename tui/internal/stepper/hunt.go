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

// catch is what a hunt has found in a turn. The zero catch is nothing.
type catch struct {
	say string // what to tell the user; a hunt ends at the first catch that has one
	at  *spot  // nil if the cursors go back to where they were
}

// quarry is what a hunt looks for.
type quarry struct {
	name     string // as in "Looking for the first real difference"
	backward bool
	// probe is given a turn, and returns the search of it, which runs in the background.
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

// advance takes the hunt as far as it can go at once. It is for after every message, and
// returns a catch when the hunt is over. The seats' timelines are to be settled after it.
func (h *hunt) advance(msg tea.Msg) (*catch, tea.Cmd) {
	if caught, ok := msg.(caughtMsg); ok && caught.of == h {
		if h.busy = false; caught.catch.say != "" {
			return &caught.catch, nil
		} else if caught.final {
			h.turn, h.scanned = h.turn+map[bool]int{false: 1, true: -1}[h.backward], 0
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
		thinking, size = append(thinking, t), size+t.Limit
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
