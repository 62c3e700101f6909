package lens

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/layouts/text"
)

// Diagram draws the game tree as it stood at a position. The cost depends on the size of the drawing, and not of the tree.
func (r *TreeRecording) Diagram(q DiagramQuery) Diagram {
	r.mu.Lock()
	defer r.mu.Unlock()
	position := r.shownPosition(q.Position)
	current, decided := r.currentNode(position)
	s := treeSource{r: r, position: position, last: r.log.At(position - 1), path: r.pathTo(current)}
	s.best = r.bestLine(s.path, decided, position)
	path := s.path
	if q.Focus >= 0 && q.Focus < r.nodes.length && int(r.nodes.at(q.Focus).created) < position && r.pathTo(q.Focus)[0] == path[0] {
		path = r.pathTo(q.Focus)
	}
	lead := map[int32]int32{}
	for i, node := range s.best[1:] {
		lead[s.best[i]] = node
	}
	if backup, some := r.lastBackup(current, position); some && s.last.Kind == trace.Cut {
		lead[current] = backup.Node
	}
	d := drawDiagram(s, q, path, s.best, lead, s.margin(q.Width))
	d.Depth, d.Scale = int(r.deepest)+1, r.scale
	for _, n := range d.Nodes {
		if n.Level == len(d.Movers) {
			d.Movers = append(d.Movers, nil)
		}
		if n.Level > 0 && !slices.Contains(d.Movers[n.Level], n.Mover) {
			d.Movers[n.Level] = append(d.Movers[n.Level], n.Mover)
		}
	}
	return d
}

// treeSource is a game tree at one position.
type treeSource struct {
	r          *TreeRecording
	position   int
	last       trace.Event // that led to the position
	path, best []int32     // from the root to the node of the step, and the best line
}

// margin returns the room for the movers' names. It goes by the first nodes of the round, so that it seldom changes.
func (s treeSource) margin(width int) int {
	const sampled = 32
	longest := 0
	for node := s.path[0]; node < min(s.path[0]+sampled, s.r.nodes.length); node++ {
		if s.r.player(node) != adversarial.Nobody {
			longest = max(longest, textWidths.StringWidth(s.mover(node).Name))
		}
	}
	return min(longest+2, width/4)
}

func (s treeSource) mover(node int32) Mover {
	player := s.r.player(node)
	return Mover{Name: cmp.Or(strings.TrimPrefix(s.r.mover(node), "the "), playerNames[player]), Player: player}
}

func (s treeSource) children(node int32) []int32 {
	first, end := s.r.children(node, s.position)
	list := make([]int32, end-first)
	for i := range list {
		list[i] = first + int32(i)
	}
	return list
}

// drawnNotes are the words of a drawing for the notes of the outline.
var drawnNotes = map[string]string{"estimate": "", "unfinished": "", "repeat": "cycle"}

func (s treeSource) describe(node int32, unfolded bool, detail detail) DiagramNode {
	r := s.r
	row := r.describe(node, s.position)
	n := DiagramNode{TreeNode: row.TreeNode, Current: node == s.path[len(s.path)-1], OnPath: onLine(s.path, node)}
	n.Best = len(s.best) > 1 && onLine(s.best, node)
	n.Rising = s.last.Kind == trace.Backup && s.last.Node == node
	if row.Valued {
		n.Value = row.Sign + shortNumber(row.Value)
	}
	outcome := s.nameEdge(&n, node)
	if unfolded && detail < leastDetail {
		n.Edge = strings.TrimSpace(n.Edge + " " + outcome)
	}
	n.Edge = detail.shorten(n.Edge)

	remark, renamed := drawnNotes[row.Note]
	if !renamed {
		remark = row.Note
	}
	n.Warning = remark != "" && remark != "derived"
	if row.Visits > 0 {
		remark = "n=" + text.Count(row.Visits)
	}
	switch {
	case unfolded:
		n.Aside = strings.TrimSpace(s.bounds(&n, row) + " " + remark)
	case row.Stage == Skipped:
		n.Note = "cut"
	case row.Children > 0:
		n.Note = cmp.Or(remark, "…")
	default:
		n.Note = cmp.Or(remark, detail.shorten(outcome))
	}
	return n
}

// nameEdge gives a node its edge, and returns what else there is to say of where that leads.
func (s treeSource) nameEdge(n *DiagramNode, node int32) (outcome string) {
	r, creation := s.r, s.r.creation(node)
	if creation.Parent == trace.None {
		return ""
	}
	n.Mover = s.mover(creation.Parent)
	n.Edge = r.move(node)
	if n.Edge == "" {
		n.Edge = r.label(node)
	} else {
		outcome = r.outcome(node)
	}
	if n.Mover.Player == adversarial.Chance && !math.IsNaN(creation.A) {
		n.Edge += " " + Percent(creation.A)
	}
	return outcome
}

// bounds writes the α and β of a node that is being searched or, at a cut, the comparison that has made it.
func (s treeSource) bounds(n *DiagramNode, row TreeRow) string {
	switch {
	case s.last.Kind == trace.Cut && n.Current:
		n.Warning = true
		return s.r.comparison(s.last)
	case !row.Windowed || row.Stage != Open:
		return ""
	}
	return fmt.Sprintf("α=%s β=%s", shortNumber(row.Alpha), shortNumber(row.Beta))
}

// shortNumber leaves out the decimals that a drawing has no room for.
func shortNumber(x float64) string {
	if math.Abs(x) >= 10 {
		return oneDecimal(x)
	}
	return text.Number(x)
}
