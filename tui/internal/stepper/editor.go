package stepper

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	editKey   = ui.Bind("e", "edit", "e")
	cursorKey = ui.Bind("←/→/↑/↓", "move", "right", "left", "up", "down")
	paintKey  = ui.Bind("space", "paint", " ", "enter")
	undoKey   = ui.Bind("u", "undo", "u")
	saveKey   = ui.Bind("s", "save", "s")
	doneKey   = ui.Bind("e", "done", "e", "esc")
)

// editor changes the stepper's layout on its board.
type editor struct {
	setup   games.Setup   // as it was before the first change
	drafts  []games.Draft // the first, and one for each change
	cursor  scene.Point
	brush   games.Brush
	problem error  // with the last key or click
	notice  string // of the last save
}

// edits is what the stepper knows of its layout's changes, also after the editor has closed.
type edits struct {
	count int    // of those that have been sent to be prepared
	shown int    // the one that the fixture has
	name  string // of the layout that was edited, or of the file in which that was last saved
	text  string // the edited layout, as the fixture has it
	saved string // the layout that has that name
}

// editedMsg is the fixture of an edit.
type editedMsg struct {
	of      *stepper
	number  int
	fixture *games.Fixture
	err     error
}

func (e *editor) draft() games.Draft { return e.drafts[len(e.drafts)-1] }

func (e *editor) keys() ui.Keys {
	main := []key.Binding{doneKey, cursorKey, paintKey, ui.When(len(e.drafts) > 1, undoKey), saveKey}
	var more []key.Binding
	for _, brush := range e.draft().Brushes() {
		more = append(more, ui.Bind(brush.Key, brush.Name, brush.Key))
	}
	return ui.Keys{Main: main, More: more, Escape: true, About: "A brush's letter paints the cell at the cursor; space or a click paints with that brush again. " +
		"Painting a thing where it is takes it away. After each change the agent thinks again, and the board shows how its first turn ends."}
}

func (s *stepper) mayEdit() bool {
	_, edits := s.fixture.Game.(games.LayoutEditor)
	return edits && !s.timeline.single
}

// placeName names a layout, which may be the edited one, in a header or a title.
func (e edits) placeName(layout layouts.File) string {
	switch {
	case layout.Text != e.text || e.name == "":
		return setup.Place(layout.Name, layout.Source)
	case layout.Text == e.saved:
		return e.name
	}
	return e.name + " (edited)"
}

func (s *stepper) openEditor() {
	s.pause()
	draft, err := s.fixture.Game.(games.LayoutEditor).Draft(s.fixture)
	if err != nil {
		s.problem = err
		return
	}
	if s.fixture.Layout.Text != s.edits.text {
		s.edits.name = s.edits.placeName(s.fixture.Layout)
		s.edits.saved, _ = draft.File()
	}
	s.edits.shown = s.edits.count
	s.editor = &editor{setup: s.fixture.Setup, drafts: []games.Draft{draft}, cursor: draft.Scene().Focus, brush: draft.Brushes()[0]}
	s.showOutcome()
}

// showOutcome goes to the end of the first turn.
func (s *stepper) showOutcome() {
	s.timeline.pending = inSequence(func() bool { return s.timeline.toTurn(0) }, s.timeline.toEnd)
}

func (s *stepper) pressInEditor(k tea.KeyMsg) tea.Cmd {
	e := s.editor
	e.problem, e.notice = nil, ""
	brush := slices.IndexFunc(e.draft().Brushes(), func(b games.Brush) bool { return b.Key == k.String() })
	switch {
	case key.Matches(k, doneKey):
		s.editor = nil
		s.timeline.pending = nil
		s.timeline.position = 0
	case key.Matches(k, cursorKey):
		e.moveCursor(k.String())
	case key.Matches(k, undoKey) && len(e.drafts) > 1:
		e.drafts = e.drafts[:len(e.drafts)-1]
		return s.prepareDraft()
	case key.Matches(k, saveKey):
		s.askToSave()
	case key.Matches(k, paintKey):
		return s.paint()
	case brush >= 0:
		e.brush = e.draft().Brushes()[brush]
		return s.paint()
	}
	return nil
}

func (e *editor) moveCursor(direction string) {
	board := e.draft().Scene()
	way := map[string]scene.Point{"up": {Y: -1}, "down": {Y: 1}, "left": {X: -1}, "right": {X: 1}}[direction]
	if board.YUp {
		way.Y = -way.Y
	}
	e.cursor.X = max(0, min(e.cursor.X+way.X, float64(board.Width-1)))
	e.cursor.Y = max(0, min(e.cursor.Y+way.Y, float64(board.Height-1)))
}

// paint applies the brush at the cursor.
func (s *stepper) paint() tea.Cmd {
	e := s.editor
	draft, err := e.draft().Paint(e.cursor, e.brush)
	e.problem, e.notice = err, ""
	if err != nil {
		return nil
	}
	e.drafts = append(e.drafts, draft)
	return s.prepareDraft()
}

func (s *stepper) prepareDraft() tea.Cmd {
	s.edits.count++
	number, game, next := s.edits.count, s.fixture.Game, s.editor.draft().Apply(s.editor.setup)
	return func() tea.Msg {
		fixture, err := games.Prepare(game, next)
		return editedMsg{s, number, fixture, err}
	}
}

// runEdited starts the agent on an edited layout, unless a later edit is on its way.
func (s *stepper) runEdited(msg editedMsg) tea.Cmd {
	switch {
	case msg.of != s || msg.number != s.edits.count:
		return nil
	case msg.err != nil && s.editor != nil:
		s.editor.problem = fmt.Errorf("%w; press u to undo", msg.err)
		return nil
	case msg.err != nil:
		s.problem = msg.err
		return nil
	}
	s.edits.shown, s.edits.text = msg.number, msg.fixture.Layout.Text
	cmd := s.start(msg.fixture)
	if s.editor != nil {
		s.showOutcome()
	}
	return cmd
}
