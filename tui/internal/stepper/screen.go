package stepper

import (
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/tui/internal/breakpoint"
	"github.com/frontier/frontier/tui/internal/ui"
)

// screenState is what the stepper and a comparison both have.
type screenState struct {
	opening   Opening
	finder    finder
	clock     ui.Clock
	prompt    ui.Prompt
	tab       tab
	tabbed    bool // the last frame had no room for both the board and the panel
	refresher refresher
	restoreGC func()
	exports   sync.WaitGroup // the files being written
}

func newScreenState(screen cursor, o Opening, stop *breakpoint.Breakpoint) screenState {
	return screenState{opening: o, finder: finder{screen: screen, breakpoint: stop}, clock: ui.Clock{Speed: 4}}
}

func (s *screenState) Close() {
	s.finder.interrupt()
	for _, seat := range s.finder.screen.seats() {
		seat.timeline.match.Close()
	}
	s.restoreGC()
	s.exports.Wait()
}

// refresh is how often thinking in progress is drawn again.
const refresh = 100 * time.Millisecond

// refresher has a screen drawn again for as long as it is busy.
type refresher struct{ due bool }

type refreshMsg struct{ of *refresher }

// after is told of every message, and returns the next tick if one is needed.
func (r *refresher) after(msg tea.Msg, busy bool) tea.Cmd {
	if tick, isTick := msg.(refreshMsg); isTick && tick.of == r {
		r.due = false
	}
	if r.due || !busy {
		return nil
	}
	r.due = true
	return tea.Tick(refresh, func(time.Time) tea.Msg { return refreshMsg{r} })
}
