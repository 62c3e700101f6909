package stepper

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/live"
	"github.com/frontier/frontier/tui/internal/ui"
)

// page is all that one frame shows.
type page struct {
	panelView
	agent, say, conventions string
	hint                    string // which key to press, to follow say
	style                   ui.Style
	hasPanel                bool
	fault                   lens.Where // the line of what does not add up
}

// page gathers what the cursor is on.
func (s *seat) page(panelHeight int) page {
	line, match := &s.timeline, s.timeline.match
	p := page{agent: s.fixture.Setup.Agents[0]}
	continuous := panels[s.fixture.Lens()].continuous
	if recording := line.recording(); recording != nil {
		here := line.here(recording)
		p.panelView, p.hasPanel = s.read(recording, here, panelHeight), true
		p.agent = recording.Title()
		p.conventions = recording.Conventions()
		p.say = recording.Line(here, s.fine).Sentence
		if recording.Observation() != nil {
			s.explainProgram(&p, recording)
		}
		switch {
		case line.bookmark().onLine:
		case here == recording.Len() && line.single:
			s.sayHowItEnds(&p, recording)
		case here == recording.Len() && recording.Truncated():
			p.say += fmt.Sprintf(" The recording is full at %s fine steps; the thinking went on without it.", text.Count(here))
		case here == recording.Len() && !line.thinking() && continuous:
			p.say = strings.TrimSpace(p.say + " " + line.turns[line.at].watch.Verdict().Sentence)
			if line.at == 0 {
				p.hint = " Press → to go on."
			}
		case here == recording.Len() && !line.thinking():
			p.hint = " Press → to go on."
		case line.at == 0 && line.position == 0:
			p.hint = " Press → to step."
		}
	} else if recording := line.previous(); recording != nil && continuous { // the board must not flash between turns
		p.panelView, p.hasPanel = s.read(recording, recording.Len(), panelHeight), true
		p.agent = recording.Title()
		p.conventions = recording.Conventions()
		p.say = "Thinking…"
	} else if line.single {
		p.say = "Starting…"
		s.sayHowItEnds(&p, nil)
	} else if match.Record != nil {
		p.scene = match.Record.At(line.at).Scene()
		p.counters = p.scene.Facts
		p.say = s.sayWithoutRecording(&p.scene)
	}
	if err := cmp.Or(s.problem, match.Failure()); err != nil {
		p.say = err.Error() + "."
		p.style = ui.Failure
		if !line.single {
			p.hint = " Press o to choose something else."
		}
	}
	return p
}

// sayHowItEnds tells of the end of a program on its own, at the last step of a recording or where it has none.
func (s *seat) sayHowItEnds(p *page, recording lens.Recording) {
	verdict := s.verdict()
	switch {
	case s.crashed() && (recording == nil || recording.Line(recording.Len(), false).Kind == "crash"):
		p.say = ""
	case recording == nil && verdict != "":
		p.say = "None of the program's own code was seen to run."
	case recording != nil && recording.Truncated():
		p.say += " The recording is full here; the program went on without it."
	}
	p.say = strings.TrimSpace(p.say + " " + verdict)
	if s.crashed() {
		p.style = ui.Failure
	}
}

// sayWithoutRecording tells of a turn that has no thinking to step through, and draws
// the agent's plan into its scene.
func (s *seat) sayWithoutRecording(board *scene.Scene) string {
	line, match := &s.timeline, s.timeline.match
	switch {
	case line.ended() && match.Cancelled():
		return "The thinking was cancelled, so the game stops here. Press o to start again."
	case line.ended():
		return live.Outcome(s.fixture.Info, match.Record.Rules.Traits().Scoring, match.Record.Result())
	case line.thinking():
		return "Thinking…"
	case line.turns[line.at].watch == nil:
		return "The thinking of this " + s.fixture.Info.Step + " has been dropped, to make room for later ones."
	}
	verdict := line.turns[line.at].watch.Verdict()
	if len(verdict.Plan) > 0 {
		board.Paths = append(slices.Clip(board.Paths), scene.Path{Role: scene.Route, Points: verdict.Plan})
		board.Legend = append(slices.Clip(board.Legend), scene.Key{Role: scene.Route, Text: "plan"})
	}
	return strings.Join(append([]string{verdict.Sentence}, match.Record.Remarks(line.at+1)...), " ")
}

// prints returns what was printed in the cursor's turn or, after the game, at its end.
func (s *seat) prints() live.Prints {
	p := live.Prints{Record: s.timeline.match.Record, From: s.timeline.at + 1}
	if p.Record != nil && s.timeline.ended() {
		p.From = p.Record.Result().Steps + 1
	}
	p.To = p.From
	return p
}
