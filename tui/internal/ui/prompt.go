package ui

import (
	"os"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
)

var (
	acceptKey = Bind("enter", "ok", "enter")
	cancelKey = Bind("esc", "cancel", "esc")
)

// Prompt asks for a line of text. It belongs to a screen, which passes it every
// key while it is open. The zero Prompt is closed.
type Prompt struct {
	title, hint string
	field       textinput.Model
	accept      func(text string) (tea.Cmd, error)
	problem     error
	asTyped     bool
}

// Ask opens the prompt. It stays open, showing the error, until accept returns none.
func (p *Prompt) Ask(title, hint, initial string, accept func(text string) (tea.Cmd, error)) {
	*p = Prompt{title: title, hint: hint, accept: accept, field: textinput.New()}
	p.field.CharLimit = 4096
	p.field.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program; the terminal's own paste works
	p.field.Cursor.SetMode(cursor.CursorStatic)
	p.field.SetValue(initial)
	p.field.Focus()
}

// AskAsTyped is Ask for an answer that keeps the spaces around it.
func (p *Prompt) AskAsTyped(title, hint string, accept func(text string) (tea.Cmd, error)) {
	p.Ask(title, hint, "", accept)
	p.asTyped = true
}

// IsOpen reports whether the prompt is waiting for an answer.
func (p *Prompt) IsOpen() bool { return p.accept != nil }

// Keys returns the keys of the owning screen while the prompt is open.
func (p *Prompt) Keys() Keys { return Keys{Main: []key.Binding{acceptKey, cancelKey}, Typing: true} }

// Press handles a key.
func (p *Prompt) Press(k tea.KeyMsg) (cmd tea.Cmd) {
	p.problem = nil
	switch {
	case key.Matches(k, cancelKey):
		p.accept = nil
	case key.Matches(k, acceptKey):
		answer := p.field.Value()
		if !p.asTyped {
			answer = strings.TrimSpace(answer)
		}
		cmd, p.problem = p.accept(answer)
		if p.problem == nil {
			p.accept = nil
		}
	default:
		p.field, cmd = p.field.Update(k)
	}
	return cmd
}

// Draw draws the prompt, if it is open, in the middle of a screen.
func (p *Prompt) Draw(c Canvas) {
	if !p.IsOpen() {
		return
	}
	c.Modal()
	note, style := p.hint, Quiet
	if p.problem != nil {
		note, style = p.problem.Error(), Failure
	}
	width := c.Popup(68, 0).W
	inside := c.Popup(width, len(c.Wrap(note, width-4))+4).Box(p.title).Inset(1, 0)
	text := []rune(p.field.Value())
	before := text[:p.field.Position()]
	before = before[max(0, len(before)-inside.W):]
	for len(before) > 0 && c.Width(string(before))+4 > inside.W {
		before = before[1:]
	}
	x := inside.Text(inside.Text(0, 0, Heading, "› "), 0, Strong, string(before))
	inside.Text(inside.Text(x, 0, Heading, "▏"), 0, Strong, string(text[p.field.Position():]))
	inside.Paragraph(2, style, note)
}

// TypedPath does for a path what a shell would: it drops the quotes that a
// terminal puts around a dragged file, and spells out ~.
func TypedPath(text string) string {
	if n := len(text); n > 1 && text[0] == text[n-1] && strings.ContainsAny(text[:1], `'"`) {
		text = text[1 : n-1]
	}
	if rest, ok := strings.CutPrefix(text, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		if home, err := os.UserHomeDir(); err == nil {
			return home + rest
		}
	}
	return text
}
