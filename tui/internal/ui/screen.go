package ui

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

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
