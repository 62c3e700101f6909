package stepper

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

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
