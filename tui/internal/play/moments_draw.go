package play

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/ui"
)

// listChoice is what the viewer has asked of the list of moments.
type listChoice int

const (
	listAuto listChoice = iota // it is shown where it costs the board nothing, and at the end of a game
	listOn
	listOff
)

// The least and the greatest width of the list's box.
const (
	leastList = 36
	mostList  = 64
)

// agentName returns a short name for the agent at a seat.
func (s *screen) agentName(seat int) string {
	return shortName(s.relabel(s.record.Result().Players[seat].Agent))
}

func shortName(agent string) string {
	if agent == games.Human {
		return "you"
	}
	return filepath.Base(agent)
}

// seatName is agentName with what the game calls the seat, if there are several.
func (s *screen) seatName(seat int) string {
	if len(s.record.Result().Players) == 1 {
		return s.agentName(seat)
	}
	return fmt.Sprintf("%s (%s)", s.agentName(seat), games.SeatName(s.record.Rules, seat))
}

// mark returns the sign of a moment, which says whether it is good for the viewer's side.
func (s *screen) mark(m games.Moment) (rune, ui.Style) {
	good := m.Kind.Gain == (m.Seat == s.side)
	switch {
	case m.Kind == games.FaultMoment:
		return '!', ui.Style{Fg: ui.Warn, Bold: true}
	case good && m.Kind.Minor:
		return '▴', ui.Style{Fg: ui.Good}
	case m.Kind.Minor:
		return '▾', ui.Style{Fg: ui.Bad}
	case good:
		return '▲', ui.Success
	}
	return '▼', ui.Failure
}

// trackColumn returns where a step is on the track.
func (s *screen) trackColumn(track ui.Canvas, step int) int {
	return int(math.Round(float64(step) / float64(max(1, s.played())) * float64(track.W-1)))
}

// marked returns the moments that the track shows, those that matter most last. The minor ones are left out if they would crowd it.
func (s *screen) marked(track ui.Canvas) []games.Moment {
	var minor, major []games.Moment
	for _, m := range s.review.moments {
		if m.Kind.Minor {
			minor = append(minor, m)
		} else {
			major = append(major, m)
		}
	}
	if 3*len(s.review.moments) > track.W {
		return major
	}
	return append(minor, major...)
}

// drawTrack draws the game as a line with its moments. A click on a mark goes to that moment.
func (s *screen) drawTrack(track ui.Canvas) {
	track.Track(float64(s.at()) / float64(max(1, s.played())))
	knob := s.trackColumn(track, s.at())
	marks := map[int]int{} // steps by column
	for _, m := range s.marked(track) {
		x := s.trackColumn(track, m.Step)
		marks[x] = m.Step
		sign, style := s.mark(m)
		if x == knob {
			sign = '●'
		}
		track.Set(x, 0, sign, style)
	}
	track.OnClick(func(x, _ int) tea.Cmd {
		step, isMark := marks[x]
		if !isMark {
			step = int(math.Round(float64(x) / float64(track.W-1) * float64(s.played())))
		}
		s.seek(step)
		return nil
	})
}

// sayMoments returns the sentences of the moments at the step that is shown, but for faults, which are among its remarks.
func (s *screen) sayMoments() string {
	var sentences []string
	for _, m := range s.review.at(s.at()) {
		if m.Kind != games.FaultMoment {
			sentences = append(sentences, m.Say)
		}
	}
	return strings.Join(sentences, " ")
}

// seatsInOrder returns the seats, the viewer's first.
func (s *screen) seatsInOrder() []int {
	seats := []int{s.side}
	for seat := range s.record.Result().Players {
		if seat != s.side {
			seats = append(seats, seat)
		}
	}
	return seats
}

// sumUp returns the summary for the sentence at the end of a game, where the list is not shown.
func (s *screen) sumUp() string {
	seats := s.seatsInOrder()
	if len(seats) == 1 {
		return games.SumUp(s.review.moments, 0)
	}
	var parts []string
	for _, seat := range seats[:min(len(seats), mostNamed)] {
		sum := games.SumUp(s.review.moments, seat)
		if sum != "" {
			parts = append(parts, s.seatName(seat)+": "+sum)
		}
	}
	return strings.Join(parts, " ")
}

