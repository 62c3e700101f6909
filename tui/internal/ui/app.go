package ui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/xslices"
)

var (
	helpKey  = Bind("?", "help", "?", "f1")
	backKey  = Bind("esc", "back", "esc")
	quitKey  = Bind("q", "quit", "q")
	themeKey = Bind("ctrl+t", "light or dark colours", "ctrl+t")
)

// App is the root model: a stack of screens, and what is the same on all of them.
type App struct {
	theme         *Theme
	stack         []Screen
	width, height int
	shown         *frame // the latest drawn, for the mouse
	interrupted   bool
}

// NewApp returns an app that opens on a screen.
func NewApp(theme *Theme, first Screen) *App { return &App{theme: theme, stack: []Screen{first}} }

// Interrupted reports whether Ctrl-C ended the app.
func (a *App) Interrupted() bool { return a.interrupted }

// Close closes every screen that is still open.
func (a *App) Close() {
	for len(a.stack) > 0 {
		a.remove(a.top())
	}
}

// Keys returns the keys of the screen that is on top.
func (a *App) Keys() Keys {
	if len(a.stack) == 0 {
		return Keys{}
	}
	return a.top().Keys()
}

func (a *App) top() Screen { return a.stack[len(a.stack)-1] }

func (a *App) remove(s Screen) tea.Cmd {
	if i := slices.Index(a.stack, s); i >= 0 {
		a.stack, a.shown = slices.Delete(a.stack, i, i+1), nil
		if closer, ok := s.(Closer); ok {
			closer.Close()
		}
	}
	if len(a.stack) == 0 {
		return tea.Quit
	}
	return nil
}

// Init starts the first screen.
func (a *App) Init() tea.Cmd { return a.top().Init() }

// Update routes a message.
func (a *App) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if len(a.stack) == 0 {
		return a, tea.Quit
	}
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
		return a, nil
	case tea.KeyMsg:
		return a, a.keys(msg)
	case tea.MouseMsg:
		if a.shown == nil {
			return a, nil
		}
		return a, a.shown.mouse(msg)
	case openMsg:
		a.stack = append(a.stack, msg.screen)
		a.shown = nil
		return a, msg.screen.Init()
	case backMsg:
		return a, a.remove(msg.from)
	}
	return a, tea.Batch(xslices.Map(a.stack, func(s Screen) tea.Cmd { return s.Update(msg) })...)
}

func (a *App) keys(msg tea.KeyMsg) tea.Cmd {
	var cmds []tea.Cmd
	for _, k := range typedKeys(msg) {
		if len(a.stack) > 0 {
			cmds = append(cmds, a.key(k))
		}
	}
	return tea.Batch(cmds...)
}

func (a *App) key(msg tea.KeyMsg) tea.Cmd {
	question, asking := a.top().(*discardQuestion)
	switch keys := a.top().Keys(); {
	case msg.Type == tea.KeyCtrlC:
		a.interrupted = true
		return tea.Quit
	case key.Matches(msg, themeKey):
		a.theme.Flip()
		return nil
	case asking:
		return a.answer(question, msg)
	case keys.Typing:
	case key.Matches(msg, quitKey):
		return a.askOrLeave(func() tea.Cmd { return tea.Quit }, a.stack...)
	case key.Matches(msg, backKey) && !keys.Escape:
		if len(a.stack) == 1 { // one esc too many must not lose the session
			return nil
		}
		top := a.top()
		return a.askOrLeave(func() tea.Cmd { return a.remove(top) }, top)
	case key.Matches(msg, helpKey):
		if _, open := a.top().(*help); open {
			return a.remove(a.top())
		}
		a.stack = append(a.stack, &help{of: keys, onFirst: len(a.stack) == 1})
		return nil
	}
	return a.top().Update(msg)
}

// View draws the top screen, over those that it does not cover.
func (a *App) View() string {
	if len(a.stack) == 0 {
		return ""
	}
	c := NewCanvas(a.theme, a.width, a.height)
	first := len(a.stack) - 1
	for ; first > 0; first-- {
		if _, isDialog := a.stack[first].(Dialog); !isDialog {
			break
		}
	}
	for _, s := range a.stack[first:] {
		c.Modal()
		c.frame.overflow = Canvas{}
		s.Draw(c.Sub(0, 0, c.W, c.H-1))
	}
	a.drawKeys(c.Row(c.H-1).Inset(1, 0))
	a.shown = c.frame
	return c.String()
}

// Key returns the message for the key with a name such as "a", "enter" or "ctrl+t".
func Key(name string) tea.KeyMsg {
	for t := tea.KeyF20; t <= tea.KeyBackspace; t++ {
		if t != tea.KeyRunes && t != tea.KeySpace && t.String() == name {
			return tea.KeyMsg{Type: t}
		}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// Screen is one page of the app. Screens lie in a stack; the top one is drawn and
// gets the keys, and all get every other message.
//
// Update and Draw must be quick: slow work goes into a tea.Cmd.
type Screen interface {
	Init() tea.Cmd
	Update(msg tea.Msg) tea.Cmd
	// Draw fills the terminal but for its last line, which lists the keys.
	Draw(c Canvas)
	// Keys returns the screen's own keys. The app adds those that work everywhere:
	// ? for help, esc to go back, and q to quit.
	Keys() Keys
}

// Keys is what a screen answers to, for the last line and the help.
type Keys struct {
	Main []key.Binding // on the last line, as far as they fit, and in the help
	More []key.Binding // in the help alone
	// Typing gives the screen every key, also those that work everywhere.
	Typing bool
	// Escape gives the screen esc, which then does not go back.
	Escape bool
	// About is a paragraph for the help.
	About string
}

// Closer is a Screen with work to stop when it is left. Close may wait for what
// must not be lost.
type Closer interface{ Close() }

// Dialog is a Screen that is drawn over the one beneath it.
type Dialog interface{ Dialog() }

// Bind returns a binding for keys, shown as label and explained as does.
func Bind(label, does string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, does))
}

// When returns a key that is listed, and matches, only if it has a use.
func When(useful bool, b key.Binding) key.Binding {
	b.SetEnabled(useful && b.Enabled())
	return b
}

type (
	openMsg struct{ screen Screen }
	backMsg struct{ from Screen }
)

// Open puts a screen on top of the stack.
func Open(s Screen) tea.Cmd { return Send(openMsg{s}) }

// Leave takes a screen off the stack, and ends the app if it was the last.
func Leave(s Screen) tea.Cmd { return Send(backMsg{s}) }

// Send returns the command that delivers a message.
func Send(msg tea.Msg) tea.Cmd { return func() tea.Msg { return msg } }
