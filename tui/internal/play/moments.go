package play

import (
	"context"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	momentKey = ui.Bind("[/]", "moment", "]", "[")
	majorKey  = ui.Bind("{/}", "major moment, such as a goal", "}", "{")
	listKey   = ui.Bind("m", "list moments", "m")
	seatKey   = ui.Bind("tab", "whose side to take", "tab", "shift+tab")
)

// review is the key moments of the screen's record, which are found in the background.
type review struct {
	moments []games.Moment
	scanned scanPoint
	cancel  context.CancelFunc // of the scan in progress, or nil
}

// scanPoint is how far a record had come.
type scanPoint struct {
	record *games.Record
	steps  int
	over   bool
}

type momentsMsg struct {
	of      *review
	at      scanPoint
	moments []games.Moment
}

// scan returns the command that brings the moments up to date, unless they are or one is under way.
func (r *review) scan(at scanPoint) tea.Cmd {
	if at.record == nil || at == r.scanned || r.cancel != nil {
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	r.cancel = cancel
	return func() tea.Msg {
		moments, _ := at.record.Moments(ctx) // it is cancelled only once nobody waits for it
		return momentsMsg{r, at, moments}
	}
}

func (r *review) update(msg momentsMsg) {
	if msg.of == r {
		r.stop()
		r.moments, r.scanned = msg.moments, msg.at
	}
}

func (r *review) stop() {
	if r.cancel != nil {
		r.cancel()
		r.cancel = nil
	}
}

// after returns the index of the first moment after a step.
func (r *review) after(step int) int {
	i, _ := slices.BinarySearchFunc(r.moments, step+1, func(m games.Moment, step int) int { return m.Step - step })
	return i
}

// at returns the moments of a step.
func (r *review) at(step int) []games.Moment { return r.moments[r.after(step-1):r.after(step)] }

// next returns the step of the nearest moment in a direction from a step, if there is one.
func (r *review) next(step, by int, majorOnly bool) (int, bool) {
	i := r.after(step)
	if by < 0 {
		i = r.after(step-1) - 1
	}
	for ; i >= 0 && i < len(r.moments); i += by {
		if !majorOnly || !r.moments[i].Kind.Minor {
			return r.moments[i].Step, true
		}
	}
	return 0, false
}

// free returns a key that is enabled only if it is useful and the game's controls have no use for it.
func (s *screen) free(b key.Binding, useful bool) key.Binding {
	taken := s.steering() && slices.ContainsFunc(s.controls.Keys(), func(h games.KeyHelp) bool { return slices.Contains(h.Keys, b.Keys()[0]) })
	b.SetEnabled(useful && !taken)
	return b
}

// reviewKeys is the keys for finding out why a game was lost.
type reviewKeys struct{ moment, major, list, seat, ask, takeOver key.Binding }

func (s *screen) reviewKeys() reviewKeys {
	if s.record == nil {
		return reviewKeys{}
	}
	_, reviews := s.record.Rules.(games.Reviewer)
	_, playable := s.record.Rules.(games.Playable)
	some := len(s.review.moments) > 0
	return reviewKeys{
		moment:   s.free(momentKey, some),
		major:    s.free(majorKey, some),
		list:     s.free(listKey, some || reviews),
		seat:     s.free(seatKey, len(s.record.Result().Players) > 1),
		ask:      s.free(askKey, len(advisers(s.record, s.side)) > 0),
		takeOver: s.free(takeOverKey, playable && (!s.steering() || s.at() < s.played())),
	}
}

// pressReview handles a key, and reports whether it is one of the reviewKeys.
func (s *screen) pressReview(k tea.KeyMsg) (tea.Cmd, bool) {
	keys, by := s.reviewKeys(), ui.Direction(k)
	if k.String() == "{" {
		by = -1
	}
	switch {
	case key.Matches(k, keys.moment, keys.major):
		s.jump(by, key.Matches(k, keys.major))
	case s.listShown && !s.steering() && (k.Type == tea.KeyUp || k.Type == tea.KeyDown):
		s.jump(by, false)
	case key.Matches(k, keys.list):
		s.list = listOn
		if s.listShown {
			s.list = listOff
		}
	case key.Matches(k, keys.seat):
		seats := len(s.record.Result().Players)
		s.side = (s.side + by + seats) % seats
		s.notice = "The marks, a and t now take the side of " + s.seatName(s.side) + "."
	case key.Matches(k, keys.ask):
		s.seek(s.at())
		return ui.Open(newAdvice(s.record, s.lastChoice(), s.side, s.agentName(s.side))), true
	case key.Matches(k, keys.takeOver):
		s.seek(s.at())
		return s.takeOver(), true
	default:
		return nil, false
	}
	return nil, true
}

func (s *screen) jump(by int, majorOnly bool) {
	step, found := s.review.next(s.at(), by, majorOnly)
	switch {
	case found:
		s.goToMoment(step)
	case by < 0:
		s.notice = "There is no earlier moment."
	case s.over():
		s.notice = "There is no later moment."
	default:
		s.notice = "There is no later moment yet."
	}
}

// goToMoment shows a step, and keeps the list if that is shown.
func (s *screen) goToMoment(step int) {
	s.seek(step)
	if s.listShown {
		s.list = listOn
	}
}

// lastChoice returns the step that is shown, or the one before it if the game is over or the side has just made a mistake.
func (s *screen) lastChoice() int {
	moments := s.review.at(s.at())
	isMistake := slices.ContainsFunc(moments, func(m games.Moment) bool { return m.IsMistakeOf(s.side) })
	isChoice := slices.ContainsFunc(moments, func(m games.Moment) bool { return m.Kind.Choice })
	if isMistake && !isChoice || s.record.At(s.at()).Over() {
		return max(0, s.at()-1)
	}
	return s.at()
}
