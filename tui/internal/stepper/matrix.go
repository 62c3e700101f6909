package stepper

import (
	"fmt"
	"math"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	columnKey = ui.Bind("c/C", "select a column", "c", "C")
	matrixKey = ui.Bind("m", "tree or matrix", "m")
)

// gameTree is the tree lens. Where both players move at once it has a second panel,
// the payoff matrix of the root, and for some agents only that.
type gameTree struct {
	panel  // the one that is shown
	tree   panel
	matrix *matrix
	both   bool // the recording has a tree and a matrix
	asked  bool // the user has asked for the matrix
}

func newGameTree(tree panel) panel { return &gameTree{panel: tree, tree: tree, matrix: &matrix{}} }

func (g *gameTree) read(recording lens.Recording, position, height int) panelView {
	tree, isTree := recording.(*lens.TreeRecording)
	g.panel, g.both = g.matrix, isTree && tree.Matrix() != nil
	if g.both && g.asked {
		recording, position = tree.Matrix(), tree.Matrix().Len()
	} else if isTree {
		g.panel = g.tree
	}
	s := g.panel.read(recording, position, height)
	if g.both && g.asked {
		s.title += " (m: tree)"
	} else if g.both {
		s.title += " (m: matrix)"
	}
	return s
}

func (g *gameTree) moved() {
	g.tree.moved()
	g.matrix.moved()
}

func (g *gameTree) press(k tea.KeyMsg) bool {
	if key.Matches(k, matrixKey) {
		g.asked = !g.asked
		return true
	}
	return g.panel.press(k)
}

func (g *gameTree) keys() []key.Binding {
	if g.both {
		return append(slices.Clip(g.panel.keys()), matrixKey)
	}
	return g.panel.keys()
}

// matrixWidth is the width that a matrix would like.
const matrixWidth = 72

// matrix shows a payoff matrix and its mixed equilibrium.
type matrix struct {
	view     lens.MatrixView
	shift    [2]int // from the entry of the step to the selected one
	selected [2]int
	first    [2]int // the first row and column in sight
	rows     int
}

func (m *matrix) moved()              { m.shift, m.first = [2]int{}, [2]int{} }
func (m *matrix) click(scene.Point)   {}
func (m *matrix) keys() []key.Binding { return []key.Binding{selectKey, columnKey, pageKey} }

func (m *matrix) about() string {
	return "Both players move at once. A row is a move of the one whose thinking is shown, a column a move of the other, and an entry what the pair is worth to the first; " +
		"a dot is one that was never needed. The percentages are the mixed equilibrium of the moves in play, and \"gets\" is a row's mean against the columns' mix. ★ marks the move drawn."
}

func (m *matrix) press(k tea.KeyMsg) bool {
	switch {
	case key.Matches(k, selectKey):
		m.shift[0] += ui.Direction(k)
	case key.Matches(k, pageKey):
		m.shift[0] += ui.Direction(k) * max(1, m.rows)
	case key.Matches(k, columnKey):
		m.shift[1] += map[string]int{"c": 1, "C": -1}[k.String()]
	default:
		return false
	}
	return true
}

func (m *matrix) read(recording lens.Recording, position, _ int) panelView {
	m.view = recording.(*lens.MatrixRecording).View(position)
	v := &m.view
	for axis, actions := range v.Actions {
		m.selected[axis] = max(0, min(v.Current[axis]+m.shift[axis], len(actions)-1))
		m.shift[axis] = m.selected[axis] - v.Current[axis]
	}
	s := panelView{title: fmt.Sprintf("Payoffs to %s at depth %d", v.Players[0], v.Depth), width: matrixWidth, height: diagramHeight, scene: v.Scene(m.selected[0], m.selected[1]), counters: []scene.Fact{
		{Name: "expanded", Value: text.Count(v.Expanded)},
		{Name: "payoffs", Value: fmt.Sprintf("%s of %d×%d", text.Count(v.Known), len(v.Actions[0]), len(v.Actions[1]))},
	}}
	if v.Solved {
		s.counters = append(s.counters, scene.Fact{Name: "value", Value: payoffText(v.Value, 5)})
	}
	return s
}

// payoffText writes a payoff with one decimal, if that fits.
func payoffText(x float64, width int) string {
	if text := fmt.Sprintf("%.1f", math.Round(10*x)/10+0); len(text) <= width {
		return text
	}
	return text.Number(math.Round(x))
}

// columnName names columns a to z, then aa and so on.
func columnName(i int) string {
	if i >= 26 {
		return columnName(i/26-1) + columnName(i%26)
	}
	return string(rune('a' + i))
}

// matrixLayout is where the parts of a row go.
type matrixLayout struct {
	share, gets int // the right edges; gets is 0 if it is not shown
	left, cell  int // where the entries begin, and the width of each
	columns     []int
}

func (m *matrix) layOut(c ui.Canvas) (l matrixLayout) {
	label := max(8, xslices.Max(m.view.Actions[0], func(a lens.MatrixAction) int { return c.Width(a.Label) }))
	l.share, l.cell = 1+min(label, c.W/2)+5, 5
	l.left = l.share
	if c.W >= 50 {
		l.gets, l.left, l.cell = l.share+6, l.share+7, 6
	}
	count := min(max(1, (c.W-l.left)/l.cell), len(m.view.Actions[1]))
	m.first[1] = ui.Window(m.first[1], m.selected[1], count, len(m.view.Actions[1]))
	for j := range count {
		l.columns = append(l.columns, m.first[1]+j)
	}
	return l
}

