package stepper

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/ui"
)

// mostSayLines is how far the sentence may grow.
const mostSayLines = 5

func (s *stepper) Draw(c ui.Canvas) {
	if s.editor != nil {
		s.drawEditor(c)
		s.prompt.Draw(c)
		return
	}
	sayLines := 2
	if c.W < 120 {
		sayLines = 3
	}
	s.roomy = c.W >= roomyWidth && c.H >= roomyHeight
	if !s.hasSource() {
		s.roomy = c.W >= roomyWidth && c.H >= pseudocodeRoom
	}
	s.wantsCode, s.finder.inSource = s.wantsCode || s.finder.inSource, false
	s.panelRows = cmp.Or(s.panelRows, c.H-sayLines-4)
	p := s.page(s.panelRows)
	if !s.opened && p.fault.Path != "" {
		s.opened, s.wantsCode = true, true
	}
	sayLines = max(sayLines, min(len(c.Wrap(p.say, c.W-2)), mostSayLines))
	c.Header(s.heading(&p), s.status())
	s.drawBoxes(drawNotice(c.Sub(0, 1, c.W, c.H-sayLines-2), cmp.Or(s.finder.notice, s.banner())), &p)
	if len(c.Wrap(p.say+p.hint, c.W-2)) > sayLines { // a hint is shown whole or not at all
		p.hint = ""
	}
	c.Sub(1, c.H-1-sayLines, c.W-2, sayLines).Paragraph(0, p.style, p.say+p.hint)
	s.drawCounters(c.Row(c.H-1).Inset(1, 0), p.counters)
	s.prompt.Draw(c)
}

const longestCommand = 56 // characters, in the header

// longFolders matches the folders of a path that would crowd the header.
var longFolders = regexp.MustCompile(`\S{12,}([/\\])`)

func (s *stepper) heading(p *page) []string {
	if s.program() == nil {
		return []string{setup.Title(s.fixture.Info.Name, s.fixture.Edition()), s.edits.placeName(s.fixture.Layout), p.agent}
	}
	heading := []string{shorten(longFolders.ReplaceAllString(s.program().CommandLine(), "…$1"), longestCommand)}
	if o := observationOf(s.timeline.recording()); o != nil {
		heading = append(heading, o.Name)
	}
	return heading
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
	switch {
	case s.clock.Running():
		state = s.clock.String()
	case s.waitsForInput():
		state = "waits for input"
	case s.timeline.match.Busy && s.timeline.single:
		state = "running…"
	case s.timeline.match.Busy:
		state = "thinking…"
	}
	if s.timeline.single {
		return fmt.Sprintf("step %s / %s  %s", text.Count(step), text.Count(last), state)
	}
	earlier, _ := s.fixture.BranchStep()
	return fmt.Sprintf("%s %d  step %s / %s  %s", s.fixture.Info.Step, earlier+s.timeline.at+1, text.Count(step), text.Count(last), state)
}

// stepByWheel makes the wheel over c a screen's left and right keys.
func stepByWheel(c ui.Canvas, screen ui.Screen) {
	c.OnWheel(func(lines int) tea.Cmd { return screen.Update(ui.Key(map[int]string{-1: "left", 1: "right"}[lines])) })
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
		before := s.timeline.bookmark()
		s.timeline.release()
		s.fine = false
		s.finder.notice = ""
		s.timeline.pending = nil
		s.timeline.position = recording.End(int(math.Round(float64(x) / float64(track.W-1) * float64(steps))))
		return s.after(nil, before)
	})
}
