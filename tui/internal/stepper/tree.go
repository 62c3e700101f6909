package stepper

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/ui"
)

// shapeKey changes between a drawn tree and a list.
var shapeKey = ui.Bind("t", "tree", "t")

var playerMarks = [...]struct {
	glyph string
	color ui.Color
}{
	adversarial.Max: {"▲", ui.Accent}, adversarial.Min: {"▼", ui.Bad}, adversarial.Chance: {"○", ui.Warn}, adversarial.Nobody: {"■", ui.Muted},
}

// colorOf returns the colour of a player's marks and moves. A game's board has colours of its own for
// the sides, so there MAX and MIN have none, and differ by their marks and names.
func (t *tree) colorOf(player adversarial.Player) ui.Color {
	board := t.view.Scene.Board
	if player <= adversarial.Min && board != scene.Graph && board != scene.Table {
		return ui.Default
	}
	return playerMarks[player].color
}

// The room that the tree lens would like.
const (
	diagramHeight = 18 // five levels
	diagramWidth  = 78
	outlineHeight = 15
	outlineWidth  = 52
)

// tree is the tree lens: the game tree as a drawing or an outline, which follows the search.
type tree struct {
	recording *lens.TreeRecording
	query     lens.TreeQuery
	view      lens.TreeView
	diagram   diagram
	swapped   bool // the user has asked for the other shape
}

func newTree() panel {
	return &tree{query: lens.TreeQuery{Selected: trace.None}, diagram: newDiagram()}
}

// drawn reports whether the tree is drawn. At first it is, unless the board is that drawing already,
// or a program's states belong to no known game and so have long names.
func (t *tree) drawn() bool {
	listed := t.view.Scene.Network.Tiered || t.view.Search.Observed && !t.view.Named
	return listed == t.swapped
}

func (t *tree) moved() {
	t.query.Selected = trace.None
	t.query.Move = 0
	t.query.Unfolded = nil
	t.diagram = newDiagram()
}

func (t *tree) click(scene.Point) {}

func (t *tree) keys() []key.Binding {
	shape := shapeKey
	if t.drawn() {
		shape.SetHelp("t", "outline")
		return []key.Binding{shape, selectKey, centreKey}
	}
	return []key.Binding{shape, selectKey, foldKey, pageKey}
}

func (t *tree) about() string {
	marks := "▲ is MAX to move, ▼ MIN, ○ chance and ■ the end of the game; +3 is three moves folded away, and ★ the best line. "
	switch {
	case t.drawn():
		marks = "▲ is MAX to move, ▼ MIN, ○ chance and ■ the end of the game. Whose move it is stands on the left. " +
			"↑ is a value that has just risen, a thick line the best so far, … a folded subtree and +3 three moves out of sight. "
	case t.view.Named:
		marks = "▲ is a move of MAX, ▼ of MIN and ○ of chance, and ■ ends the game; +3 is three moves folded away, and ★ the best line. "
	}
	switch {
	case t.view.Search.ShapeOnly:
		return marks + "This run shows which positions the program expanded, and not what it made of them."
	case t.view.Search.Observed:
		return marks + "The values, α and β are the program's own, as MAX sees them. One marked derived (D) was worked out from its children, " +
			"and ! marks one that does not add up. ≤ or ≥ is a bound, and ✗ a move that was cut."
	}
	return marks +
		"α is what MAX is sure of on the way here and β what MIN is. A value with ≤ or ≥ is a bound, one with Σ is what a chance node has added up so far, and ✗ is a move that was cut."
}

func (t *tree) press(k tea.KeyMsg) bool {
	switch {
	case key.Matches(k, shapeKey):
		t.swapped = !t.swapped
		t.moved()
	case t.drawn():
		return t.diagram.press(k)
	case key.Matches(k, selectKey):
		t.query.Move += ui.Direction(k)
	case key.Matches(k, pageKey):
		t.query.Move += ui.Direction(k) * max(1, t.query.Rows)
	case key.Matches(k, foldKey):
		t.fold()
	default:
		return false
	}
	return true
}

func (t *tree) read(recording lens.Recording, position, height int) panelView {
	q := &t.query
	t.recording = recording.(*lens.TreeRecording)
	q.Position = position
	q.Rows = height - treeMargins
	q.Reveal = t.drawn()
	if t.drawn() {
		q.Selected, q.Rows = t.diagram.selected, 1
	}
	t.view = t.recording.View(*q)
	v := &t.view
	q.First = v.First
	if q.Move != 0 {
		q.Selected, q.Move = v.Selected, 0
	}
	if q.Reveal && !t.drawn() { // the first reading has shown that it is an outline
		return t.read(recording, position, height)
	}
	s := panelView{title: "Game tree", scene: v.Scene, counters: t.counters(), width: diagramWidth, height: diagramHeight}
	for _, row := range v.Rows {
		if row.ID == v.Selected {
			s.selected = row.Label
		}
	}
	if v.Scene.Network.Tiered && !t.drawn() { // the board needs the room
		s.width, s.height = outlineWidth, outlineHeight
	}
	if v.Limited() {
		s.title += " to depth " + text.Number(v.Limit)
	}
	if v.Search.Endless {
		s.title += ", deepening until proved"
	}
	return s
}

