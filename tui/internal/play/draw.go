package play

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/live"
	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/ui"
)

const (
	sayLines = 2
	// mostExtraLines is how many lines the board gives up to a long verdict at the end of a game.
	mostExtraLines = 2
)

func (s *screen) Draw(c ui.Canvas) {
	say := c.Sub(1, c.H-1-sayLines, c.W-2, sayLines)
	if s.record == nil {
		c.Header([]string{s.fixture.Info.Name}, "")
		if err := s.match.Failure(); err != nil {
			say.Paragraph(0, ui.Failure, err.Error()+". Press o to choose something else.")
		}
		return
	}
	result := s.record.Result()
	agents := xslices.Map(result.Players, func(p games.Player) string { return s.relabel(p.Agent) })
	c.Header([]string{setup.Title(result.Game, result.Edition), setup.Place(result.Layout, result.LayoutSource), lineUp(agents)}, s.status())

	state := s.record.At(s.at())
	position := state.Scene()
	guidance, click := s.guide(state, &position)
	listWidth := s.listWidth(c.Sub(0, 1, c.W, c.H-2-sayLines), paint.Board{Scene: &position})
	s.listShown = listWidth > 0
	text, style := s.say()
	extra := 0
	if s.atEnd() {
		extra = max(0, min(len(say.Wrap(s.relabel(text), say.W))-sayLines-1, mostExtraLines))
	}
	boxes := c.Sub(0, 1, c.W, c.H-2-sayLines-extra)
	box := boxes.Sub(0, 0, c.W-listWidth, boxes.H)
	if s.listShown {
		position.Field.Logged = false // the list tells of the same
		s.drawList(s.prints().Draw(boxes.Sub(box.W, 0, listWidth, boxes.H)))
	} else {
		box = s.drawPrints(box, paint.Board{Scene: &position})
	}
	names := slices.Clone(agents)
	if seat := slices.Index(agents, games.Human); seat >= 0 && seat < len(position.Scores) {
		names[seat], position.Focus = "you", position.Scores[seat].Head
	}
	paint.Board{Scene: &position, Names: names, Click: click}.Draw(box)
	if guidance != "" && s.notice == "" {
		text, style = strings.TrimSpace(s.sayWelcome()+" "+guidance), ui.Plain
	}
	text = s.relabel(text)
	told := narrate(state, text)
	if (s.atEnd() || s.sayMoments() == "") && len(say.Wrap(told, say.W)) <= sayLines+1 {
		text = told
	}
	last := c.Row(c.H-1).Inset(1, 0)
	if extra > 0 || len(say.Wrap(text, say.W)) == sayLines+1 { // the figures give way to a sentence that then fits whole
		say = c.Sub(1, c.H-1-sayLines-extra, say.W, sayLines+1+extra)
		last = last.Sub(0, 0, 0, 0)
	}
	say.Paragraph(0, style, text)

	used := paint.Facts(last, position.Facts)
	x := (used + 17) / 16 * 16 // so that the track does not jitter
	track := last.Sub(x, 0, last.W-x, 1)
	if s.steering() {
		last.Sub(used+3, 0, last.W, 1).OverflowKeys()
	} else if track.W > 1 {
		s.drawTrack(track)
		box.OnWheel(func(lines int) tea.Cmd {
			s.seek(s.at() + lines)
			return s.advance()
		})
	}
	s.prompt.Draw(c)
}

// relabel puts the labels in place of the agents' paths.
func (s *screen) relabel(text string) string {
	if s.labels == nil {
		return text
	}
	agents := s.fixture.Setup.Agents
	// The longest goes first, as one path may begin another.
	for _, agent := range slices.SortedFunc(slices.Values(agents), func(a, b string) int { return len(b) - len(a) }) {
		if seat := slices.Index(agents, agent); seat < len(s.labels) && filepath.IsAbs(agent) {
			text = strings.ReplaceAll(text, agent, s.labels[seat])
		}
	}
	return text
}

// leastPrints is the width of the narrowest box in which prints can be read.
const leastPrints = 28

