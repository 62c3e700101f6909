package exam

import (
	"cmp"
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports/diagram"
)

// mostTreeNodes is the most nodes of an exam's game tree.
const mostTreeNodes = 130

// The columns of a pruning search's form. That of any other has only the value.
const (
	alphaColumn = iota
	betaColumn
	valueColumn
)

// treeNode is a node of a game tree, with what the search did there.
type treeNode struct {
	label         string
	kind          scene.Role // as the search takes it: MIN may be chance, and a node at the depth limit is a leaf
	value, chance float64
	parent        *treeNode
	children      []*treeNode

	visited     bool
	alpha, beta float64 // on entering
	sign        string  // "≤" or "≥" if the value is a bound
	searched    int     // how many of its children were
	fields      [3]int  // by column
}

// treeEvent is a moment at which a part of the answer is settled.
type treeEvent struct {
	kind trace.Kind // Enter, Return or Cut
	node *treeNode
	step int
}

// paperTree is a search of a game tree.
type paperTree struct {
	lens.TreeSearch
	nodes     []*treeNode // from the top down and from left to right, each before its children
	events    []treeEvent
	limit     float64
	hasChance bool
	averaged  bool // MIN is taken to move at random
}

// askTree asks for every backed-up value and, of a search that prunes, for every window and the pruned leaves.
func askTree(ctx context.Context, f *games.Fixture) (*Question, error) {
	paper := paperOf(f).Tree
	if len(paper) > mostTreeNodes {
		return nil, tooLong(f, "has more than %d nodes", mostTreeNodes)
	}
	agent, options, _ := f.Info.Agent(f.Setup.Agents[0])
	if options.Bool("order") || options.Bool("deepen") {
		return nil, input.Errorf("an exam searches a tree once, from left to right; give %s the options %s", agent.Name, plainOptions(options))
	}
	recordings, err := record(ctx, f, 1, 0)
	if err != nil {
		return nil, err
	}
	recording := recordings[0].(*lens.TreeRecording)
	view := recording.View(lens.TreeQuery{Position: 1, Selected: trace.None})
	if view.Search.Samples {
		return nil, input.Errorf("%s draws its play-outs at random, which cannot be done on paper; use minimax, alphabeta or expectimax", agent.Name)
	}
	if recording.Event(recording.Len()).Kind == trace.Stop {
		return nil, input.Errorf("%s does not finish %s within --max-nodes; raise it", agent.Name, f.Layout.Name)
	}
	t := &paperTree{TreeSearch: view.Search, limit: view.Limit}
	t.replay(recording, t.build(paper))
	q := &Question{
		Title: t.Title, Fixture: f, Task: t.task(), Given: []Block{t.table()}, Board: t.scene(), Form: t.form(),
		Solution: t.solution(), trivial: t.trivial(), work: len(t.events),
	}
	q.figure = func() diagram.Drawing { return diagram.Tree(t.drawing(t.nodes[0], false)) }
	q.solvedFigure = func() diagram.Drawing { return diagram.Tree(t.drawing(t.nodes[0], true)) }
	q.givenByFigure = t.isClear()
	q.mark = func(answers []string) (Verdict, error) { return t.mark(q, answers) }
	return q, nil
}

func plainOptions(options games.Values) string {
	var settings []string
	for _, name := range []string{"order", "deepen"} {
		if options.Bool(name) {
			settings = append(settings, name+"=false")
		}
	}
	return strings.Join(settings, ",")
}

// build makes the nodes down to the depth limit, and returns them by their numbers on paper.
func (t *paperTree) build(paper []games.PaperNode) []*treeNode {
	byNumber := make([]*treeNode, len(paper))
	taken := map[string]bool{}
	var add func(number int32, parent *treeNode, depth int) *treeNode
	add = func(number int32, parent *treeNode, depth int) *treeNode {
		p := paper[number]
		name := cmp.Or(p.Label, "root")
		n := &treeNode{label: name, kind: p.Kind, value: p.Value, chance: p.Chance, parent: parent}
		for again := 2; taken[n.label]; again++ { // an answer has to name each
			n.label = name + "#" + strconv.Itoa(again)
		}
		taken[n.label] = true
		byNumber[number] = n
		t.nodes = append(t.nodes, n)
		if float64(depth) >= t.limit {
			n.kind = scene.Leaf
			return n
		}
		for _, child := range p.Children {
			n.children = append(n.children, add(child, n, depth+1))
		}
		return n
	}
	add(0, nil, 0)
	return byNumber
}

