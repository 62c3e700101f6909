package stepper

import (
	"cmp"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/ui"
)

// leastStack is the least height in which a side's board stands above its panel.
const leastStack = 24

// treeFirst is the tab both, but where there is no room for both it shows the panel.
const treeFirst tab = -1

// drawsTheTree reports whether a game's board is its game tree.
func drawsTheTree(f *games.Fixture) bool {
	return f.Rules.Start(rand.New(rand.NewPCG(1, 1))).Scene().Network.Tiered
}

func (c *comparison) shownTab() tab {
	if c.tab != treeFirst {
		return c.tab
	} else if c.tabbed {
		return panelAlone
	}
	return both
}

// namesOf names two fixtures by the first thing that tells them apart.
func namesOf(fixtures [2]*games.Fixture) [2]string {
	agent := func(f *games.Fixture) string { return f.Setup.Agents[0] }
	file := func(f *games.Fixture) string {
		if info, _, _ := f.Info.Agent(agent(f)); info.Program != nil && info.Program.Path != "" {
			return filepath.Base(info.Program.Path)
		}
		return agent(f)
	}
	options := func(f *games.Fixture) string {
		var set []string
		for _, o := range f.Info.Options {
			if fixtures[0].Setup.Options[o.Name] != fixtures[1].Setup.Options[o.Name] {
				set = append(set, o.Name+"="+cmp.Or(f.Setup.Options[o.Name], o.Default))
			}
		}
		return file(f) + " with " + strings.Join(set, ", ")
	}
	layout := func(f *games.Fixture) string { return f.Layout.Name }
	for _, name := range []func(*games.Fixture) string{file, agent, options, layout} {
		if names := [2]string{name(fixtures[0]), name(fixtures[1])}; names[0] != names[1] {
			return names
		}
	}
	return [2]string{"the left " + file(fixtures[0]), "the right " + file(fixtures[1])}
}

func (c *comparison) Draw(screen ui.Canvas) {
	f, place := c.sides[0].fixture, ""
	if f.Layout.Text == c.sides[1].fixture.Layout.Text {
		place = setup.Place(f.Layout.Name, f.Layout.Source)
	}
	screen.Header([]string{f.Info.Name, place, "side by side"}, c.status())
	body := c.finder.drawNotice(screen.Sub(0, 1, screen.W, screen.H-1))
	sayLines := 3
	if body.W < 120 && body.H >= 17 {
		sayLines = 4
	} else if body.W < 120 && body.H < 15 && c.finder.notice != "" {
		sayLines = 0 // the notice tells of both sides
	}
	c.tabbed = screen.H-5 < leastStack
	body.OnWheel(func(lines int) tea.Cmd { return c.Update(ui.Key(map[int]string{-1: "left", 1: "right"}[lines])) })
	half := body.W / 2
	c.drawSide(body.Sub(0, 0, half, body.H), 0, sayLines)
	c.drawSide(body.Sub(half, 0, body.W-half, body.H), 1, sayLines)
	c.prompt.Draw(screen)
}

func (c *comparison) drawSide(column ui.Canvas, side, sayLines int) {
	s, name, shown := &c.sides[side], c.names[side], c.shownTab()
	boxes := column.Sub(0, 0, column.W, column.H-sayLines-1)
	board, panel := boxes, boxes
	stacked := shown == both && !c.tabbed
	if stacked {
		board, panel = boxes.Sub(0, 0, boxes.W, boxes.H*11/20), boxes.Sub(0, boxes.H*11/20, boxes.W, boxes.H)
	}
	p := s.page(panel.H - 2)
	painted := paint.Board{Title: name, Scene: &p.scene, Click: s.clickOn(&p.scene)}
	switch {
	case p.hasPanel && (p.scene.Width == 0 || shown == panelAlone):
		if stacked {
			p = s.page(boxes.H - 2)
		}
		s.drawPanel(boxes, &p, name+" · "+p.title)
	case p.scene.Width == 0:
		boxes.Box(name)
	case p.hasPanel && stacked:
		painted.Draw(board)
		s.drawPanel(panel, &p, p.title)
	default:
		painted.Draw(boxes)
	}
	column.Sub(1, boxes.H, column.W-2, sayLines).Paragraph(0, p.style, p.say)
	if s.line.reel() != nil {
		step, last := s.line.steps()
		p.counters = slices.Insert(p.counters, 0, scene.Fact{Name: "step", Value: lens.Count(step) + " / " + lens.Count(last)})
	}
	paint.Facts(column.Row(column.H-1).Inset(1, 0), p.counters)
}
