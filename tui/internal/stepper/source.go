package stepper

import (
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/breakpoint"
	"github.com/frontier/frontier/tui/internal/code"
	"github.com/frontier/frontier/tui/internal/ui"
)

// hasSource reports whether the cursor's recording has a program's source to show.
func (s *seat) hasSource() bool { return executionOf(s.timeline.recording()) != nil }

// hasCode reports whether it has that, or pseudocode.
func (s *seat) hasCode() bool { return s.hasSource() || s.script() != nil }

// shownRecording returns the cursor's recording and its position there. While a belief's next turn is yet to come,
// that is the end of the turn before, so that the screen does not flash.
func (s *seat) shownRecording() (lens.Recording, int) {
	if recording := s.timeline.recording(); recording != nil {
		return recording, s.timeline.here(recording)
	}
	if recording := s.timeline.previous(); recording != nil && panels[s.fixture.Lens()].continuous {
		return recording, recording.Len()
	}
	return nil, 0
}

// script returns nil unless a built-in algorithm is shown.
func (s *seat) script() lens.Scripted {
	recording, _ := s.shownRecording()
	return lens.ScriptOf(recording)
}

// variableRows is how many rows the variables of a lens's pseudocode get below it. It is fixed, so that the boxes stay put.
var variableRows = map[lens.Kind]int{lens.Search: 3, lens.Tree: 5, lens.Belief: 6}

// pseudocodeHeight returns the height that the pseudocode would like in a box of some width.
func (s *stepper) pseudocodeHeight(width int) int {
	_, position := s.shownRecording()
	return code.PseudocodeHeight(s.script().Pseudocode(position, s.fine), width, variableRows[s.lens])
}

// drawPseudocode draws the algorithm and its variables at the cursor.
func (s *stepper) drawPseudocode(c ui.Canvas, title string) {
	_, position := s.shownRecording()
	variables := s.script().Variables(position, s.fine)
	filter, isFilter := s.script().(*lens.BeliefRecording)
	shown, isShown := s.panel.(*beliefs)
	if isFilter && isShown && shown.recording == lens.Recording(filter) {
		variables = filter.VariablesOf(position, shown.selected())
	}
	s.code.DrawPseudocode(c, title, s.script().Pseudocode(position, s.fine), variables, max(len(variables), variableRows[s.lens]))
	s.codeShown = true
}

// before returns the position from which the last step, fine step or line has led to the cursor.
func (s *seat) before(recording lens.Recording) int {
	at, here := s.timeline.bookmark(), s.position()
	if at.onLine {
		previous, _ := executionOf(recording).NextLine(at.moment, true)
		return recording.Observation().PositionAt(previous)
	}
	step := recording.StepAt(here)
	if s.fine {
		return here - 1
	} else if step == 0 {
		return 0
	}
	return recording.End(step - 1)
}

// explainProgram adds to a page what only a program's recording has: the line, and what does not add up.
func (s *seat) explainProgram(p *page, recording lens.Recording) {
	o, at, before := recording.Observation(), s.timeline.bookmark(), s.before(recording)
	upTo := s.position()
	if at.onLine || at.exact && recording.Lens() == lens.Calls {
		upTo = at.position
		p.say = sayLine(o.Execution.Frame(at.moment))
		if upTo > before && recording.Lens() != lens.Calls {
			p.say += " " + recording.Line(upTo, true).Sentence
		}
	}
	anomalies := o.AnomaliesIn(before, upTo)
	if mistakes := breakpoint.Mistakes(anomalies); len(mistakes) > 0 {
		anomalies = mistakes
	}
	if len(anomalies) == 0 {
		return
	}
	p.style, p.fault = ui.Warning, anomalies[0].Where
	if !strings.Contains(p.say, anomalies[0].Sentence) {
		p.say += " " + anomalies[0].Sentence
	}
}

func sayLine(frame lens.Frame) string {
	const longest = 40 // characters of a value; the code pane has the rest
	if !frame.Followed {
		return "It is at " + code.Place(frame) + "."
	}
	var changes []string
	for _, v := range frame.Variables {
		if v.Changed {
			changes = append(changes, v.Name+" = "+shorten(v.Value, longest))
		}
	}
	say := code.Place(frame) + " has run"
	if begins(frame) {
		say = frame.Function + " begins at " + frame.Where.String()
	}
	if len(changes) > 0 {
		say += ": " + strings.Join(changes, ", ")
	}
	if strings.HasSuffix(say, "…") {
		return say
	}
	return say + "."
}

func shorten(text string, most int) string {
	runes := []rune(text)
	if len(runes) <= most {
		return text
	}
	return string(runes[:most-1]) + "…"
}

// begins reports whether a frame is at the def of its own function.
func begins(frame lens.Frame) bool {
	name := frame.Function[strings.LastIndexByte(frame.Function, '.')+1:]
	line := frame.Where.Line
	return line >= 1 && line <= len(frame.Source) && strings.HasPrefix(strings.TrimSpace(frame.Source[line-1]), "def "+name+"(")
}

// drawCode draws the source and the variables at the cursor.
func (s *stepper) drawCode(c ui.Canvas, p *page, v code.View) {
	frame := executionOf(s.timeline.recording()).Frame(s.timeline.bookmark().moment)
	v.Frame = frame
	if p.fault.Path == frame.Where.Path {
		v.Fault = p.fault.Line
	}
	if !frame.Followed && frame.Source != nil {
		v.Note = "Lines are not recorded here; r records them."
	}
	s.code.Draw(c, v)
	s.codeShown = true
}
