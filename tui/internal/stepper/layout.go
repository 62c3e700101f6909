package stepper

import (
	"cmp"
	"slices"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/code"
	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/ui"
)

// The least widths of the two boxes when they stand side by side.
const (
	leastBoard = 34
	leastPanel = 38
	leastList  = 32 // of a frontier, beside a map that needs the room
)

// The least size of a screen that has the code beside the board and the panel.
const (
	roomyWidth     = 120
	roomyHeight    = 28
	pseudocodeRoom = 32 // the height, where the code stands below the panel
)

// tab says which of the board, the panel and the code are shown.
type tab int

const (
	both tab = iota // and the code, if there is room; where there is none for both, the board
	panelAlone
	boardAlone
	codeAlone
	withoutCode // both, where there is room for the code too
)

func (t tab) next(by int, tabbed bool) tab {
	if tabbed {
		return t.nextOf([]tab{both, panelAlone}, by)
	}
	return t.nextOf([]tab{both, panelAlone, boardAlone}, by)
}

func (t tab) nextOf(tabs []tab, by int) tab {
	return tabs[(max(0, slices.Index(tabs, t))+by+len(tabs))%len(tabs)]
}

// nextTab goes by what the last frame had room for.
func (s *stepper) nextTab(by int) tab {
	tabs := []tab{both, codeAlone, panelAlone, boardAlone}
	switch {
	case !s.hasCode():
		return s.shownTab().next(by, s.tabbed)
	case !s.hasSource() && s.roomy && !s.tabbed:
		tabs = []tab{both, withoutCode, panelAlone, boardAlone}
	case s.roomy && s.lastBoard.Width == 0:
		tabs = []tab{both, codeAlone, panelAlone}
	case s.roomy && s.hasSource():
		tabs = []tab{both, withoutCode, codeAlone, panelAlone, boardAlone}
	case s.lastBoard.Width == 0:
		tabs = []tab{both, codeAlone}
	case s.tabbed:
		tabs = []tab{both, panelAlone, codeAlone}
	}
	return s.shownTab().nextOf(tabs, by)
}

// shownTab returns the chosen tab, or the first if there is nothing to show in that.
func (s *stepper) shownTab() tab {
	if s.tab == codeAlone && !s.hasCode() || s.tab == withoutCode && (!s.hasCode() || !s.roomy) {
		return both
	}
	return s.tab
}

// drawBoxes draws all that lies between the header and the sentence.
func (s *stepper) drawBoxes(c ui.Canvas, p *page) {
	if p.scene.Width > 0 || s.lens != lens.Calls { // only some calls have a board, and the boxes must not jump between them
		s.lastBoard = p.scene
	}
	if s.wantsCode && s.hasCode() && (!s.roomy || s.shownTab() != both) {
		s.tab = codeAlone
	}
	s.wantsCode, s.codeShown = false, false
	output := s.output(c.H)
	switch {
	case s.shownTab() == codeAlone && !s.hasSource():
		s.drawPseudocode(c, "")
		s.drawTabs(c, p)
	case s.shownTab() == codeAlone:
		var v code.View
		if output.Key().Enabled() {
			v.Aside = output.Fill
		}
		s.drawCode(c, p, v)
		s.drawTabs(c, p)
	case s.shownTab() == both && s.hasSource() && s.roomy:
		left := c.Sub(0, 0, c.W*9/20, c.H)
		right := c.Sub(left.W, 0, c.W-left.W, c.H)
		s.tabbed = false
		left = s.drawBoardAbove(left, p)
		if s.lens == lens.Calls && left.H >= leastRows { // they need less room than a frontier or a tree
			left = output.Draw(left)
		} else {
			right = output.Draw(right)
		}
		s.drawLens(left, p, true)
		s.drawCode(right, p, code.View{Title: "Code"})
	case s.lastBoard.Width > 0:
		s.drawSideBySide(output.Draw(c), p)
	case p.hasPanel && s.hasCode():
		c = output.Draw(c)
		s.drawLens(c, p, false)
		s.drawTabs(c, p)
	case p.hasPanel:
		s.drawLens(output.Draw(c), p, true)
	default:
		output.Draw(c)
	}
}

// board returns the board by which the boxes are measured.
func (s *stepper) board(p *page) paint.Board {
	return paint.Board{Title: cmp.Or(p.board, s.boardName()), Scene: &s.lastBoard, Names: s.fixture.Seated(), Click: s.clickOn(&p.scene)}
}

func (s *stepper) boardName() string {
	if s.lastBoard.Board == scene.Table {
		return "State"
	}
	return "Board"
}

func (s *stepper) drawBoard(c ui.Canvas, p *page, board paint.Board) {
	if p.scene.Width == 0 {
		c.Box(board.Title).Inset(1, 0).Paragraph(0, ui.Quiet, "No argument of this call is a board.")
		return
	}
	board.Draw(c)
}