// listWidth returns how much of c the list of moments takes beside a board, which may be none.
func (s *screen) listWidth(c ui.Canvas, board paint.Board) int {
	if s.list == listOff || !s.reviewKeys().list.Enabled() {
		return 0
	}
	bare := *board.Scene
	bare.Field.Logged = false
	board.Scene = &bare
	alone, fitsAlone := board.Whole(c.Theme, c.W, c.H)
	crowded := s.prints().Key().Enabled() && c.W < 3*leastList
	if s.list == listAuto && (s.steering() || crowded) {
		return 0
	}
	if c.W-alone >= leastList && (fitsAlone || s.list == listOn) && (s.list == listOn || c.W >= 3*leastList || s.atEnd()) {
		return max(leastList, min(c.W-alone-boardMargin, mostList))
	}
	bare.Scores = nil // they move to the border
	_, beside := board.Beside(c.Theme, c.W-leastList, c.W, c.H)
	switch {
	case s.list == listOn && c.W < 2*leastList:
		return c.W
	case s.list == listOn, s.atEnd() && len(s.review.moments) > 0 && beside && c.W >= 2*leastList:
		return max(leastList, min(c.W/3, mostList))
	}
	return 0
}

// boardMargin is the columns that a board's box has to spare beside the list, if it can.
const boardMargin = 6

// drawList draws the summary for each side once the game is over, and below it the moments round the step that is shown.
func (s *screen) drawList(box ui.Canvas) {
	moments := s.review.moments
	c := box.Box(fmt.Sprintf("Key moments (%s)", text.Count(len(moments)))).Inset(1, 0)
	box.OnWheel(func(lines int) tea.Cmd {
		s.jump(lines, false)
		return nil
	})
	if len(moments) == 0 {
		c.Paragraph(0, ui.Quiet, s.sayNoMoments())
		return
	}
	counted := slices.ContainsFunc(moments, func(m games.Moment) bool { return m.Kind.One != "" })
	if s.over() && counted { // otherwise it would only repeat the list
		y := s.drawSummary(c.Sub(0, 0, c.W, c.H*2/3))
		c = c.Sub(0, y, c.W, c.H-y)
	}
	s.drawRows(c)
}

func (s *screen) sayNoMoments() string {
	if s.review.scanned.over {
		return "This game has none."
	}
	return "None so far."
}

// drawSummary returns the line after it.
func (s *screen) drawSummary(c ui.Canvas) (y int) {
	for _, seat := range s.seatsInOrder() {
		name := s.seatName(seat) + ":"
		say := name + " " + s.relabel(cmp.Or(games.SumUp(s.review.moments, seat), "none."))
		if y > 0 && y+len(c.Wrap(say, c.W)) >= c.H {
			break
		}
		top := y
		y = min(c.H-1, c.Sub(0, 0, c.W, c.H-1).Paragraph(y, ui.Plain, say))
		c.Text(0, top, ui.Heading, name)
	}
	for x := range c.W {
		c.Set(x, y, '╌', ui.Rule)
	}
	return y + 1
}

// drawRows lists the moments so that the latest up to the step that is shown is in view, with a few before it.
func (s *screen) drawRows(c ui.Canvas) {
	moments := s.review.moments
	margin := len(text.Count(s.played())) + 3
	lines := func(i int) []string { return c.Wrap(s.relabel(moments[i].Say), c.W-margin) }
	current := max(0, s.review.after(s.at())-1)
	below := 0
	for i := current; i < len(moments) && below < c.H*2/3; i++ {
		below += len(lines(i))
	}
	first, used := current, below
	for first > 0 && used+len(lines(first-1)) <= c.H {
		first--
		used += len(lines(first))
	}
	for i, y := first, 0; i < len(moments) && y < c.H; i++ {
		m, wrapped := moments[i], lines(i)
		row, style := c.Sub(0, y, c.W, len(wrapped)), ui.Plain
		if m.Step == s.at() {
			row.Fill(ui.Plain.On(ui.Selection))
			style = ui.Strong
		} else if m.Kind.Minor {
			style = ui.Quiet
		}
		sign, signStyle := s.mark(m)
		row.Right(margin-3, 0, style, text.Count(m.Step))
		row.Over(margin-2, 0, sign, signStyle)
		for n, line := range wrapped {
			row.Text(margin, n, style, line)
		}
		row.OnClick(func(int, int) tea.Cmd {
			s.goToMoment(m.Step)
			return nil
		})
		y += len(wrapped)
	}
}
