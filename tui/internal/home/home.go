// Package home is the first screen: everything that Frontier does, each with a
// picture and a sentence, one key away.
package home

import (
	"math/rand/v2"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/ui"
)

var gameKey = ui.Bind("←/→", "game", "right", "left", "tab", "shift+tab")

// entry is one thing to do.
type entry struct {
	label, about, command string
	setup                 *games.Setup                   // of the match that it opens, if it opens one
	screen                func(*games.Fixture) ui.Screen // for that match
	open                  func() tea.Cmd                 // if it opens none
	preview               *scene.Scene
}

type home struct {
	catalog games.Catalog
	game    int
	entries []*entry
	menu    ui.Menu
	prompt  ui.Prompt
	problem error
	opening *entry
	work    *foundWork // nil unless the working directory is a course's
}

type (
	previewMsg struct {
		of    *entry
		scene scene.Scene
	}
	preparedMsg struct {
		of      *entry
		fixture *games.Fixture
		err     error
	}
	problemMsg struct{ err error }
)

// New returns the home screen.
func New(catalog games.Catalog) ui.Screen { return &home{catalog: catalog} }

func (h *home) Init() tea.Cmd { return tea.Batch(h.findWork, h.show(0)) }

// show lists what there is to do in a game, and returns the commands that draw the previews.
func (h *home) show(index int) tea.Cmd {
	h.game = (index + len(h.catalog)) % len(h.catalog)
	game := h.catalog[h.game]
	h.entries = slices.Concat(h.workEntries(), gameEntries(game.Info()), h.ownEntries(game), []*entry{programEntry(h.catalog)}, checkEntries(game), h.puzzleEntries(game), h.tutorEntries(game), h.generalEntries())
	h.menu.Rows = nil
	h.menu.At = min(h.menu.At, len(h.entries)-1)
	var cmds []tea.Cmd
	for _, e := range h.entries {
		h.menu.Rows = append(h.menu.Rows, ui.Row{Label: e.label, Choose: func() tea.Cmd {
			if e.setup == nil {
				return e.open()
			}
			return h.prepare(e, game, *e.setup)
		}})
		if e.setup != nil {
			cmds = append(cmds, preview(game, e))
		}
	}
	return tea.Batch(cmds...)
}

// prepare returns the command that prepares an entry's match. Of several chosen in
// quick succession, only the last is opened.
func (h *home) prepare(e *entry, game games.Game, s games.Setup) tea.Cmd {
	h.opening = e
	return func() tea.Msg {
		fixture, err := games.Prepare(game, s)
		return preparedMsg{e, fixture, err}
	}
}

func preview(game games.Game, e *entry) tea.Cmd {
	return func() tea.Msg {
		fixture, err := games.Prepare(game, *e.setup)
		if err != nil {
			return nil // choosing the entry will say why
		}
		return previewMsg{e, fixture.Rules.Start(rand.New(rand.NewPCG(1, 1))).Scene()}
	}
}

func (h *home) Keys() ui.Keys {
	if h.prompt.IsOpen() {
		return h.prompt.Keys()
	}
	return ui.Keys{
		Main:  append(h.menu.Keys(), ui.When(len(h.catalog) > 1, gameKey)),
		About: "Everything opens on a good example. Once there, o changes the algorithm, the layout or an option.",
	}
}

func (h *home) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		h.problem = nil
		if h.prompt.IsOpen() {
			return h.prompt.Press(msg)
		}
		if key.Matches(msg, gameKey) {
			return h.show(h.game + ui.Direction(msg))
		}
		return h.menu.Press(msg)
	case *foundWork:
		return h.offer(msg)
	case previewMsg:
		msg.of.preview = &msg.scene
	case askSolutionMsg:
		h.askSolution(msg.fixture)
	case problemMsg:
		h.problem = msg.err
	case preparedMsg:
		if msg.of == h.opening {
			h.opening, h.problem = nil, msg.err
			if msg.err == nil {
				return ui.Open(msg.of.screen(msg.fixture))
			}
		}
	}
	return nil
}

const menuWidth = 32

func (h *home) Draw(c ui.Canvas) {
	page := c.Center(min(c.W, 124), min(c.H, 34))
	top := page.Inset(1, 0)
	top.Text(top.Text(0, 0, ui.Heading, "Frontier")+2, 0, ui.Plain, "See what classical AI is thinking, one step at a time.")
	if top.W > 72 {
		top.Right(top.W, 0, ui.Quiet, games.Version)
	}
	if h.work != nil {
		summary, style := h.work.summary()
		top.Text(0, 1, style, summary)
	}
	h.drawGames(top.Row(2))

	body := page.Sub(0, 3, page.W, page.H-3)
	h.menu.Draw(body.Sub(0, 0, menuWidth, body.H).Box("Choose").Inset(1, 1))
	if body.W > menuWidth+10 {
		h.drawEntry(body.Sub(menuWidth, 0, body.W-menuWidth, body.H), h.entries[h.menu.At])
	}
	h.prompt.Draw(c)
}

// drawGames draws the games as tabs.
func (h *home) drawGames(c ui.Canvas) {
	x := c.Text(0, 0, ui.Quiet, "Game ")
	for i, game := range h.catalog {
		name, style := " "+game.Info().Title+" ", ui.Plain
		if i == h.game {
			name, style = "["+game.Info().Title+"]", ui.Heading
		}
		end := c.Text(x, 0, style, name)
		c.Sub(x, 0, end-x, 1).OnClick(func(int, int) tea.Cmd { return h.show(i) })
		x = end + 1
	}
}

func (h *home) drawEntry(c ui.Canvas, e *entry) {
	inside := c.Box(e.label).Inset(1, 0)
	about, style := e.about, ui.Plain
	if h.problem != nil {
		about, style = h.problem.Error(), ui.Failure
	}
	command := ""
	if e.command != "" {
		command = "$ " + e.command
	}
	bottom := max(0, inside.H-len(inside.Wrap(command, inside.W)))
	y := inside.Sub(0, 0, inside.W, bottom).Paragraph(0, style, about)
	if e.preview != nil {
		paint.Preview(inside.Sub(0, y, inside.W, bottom-y), e.preview)
	}
	inside.Paragraph(bottom, ui.Quiet, command)
}
