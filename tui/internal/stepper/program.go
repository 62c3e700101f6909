package stepper

import (
	"fmt"
	"io"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/watched"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/breakpoint"
	"github.com/frontier/frontier/tui/internal/ui"
)

// The keys for a program's recording.
var (
	lineKey    = ui.Bind("s/S", "line", "s", "S")
	scrollKey  = ui.Bind("shift+↑/↓", "scroll the code", "shift+down", "shift+up")
	watchKey   = ui.Bind("w", "watch another", "w")
	mistakeKey = ui.Bind("!", "next mistake", "!")
	inputKey   = ui.Bind("i", "input", "i")
)

const codeAbout = "In the code, ▸ marks the line that has just run, and • a variable that it changed. s goes on by a line, and S back."

const pseudocodeAbout = "In the pseudocode, ▸ marks the line that the step is named for, and • the others that it ran and the variables that it set."

// program returns nil unless it is a program on its own that is watched, with no game.
func (s *seat) program() *watched.Program { return watched.Of(s.fixture) }

func (s *seat) waitsForInput() bool {
	return s.program() != nil && s.timeline.match.Busy && s.program().WaitsForInput()
}

// crashed reports whether a program on its own has ended badly.
func (s *seat) crashed() bool {
	match := s.timeline.match
	return s.program() != nil && match.Over && !match.Cancelled() && match.Record != nil && match.Record.Result().Players[0].Outcome == games.Failed
}

// verdict says how a program on its own has ended, or is "".
func (s *seat) verdict() string {
	if s.program() == nil || len(s.timeline.turns) == 0 || !s.timeline.match.Over {
		return ""
	}
	return s.timeline.turns[0].watch.Verdict().Sentence
}

// mistakes returns those of the cursor's recording.
func (s *seat) mistakes() []lens.Anomaly {
	if o := observationOf(s.timeline.recording()); o != nil {
		return breakpoint.Mistakes(o.Anomalies)
	}
	return nil
}

// recordings returns all of a program's in the cursor's turn, and the place among them of the one that is shown.
func (s *seat) recordings() (all []lens.Recording, shown int) {
	o := observationOf(s.timeline.recording())
	if o == nil {
		return nil, 0
	}
	all = s.timeline.turns[s.timeline.at].watch.Recordings()
	return all, slices.IndexFunc(all, func(r lens.Recording) bool { return r.Observation().Name == o.Name })
}

// otherRecordings names what the watch key leads to, in a word or two, or is "".
func (s *seat) otherRecordings() string {
	all, shown := s.recordings()
	switch {
	case len(all) < 2:
		return ""
	case len(all) > 2:
		return text.Plural(len(all)-1, "other")
	}
	return string(all[(shown+1)%2].Lens())
}

// programKeys returns those that the cursor's recording has a use for, the most urgent first.
func (s *stepper) programKeys() []key.Binding {
	watch := ui.When(s.otherRecordings() != "", watchKey)
	watch.SetHelp("w", s.otherRecordings())
	return []key.Binding{ui.When(s.waitsForInput(), inputKey), ui.When(len(s.mistakes()) > 0, mistakeKey), ui.When(s.hasSource(), lineKey), watch}
}

// pressForProgram handles the keys of programKeys, and reports whether k was one.
func (s *stepper) pressForProgram(k tea.KeyMsg) bool {
	codeHasArrows := s.shownTab() == codeAlone || s.codeShown && len(s.panel.keys()) == 0
	switch {
	case key.Matches(k, scrollKey), key.Matches(k, selectKey) && codeHasArrows:
		s.code.Scroll(ui.Direction(k))
	case key.Matches(k, pageKey) && codeHasArrows:
		s.code.Scroll(ui.Direction(k) * leastRows)
	case !key.Matches(k, s.programKeys()...):
		return false
	case key.Matches(k, lineKey):
		s.stepByLine(ui.Direction(k) < 0)
	case key.Matches(k, watchKey):
		s.watchNext()
	case key.Matches(k, mistakeKey):
		s.goToMistake()
	default:
		s.askForInput()
	}
	return true
}

func (s *stepper) pause() {
	s.clock.Stop()
	s.fine = false
	s.finder.notice = ""
	s.timeline.pending = nil
}

