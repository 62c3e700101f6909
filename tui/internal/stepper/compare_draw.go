package stepper

import (
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/ui"
)

// leastStack is the least height in which a side's board stands above its panel.
const leastStack = 24

// leastBoxes is the height that a side's boxes keep, however long the sentences below them are.
const leastBoxes = 10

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

func (c *comparison) Draw(screen ui.Canvas) {
	f, place := c.sides[0].fixture, ""
	if f.Layout.Text == c.sides[1].fixture.Layout.Text {
		place = c.opening.edits.placeName(f.Layout)
	}
	title := f.Info.Name
	if f.Edition() == c.sides[1].fixture.Edition() { // otherwise each side's name says which
		title = setup.Title(title, f.Edition())
	}
	screen.Header([]string{title, place, "side by side"}, c.status())
	body := drawNotice(screen.Sub(0, 1, screen.W, screen.H-1), c.finder.notice)
	sayLines := 3
	if body.W < 120 && body.H >= 17 {
		sayLines = 4
	} else if body.W < 120 && body.H < 15 && c.finder.notice != "" {
		sayLines = 0 // the notice tells of both sides
	}
	c.tabbed = screen.H-5 < leastStack
	stepByWheel(body, c)
	half := body.W / 2
	pages := c.pages(body.H - sayLines - 1)
	needed := max(len(body.Wrap(pages[0].say, half-2)), len(body.Wrap(pages[1].say, body.W-half-2)))
	needed = min(needed, body.H-1-leastBoxes)
	if sayLines > 0 && needed > sayLines {
		sayLines, pages = needed, c.pages(body.H-needed-1)
	}
	c.drawSide(body.Sub(0, 0, half, body.H), 0, pages[0], sayLines)
	c.drawSide(body.Sub(half, 0, body.W-half, body.H), 1, pages[1], sayLines)
	c.prompt.Draw(screen)
}

// boardHeight returns how much of a side's boxes is the board's alone, which is none unless it stands above the panel.
func (c *comparison) boardHeight(boxes int) int {
	if c.shownTab() == both && !c.tabbed {
		return boxes * 11 / 20
	}
	return 0
}

// pages gathers what each side is on, for boxes of a height.
func (c *comparison) pages(boxes int) [2]page {
	rows := boxes - c.boardHeight(boxes) - 2
	return [2]page{c.sides[0].page(rows), c.sides[1].page(rows)}
}

func (c *comparison) drawSide(column ui.Canvas, side int, p page, sayLines int) {
	s := &c.sides[side]
	name := c.names[side]
	shown := c.shownTab()
	boxes := column.Sub(0, 0, column.W, column.H-sayLines-1)
	split := c.boardHeight(boxes.H)
	board := boxes.Sub(0, 0, boxes.W, split)
	panel := boxes.Sub(0, split, boxes.W, boxes.H)
	stacked := split > 0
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
	if s.timeline.recording() != nil {
		step, last := s.timeline.steps()
		p.counters = slices.Insert(p.counters, 0, scene.Fact{Name: "step", Value: text.Count(step) + " / " + text.Count(last)})
	}
	paint.Facts(column.Row(column.H-1).Inset(1, 0), p.counters)
}