// replay notes on the nodes what a recording did there.
func (t *paperTree) replay(recording *lens.TreeRecording, byNumber []*treeNode) {
	var traced []*treeNode
	for position := 1; position <= recording.Len(); position++ {
		e := recording.Event(position)
		switch e.Kind {
		case trace.Child:
			n := byNumber[e.Action]
			traced = append(traced, n)
			if e.Why == trace.ChanceMoves && n.kind != scene.Leaf {
				t.averaged = t.averaged || n.kind != scene.Chance
				n.kind = scene.Chance
			}
			if n.parent != nil && n.parent.kind == scene.Chance {
				n.chance = e.A
				t.hasChance = true
			}
			continue
		case trace.Enter:
			n := traced[e.Node]
			n.visited, n.alpha, n.beta = true, e.A, e.B
			if n.parent != nil {
				n.parent.searched++
			}
		case trace.Return:
			traced[e.Node].value = e.A
			traced[e.Node].sign = map[trace.Reason]string{trace.AtMost: "≤", trace.AtLeast: "≥"}[e.Why]
		case trace.Cut:
		default:
			continue
		}
		t.events = append(t.events, treeEvent{e.Kind, traced[e.Node], recording.StepAt(position)})
	}
}

// trivial reports whether the tree is shallow or, to a search that prunes, lacks a cut by each player who could make one.
func (t *paperTree) trivial() bool {
	cutters := map[scene.Role]bool{}
	for _, e := range t.events {
		if e.kind == trace.Cut {
			cutters[e.node.kind] = true
		}
	}
	depth := t.nodes[len(t.nodes)-1].depth()
	return depth < 2 || t.Prunes && !t.hasChance && len(cutters) < min(depth-1, 2)
}

func (n *treeNode) depth() (depth int) {
	for ; n.parent != nil; n = n.parent {
		depth++
	}
	return depth
}

// subtree returns the node and all below it, each before its children.
func (n *treeNode) subtree() []*treeNode {
	all := []*treeNode{n}
	for _, child := range n.children {
		all = append(all, child.subtree()...)
	}
	return all
}

func (t *paperTree) prunedLeaves() string {
	var labels []string
	for _, n := range t.nodes {
		if n.kind == scene.Leaf && !n.visited {
			labels = append(labels, n.label)
		}
	}
	return cmp.Or(strings.Join(labels, ", "), none)
}

func (t *paperTree) task() []Block {
	ask := "Search the tree from left to right, and give the value that each inner node backs up."
	var conventions []string
	if t.Prunes {
		ask = "Search the tree from left to right. For each inner node give the α and β with which it is entered, and the value that it backs up; " +
			"write - for a node that is never entered. Then list the leaves that are pruned."
		cut := "A node is cut as soon as its value reaches the bound, also on equality."
		if t.Strict {
			cut = "A node is cut only when its value is strictly beyond the bound."
		}
		conventions = append(conventions, cut, "It then backs up the best value that it has seen.")
	}
	if !math.IsInf(t.limit, 1) {
		conventions = append(conventions, "The search stops at depth "+text.Number(t.limit)+", where the estimates are shown as leaves.")
	}
	if t.averaged {
		conventions = append(conventions, "MIN is taken to move at random, and is shown as chance.")
	}
	if t.hasChance && t.Prunes {
		conventions = append(conventions, "Each child of a chance node is entered with α = -∞ and β = ∞.")
	}
	if t.hasChance {
		conventions = append(conventions, "Two decimals will do.")
	}
	if conventions == nil {
		return []Block{{Text: ask}}
	}
	return []Block{{Text: ask}, {Text: strings.Join(conventions, " ")}}
}

