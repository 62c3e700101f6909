package exam

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports/diagram"
)

// mostNodes is the most nodes of an exam's graph.
const mostNodes = 40

// askSearch asks for the order in which a search takes nodes from its frontier, and for its path.
func askSearch(ctx context.Context, f *games.Fixture, tiesFixed bool) (*Question, error) {
	graph := paperOf(f).Graph
	if len(graph.Names) > mostNodes {
		return nil, tooLong(f, "has more than %d nodes", mostNodes)
	}
	recordings, err := record(ctx, f, 1, 1)
	if err != nil {
		return nil, err
	}
	recording := recordings[0].(*lens.SearchRecording)
	s := &paperSearch{PaperGraph: graph, most: mostTaken, tiesFixed: tiesFixed, options: recording.View(lens.SearchQuery{Position: 1, Selected: -1}).Options}
	s.title, _, _ = strings.Cut(recording.Title(), " (")
	key := s.run(nil)
	if key.unfinished {
		return nil, tooLong(f, "has not ended after %d nodes", mostTaken)
	}
	q := &Question{
		Title: s.title, Fixture: f, Board: firstScene(f), Task: s.task(), Given: []Block{graphTable(graph, s.options.Algorithm.Informed())},
		Solution: key.solution(), trivial: key.trivial(), work: len(key.turns) + key.generated,
	}
	goesByTable := tiesFixed && (s.options.Ties == search.Oldest || s.options.Ties == search.Newest)
	q.givenByFigure = isClear(&q.Board) && !goesByTable
	if !s.options.Algorithm.Informed() {
		q.Board = withoutNotes(q.Board)
	}
	q.figure = func() diagram.Drawing { return diagram.Scene(&q.Board) }
	q.solvedFigure = func() diagram.Drawing { return diagram.Scene(key.solved(q.Board)) }
	const hint = "names with commas or spaces between them; the start of a name will do"
	q.Form.Rows = []string{"Order"}
	q.Form.add(Wide, hint, s.spell(key.order()))
	q.Form.Rows = append(q.Form.Rows, "Path")
	q.Form.add(Wide, "from the start to the goal, or none", s.spell(key.goal.path()))
	marker := *s
	marker.most = longestOrder + mostTaken // other ties may take longer
	q.mark = func(answers []string) (Verdict, error) { return marker.mark(q, answers) }
	return q, nil
}

// trivial reports whether the search is short or walks straight to the goal, or never meets what sets its algorithm apart.
func (r *run) trivial() bool {
	const fewestTaken, fewestAside = 5, 2
	if r.goal == nil || len(r.turns) < fewestTaken {
		return true
	}
	strays := len(r.turns)-len(r.goal.path()) >= fewestAside
	switch r.options.Algorithm {
	case search.DFS, search.Greedy:
		return !strays && !exceeds(r.goal.g, r.Costs()[r.Problem.Start()])
	case search.UCS, search.AStar:
		return !strays || r.options.Mode == search.Graph && r.replaced == 0
	}
	return !strays
}

func goalNames(g *games.PaperGraph) string {
	var goals []string
	for n, name := range g.Names {
		if g.Problem.IsGoal(int32(n)) {
			goals = append(goals, name)
		}
	}
	return list(goals, "or")
}

func (s *paperSearch) task() []Block {
	order := "Give the order in which nodes are taken from the frontier"
	if s.options.Algorithm.Deepens() {
		order += ", through all the rounds"
	}
	ask := fmt.Sprintf("Search from %s to %s. %s, and the path that is found.", s.Names[s.Problem.Start()], goalNames(s.PaperGraph), order)
	return []Block{{Text: ask}, {Text: strings.Join(s.conventions(), " ")}}
}

// conventions says all that decides the answer, since courses differ in it.
func (s *paperSearch) conventions() []string {
	o := s.options
	var all []string
	if o.Weight != 0 && o.Weight != 1 {
		all = append(all, "f is g + "+text.Number(o.Weight)+" × h.")
	}
	switch o.Algorithm {
	case search.IDS:
		all = append(all, "The depth limit rises from 0. A node at the limit is taken, but not expanded.")
	case search.IDAStar:
		all = append(all, "The limit on f starts as the start's, and rises to the lowest f that exceeded it. A node over it never joins the frontier.")
	}
	all = append(all, s.repeatRule())
	if o.EarlyGoal {
		all = append(all, "The goal is tested when a node is generated.")
	} else {
		all = append(all, "The goal is tested when a node is taken.")
	}
	if s.tiesFixed {
		return append(all, text.Capital(s.tieRule())+".")
	}
	return append(all, "Break ties as you like.")
}

func (s *paperSearch) repeatRule() string {
	const graph = "This is graph search: a state that was reached before is dropped"
	switch o := s.options; {
	case o.Mode == search.Tree:
		return "This is tree search: no repeated state is dropped."
	case o.Mode == search.Acyclic:
		return "This is tree search, in which a successor is dropped only if it is on the path to its parent."
	case o.Algorithm == search.AStar && o.NoReopen:
		return graph + ", unless it is still in the frontier and the new way is strictly cheaper."
	case o.Algorithm == search.AStar:
		return graph + ", unless the new way is strictly cheaper. That replaces the old one, or reopens the state."
	case s.goesByCost():
		return graph + ", unless the new way is strictly cheaper and replaces the old one."
	case o.Algorithm == search.DFS:
		return graph + ", unless it is still in the frontier, where the deeper way replaces the old one."
	case o.Algorithm == search.IDS:
		return graph + ", unless the new way has fewer steps and replaces the old one."
	}
	return graph + "."
}

