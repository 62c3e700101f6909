package export

import (
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports/diagram"
)

// windowAt asks for as much of a tree as can be read on a slide.
func windowAt(position int) lens.DiagramQuery {
	return lens.DiagramQuery{Position: position, Focus: trace.None, Width: 104, Levels: 6}
}

// folded is a window's note on a node whose children are not drawn.
const folded = "…"

// nodesOf returns a node for each of a window's, joined into a tree whose root is the first.
func nodesOf(window lens.Diagram, describe func(lens.DiagramNode) *diagram.Node) []*diagram.Node {
	nodes := make([]*diagram.Node, len(window.Nodes))
	for i, n := range window.Nodes {
		if n.Omitted > 0 {
			nodes[i] = &diagram.Node{Omitted: true, Name: "+" + text.Count(n.Omitted)}
		} else {
			nodes[i] = describe(n)
		}
		if n.Omitted > 0 && n.Stage == lens.Skipped {
			nodes[i].State = scene.Skipped
		}
		if n.Parent >= 0 {
			nodes[n.Parent].Children = append(nodes[n.Parent].Children, nodes[i])
		}
	}
	return nodes
}

// withWindowNote says below a tree what its window leaves out.
func withWindowNote(tree diagram.Drawing, window lens.Diagram, nodes []*diagram.Node) diagram.Drawing {
	var cuts []string
	if window.Above > 0 {
		cuts = append(cuts, "it begins "+text.Plural(window.Above, "level")+" below the root")
	}
	if slices.ContainsFunc(window.Nodes, func(n lens.DiagramNode) bool { return n.Omitted > 0 }) {
		cuts = append(cuts, "+n stands for n nodes")
	}
	if slices.ContainsFunc(nodes, func(n *diagram.Node) bool { return strings.HasSuffix(n.Remark, folded) }) {
		cuts = append(cuts, folded+" marks a subtree that is left out")
	}
	if cuts == nil {
		return tree
	}
	return diagram.Column(2, tree, diagram.Note("The tree is cut to fit: "+strings.Join(cuts, "; ")+".", max(tree.Width, 340)))
}

func treeView(r *lens.TreeRecording, position int) view {
	t := r.View(lens.TreeQuery{Position: position, Selected: trace.None})
	v := view{board: t.Scene, usual: []Part{Board, Tree}, counts: []scene.Fact{count("expanded", t.Expanded)}}
	switch {
	case t.Search.Samples:
		v.counts = append(v.counts, count("play-outs", t.Leaves))
	case !t.Search.ShapeOnly:
		v.counts = append(v.counts, count("leaves", t.Leaves))
	}
	if t.Search.Prunes {
		v.counts = append(v.counts, count("cuts", t.Cuts))
	}
	if t.Hits > 0 {
		v.counts = append(v.counts, count("table hits", t.Hits))
	}
	heading := "Game tree"
	if t.Limited() {
		heading += " to depth " + text.Number(t.Limit)
	}
	v.parts = map[Part]func() diagram.Drawing{Tree: func() diagram.Drawing {
		if isWholeTree(t.Scene.Network) {
			return headed(heading, wholeTree(r, position, &t.Scene))
		}
		return headed(heading, treeWindow(r, position))
	}}
	if matrix := r.Matrix(); matrix != nil {
		v.parts[Table] = matrixView(matrix, matrix.Len()).parts[Table]
	}
	return v
}

// isWholeTree reports whether a board is a small game tree with all its nodes, also those that no search reaches.
func isWholeTree(network scene.Network) bool {
	const mostNodes = 130
	parents := map[int]bool{}
	for _, edge := range network.Edges {
		parents[edge.From] = true
	}
	for i, node := range network.Nodes {
		if node.Kind != scene.Leaf && !parents[i] {
			return false
		}
	}
	return network.Tiered && len(network.Nodes) > 0 && len(network.Nodes) <= mostNodes
}

// rowsUnder returns the rows of the outline in which some nodes are unfolded.
func rowsUnder(r *lens.TreeRecording, position int, unfolded map[int32]bool) []lens.TreeRow {
	return r.View(lens.TreeQuery{Position: position, Selected: trace.None, Unfolded: unfolded, Rows: math.MaxInt32}).Rows
}

