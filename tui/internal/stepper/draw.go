package stepper

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/ui"
)

// The least widths of the two boxes when they stand side by side.
const (
	leastBoard = 34
	leastPanel = 38
	leastList  = 32 // of a frontier, beside a map that needs the room
)

// tab says which of the board and the panel are shown.
type tab int

const (
	both tab = iota // where there is no room for both, the board
	panelAlone
	boardAlone
)

func (t tab) next(by int, tabbed bool) tab {
	switch {
	case !tabbed:
		return (t + tab(by) + 3) % 3
	case t == panelAlone:
		return both
	}
	return panelAlone
}

func (s *stepper) Draw(c ui.Canvas) {
	sayLines := 2
	if c.W < 120 {
		sayLines = 3
	}
	boxes := s.prints().Draw(s.finder.drawNotice(c.Sub(0, 1, c.W, c.H-sayLines-2)))
	p := s.page(boxes.H - 2)
	c.Header([]string{setup.Title(s.fixture.Info.Name, s.fixture.Edition()), setup.Place(s.fixture.Layout.Name, s.fixture.Layout.Source), p.agent}, s.status())
	if p.scene.Width > 0 {
		s.drawBoxes(boxes, &p)
	} else if p.hasPanel { // there is no board to go with it
		s.drawPanel(boxes, &p, p.title)
	}
	if len(c.Wrap(p.say+p.hint, c.W-2)) > sayLines { // a hint is shown whole or not at all
		p.hint = ""
	}
	c.Sub(1, c.H-1-sayLines, c.W-2, sayLines).Paragraph(0, p.style, p.say+p.hint)
	s.drawCounters(c.Row(c.H-1).Inset(1, 0), p.counters)
	s.prompt.Draw(c)
}

func (s *stepper) status() string {
	if s.timeline.match.Failure() != nil {
		return "cannot start"
	}
	if s.timeline.ended() {
		return "game over"
	}
	step, last := s.timeline.steps()
	state := "paused"
	if s.clock.Running() {
		state = s.clock.String()
	} else if s.timeline.match.Busy {
		state = "thinking…"
	}
	return fmt.Sprintf("%s %d  step %s / %s  %s", s.fixture.Info.Step, s.timeline.at+1, text.Count(step), text.Count(last), state)
}

// stepByWheel makes the wheel over c a screen's left and right keys.
func stepByWheel(c ui.Canvas, screen ui.Screen) {
	c.OnWheel(func(lines int) tea.Cmd { return screen.Update(ui.Key(map[int]string{-1: "left", 1: "right"}[lines])) })
}

func (s *stepper) drawBoxes(c ui.Canvas, p *page) {
	board := paint.Board{Title: cmp.Or(p.board, "Board"), Scene: &p.scene, Names: s.fixture.Setup.Agents, Click: s.clickOn(&p.scene)}
	stepByWheel(c, s)
	most := c.W - leastPanel
	if s.fixture.Lens() == lens.Search && board.Crowded(most, c.H) {
		most = c.W - leastList
	}
	width, beside := board.Beside(c.Theme, most, c.W, c.H)
	width = max(width, leastBoard)
	s.tabbed = p.hasPanel && (!beside || c.W < leastBoard+leastPanel)
	switch {
	case !p.hasPanel:
		board.Draw(c)
	case s.tab == both && !s.tabbed:
		width += max(0, min(4, c.W-width-leastPanel-6)) // a margin, if the panel can spare it
		width = board.WithLegend(c.Sub(0, 0, max(width, c.W-90), c.H), most)
		board.Draw(c.Sub(0, 0, width, c.H))
		s.drawPanel(c.Sub(width, 0, c.W-width, c.H), p, p.title)
	case s.tab == panelAlone:
		s.drawPanel(c, p, "")
		s.drawTabs(c, p)
	default:
		board.Title = ""
		board.Draw(c)
		s.drawTabs(c, p)
	}
}

func (s *seat) drawPanel(c ui.Canvas, p *page, title string) {
	s.panel.draw(c.Box(title))
	if p.conventions != "" {
		c.Row(c.H-1).Inset(2, 0).Text(0, 0, ui.Quiet, " "+fitConventions(p.conventions, c.W-6)+" ")
	}
}

// usualConventions are those that a narrow panel leaves to the help, in the order in which they go.
var usualConventions = []string{"goal tested on removal", "moves in the game's order", "graph search", "ties to the oldest", "cuts on equality"}

// fitConventions leaves out whole conventions until the rest fit, so that an unusual one is seen.
func fitConventions(conventions string, room int) string {
	parts := strings.Split(conventions, ", ")
	for _, usual := range usualConventions {
		if i := slices.Index(parts, usual); i >= 0 && len(parts) > 1 && len(strings.Join(parts, ", ")) > room {
			parts = slices.Delete(parts, i, i+1)
		}
	}
	return strings.Join(parts, ", ")
}

// drawTabs names both boxes in the top border, and marks the one that is shown.
func (s *stepper) drawTabs(c ui.Canvas, p *page) {
	row, x := c.Row(0).Inset(2, 0), 0
	for _, t := range []tab{both, panelAlone} {
		name, style := map[tab]string{both: "Board", panelAlone: p.title}[t], ui.Quiet
		if (t == panelAlone) == (s.tab == panelAlone) {
			name, style = "["+name+"]", ui.Heading
		}
		end := row.Text(x, 0, style, " "+name+" ")
		row.Sub(x, 0, end-x, 1).OnClick(func(int, int) tea.Cmd {
			s.tab = t
			return nil
		})
		x = end
	}
}

// drawCounters draws the counts, and after them a track that stands for the turn.
func (s *stepper) drawCounters(c ui.Canvas, counters []scene.Fact) {
	x := paint.Facts(c, counters) + 2
	recording := s.timeline.recording()
	x = (x + 7) / 8 * 8 // so that the track does not jitter as the counts grow
	track := c.Sub(x, 0, c.W-x, 1)
	if recording == nil || track.W < 6 {
		return
	}
	steps := recording.StepAt(s.timeline.limit(recording))
	track.Track(float64(recording.StepAt(s.timeline.here(recording))) / float64(max(1, steps)))
	track.OnClick(func(x, _ int) tea.Cmd {
		if s.finder.interrupt() {
			return nil
		}
		at, position := s.timeline.at, s.timeline.position
		s.fine = false
		s.finder.notice = ""
		s.timeline.pending = nil
		s.timeline.position = recording.End(int(math.Round(float64(x) / float64(track.W-1) * float64(steps))))
		return s.after(nil, at, position)
	})
}