func actionStyle(a lens.MatrixAction) ui.Style {
	switch {
	case a.P > 0:
		return ui.Success
	case a.InPlay:
		return ui.Plain
	}
	return ui.Quiet
}

func shareText(a lens.MatrixAction) string {
	if !a.InPlay {
		return ""
	}
	return lens.Percent(a.P)
}

// axisName names a player, and says how many of its moves are in sight if not all are.
func axisName(player string, shown, all int) string {
	if shown >= all {
		return player
	}
	return fmt.Sprintf("%s %d of %d", player, shown, all)
}

// notes returns the lines that explain the entries. A low panel has one empty line.
func (m *matrix) notes(c ui.Canvas) []string {
	const leastHeight = 10
	if c.H < leastHeight {
		return []string{""}
	}
	note := "∙ was not needed"
	if m.view.Scale != "" {
		note = m.view.Scale + "; " + note
	}
	return c.Wrap(note, c.W-1)
}

func (m *matrix) draw(c ui.Canvas) {
	c = c.Sub(0, 0, c.W-1, c.H)
	v, l := &m.view, m.layOut(c)
	c.Right(l.left, 0, ui.Heading, axisName(v.Players[1], len(l.columns), len(v.Actions[1]))+" →")
	if l.gets > 0 {
		c.Right(l.gets, 1, ui.Quiet, "gets")
	}
	for i, j := range l.columns {
		a, right := v.Actions[1][j], l.left+(i+1)*l.cell
		name := columnName(j)
		if j == m.selected[1] {
			name = "▾" + name
		}
		c.Right(right, 0, actionStyle(a), name)
		c.Right(right, 1, actionStyle(a), shareText(a))
	}
	// Under the matrix stands what the columns are: those in sight, and those in the mix.
	var named []int
	for j, a := range v.Actions[1] {
		if a.P > 0 || slices.Contains(l.columns, j) {
			named = append(named, j)
		}
	}
	nameWidth := l.share + len("    gives -00.0 ")
	across := max(1, c.W/nameWidth)
	lines := min((len(named)+across-1)/across, max(1, (c.H-3)/2))
	count := min(len(named), lines*across)
	named = named[ui.Window(0, slices.Index(named, m.selected[1]), count, len(named)):][:count]
	notes := m.notes(c)
	m.rows = max(1, min(c.H-2-len(notes)-lines, len(v.Actions[0])))
	c.Text(1, 1, ui.Heading, axisName(v.Players[0], m.rows, len(v.Actions[0]))+" ↓")
	for i, note := range notes {
		c.Text(1, 2+m.rows+i, ui.Quiet, note)
	}
	m.first[0] = ui.Window(m.first[0], m.selected[0], m.rows, len(v.Actions[0]))
	for i := range m.rows {
		m.drawRow(c.Row(2+i), m.first[0]+i, l)
	}
	for i, j := range named {
		a, row := v.Actions[1][j], c.Sub(i/lines*nameWidth, 2+m.rows+len(notes)+i%lines, nameWidth, 1)
		row.Text(row.Text(1, 0, ui.Quiet, columnName(j)+": "), 0, actionStyle(a), a.Label)
		row.Right(l.share+3, 0, actionStyle(a), shareText(a))
		if !math.IsNaN(a.ExpectedPayoff) {
			row.Text(l.share+4, 0, ui.Quiet, "gives "+payoffText(a.ExpectedPayoff, 5))
		}
	}
	c.OnScroll(func(lines int) { m.shift[0] += lines })
}

func (m *matrix) drawRow(c ui.Canvas, i int, l matrixLayout) {
	v := &m.view
	a := v.Actions[0][i]
	if i == m.selected[0] {
		c.Highlight()
	}
	if a.Chosen {
		c.Text(0, 0, ui.Success, "★")
	}
	c.Sub(0, 0, l.share-4, 1).Text(1, 0, actionStyle(a), a.Label)
	c.Right(l.share, 0, actionStyle(a), shareText(a))
	if l.gets > 0 && !math.IsNaN(a.ExpectedPayoff) {
		c.Right(l.gets, 0, ui.Quiet, payoffText(a.ExpectedPayoff, 5))
	}
	for k, j := range l.columns {
		text, style := "∙", ui.Quiet
		if payoff, known := v.Payoff(i, j); known {
			text = payoffText(payoff, l.cell-1)
		}
		if m.selected == [2]int{i, j} {
			style = ui.Heading
		} else if a.InPlay && v.Actions[1][j].InPlay {
			style = ui.Strong
		}
		c.Right(l.left+(k+1)*l.cell, 0, style, text)
	}
	c.OnClick(func(x, _ int) tea.Cmd {
		m.shift[0] = i - v.Current[0]
		if x >= l.left {
			m.shift[1] = l.columns[min((x-l.left)/l.cell, len(l.columns)-1)] - v.Current[1]
		}
		return nil
	})
}