// wholeTree draws a board that is the game tree, and adds what only the recording knows. A node is found there as the focus of its own scene.
func wholeTree(r *lens.TreeRecording, position int, board *scene.Scene) diagram.Drawing {
	nodes := diagram.TreeNodes(board)
	unfolded := map[int32]bool{}
	var rows []lens.TreeRow
	for known := -1; known < len(rows); {
		known = len(rows)
		rows = rowsUnder(r, position, unfolded)
		for _, row := range rows {
			unfolded[row.ID] = true
		}
	}
	for _, row := range rows {
		if !row.Windowed && row.Cut == "" && row.Note == "" && row.Visits == 0 {
			continue
		}
		at := r.View(lens.TreeQuery{Position: position, Selected: row.ID, Unfolded: unfolded}).Scene.Focus
		i := slices.IndexFunc(board.Network.Nodes, func(n scene.Node) bool { return n.At == at })
		if i >= 0 {
			annotate(nodes[i], row)
			nodes[i].Remark = strings.TrimSpace(nodes[i].Remark + " " + row.Note)
		}
	}
	tellEachCutOnce(nodes)
	return diagram.Tree(nodes[0])
}

// annotate gives a node its bounds, its visits, or the comparison that has cut it.
func annotate(node *diagram.Node, row lens.TreeRow) {
	if row.Windowed && row.Children > 0 || row.Windowed && row.Stage == lens.Open {
		node.Alpha, node.Beta = shortNumber(row.Alpha), shortNumber(row.Beta)
	}
	if row.Visits > 0 {
		node.Remark = "n=" + text.Count(row.Visits)
	}
	if row.Cut != "" {
		node.Remark = row.Cut
	}
}

// tellEachCutOnce leaves the reason for a cut only under the first of the siblings that it has cut.
func tellEachCutOnce(nodes []*diagram.Node) {
	for _, parent := range nodes {
		told := false
		for _, child := range parent.Children {
			if child.State == scene.Skipped && told {
				child.Remark = ""
			}
			told = told || child.State == scene.Skipped && child.Remark != ""
		}
	}
}

func shortNumber(x float64) string {
	if math.Abs(x) >= 10 {
		x = math.Round(10*x) / 10
	}
	return text.Number(x)
}

var (
	playerKinds = [...]scene.Role{adversarial.Max: scene.Max, adversarial.Min: scene.Min, adversarial.Chance: scene.Chance, adversarial.Nobody: scene.Leaf}
	treeStates  = map[lens.Stage]scene.Role{lens.NotEntered: scene.Unseen, lens.Skipped: scene.Skipped}
)

// treeWindow draws the part of a game tree that is round the node of the step.
func treeWindow(r *lens.TreeRecording, position int) diagram.Drawing {
	window := r.Diagram(windowAt(position))
	unfolded := map[int32]bool{}
	for _, n := range window.Nodes[1:] {
		unfolded[window.Nodes[n.Parent].ID] = true
	}
	rows := map[int32]lens.TreeRow{}
	for _, row := range rowsUnder(r, position, unfolded) {
		rows[row.ID] = row
	}
	nodes := nodesOf(window, func(n lens.DiagramNode) *diagram.Node {
		node := &diagram.Node{Kind: playerKinds[n.Player], State: treeStates[n.Stage], Name: n.Edge, Value: n.Value, Remark: n.Note, Best: n.Best, Current: n.Current}
		row := rows[n.ID]
		if strings.HasSuffix(n.Edge, "…") { // a figure has room for more lines
			node.Name = row.Label
		}
		if unfolded[n.ID] && n.Warning {
			node.Remark = row.Note
		}
		row.Windowed = row.Windowed && (unfolded[n.ID] || row.Stage == lens.Open)
		annotate(node, row)
		if row.Children > 0 && !unfolded[n.ID] && node.Remark != folded {
			node.Remark += " " + folded
		}
		return node
	})
	tellEachCutOnce(nodes)
	tree := diagram.Tree(nodes[0])
	return withWindowNote(diagram.Column(2, tree, diagram.Note(sayMovers(window), max(tree.Width, 340))), window, nodes)
}

// sayMovers says who the players of a window are, and what its values count.
func sayMovers(window lens.Diagram) string {
	var said []string
	for player, role := range []string{adversarial.Max: "MAX", adversarial.Min: "MIN", adversarial.Chance: "chance"} {
		var names []string
		for _, mover := range slices.Concat(window.Movers...) {
			if int(mover.Player) == player && !strings.EqualFold(mover.Name, role) && !slices.Contains(names, mover.Name) {
				names = append(names, mover.Name)
			}
		}
		if names != nil {
			said = append(said, role+": "+strings.Join(names, ", ")+".")
		}
	}
	if window.Scale != "" {
		said = append(said, "Values: "+window.Scale+".")
	}
	return text.Capital(strings.Join(said, " "))
}
