package quiz

import (
	"context"
	"errors"
	"slices"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/reports/exam"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/stepper"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	nextFieldKey   = ui.Bind("enter", "next blank", "enter")
	lastFieldKey   = ui.Bind("enter", "hand in", "enter")
	handInKey      = ui.Bind("ctrl+s", "hand in", "ctrl+s")
	moveKey        = ui.Bind("tab/↑↓", "move", "tab", "shift+tab", "up", "down")
	paneKey        = ui.Bind("ctrl+f", "figure or text", "ctrl+f")
	scrollKey      = ui.Bind("pgup/pgdn", "scroll", "pgup", "pgdown")
	stopTypingKey  = ui.Bind("esc", "stop typing", "esc")
	typeKey        = ui.Bind("e", "edit the answer", "e")
	solutionKey    = ui.Bind("w", "worked solution", "w")
	skipKey        = ui.Bind("←→", "question", "left", "right")
	continueKey    = ui.Bind("enter", "next", "enter")
	anotherExamKey = ui.Bind("r", "another exam", "r")
)

// pane is what stands above the form.
type pane int

const (
	textPane   pane = iota // with the figure beside it, where there is room
	figurePane             // alone
	solutionPane
)

// examAnswer is a student's work on one question.
type examAnswer struct {
	typed   []string      // by field
	verdict *exam.Verdict // nil until it is handed in, and once it is changed again
	first   *exam.Verdict // the one that counts
	peeked  bool          // the solution was seen before that
}

type examScreen struct {
	game   games.Game
	asked  games.Setup
	cancel context.CancelFunc

	sheet   *exam.Sheet // nil while it is being set
	problem error
	answers []examAnswer
	at      int // the question shown; after the last comes the score

	typing     bool
	field      int
	input      textinput.Model
	unreadable error
	pane       pane
	scroll     int // the first line shown of the pane's text
	firstRow   int // of the form
}

// sheetMsg carries a sheet to the screen that asked for it by a context.
type sheetMsg struct {
	to    *examScreen
	ctx   context.Context
	sheet exam.Sheet
	err   error
}

// NewExam returns an exam on a setup as it was typed.
func NewExam(game games.Game, asked games.Setup) ui.Screen {
	return &examScreen{game: game, asked: asked}
}

func (s *examScreen) Init() tea.Cmd { return s.begin(s.asked) }
func (s *examScreen) Close()        { s.cancel() }

func (s *examScreen) begin(asked games.Setup) tea.Cmd {
	if s.cancel != nil {
		s.cancel()
	}
	ctx, cancel := context.WithCancel(context.Background())
	game := s.game
	*s = examScreen{game: game, asked: asked, cancel: cancel, input: textinput.New()}
	s.input.CharLimit = 2000
	s.input.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program; the terminal's own paste works
	s.input.Cursor.SetMode(cursor.CursorStatic)
	s.input.Focus()
	return func() tea.Msg {
		msg := sheetMsg{to: s, ctx: ctx}
		var setter *exam.Setter
		setter, msg.err = exam.NewSetter(ctx, game, asked)
		if msg.err == nil {
			msg.sheet, msg.err = setter.Sheet(ctx, asked.Seed)
		}
		return msg
	}
}

// question returns the one shown, or nil if there is none.
func (s *examScreen) question() *exam.Question {
	if s.sheet == nil || s.at >= len(s.sheet.Questions) {
		return nil
	}
	return s.sheet.Questions[s.at]
}

func (s *examScreen) answer() *examAnswer { return &s.answers[s.at] }

func (s *examScreen) Keys() ui.Keys {
	keys := ui.Keys{About: "Work each problem out whole, and hand it in. It is marked up to its first mistake, which is explained, and which s opens in the stepper. " +
		"You may then correct it, but the first marking counts. The same seed always gives the same exam."}
	switch q := s.question(); {
	case s.sheet == nil:
	case q == nil:
		keys.Main = []key.Binding{anotherExamKey, skipKey}
	case s.typing && s.field == len(q.Form.Fields)-1:
		keys.Main = []key.Binding{lastFieldKey, moveKey, paneKey, stopTypingKey, scrollKey}
		keys.Typing = true
	case s.typing:
		keys.Main = []key.Binding{nextFieldKey, handInKey, paneKey, stopTypingKey, moveKey, scrollKey}
		keys.Typing = true
	case s.answer().verdict != nil:
		keys.Main = []key.Binding{continueKey, stepperKey, solutionKey, typeKey}
		keys.More = []key.Binding{skipKey, paneKey, scrollKey, ui.SetupKey}
	default:
		keys.Main = []key.Binding{typeKey, skipKey, solutionKey, ui.SetupKey}
		keys.More = []key.Binding{paneKey, scrollKey}
	}
	return keys
}

func (s *examScreen) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return s.press(msg)
	case sheetMsg:
		if msg.to == s && msg.ctx.Err() == nil {
			s.receive(msg)
		}
	case setup.Ready:
		if msg.For == s && msg.Err == nil {
			return s.begin(msg.Fixture.Setup)
		}
	}
	return nil
}

