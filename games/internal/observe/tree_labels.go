package observe

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// smallBoard is the most cells of a board that is its own label. A larger one is named by its last move.
const smallBoard = 16

func (t *treeRecorder) chooseAdapter() lens.TreeAdapter[int32] {
	if t.known {
		return adaptTree(t.log.model.tree, func(node int32) int32 { return t.nodes[node].known })
	}
	state := func(node int32) value { return parseValue(t.stateOrRoots(node)) }
	return lens.TreeAdapter[int32]{
		Label: func(node int32) string { return t.labels.get(node, func() string { return t.labelOfUnknown(node) }) },
		Scene: func(path []int32, _ iter.Seq2[int32, lens.TreeNode]) scene.Scene {
			return lastOf(t.drawer, path, state)
		},
	}
}

// state returns the text of the arguments that are a node's state, or "".
func (t *treeRecorder) state(node int32) string {
	if t.nodes[node].call == none {
		return ""
	}
	return joinParts(t.parts.shown, func(p path) string { return t.argumentAt(t.log, node, p) })
}

func (t *treeRecorder) rows(state string) [][]string {
	return t.boards.get(state, func() [][]string { return rowsOf(parseValue(state)) })
}

// stateOrRoots is state, but works out the board of a root outside the recursion: each cell is what most of its children have there.
func (t *treeRecorder) stateOrRoots(node int32) string {
	n := &t.nodes[node]
	if !n.derived || len(n.children) < 3 {
		return t.state(node)
	}
	first, second, third := t.rows(t.state(n.children[0])), t.rows(t.state(n.children[1])), t.rows(t.state(n.children[2]))
	if first == nil || !sameShape(first, second) || !sameShape(first, third) {
		return ""
	}
	rows := make([]string, len(first))
	for y, row := range first {
		cells := slices.Clone(second[y])
		for x := range row {
			if row[x] == third[y][x] {
				cells[x] = row[x]
			}
		}
		rows[y] = "['" + strings.Join(cells, "', '") + "']"
	}
	return "[" + strings.Join(rows, ", ") + "]"
}

func sameShape(a, b [][]string) bool {
	return slices.EqualFunc(a, b, func(x, y []string) bool { return len(x) == len(y) })
}

func (t *treeRecorder) labelOfUnknown(node int32) string {
	n := &t.nodes[node]
	state := t.state(node)
	switch {
	case n.derived || n.parent == none && state == "":
		return ""
	case state == "":
		return "move " + strconv.Itoa(slices.Index(t.nodes[n.parent].children, node)+1)
	}
	rows := t.rows(state)
	if rows == nil {
		return labelOf(parseValue(state))
	}
	if n.parent != none && (len(rows)*len(rows[0]) > smallBoard || state[0] == '{') {
		if change := changeOf(rows, t.rows(t.stateOrRoots(n.parent))); change != "" {
			return change
		}
	}
	return labelOfRows(rows)
}
