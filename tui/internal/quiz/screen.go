package quiz

import (
	"context"
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/reports/exam"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/stepper"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	yesNoKey   = ui.Bind("y/n", "yes or no", "y", "n")
	answerKey  = ui.Bind("enter", "answer", "enter")
	nextKey    = ui.Bind("enter", "next", "enter", "right")
	earlierKey = ui.Bind("←", "earlier question", "left")
	stepperKey = ui.Bind("s", "see it in the stepper", "s")
	anotherKey = ui.Bind("r", "another quiz", "r")
)

// numberSigns are what a typed answer may hold.
const numberSigns = "0123456789.,-/%e"

// attempt is a student's one answer to a question.
type attempt struct {
	given       float64
	right       bool
	explanation string
}

type screen struct {
	fixture *games.Fixture
	count   int
	cancel  context.CancelFunc

	quiz        questionSet
	problem     error
	attempts    []attempt // of the first questions
	at          int       // the question shown; after the last comes the score
	choice      int
	typed       string
	typingError error // in what was typed
}

type generatedMsg struct {
	of   *games.Fixture
	quiz questionSet
	err  error
}

// New returns a quiz of up to count questions on a fixture from Prepare.
func New(fixture *games.Fixture, count int) ui.Screen { return &screen{fixture: fixture, count: count} }

func (s *screen) Init() tea.Cmd { return s.begin(s.fixture) }
func (s *screen) Close()        { s.cancel() }

func (s *screen) begin(fixture *games.Fixture) tea.Cmd {
	if s.cancel != nil {
		s.cancel()
	}
	ctx, cancel := context.WithCancel(context.Background())
	*s = screen{fixture: fixture, count: s.count, cancel: cancel}
	count := s.count
	return func() tea.Msg {
		p, err := generate(ctx, fixture, count)
		return generatedMsg{fixture, p, err}
	}
}

// current returns the question shown, or nil if there is none.
func (s *screen) current() *question {
	if s.at >= len(s.quiz.questions) {
		return nil
	}
	return s.quiz.questions[s.at]
}

func (s *screen) answered() bool { return s.at < len(s.attempts) }

func (s *screen) score() int {
	return xslices.Count(s.attempts, func(a attempt) bool { return a.right })
}

func (s *screen) Keys() ui.Keys {
	earlier := ui.When(s.at > 0, earlierKey)
	keys := ui.Keys{About: "Predict what the algorithm does next. Where nodes tie, any of them is right. A number may be typed as 0.25, 1/4 or 25%. " +
		"The seed decides the problem and the questions, so the same seed always gives the same quiz."}
	switch q := s.current(); {
	case q == nil:
		keys.Main = []key.Binding{anotherKey, earlier, ui.SetupKey}
	case s.answered():
		keys.Main = []key.Binding{nextKey, stepperKey, earlier, ui.SetupKey}
	case q.form == byRow:
		keys.Main = []key.Binding{ui.MenuKey, answerKey, earlier, ui.SetupKey}
	case q.form == byYesNo:
		keys.Main = []key.Binding{yesNoKey, ui.MenuKey, answerKey, earlier, ui.SetupKey}
	default:
		keys.Main = []key.Binding{answerKey, earlier, ui.SetupKey}
	}
	return keys
}

func (s *screen) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return s.press(msg)
	case generatedMsg:
		if msg.of == s.fixture {
			s.quiz, s.problem = msg.quiz, msg.err
		}
	case setup.Ready:
		if msg.For != s {
			return nil
		}
		s.problem = msg.Err
		if msg.Err == nil {
			return s.begin(msg.Fixture)
		}
	}
	return nil
}

func (s *screen) press(k tea.KeyMsg) tea.Cmd {
	s.typingError = nil
	switch q := s.current(); {
	case key.Matches(k, ui.SetupKey):
		return setup.Open(s, s.fixture, true)
	case key.Matches(k, earlierKey) && s.at > 0:
		s.show(s.at - 1)
	case q == nil && key.Matches(k, anotherKey):
		next := s.fixture.Setup
		next.Seed++
		return setup.Prepare(s, s.fixture.Game, next)
	case q == nil:
	case !s.answered():
		s.enter(q, k)
	case key.Matches(k, nextKey):
		s.show(s.at + 1)
	case key.Matches(k, stepperKey):
		return ui.Open(stepper.New(s.fixture, q.step))
	}
	return nil
}

func (s *screen) show(at int) {
	s.at, s.choice, s.typed = at, 0, ""
	if s.answered() && s.current().form != byNumber {
		s.choice = int(s.attempts[at].given)
	}
}

// enter takes a key toward the answer.
func (s *screen) enter(q *question, k tea.KeyMsg) {
	switch choices := map[form]int{byRow: len(q.rows), byYesNo: 2}[q.form]; {
	case key.Matches(k, answerKey) && q.form == byNumber:
		var given float64
		given, s.typingError = exam.ParseNumber(s.typed)
		if s.typingError == nil {
			s.answer(given)
		}
	case key.Matches(k, answerKey):
		s.answer(float64(s.choice))
	case q.form == byYesNo && key.Matches(k, yesNoKey):
		s.choice = map[string]int{"y": yes, "n": no}[k.String()]
		s.answer(float64(s.choice))
	case choices > 0 && key.Matches(k, ui.MenuKey):
		s.choice = (s.choice + ui.Direction(k) + choices) % choices
	case k.Type == tea.KeyBackspace && s.typed != "":
		s.typed = s.typed[:len(s.typed)-1]
	case k.Type == tea.KeyRunes && q.form == byNumber:
		for _, r := range k.Runes {
			if strings.ContainsRune(numberSigns, r) && len(s.typed) < 24 {
				s.typed += string(r)
			}
		}
	}
}

func (s *screen) answer(given float64) {
	right, explanation := s.current().mark(given)
	s.attempts = append(s.attempts, attempt{given, right, explanation})
}

func (s *screen) status() string {
	total := len(s.quiz.questions)
	if s.current() == nil {
		return fmt.Sprintf("seed %d", s.fixture.Setup.Seed)
	}
	return fmt.Sprintf("question %d / %d  right %d", s.at+1, total, s.score())
}