func (t *tree) counters() []scene.Fact {
	v, leaves := &t.view, "leaves"
	if v.Search.Samples {
		leaves = "play-outs"
	}
	counters := []scene.Fact{{Name: "expanded", Value: text.Count(v.Expanded)}}
	if !v.Search.ShapeOnly {
		counters = append(counters, scene.Fact{Name: leaves, Value: text.Count(v.Leaves)})
	}
	if v.Search.Prunes {
		counters = append(counters, scene.Fact{Name: "cuts", Value: text.Count(v.Cuts)})
	}
	if v.Hits > 0 {
		counters = append(counters, scene.Fact{Name: "table hits", Value: text.Count(v.Hits)})
	}
	return counters
}

func (t *tree) draw(c ui.Canvas) {
	c = c.Inset(1, 0)
	if !t.drawn() {
		t.drawOutline(c)
		return
	}
	area := c.Sub(0, 0, c.W, c.H-1)
	drawing := t.recording.Diagram(t.diagram.query(area, t.query.Position))
	if drawing.Scale != "" && (spareRows(area.H) > 0 || drawing.Depth < levelsIn(area.H)) {
		area = c.Sub(0, 0, c.W, c.H-2)
		c.Text(0, c.H-2, ui.Quiet, "value: "+drawing.Scale)
	}
	t.diagram.draw(area, drawing, t.lookOfPosition)
	t.drawDiagramKey(c.Row(c.H-1), drawing)
}

func (t *tree) lookOfPosition(n lens.DiagramNode) nodeLook {
	mark := playerMarks[n.Player]
	look := nodeLook{glyph: mark.glyph, mark: ui.Style{Fg: t.colorOf(n.Player)}, edge: ui.Style{Fg: t.colorOf(n.Mover.Player)}}
	look.edge.Bold = n.OnPath
	switch {
	case n.Stage == lens.Skipped:
		look.glyph, look.mark, look.edge = "✗", ui.Warning, ui.Style{Fg: ui.Muted, Strike: true}
	case n.Rising:
		look.value = ui.Style{Fg: ui.Warn, Bold: true}
	case n.Best:
		look.value = ui.Success
	case n.Stage == lens.NotEntered:
		look.mark = ui.Quiet
	case n.Stage == lens.Open:
		look.value = ui.Strong
	}
	return look
}

// drawDiagramKey explains the marks that are in sight.
func (t *tree) drawDiagramKey(c ui.Canvas, drawing lens.Diagram) {
	var entries []keyEntry
	add := func(entry keyEntry, shown func(lens.DiagramNode) bool) {
		if slices.ContainsFunc(drawing.Nodes, shown) {
			entries = append(entries, entry)
		}
	}
	for player, name := range playerTitles {
		mark := playerMarks[player]
		if names := moverNames(drawing, adversarial.Player(player)); len(names) == 1 && names[0] != name {
			name = names[0] + " (" + name + ")"
		}
		add(keyEntry{mark.glyph, ui.Style{Fg: t.colorOf(adversarial.Player(player))}, name}, func(n lens.DiagramNode) bool {
			return int(n.Player) == player && n.Omitted == 0 && n.Stage != lens.Skipped
		})
	}
	add(keyEntry{"✗", ui.Warning, "cut"}, func(n lens.DiagramNode) bool { return n.Stage == lens.Skipped })
	add(keyEntry{"━", ui.Style{Fg: ui.Good}, "best"}, func(n lens.DiagramNode) bool { return n.Best })
	add(keyEntry{"↑", ui.Warning, "backed up"}, func(n lens.DiagramNode) bool { return n.Rising })
	add(keyEntry{"…", ui.Quiet, "not shown"}, func(n lens.DiagramNode) bool { return n.Omitted > 0 || n.Note == "…" })
	drawMarks(c, entries)
}

// moverNames returns the names under which a player moves in a drawing.
func moverNames(drawing lens.Diagram, player adversarial.Player) (names []string) {
	for _, mover := range slices.Concat(drawing.Movers...) {
		if mover.Player == player && !slices.Contains(names, mover.Name) {
			names = append(names, mover.Name)
		}
	}
	return names
}

var playerTitles = [...]string{adversarial.Max: "MAX", adversarial.Min: "MIN", adversarial.Chance: "chance", adversarial.Nobody: "end"}
