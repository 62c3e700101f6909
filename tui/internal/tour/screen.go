package tour

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/stepper"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	nextKey    = ui.Bind("n", "next lesson", "n")
	earlierKey = ui.Bind("N", "the lesson before", "N")
)

const menuWidth = 42

// contents lists the lessons.
type contents struct {
	lessons []Lesson
	menu    ui.Menu
	first   int // the lesson to open at once, or -1
	seen    map[int]bool
	boards  map[int]*scene.Scene
}

// New returns the list of lessons. Unless first is negative, it opens that one.
func New(lessons []Lesson, first int) ui.Screen {
	c := &contents{lessons: lessons, first: first, seen: map[int]bool{}, boards: map[int]*scene.Scene{}}
	c.list()
	return c
}

func (c *contents) list() {
	c.menu.Rows = nil
	for i, lesson := range c.lessons {
		label := fmt.Sprintf("%2d %s", i+1, lesson.Title)
		if c.seen[i] {
			label += " ✓"
		}
		c.menu.Rows = append(c.menu.Rows, ui.Row{Label: label, Choose: func() tea.Cmd { return ui.Open(&reading{of: c, at: i}) }})
	}
}

type boardMsg struct {
	of     *contents
	lesson int
	board  scene.Scene
}

func (c *contents) Init() tea.Cmd {
	var cmds []tea.Cmd
	for i, lesson := range c.lessons {
		cmds = append(cmds, func() tea.Msg { return boardMsg{c, i, lesson.fixture.Rules.Start(rand.New(rand.NewPCG(1, 1))).Scene()} })
	}
	if c.first >= 0 {
		cmds = append(cmds, c.menu.Rows[c.first].Choose())
	}
	return tea.Batch(cmds...)
}

func (c *contents) Keys() ui.Keys {
	return ui.Keys{Main: c.menu.Keys(), About: "Each lesson opens the stepper at a telling moment. All its keys work there, and n goes on to the next lesson."}
}

func (c *contents) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return c.menu.Press(msg)
	case boardMsg:
		if msg.of == c {
			c.boards[msg.lesson] = &msg.board
		}
	}
	return nil
}

func (c *contents) Draw(screen ui.Canvas) {
	page := screen.Center(min(screen.W, 124), min(screen.H, 34))
	page.Header([]string{"Guided tour"}, fmt.Sprintf("%d of %d seen", len(c.seen), len(c.lessons)))
	body, lesson := page.Sub(0, 1, page.W, page.H-1), c.lessons[c.menu.At]
	c.menu.Draw(body.Sub(0, 0, menuWidth, body.H).Box("Lessons").Inset(1, 0))
	if body.W < menuWidth+16 {
		return
	}
	inside := body.Sub(menuWidth, 0, body.W-menuWidth, body.H).Box(lesson.fixture.Info.Title).Inset(1, 0)
	y := inside.Paragraph(0, ui.Plain, lesson.Text)
	if board := c.boards[c.menu.At]; board != nil && board.Width > 0 {
		paint.Preview(inside.Sub(0, y+1, inside.W, inside.H-y-1), board)
	}
}

// reading is a lesson's text above its stepper.
type reading struct {
	of      *contents
	at      int
	stepper ui.Screen
}

func (r *reading) Init() tea.Cmd { return r.open(r.at) }

func (r *reading) open(at int) tea.Cmd {
	r.Close()
	r.at, r.of.menu.At, r.of.seen[at] = at, at, true
	r.of.list()
	lesson := r.of.lessons[at]
	r.stepper, _ = stepper.Open(lesson.fixture, lesson.opening) // it was checked when it was read
	return r.stepper.Init()
}

func (r *reading) Close() {
	if closer, ok := r.stepper.(ui.Closer); ok {
		closer.Close()
	}
}

func (r *reading) last() bool { return r.at == len(r.of.lessons)-1 }

func (r *reading) Keys() ui.Keys {
	keys := r.stepper.Keys()
	if keys.Typing {
		return keys
	}
	next := nextKey
	if r.last() {
		next.SetHelp("n", "finish")
	}
	taken := func(b key.Binding) bool { return slices.Contains(b.Keys(), "n") }
	keys.Main = slices.Insert(keys.Main, 0, next)
	keys.More = slices.Insert(slices.DeleteFunc(keys.More, taken), 0, ui.When(r.at > 0, earlierKey))
	return keys
}

func (r *reading) Update(msg tea.Msg) tea.Cmd {
	switch k, isKey := msg.(tea.KeyMsg); {
	case !isKey || r.stepper.Keys().Typing:
	case key.Matches(k, nextKey) && r.last():
		return ui.Leave(r)
	case key.Matches(k, nextKey):
		return r.open(r.at + 1)
	case key.Matches(k, earlierKey):
		return r.open(max(0, r.at-1))
	}
	return r.stepper.Update(msg)
}

func (r *reading) Draw(c ui.Canvas) {
	lesson := r.of.lessons[r.at]
	c.Header([]string{lesson.Title}, fmt.Sprintf("lesson %d / %d", r.at+1, len(r.of.lessons)))
	text := c.Sub(1, 1, min(c.W-2, 118), c.H/3+1)
	y := 1 + min(text.H, text.Paragraph(0, ui.Plain, lesson.Text))
	if c.H >= 30 {
		y++
	}
	r.stepper.Draw(c.Sub(0, y, c.W, c.H-y))
}
