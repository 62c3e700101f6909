package stepper

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// searchPanel is the search lens: the frontier as a list or, at a key, the search tree.
type searchPanel struct {
	frontier
	diagram  diagram
	drawn    bool
	position int
}

func newSearchPanel() panel {
	return &searchPanel{frontier: frontier{selected: -1}, diagram: newDiagram()}
}

func (p *searchPanel) moved() {
	p.frontier.moved()
	p.diagram = newDiagram()
}

func (p *searchPanel) keys() []key.Binding {
	shape := shapeKey
	if p.drawn {
		shape.SetHelp("t", "frontier")
		return []key.Binding{shape, selectKey, centreKey}
	}
	return []key.Binding{shape, selectKey, pageKey}
}

func (p *searchPanel) about() string {
	if !p.drawn {
		return p.frontier.about()
	}
	return "The search tree has a node for each path that was kept. ● has left the frontier, ○ waits in it, and + is what the step added. " +
		"✗ was dropped by this step as a repeat, pruned, or replaced by a better path. … is a folded subtree and +3 three nodes out of sight."
}

func (p *searchPanel) press(k tea.KeyMsg) bool {
	switch {
	case key.Matches(k, shapeKey):
		p.drawn = !p.drawn
		p.moved()
		return true
	case p.drawn:
		return p.diagram.press(k)
	}
	return p.frontier.press(k)
}

func (p *searchPanel) click(at scene.Point) {
	if !p.drawn {
		p.frontier.click(at)
	}
}

func (p *searchPanel) read(recording lens.Recording, position, height int) panelView {
	p.position = position
	if p.drawn {
		height = frontierHead // no row of the list is needed
	}
	s := p.frontier.read(recording, position, height)
	if !p.drawn {
		return s
	}
	s.title = "Search tree" + p.round()
	s.width, s.height = diagramWidth, diagramHeight-1
	if search := recording.(*lens.SearchRecording); p.diagram.selected != trace.None {
		s.scene, s.selected = search.Select(position, p.diagram.selected)
	}
	return s
}

func (p *searchPanel) draw(c ui.Canvas) {
	if !p.drawn {
		p.frontier.draw(c)
		return
	}
	c = c.Inset(1, 0)
	area := c.Sub(0, 0, c.W, c.H-1)
	p.diagram.draw(area, p.recording.(*lens.SearchRecording).Diagram(p.diagram.query(area, p.position)), lookOfSearchNode)
	drawMarks(c.Row(c.H-1), []keyEntry{
		{"●", expandedStyle, "expanded"}, {"○", ui.Warning, "frontier"}, {"+", ui.Success, "new"}, {"✗", ui.Quiet, "dropped"}, {"…", ui.Quiet, "not shown"},
	})
}

var expandedStyle = ui.Style{Fg: ui.Accent}

func lookOfSearchNode(n lens.DiagramNode) nodeLook {
	switch {
	case n.Stage == lens.Skipped:
		return nodeLook{"✗", ui.Quiet, ui.Quiet, ui.Style{Fg: ui.Muted, Strike: true}}
	case n.Stage == lens.Finished:
		return nodeLook{"●", expandedStyle, ui.Style{Bold: n.OnPath}, ui.Style{Fg: ui.Accent, Bold: n.OnPath}}
	case n.Fresh:
		return nodeLook{"+", ui.Success, ui.Success, ui.Style{Fg: ui.Good}}
	}
	return nodeLook{"○", ui.Warning, ui.Plain, ui.Plain}
}