func (s *paperSearch) tieRule() string {
	switch {
	case s.options.TiesByName():
		return "ties go to the first in alphabetical order"
	case s.options.Ties == search.Alphabetical:
		return "the frontier is a queue, which successors join in alphabetical order"
	case s.options.Ties == search.LowestH:
		return "ties go to the lowest h"
	case s.options.Ties == search.Newest:
		return "successors are generated in the order of the table, and ties go to the newest node"
	}
	return "successors are generated in the order of the table, and ties go to the oldest node"
}

// graphTable lists each node's successors.
func graphTable(g *games.PaperGraph, withH bool) Block {
	table := Block{Head: []string{"Node", "Successors (cost)"}}
	if withH {
		table.Head = slices.Insert(table.Head, 1, "h")
	}
	for _, n := range alphabetically(g) {
		var successors []string
		for _, step := range g.Problem.Successors(n, nil) {
			successors = append(successors, g.Names[step.State]+"\u00a0("+text.Number(step.Cost)+")")
		}
		row := []string{g.Names[n], cmp.Or(strings.Join(successors, ", "), none)}
		if withH {
			row = slices.Insert(row, 1, text.Number(g.Problem.Estimate(n)))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func alphabetically(g *games.PaperGraph) []int32 {
	nodes := make([]int32, len(g.Names))
	for n := range nodes {
		nodes[n] = int32(n)
	}
	slices.SortFunc(nodes, func(a, b int32) int { return g.Problem.NameRank(a) - g.Problem.NameRank(b) })
	return nodes
}

// isClear reports whether a graph is small and sparse enough to be read from its figure alone.
func isClear(board *scene.Scene) bool {
	const mostClearNodes = 20
	nodes := len(board.Network.Nodes)
	return nodes <= mostClearNodes && len(board.Network.Edges) <= 2*nodes
}

func withoutNotes(board scene.Scene) scene.Scene {
	board.Network.Nodes = slices.Clone(board.Network.Nodes)
	for i := range board.Network.Nodes {
		board.Network.Nodes[i].Note = ""
	}
	return board
}

// measure names what the frontier is ordered by.
func (s *paperSearch) measure() string {
	switch s.options.Algorithm {
	case search.UCS:
		return "g"
	case search.Greedy:
		return "h"
	case search.AStar, search.IDAStar:
		return "f"
	}
	return "depth"
}

// figures gives a node's measure, with its sum if it is one.
func (s *paperSearch) figures(n *searchNode) string {
	switch s.measure() {
	case "g":
		return text.Number(n.g)
	case "h":
		return text.Number(n.h)
	case "f":
		f := s.options.F(n.g, n.h)
		return text.Number(f) + "=" + text.Number(n.g) + "+" + text.Number(s.options.F(0, n.h))
	}
	return text.Count(n.depth)
}

func (s *paperSearch) describe(n *searchNode) string {
	return s.name(n) + "\u00a0(" + s.figures(n) + ")"
}

func (r *run) solution() []Block {
	table := Block{Head: []string{"Step", "Taken (" + r.measure() + ")", "Frontier afterwards, the next first"}}
	tied := false
	for i, t := range r.turns {
		var frontier, rivals, sentences []string
		for _, n := range t.after {
			frontier = append(frontier, r.describe(n))
		}
		for _, choice := range r.legal(t.tied) {
			if n := t.tied[choice]; n.state != t.taken().state && !slices.Contains(rivals, r.name(n)) {
				rivals = append(rivals, r.name(n))
			}
		}
		if r.options.Algorithm.Deepens() && (i == 0 || t.round != r.turns[i-1].round) {
			table.Rows = append(table.Rows, []string{"", "", fmt.Sprintf("Round %d, with the limit %s.", t.round, text.Number(t.limit))})
		}
		sentences = append([]string{cmp.Or(strings.Join(frontier, ", "), "Empty") + "."}, t.notes...)
		if rivals != nil {
			sentences = append(sentences, list(rivals, "or")+" could have been taken instead.")
			tied = true
		}
		table.Rows = append(table.Rows, []string{text.Count(i + 1), r.describe(t.taken()), strings.Join(sentences, " ")})
	}
	answer := "Order: " + r.spell(r.order()) + ". " + r.pathSentence()
	if tied {
		answer += " Ties that are broken otherwise give other right answers."
	}
	return []Block{{Text: answer}, table}
}

func (r *run) pathSentence() string {
	if r.goal == nil {
		return "There is no path."
	}
	return fmt.Sprintf("Path: %s, which costs %s.", r.spell(r.goal.path()), text.Number(r.goal.g))
}

// solved returns the board with the nodes that were taken, those left in the frontier, and the path.
func (r *run) solved(board scene.Scene) *scene.Scene {
	at := func(state int) scene.Point { return board.Network.Nodes[state].At }
	for _, n := range r.frontier {
		board.Shades = append(board.Shades, scene.Shade{At: at(int(n.state)), Role: scene.Frontier})
	}
	for _, state := range r.order() {
		board.Shades = append(board.Shades, scene.Shade{At: at(state), Role: scene.Explored})
	}
	route := scene.Path{Role: scene.Route}
	for _, state := range r.goal.path() {
		route.Points = append(route.Points, at(state))
	}
	board.Paths = []scene.Path{route}
	board.Legend = append(slices.Clip(board.Legend), scene.Key{Role: scene.Explored, Text: "taken"}, scene.Key{Role: scene.Frontier, Text: "left in the frontier"})
	return &board
}
