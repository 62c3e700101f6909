package stepper

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/breakpoint"
	"github.com/frontier/frontier/tui/internal/live"
)

// seat is one agent under study: its match, a cursor into its thinking, and the panel
// that shows it. The stepper has one, and a comparison two.
type seat struct {
	fixture  *games.Fixture
	wanted   string // as in [lens.Watch]
	timeline timeline
	fine     bool // the last move was by a fine step
	panel    panel
	lens     lens.Kind // of the panel
	problem  error     // with the last change of algorithm
	clicked  string    // the place last clicked on the board, until the cursor moves
}

// begin starts a match in place of the present one.
func (s *seat) begin(fixture *games.Fixture) tea.Cmd {
	match, cmd := live.Start(fixture, true)
	if old := s.timeline.match; old != nil {
		old.Close()
	}
	s.fixture = fixture
	s.timeline = timeline{match: match, single: s.program() != nil, watching: watching{wanted: s.wanted}}
	s.fine = false
	s.clicked = ""
	s.openPanel(fixture.Lens())
	return cmd
}

func (s *seat) openPanel(kind lens.Kind) {
	s.lens = kind
	s.panel = panels[kind].open(func() games.State { return s.timeline.match.Record.At(s.timeline.at) })
}

// read has the panel of a recording's own lens read it. A program's lens may change at any time.
func (s *seat) read(recording lens.Recording, position, height int) panelView {
	if recording.Lens() != s.lens {
		s.openPanel(recording.Lens())
	}
	return s.panel.read(recording, position, height)
}

// conventions returns those of the cursor's turn, if it has thinking.
func (s *seat) conventions() string {
	if recording := s.timeline.recording(); recording != nil {
		return recording.Conventions()
	}
	return ""
}

// about returns the help's paragraphs on the panel.
func (s *seat) about() string {
	if conventions := s.conventions(); conventions != "" {
		return s.panel.about() + "\nConventions: " + conventions + "."
	}
	return s.panel.about()
}

// moved says that the cursor has gone to another step.
func (s *seat) moved() {
	s.clicked = ""
	s.panel.moved()
}

// position returns where the cursor is in its turn's recording, or 0 if there is none.
func (s *seat) position() int {
	if recording := s.timeline.recording(); recording != nil {
		return s.timeline.here(recording)
	}
	return 0
}

// thinking returns the cursor's turn as far as it has been recorded.
func (s *seat) thinking() live.Thinking {
	t := live.Thinking{Recording: s.timeline.recording(), Whole: !s.timeline.thinking(), Program: live.IsProgram(s.fixture)}
	if t.Recording != nil {
		t.Before = s.timeline.turns[s.timeline.at].before
		t.Limit = s.timeline.limit(t.Recording)
		t.Whole = t.Whole && !t.Recording.Truncated()
	}
	return t
}

// clickOn returns the click handler for a board.
func (s *seat) clickOn(board *scene.Scene) func(scene.Point) tea.Cmd {
	return func(at scene.Point) tea.Cmd {
		s.panel.click(at)
		s.clicked = ""
		if board.Board == scene.Grid {
			s.clicked = fmt.Sprintf("%v,%v", at.X, at.Y)
		}
		for _, node := range board.Network.Nodes {
			if node.At == at {
				s.clicked = node.Name
			}
		}
		return nil
	}
}

// chosenPlace names, for a breakpoint, the place that was clicked or else that of the selected node.
func (s *seat) chosenPlace() string {
	if s.clicked != "" || s.timeline.recording() == nil {
		return s.clicked
	}
	return breakpoint.PlaceIn(s.page(leastRows).selected)
}

// leastRows is a height in which any panel lists its selected node.
const leastRows = 12