var players = map[scene.Role]string{scene.Max: "MAX", scene.Min: "MIN", scene.Chance: "chance"}

// table states the tree in text.
func (t *paperTree) table() Block {
	table := Block{Head: []string{"Node", "To move", "Children, from the left"}}
	for _, n := range t.nodes {
		var children []string
		for _, child := range n.children {
			entry := child.label
			if child.kind == scene.Leaf {
				entry += " = " + text.Number(child.value)
			}
			if n.kind == scene.Chance {
				entry += " (p " + text.Number(child.chance) + ")"
			}
			children = append(children, strings.ReplaceAll(entry, " ", "\u00a0"))
		}
		if children != nil {
			table.Rows = append(table.Rows, []string{n.label, players[n.kind], strings.Join(children, ", ")})
		}
	}
	return table
}

// hasWindow reports whether α and β are asked for at a node.
func (t *paperTree) hasWindow(n *treeNode) bool {
	return t.Prunes && (n.kind == scene.Max || n.kind == scene.Min)
}

// form has a row for every inner node, since to leave out the pruned ones would give them away.
func (t *paperTree) form() Form {
	form := Form{Columns: []string{"value"}}
	if t.Prunes {
		form.Columns = []string{alphaColumn: "α", betaColumn: "β", valueColumn: "value"}
	}
	for _, n := range t.nodes {
		if n.kind == scene.Leaf {
			continue
		}
		form.Rows = append(form.Rows, n.label+" ("+players[n.kind]+")")
		answers := []string{text.Number(n.alpha), text.Number(n.beta), text.Number(n.value)}
		if !n.visited {
			answers = []string{"-", "-", "-"}
		}
		hint := "a number"
		if t.Prunes {
			hint = "a number, inf or -inf; - or nothing if the node is never entered"
		}
		if t.hasWindow(n) {
			n.fields[alphaColumn] = form.add(alphaColumn, hint, answers[alphaColumn])
			n.fields[betaColumn] = form.add(betaColumn, hint, answers[betaColumn])
		}
		n.fields[valueColumn] = form.add(len(form.Columns)-1, hint, answers[valueColumn])
	}
	if t.Prunes {
		form.Rows = append(form.Rows, "Pruned leaves")
		form.add(Wide, "their names, or none; an inner node stands for all its leaves", t.prunedLeaves())
	}
	return form
}

func (t *paperTree) solution() []Block {
	root := t.nodes[0]
	answer := "The root is worth " + text.Number(root.value) + "."
	if best := root.bestChild(); best != nil {
		answer += " " + players[root.kind] + " moves to " + best.label + "."
	}
	table := Block{Head: []string{"Node", "Value", "Why"}}
	if t.Prunes {
		answer += " Pruned leaves: " + t.prunedLeaves() + "."
		table.Head = []string{"Node", "α", "β", "Value", "Why"}
	}
	for _, n := range t.nodes {
		if n.kind == scene.Leaf {
			continue
		}
		var row []string
		switch {
		case !n.visited:
			row = []string{n.label, "-", "-", "-", "It is never entered."}
		case t.hasWindow(n):
			row = []string{n.label, text.Number(n.alpha), text.Number(n.beta), text.Number(n.value), t.sayValue(n)}
		case t.Prunes:
			row = []string{n.label, "", "", text.Number(n.value), t.sayValue(n)}
		default:
			row = []string{n.label, text.Number(n.value), t.sayValue(n)}
		}
		table.Rows = append(table.Rows, row)
	}
	return []Block{{Text: answer}, table}
}

// bestChild returns the first child that gives a player's node its value, or nil.
func (n *treeNode) bestChild() *treeNode {
	for _, child := range n.children[:n.searched] {
		if n.kind != scene.Chance && child.value == n.value {
			return child
		}
	}
	return nil
}