// drawLens has the panel read its recording again if its height is not that of the last frame.
func (s *stepper) drawLens(c ui.Canvas, p *page, titled bool) {
	if s.panelRows != c.H-2 {
		s.panelRows = c.H - 2
		s.page(s.panelRows)
	}
	title := ""
	if titled {
		title = p.title
	}
	if others := s.otherRecordings(); titled && others != "" && c.Width(title+others)+11 <= c.W {
		title += " (w: " + others + ")"
	}
	s.drawPanel(c, p, title)
}

// drawBoardAbove takes the room for any board from the top of c, and returns the rest of c.
func (s *stepper) drawBoardAbove(c ui.Canvas, p *page) ui.Canvas {
	stepByWheel(c, s)
	if s.lastBoard.Width == 0 {
		return c
	}
	board := s.board(p)
	height := board.Height(c.Theme, c.W, c.H*11/20, c.H*9/20)
	s.drawBoard(c.Sub(0, 0, c.W, height), p, board)
	return c.Sub(0, height, c.W, c.H-height)
}

// drawSideBySide draws the board beside the panel or, if there is no room or the user wants it so, one of them.
func (s *stepper) drawSideBySide(c ui.Canvas, p *page) {
	board, shown := s.board(p), s.shownTab()
	stepByWheel(c, s)
	most := c.W - leastPanel
	if s.lens == lens.Search && board.Crowded(most, c.H) {
		most = c.W - leastList
	}
	_, beside := board.Beside(c.Theme, most, c.W, c.H)
	least := leastBoard
	if s.lastBoard.Board == scene.Table { // it has no legend
		least = leastTable
	}
	s.tabbed = p.hasPanel && (!beside || c.W < leastBoard+leastPanel)
	switch {
	case !p.hasPanel:
		board.Draw(c)
	case (shown == both || shown == withoutCode) && !s.tabbed:
		withCode := shown == both && s.roomy && s.script() != nil
		width := s.boardWidth(c, p, board, most, least, withCode)
		s.drawBoard(c.Sub(0, 0, width, c.H), p, board)
		right := c.Sub(width, 0, c.W-width, c.H)
		if withCode {
			height := min(s.pseudocodeHeight(right.W), max(leastRows, c.H-max(p.height, leastRows+1)))
			s.drawPseudocode(right.Sub(0, c.H-height, right.W, height), "Pseudocode")
			right = right.Sub(0, 0, right.W, c.H-height)
		}
		s.drawLens(right, p, true)
	case shown == panelAlone:
		s.drawLens(c, p, false)
		s.drawTabs(c, p)
	default:
		board.Title = ""
		s.drawBoard(c, p, board)
		s.drawTabs(c, p)
	}
}

// listWidth is the width beyond which a list has little use for more room.
const listWidth = 64

// boardWidth returns the width of the board's box beside the panel. The panel gets what it would like, if the board loses no
// detail by that. The board then gets all that it can use of the rest.
func (s *stepper) boardWidth(c ui.Canvas, p *page, board paint.Board, most, least int, withCode bool) int {
	wanted, useful := p.width, max(p.width+12, listWidth)
	if withCode {
		wanted, useful = max(wanted, code.PseudocodeWidth), max(useful, code.PseudocodeBeside)
	}
	room := min(most, max(least, c.W-wanted))
	width, whole := board.Beside(c.Theme, room, c.W, c.H)
	for !whole && room < most {
		room++
		width, whole = board.Beside(c.Theme, room, c.W, c.H)
	}
	width = max(width, least)
	width = max(width, min(width+4, room, c.W-leastPanel-6)) // a margin, if the panel can spare it
	return board.WithLegend(c.Sub(0, 0, max(width, c.W-useful), c.H), max(width, room))
}

// leastTable is the least width of a state that no game knows, beside the panel.
const leastTable = 20

// drawTabs names all the boxes in the top border, and marks the one that is shown.
func (s *stepper) drawTabs(c ui.Canvas, p *page) {
	names := map[tab]string{both: s.boardName(), panelAlone: p.title, codeAlone: "Code"}
	tabs, shown := []tab{both, panelAlone}, s.shownTab()
	if s.lastBoard.Width == 0 {
		tabs, names[both] = tabs[:1], p.title
	}
	if s.hasCode() {
		tabs = append(tabs, codeAlone)
	}
	if !slices.Contains(tabs, shown) {
		shown = both
	}
	row, x := c.Row(0).Inset(2, 0), 0
	for _, t := range tabs {
		name, style := names[t], ui.Quiet
		if t == shown {
			name, style = "["+name+"]", ui.Heading
		}
		end := row.Text(x, 0, style, " "+name+" ")
		row.Sub(x, 0, end-x, 1).OnSelect(func() { s.tab = t })
		x = end
	}
}