// drawPrints puts the prints below the board, or beside one that would then scroll, or shrink to half. It returns the rest of c.
func (s *screen) drawPrints(c ui.Canvas, board paint.Board) ui.Canvas {
	prints := s.prints()
	if !prints.Key().Enabled() {
		return c
	}
	above, fitsAbove := board.Whole(c.Theme, c.W, c.H-prints.Height(c))
	width, fitsBeside := board.Whole(c.Theme, c.W-leastPrints, c.H)
	if fitsAbove && 3*above > 2*width || !fitsBeside || width > c.W-leastPrints {
		return prints.Draw(c)
	}
	width = (width + c.W - leastPrints) / 2
	prints.Fill(c.Sub(width, 0, c.W-width, c.H))
	return c.Sub(0, 0, width, c.H)
}

// prints returns what was printed for the step that is shown and, after the last, at the end.
func (s *screen) prints() live.Prints {
	p := live.Prints{Record: s.record, From: s.at(), To: s.at()}
	if s.atEnd() {
		p.To++
	}
	return p
}

// mostNamed is how many players a line has room to tell of.
const mostNamed = 3

func lineUp(agents []string) string {
	if len(agents) > mostNamed {
		return fmt.Sprintf("%s v %d others", agents[0], len(agents)-1)
	}
	return strings.Join(agents, " v ")
}

func (s *screen) status() string {
	status := s.record.Info.Step + " " + text.Count(s.at())
	switch {
	case s.atEnd():
		return status + "  game over"
	case s.over():
		status += " / " + text.Count(s.played())
	case s.steering() && !s.inRealTime():
		return status
	}
	return status + "  " + s.clock.String()
}

// summary says what the game is about, or the variant of it whose switch is on.
func (s *screen) summary() string {
	options := s.record.Result().Options
	for _, v := range s.record.Info.Variants {
		for name, value := range v.Options {
			if value == "true" && options[name] == value {
				return v.Summary
			}
		}
	}
	return s.record.Info.Summary
}

// slowStep is how long a step may take before the screen remarks on it. Tests shorten it.
var slowStep = 2 * time.Second

// waiting tells of a step that is taking long, or is empty.
func (s *screen) waiting() string {
	if s.match == nil {
		return ""
	}
	step, since := s.match.Waiting()
	if since < slowStep {
		return ""
	}
	text := fmt.Sprintf("Still thinking about %s %s, after %v.", s.record.Info.Step, text.Count(step), since.Truncate(time.Second))
	if s.fixture.HasPrograms() && s.fixture.Setup.TimeLimit == 0 {
		text += " If the agent is stuck, --time-limit 2s or `frontier check` shows the line."
	}
	return text
}

func (s *screen) say() (string, ui.Style) {
	remarks := strings.Join(s.record.Remarks(s.at()), " ")
	switch waiting := s.waiting(); {
	case s.notice != "":
		return s.notice, ui.Strong
	case waiting != "":
		return waiting, ui.Warning
	case s.atEnd():
		outcome := live.Outcome(s.record.Info, s.record.Rules.Traits().Scoring, s.record.Result())
		if !s.listShown {
			outcome = strings.TrimSpace(outcome + " " + s.sumUp())
		}
		return outcome, ui.Strong
	case s.sayWelcome() != "" && s.inRealTime():
		return s.welcome + " Steer, or press space, and it runs.", ui.Plain
	case s.sayWelcome() != "":
		return s.welcome, ui.Plain
	case s.sayMoments() != "":
		return strings.TrimSpace(s.sayMoments() + " " + remarks), ui.Strong
	case remarks != "":
		return remarks, ui.Warning
	case s.steering() && s.at() < s.played():
		return fmt.Sprintf("Looking back. Your next move is played at %s %d.", s.record.Info.Step, s.played()+1), ui.Quiet
	case s.inRealTime() && !s.clock.Running():
		return s.summary() + ". Steer, or press space, and the game runs.", ui.Plain
	case s.inRealTime():
		return "", ui.Plain
	case s.steering() && s.at() == 0:
		return s.summary() + ". The game waits for your move.", ui.Plain
	case s.controls == nil && s.match != nil && s.match.Busy && (s.at() == 0 || !s.clock.Running() && s.want > s.played()):
		return "Thinking…", ui.Quiet
	}
	for _, p := range s.record.Result().Players {
		reason, _, _ := strings.Cut(p.Note, "\n")
		if p.Outcome == games.Failed && !p.Quit { // the game goes on without it
			return p.Agent + " " + reason, ui.Warning
		}
	}
	return "", ui.Plain
}
