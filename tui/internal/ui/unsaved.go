package ui

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

var (
	discardKey = Bind("y", "leave", "y", "Y")
	stayKey    = Bind("n/esc", "stay", "n", "N", "esc")
)

// Editor is a Screen that may hold unsaved work. The app asks before q or esc discards that.
type Editor interface {
	// Unsaved says what would be lost and how to save it, or returns "" if nothing would.
	Unsaved() string
}

// discardQuestion asks whether to leave unsaved work. The app handles its keys.
type discardQuestion struct {
	unsaved string
	leave   func() tea.Cmd
}

func (*discardQuestion) Init() tea.Cmd          { return nil }
func (*discardQuestion) Update(tea.Msg) tea.Cmd { return nil }
func (*discardQuestion) Dialog()                {}

func (*discardQuestion) Keys() Keys {
	return Keys{Main: []key.Binding{discardKey, stayKey}, Typing: true}
}

func (q *discardQuestion) Draw(c Canvas) {
	c.Modal()
	width := c.Popup(68, 0).W
	c.Popup(width, len(c.Wrap(q.unsaved, width-4))+2).Box("Leave without saving?").Inset(1, 0).Paragraph(0, Plain, q.unsaved)
}

// askOrLeave calls leave, which closes some screens. If one has unsaved work, it asks first.
func (a *App) askOrLeave(leave func() tea.Cmd, closed ...Screen) tea.Cmd {
	for _, screen := range closed {
		editor, edits := screen.(Editor)
		if edits && editor.Unsaved() != "" {
			a.stack = append(a.stack, &discardQuestion{editor.Unsaved(), leave})
			return nil
		}
	}
	return leave()
}

func (a *App) answer(q *discardQuestion, k tea.KeyMsg) tea.Cmd {
	switch {
	case key.Matches(k, discardKey):
		a.remove(q)
		return q.leave()
	case key.Matches(k, stayKey):
		return a.remove(q)
	}
	return nil
}