func (s *examScreen) receive(msg sheetMsg) {
	s.problem = msg.err
	if msg.err != nil {
		return
	}
	s.sheet = &msg.sheet
	for _, q := range s.sheet.Questions {
		s.answers = append(s.answers, examAnswer{typed: make([]string, len(q.Form.Fields))})
	}
	s.show(0)
}

func (s *examScreen) show(at int) {
	s.at = max(0, min(at, len(s.answers)))
	s.firstRow = 0
	s.showPane(textPane)
	s.typing = false
	s.unreadable = nil
	if s.question() != nil {
		s.focus(0)
		s.typing = s.answer().verdict == nil
	}
}

func (s *examScreen) showPane(p pane) { s.pane, s.scroll = p, 0 }

// togglePane shows a pane or, if that is shown, the text.
func (s *examScreen) togglePane(p pane) {
	if s.pane == p {
		p = textPane
	}
	s.showPane(p)
}

func (s *examScreen) focus(field int) {
	s.field = field
	s.input.SetValue(s.answer().typed[field])
	s.input.CursorEnd()
}

// edit goes to a field, and lets it be typed in.
func (s *examScreen) edit(field int) {
	s.focus(field)
	s.typing = true
	if s.pane == solutionPane {
		s.showPane(textPane)
	}
}

func (s *examScreen) press(k tea.KeyMsg) tea.Cmd {
	const page = 5
	switch q := s.question(); {
	case s.sheet == nil:
	case key.Matches(k, paneKey):
		s.togglePane(figurePane)
	case key.Matches(k, scrollKey) && k.Type == tea.KeyPgUp:
		s.scroll -= page
	case key.Matches(k, scrollKey):
		s.scroll += page
	case s.typing:
		s.typeKey(q, k)
	case key.Matches(k, skipKey) && k.Type == tea.KeyLeft:
		s.skipTo(s.at - 1)
	case key.Matches(k, skipKey):
		s.skipTo(s.at + 1)
	case q != nil:
		return s.review(q, k)
	case key.Matches(k, anotherExamKey):
		next := s.asked
		next.Seed++
		return s.begin(next)
	}
	return nil
}

// skipTo shows a question, and leaves the arrow keys free to go on.
func (s *examScreen) skipTo(at int) {
	s.show(at)
	s.typing = false
}

// review handles a key while nothing is being typed.
func (s *examScreen) review(q *exam.Question, k tea.KeyMsg) tea.Cmd {
	switch a := s.answer(); {
	case key.Matches(k, continueKey) && a.verdict != nil:
		s.show(s.at + 1)
	case key.Matches(k, typeKey, continueKey):
		s.edit(s.field)
	case key.Matches(k, ui.MenuKey):
		s.scroll += ui.Direction(k)
	case key.Matches(k, solutionKey):
		a.peeked = a.peeked || a.first == nil
		s.togglePane(solutionPane)
	case key.Matches(k, stepperKey) && a.verdict != nil:
		return ui.Open(stepper.New(a.verdict.Fixture, a.verdict.Step))
	case key.Matches(k, ui.SetupKey):
		shown := *q.Fixture
		shown.Setup.Seed = s.asked.Seed
		return setup.Open(s, &shown, true)
	}
	return nil
}

func (s *examScreen) typeKey(q *exam.Question, k tea.KeyMsg) {
	s.unreadable = nil
	switch last := len(q.Form.Fields) - 1; {
	case key.Matches(k, stopTypingKey):
		s.typing = false
	case key.Matches(k, handInKey), key.Matches(k, lastFieldKey) && s.field == last:
		s.handIn(q)
	case key.Matches(k, nextFieldKey), k.Type == tea.KeyTab:
		s.focus(min(s.field+1, last))
	case k.Type == tea.KeyShiftTab:
		s.focus(max(s.field-1, 0))
	case key.Matches(k, moveKey):
		s.focus(fieldInRow(q.Form, s.field, ui.Direction(k)))
	default:
		s.input, _ = s.input.Update(k) // with a static cursor it has no commands
		if a := s.answer(); a.typed[s.field] != s.input.Value() {
			a.typed[s.field] = s.input.Value()
			a.verdict = nil
		}
	}
}

// fieldInRow returns the field so many rows from another, as near to its column as there is one.
func fieldInRow(form exam.Form, field, rows int) int {
	from := form.Fields[field]
	for i, f := range form.Fields {
		if f.Row == from.Row+rows && (form.Fields[field].Row == from.Row || f.Column <= from.Column) {
			field = i
		}
	}
	return field
}

func (s *examScreen) handIn(q *exam.Question) {
	a := s.answer()
	verdict, err := q.Mark(a.typed)
	if unreadable, is := errors.AsType[*exam.Unreadable](err); is {
		s.unreadable = err
		s.focus(unreadable.Field)
		return
	}
	a.verdict = &verdict
	if a.first == nil {
		a.first = &verdict
	}
	s.typing = false
	if wrong := slices.Index(verdict.Marks, exam.Wrong); wrong >= 0 {
		s.focus(wrong)
	}
}

func (s *examScreen) score() (right int) {
	for _, a := range s.answers {
		if a.first != nil && a.first.Right() && !a.peeked {
			right++
		}
	}
	return right
}
