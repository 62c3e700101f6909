package stepper

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/xslices"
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
	// mark is the same place for a program's cursor, which may be on a line, and whose recording may have been replaced since.
	mark bookmark
	step int // that say names, if it names one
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
	marks  []bookmark // the origin, for each seat
	turn   int

	ctx     context.Context
	cancel  context.CancelFunc
	busy    bool
	scanned int               // how much of a turn in progress has been searched in vain
	seen    [2]lens.Recording // and in which recordings
}

type scannedMsg struct {
	of    *scan
	match match
	final bool // the turn was complete
}

func newScan(q target, seats []*seat, origin location, turn int) *scan {
	h := &scan{target: q, seats: seats, origin: origin, turn: turn}
	h.marks = xslices.Map(seats, func(s *seat) bookmark { return s.timeline.bookmark() })
	h.ctx, h.cancel = context.WithCancel(context.Background())
	return h
}

// originIn returns the positions at which the scan began, in recordings that may have replaced those of that time.
func (sc *scan) originIn(thinking []live.Thinking) [2]int {
	positions := sc.origin.positions
	for i, mark := range sc.marks {
		if o := observationOf(thinking[i].Recording); o != nil && mark.recording != thinking[i].Recording {
			positions[i] = mark.in(thinking[i].Recording).position
		}
	}
	return positions
}

// advance takes the scan as far as it can go at once. Call it after every message, and then
// call catchUp on the seats' timelines. It returns a match when the scan is over.
func (sc *scan) advance(msg tea.Msg) (*match, tea.Cmd) {
	if found, ok := msg.(scannedMsg); ok && found.of == sc {
		sc.busy = false
		unsettled := !found.final && found.match.at == nil && live.IsProgram(sc.seats[0].fixture) // more of its run may show what is missing
		if found.match.say != "" && !unsettled {
			return &found.match, nil
		}
		if found.final && sc.seats[0].timeline.single {
			return &match{say: sc.none()}, nil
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
	var programs [2]lens.Recording
	for i, s := range sc.seats {
		if s.timeline.at != sc.turn {
			s.timeline.toTurn(sc.turn)
		}
		t := s.thinking()
		thinking = append(thinking, t)
		size += t.Limit
		final, ended = final && s.timeline.settled(), ended && s.timeline.ended()
		if observationOf(t.Recording) != nil {
			programs[i] = t.Recording
		}
	}
	switch {
	case sc.turn < 0 || ended && !sc.backward:
		return &match{say: sc.none()}, nil
	case !final && size <= 2*sc.scanned && programs == sc.seen: // looking again only at twice the size, or when a recording is replaced, keeps the work in proportion
		return nil, nil
	}
	sc.busy, sc.scanned, sc.seen = true, size, programs
	search := sc.probe(sc.turn, thinking)
	return nil, func() tea.Msg { return scannedMsg{sc, search(sc.ctx), final} }
}
