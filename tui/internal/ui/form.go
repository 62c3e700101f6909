package ui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/xslices"
)

var (
	fieldKey = Bind("↑/↓", "choose", "down", "up", "tab", "shift+tab")
	typeKey  = Bind("e", "type a value", "e")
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

	list List
}

// Keys returns the form's keys, followed by those of its owner.
func (f *Form) Keys(owner ...key.Binding) Keys {
	if f.Prompt.IsOpen() {
		return f.Prompt.Keys()
	}
	return Keys{Main: slices.Concat([]key.Binding{fieldKey, ChangeKey, When(f.current().Typed, typeKey)}, owner)}
}

func (f *Form) current() Field {
	fields := f.Fields()
	f.list.At = min(f.list.At, len(fields)-1)
	return fields[f.list.At]
}

// Press handles a key, and reports whether it was one of the form's.
func (f *Form) Press(k tea.KeyMsg) (tea.Cmd, bool) {
	if f.Prompt.IsOpen() {
		return f.Prompt.Press(k), true
	}
	f.Problem = nil
	switch {
	case key.Matches(k, fieldKey):
		f.list.step(Direction(k), len(f.Fields()))
	case key.Matches(k, ChangeKey):
		f.change(Direction(k))
	case key.Matches(k, typeKey):
		f.edit()
	default:
		return nil, false
	}
	return nil, true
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
	valueAt := xslices.Max(fields, func(field Field) int { return c.Width(field.Label) }) + 6
	drawRow := func(line Canvas, i int, style Style) { drawField(line, fields[i], style, valueAt, i == f.list.At) }
	area := c.Sub(0, 0, c.W, max(1, c.H-1-helpLines))
	f.list.draw(area, len(fields), 1, drawRow, func(_, x int) tea.Cmd {
		if x <= valueAt {
			f.change(-1)
		} else {
			f.change(1)
		}
		return nil
	})
	if f.list.first+area.H < len(fields) {
		c.Right(c.W, area.H, Quiet, "↓ more")
	}
	note := c.Sub(0, c.H-helpLines, c.W, helpLines)
	if f.Problem != nil {
		note.Paragraph(0, Failure, f.Problem.Error())
	} else {
		note.Paragraph(0, Quiet, current.Help)
	}
}

func drawField(line Canvas, field Field, style Style, valueAt int, selected bool) {
	label := field.Label
	if field.Indent {
		label = "  " + label
	}
	line.Text(2, 0, style, label)
	end := line.Sub(0, 0, line.W-2, 1).Text(valueAt+2, 0, style, field.Value)
	if selected && len(field.Choices) > 1 {
		line.Text(valueAt, 0, Heading, "◂")
		line.Text(min(end+1, line.W-1), 0, Heading, "▸")
	}
}
