package ui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

var (
	fieldKey  = Bind("↑/↓", "choose", "down", "up", "tab", "shift+tab")
	changeKey = Bind("←/→", "change", "right", "left")
	typeKey   = Bind("e", "type a value", "e")
)

// Field is one row of a Form.
type Field struct {
	Label   string
	Value   string
	Help    string
	Choices []string // what the arrows go through
	Typed   bool     // any value may be typed
	Indent  bool     // it belongs to the field above
	// Set takes a new value, or refuses it.
	Set func(value string) error
}

// Form is a list of settings. It asks for its fields anew after each change, so
// one field may decide which others there are.
type Form struct {
	Fields  func() []Field
	Problem error // shown in place of the help, until the next key
	Prompt  Prompt

	at, first int
}

// Keys returns the form's keys, followed by those of its owner.
func (f *Form) Keys(owner ...key.Binding) Keys {
	if f.Prompt.IsOpen() {
		return f.Prompt.Keys()
	}
	typing := typeKey
	typing.SetEnabled(f.current().Typed)
	return Keys{Main: slices.Concat([]key.Binding{fieldKey, changeKey, typing}, owner)}
}

func (f *Form) current() Field {
	fields := f.Fields()
	f.at = min(f.at, len(fields)-1)
	return fields[f.at]
}

// Press handles a key, and reports whether it was one of the form's.
func (f *Form) Press(k tea.KeyMsg) (tea.Cmd, bool) {
	if f.Prompt.IsOpen() {
		return f.Prompt.Press(k), true
	}
	f.Problem = nil
	switch {
	case key.Matches(k, fieldKey):
		f.move(direction(k, "up", "shift+tab"))
	case key.Matches(k, changeKey):
		f.change(direction(k, "left"))
	case key.Matches(k, typeKey):
		f.edit()
	default:
		return nil, false
	}
	return nil, true
}

// direction returns -1 if a key is one of those that go back, and otherwise 1.
func direction(k tea.KeyMsg, back ...string) int {
	if slices.Contains(back, k.String()) {
		return -1
	}
	return 1
}

func (f *Form) move(by int) {
	count := len(f.Fields())
	f.at = (f.at + by + count) % count
}

func (f *Form) change(by int) {
	field := f.current()
	count := len(field.Choices)
	if count == 0 {
		f.edit()
		return
	}
	i := slices.Index(field.Choices, field.Value)
	if i < 0 && by < 0 {
		i = 0
	}
	f.Problem = field.Set(field.Choices[(i+by+count)%count])
}

func (f *Form) edit() {
	if field := f.current(); field.Typed {
		f.Prompt.Ask(field.Label, field.Help, field.Value, func(text string) (tea.Cmd, error) { return nil, field.Set(text) })
	}
}

// helpLines is the room under the fields for the help or the problem.
const helpLines = 3

// Height returns the lines that the form takes if it need not scroll.
func (f *Form) Height() int { return len(f.Fields()) + 1 + helpLines }

// Draw draws the fields and the help. The owner draws the Prompt, over its whole screen.
func (f *Form) Draw(c Canvas) {
	current, fields := f.current(), f.Fields()
	labelWidth := 0
	for _, field := range fields {
		labelWidth = max(labelWidth, c.Width(field.Label)+2)
	}
	list := c.Sub(0, 0, c.W, max(1, c.H-1-helpLines))
	f.first = Window(f.first, f.at, list.H, len(fields))
	for y, field := range fields[f.first:min(len(fields), f.first+list.H)] {
		f.drawField(list.Row(y), field, f.first+y, labelWidth+4)
	}
	if f.first+list.H < len(fields) {
		c.Right(c.W, list.H, Quiet, "↓ more")
	}
	list.OnWheel(func(lines int) tea.Cmd {
		f.at = max(0, min(f.at+lines, len(fields)-1))
		return nil
	})
	note := c.Sub(0, c.H-helpLines, c.W, helpLines)
	if f.Problem != nil {
		note.Paragraph(0, Failure, f.Problem.Error())
	} else {
		note.Paragraph(0, Quiet, current.Help)
	}
}

func (f *Form) drawField(row Canvas, field Field, index, valueAt int) {
	label, style := field.Label, Plain
	if field.Indent {
		label = "  " + label
	}
	if index == f.at {
		style = Strong
		row.Fill(Plain.On(Selection))
		row.Text(0, 0, Heading, "▸")
	}
	row.Text(2, 0, style, label)
	end := row.Sub(0, 0, row.W-2, 1).Text(valueAt+2, 0, style, field.Value)
	if index == f.at && len(field.Choices) > 1 {
		row.Text(valueAt, 0, Heading, "◂")
		row.Text(min(end+1, row.W-1), 0, Heading, "▸")
	}
	row.OnClick(func(x, _ int) tea.Cmd {
		switch {
		case f.at != index:
			f.at = index
		case x <= valueAt:
			f.change(-1)
		default:
			f.change(1)
		}
		return nil
	})
}