func (s *stepper) stepByLine(backward bool) {
	s.pause()
	s.wantsCode = true
	if !s.timeline.stepByLine(backward) {
		s.finder.notice = "The lines there were not recorded. Press r to run again and record them from this step on."
	}
}

func (s *stepper) watchNext() {
	s.pause()
	all, shown := s.recordings()
	next := (shown + 1) % len(all)
	name := all[next].Observation().Name
	s.timeline.choose(name)
	if s.tabbed && s.shownTab() == both {
		s.tab = panelAlone
	}
	if len(all) > 2 {
		s.finder.notice = fmt.Sprintf("Watching %d of %d: %s.", next+1, len(all), name)
	}
}

// goToMistake goes to the first or, from a mistake, to the next, and after the last to the first again.
func (s *stepper) goToMistake() {
	s.pause()
	recording, mistakes := s.timeline.recording(), s.mistakes()
	step := recording.StepAt(s.position())
	next := 0
	if s.mistakeAt(step) >= 0 {
		next = max(0, slices.IndexFunc(mistakes, func(a lens.Anomaly) bool { return recording.StepAt(a.Position) > step }))
	}
	s.timeline.release()
	s.timeline.position = recording.End(recording.StepAt(mistakes[next].Position))
	s.wantsCode = true
}

// mistakeAt returns the place among the mistakes of the first in a step of the turn, or -1.
func (s *seat) mistakeAt(step int) int {
	recording := s.timeline.recording()
	return slices.IndexFunc(s.mistakes(), func(a lens.Anomaly) bool { return recording.StepAt(a.Position) == step })
}

func (s *stepper) askForInput() {
	s.pause()
	s.timeline.release()
	s.timeline.toEnd()
	hint := "The program reads this line as its input."
	if execution := executionOf(s.timeline.recording()); execution != nil {
		if asked := lastLines(execution, 0, execution.Len(), 1); asked != "" {
			hint += " It last printed: " + asked
		}
	}
	s.prompt.AskAsTyped("Input", hint, func(line string) (tea.Cmd, error) {
		_, err := io.WriteString(&s.program().Typed, line+"\n")
		return nil, err
	})
}

// banner returns what the user must know of a program wherever the cursor is, or "".
func (s *stepper) banner() string {
	recording := s.timeline.recording()
	switch mistakes := s.mistakes(); {
	case s.waitsForInput():
		return "The program is waiting for input. Press i to type a line."
	case len(mistakes) > 0:
		return s.tellOfMistakes(len(mistakes), s.mistakeAt(recording.StepAt(s.position())))
	case recording != nil && s.crashed() && s.position() < recording.Len():
		return s.verdict() + " Press end to go there."
	case s.missesWanted():
		return fmt.Sprintf("No function or container named %s was seen to run.", s.wanted)
	}
	return ""
}

func (s *stepper) tellOfMistakes(count, current int) string {
	switch {
	case current >= 0 && count == 1:
		return "This step does not add up."
	case current >= 0:
		return fmt.Sprintf("This is mistake %s of %s. Press ! for the next.", text.Count(current+1), text.Count(count))
	case count == 1:
		return "1 step does not add up. Press ! to go to it."
	}
	return text.Count(count) + " steps do not add up. Press ! to go to the first."
}

// missesWanted reports whether the first turn has ended with no sign of what the user asked to watch.
func (s *seat) missesWanted() bool {
	all, _ := s.recordings()
	if s.wanted == "" || len(all) == 0 || s.timeline.at > 0 || s.timeline.thinking() {
		return false
	}
	return !slices.ContainsFunc(all, func(r lens.Recording) bool { return slices.Contains(r.Observation().Names, s.wanted) })
}

// reload starts again, reading any program's file anew, and comes back to the cursor's step with the lines there recorded.
func (s *stepper) reload() tea.Cmd {
	line := &s.timeline
	at := max(0, min(line.at, len(line.turns)-1))
	step, _ := line.steps()
	if at < len(line.turns) {
		step -= line.turns[at].before
	}
	watching := line.watching
	watching.linesTurn, watching.linesAfter = at, line.linesWanted()
	cmd := s.start(s.fixture)
	line.watching = watching
	line.pending = inSequence(func() bool { return line.toTurn(at) }, func() bool { return line.toStepOfTurn(step) })
	return cmd
}
