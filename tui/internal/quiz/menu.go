package quiz

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/reports/exam"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/ui"
)

var subjects = map[lens.Kind]string{
	lens.Search: "Search: which node is expanded next?",
	lens.Tree:   "Game trees: what backs up, and what is cut?",
	lens.Belief: "Beliefs: what is the posterior?",
}

// subjectMenu is the dialog in which a quiz's lens is chosen.
type subjectMenu struct {
	menu    ui.Menu
	problem error
}

// Menu returns the dialog that offers a quiz for each of a game's lenses.
func Menu(game games.Game) ui.Screen {
	m := &subjectMenu{}
	for _, l := range game.Info().Lenses {
		m.menu.Rows = append(m.menu.Rows, ui.Row{Label: subjects[l.Lens], Choose: func() tea.Cmd {
			return func() tea.Msg {
				fixture, err := Prepare(game, games.Setup{Lens: l.Lens, Seed: 1})
				return setup.Ready{For: m, Fixture: fixture, Err: err}
			}
		}})
	}
	if exam.Offered(game.Info()) {
		m.menu.Rows = append(m.menu.Rows, ui.Row{Label: "An exam: whole answers on all of these", Choose: func() tea.Cmd {
			return ui.Open(NewExam(game, games.Setup{Seed: 1}))
		}})
	}
	return m
}

func (*subjectMenu) Dialog()         {}
func (*subjectMenu) Init() tea.Cmd   { return nil }
func (m *subjectMenu) Keys() ui.Keys { return ui.Keys{Main: m.menu.Keys()} }

func (m *subjectMenu) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return m.menu.Press(msg)
	case setup.Ready:
		if msg.For != m {
			return nil
		}
		m.problem = msg.Err
		if msg.Err == nil {
			return ui.Open(New(msg.Fixture, defaultCount))
		}
	}
	return nil
}

func (m *subjectMenu) Draw(c ui.Canvas) {
	inside := c.Center(min(c.W, 52), 2*len(m.menu.Rows)+3).Box("A quiz on").Inset(1, 1)
	if m.problem != nil {
		inside.Paragraph(0, ui.Failure, m.problem.Error())
		return
	}
	m.menu.Draw(inside)
}
