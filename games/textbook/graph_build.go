package textbook

import (
	"slices"
	"sync"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

const (
	mostGraphNodes = 1000
	mostEdges      = 10_000
)

// graphBuilder makes a graph of what a graphReader sorted.
type graphBuilder struct {
	*graph
	nodes                 nameList
	numbers               map[string]int32 // by folded name
	uses                  []nodeUse
	joined                map[[2]int32]addedEdge
	withCost, withoutCost phrase // an edge with a cost, and one without
	unit                  amount // the first cost or estimate that had one
	// asTyped is the edges out of each node if rows go only from their `from` to their `to`.
	asTyped [][]search.Step[int32]
}

// nodeUse is how a node's name was typed.
type nodeUse struct {
	first     phrase
	edge      typedEdges // in which it was first
	near, far int        // how often it was each end of an edge
	declared  bool       // it was in quotes, or is the start, a goal or a listed node
}

type addedEdge struct {
	line   int32
	cost   float64
	edge   int // its place in graph.edges
	listed bool
}

func buildGraph(file string, edges []typedEdges, under map[graphKey][]phrase) (*graph, error) {
	b := &graphBuilder{graph: &graph{}, numbers: map[string]int32{}, joined: map[[2]int32]addedEdge{}}
	if err := resolveHyphens(edges); err != nil {
		return nil, err
	}
	reader := newTargetReader(edges, under)
	for _, e := range edges {
		if err := b.addEdges(e, reader); err != nil {
			return nil, err
		}
	}
	b.markDeclared(under)
	for _, step := range []func() error{
		func() error { return b.checkNames(edges, reader) },
		b.checkCosts,
		func() error { return b.readNodes(under[nodesKey]) },
		func() error { return b.readEnds(under[startKey], under[goalKey]) },
		func() error { return b.readEstimates(under[estimatesKey]) },
		func() error { return b.readPositions(under[positionsKey]) },
		func() error { return b.checkDirection(edges) },
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	b.ranks = sync.OnceValue(b.rankNames)
	b.warnings = b.findWarnings(file, edges)
	return b.graph, nil
}

func (b *graphBuilder) addEdges(e typedEdges, reader *targetReader) error {
	targets, err := reader.targets(e)
	if err != nil {
		return err
	}
	near, err := b.node(e.near, e)
	if err != nil {
		return err
	}
	b.uses[near].near++
	for _, t := range targets {
		if e.form == listForm && t.cost == nil && t.name.isNumber() && !e.near.isNumber() && !reader.isCertain(t.name) {
			return errNumberAsTarget(e, t.name)
		}
		far, err := b.node(t.name, e)
		if err != nil {
			return err
		}
		b.uses[far].far++
		ends := [2]int32{near, far}
		if e.link.pointsLeft() && !e.link.pointsRight() {
			ends = [2]int32{far, near}
		}
		cost, err := b.readCost(e, t.cost, ends)
		if err != nil {
			return err
		}
		if err := b.join(e, ends, cost); err != nil {
			return err
		}
	}
	return nil
}

func errNumberAsTarget(e typedEdges, number phrase) error {
	if near := nearHeading(e.near.String()); near != "" {
		return e.whole.errorf("cannot read %q; did you mean %q?", e.whole.brief(), near+":")
	}
	return number.errorf("%s in %q is the cost of no edge; write a node's edges as `A: B 5, C 2`, and put estimates below a line `h:`; a game tree has no start or goal",
		number.brief(), e.whole.brief())
}

func (b *graphBuilder) readCost(e typedEdges, typed phrase, ends [2]int32) (float64, error) {
	if typed == nil {
		if b.withoutCost == nil {
			b.withoutCost = e.whole
		}
		return 1, nil
	}
	if b.withCost == nil {
		b.withCost = e.whole
	}
	typedCost, ok := costOf(typed)
	if !ok {
		typedCost.token = typed[0].withText(typed.String())
	}
	cost, err := b.readAmount(typedCost, "the cost")
	if err == nil && cost < 0 {
		err = typed.errorf("the edge from %s to %s has the negative cost %s; a search needs costs of 0 or more", b.names[ends[0]], b.names[ends[1]], typedCost.text)
	}
	return cost, err
}

// readAmount reads a cost or an estimate. All that have a unit must have the same.
func (b *graphBuilder) readAmount(a amount, what string) (float64, error) {
	if b.unit.unit == "" {
		b.unit = a
	}
	if a.unit != "" && units[a.unit] != units[b.unit.unit] {
		return 0, a.errorf("%s is in %s, but line %d is in %s; use one unit throughout", what, a.unit, b.unit.line, b.unit.unit)
	}
	return a.value(what)
}

func (b *graphBuilder) checkCosts() error {
	switch {
	case b.withoutCost == nil || b.withCost == nil:
		return nil
	case b.withoutCost[0].line == b.withCost[0].line:
		return b.withoutCost.errorf("only some of the edges in %q have a cost; give each its own, as in `A: B 5, C 2`", b.withoutCost.brief())
	}
	return b.withoutCost.errorf("the edge %q has no cost, but the one on line %d has; end it with a number, as in `A - B 5`", b.withoutCost.brief(), b.withCost[0].line)
}

// join adds an edge. One that is typed again must cost the same.
func (b *graphBuilder) join(e typedEdges, ends [2]int32, cost float64) error {
	oneWay := e.oneWay(e.direction)
	back := [2]int32{ends[1], ends[0]}
	edge := len(b.edges)
	if other, ok := b.joined[back]; ok && oneWay && e.form == listForm && other.listed && other.cost == cost {
		edge = other.edge // lists name a road from each of its ends, and it is drawn once
	}
	ways := [][2]int32{ends, back}
	if oneWay {
		ways = ways[:1]
	}
	added := false
	for i, way := range ways {
		step := search.Step[int32]{State: way[1], Action: way[1], Cost: cost}
		if i == 0 || !e.ordered || e.direction != unspecified {
			b.asTyped[way[0]] = append(b.asTyped[way[0]], step)
		}
		old, twice := b.joined[way]
		if twice && old.cost != cost {
			return e.whole.errorf("the edge from %s to %s already costs %s, on line %d; keep one, or if edges go one way use -> or put `directed` above them",
				b.names[way[0]], b.names[way[1]], text.Number(old.cost), old.line)
		}
		if !twice {
			b.joined[way] = addedEdge{e.whole[0].line, cost, edge, e.form == listForm}
			b.steps[way[0]] = append(b.steps[way[0]], step)
			added = true
		}
	}
	switch {
	case !added:
	case edge < len(b.edges):
		b.edges[edge].Directed = false
	case len(b.edges) == mostEdges:
		return e.whole.errorf("there are more than %s edges; use a smaller graph", text.Count(mostEdges))
	default:
		b.edges = append(b.edges, scene.Edge{From: int(ends[0]), To: int(ends[1]), Label: text.Number(cost), Directed: oneWay})
	}
	return nil
}

// node returns the number of the node at one end of an edge, which may be new.
func (b *graphBuilder) node(typed phrase, e typedEdges) (int32, error) {
	if len(typed) == 0 {
		return 0, e.whole.errorf("a name is missing in %q; add it", e.whole.brief())
	}
	name, err := typed.name()
	if err != nil {
		return 0, err
	}
	n, known := b.numbers[fold(name)]
	if !known {
		if len(b.names) == mostGraphNodes {
			return 0, typed.errorf("there are more than %s nodes; use a smaller graph", text.Count(mostGraphNodes))
		}
		n = int32(b.nodes.add(name))
		b.numbers[fold(name)] = n
		b.names = b.nodes.names
		b.steps = append(b.steps, nil)
		b.asTyped = append(b.asTyped, nil)
		b.uses = append(b.uses, nodeUse{first: typed, edge: e})
	}
	if len(typed) == 1 && typed[0].kind == quotedToken {
		b.uses[n].declared = true
	}
	return n, nil
}

// markDeclared marks the nodes that some list names whole.
func (b *graphBuilder) markDeclared(under map[graphKey][]phrase) {
	for _, list := range slices.Concat(under[startKey], under[goalKey], under[nodesKey], under[estimatesKey]) {
		for _, item := range list.inside().items() {
			name, _ := cutCost(item)
			for _, typed := range []phrase{item, name} {
				if n, ok := b.numbers[fold(typed.String())]; ok {
					b.uses[n].declared = true
				}
			}
		}
	}
}

func (b *graphBuilder) known(name phrase) (int, error) {
	return b.nodes.find(name, "node", "add an edge to it or from it")
}

// listed returns the names that some lines list. Short names need no commas.
func (b *graphBuilder) listed(lists []phrase) (names []phrase) {
	for _, list := range lists {
		list, _ = withoutCalls(list)
		for _, item := range list.inside().items() {
			or := item.index(func(t token) bool { return t.text == "or" })
			if or > 0 && or < len(item)-1 && !b.nodes.has(item) {
				names = append(names, item[:or])
				item = item[or+1:]
			}
			names = append(names, b.nodes.splitNames(item)...)
		}
	}
	return names
}

// readNodes checks a list of the nodes against the edges.
func (b *graphBuilder) readNodes(lists []phrase) error {
	if lists == nil {
		return nil
	}
	var listed nameList
	for _, name := range b.listed(lists) {
		n, err := b.known(name)
		if err != nil {
			return err
		}
		listed.add(b.names[n])
	}
	for _, use := range b.uses {
		if _, err := listed.find(use.first, "node", "add it to the list of nodes"); err != nil {
			return err
		}
	}
	return nil
}

func (b *graphBuilder) readEnds(starts, goals []phrase) error {
	b.start, b.goal = -1, make([]bool, len(b.names))
	for _, name := range b.listed(starts) {
		n, err := b.known(name)
		if err != nil {
			return err
		}
		if b.start >= 0 && int(b.start) != n {
			return name.errorf("there are two starts, %s and %s; keep one", b.names[b.start], b.names[n])
		}
		b.start = int32(n)
	}
	for _, name := range b.listed(goals) {
		n, err := b.known(name)
		if err != nil {
			return err
		}
		b.goal[n] = true
	}
	last := b.names[len(b.names)-1]
	switch {
	case b.start < 0 && goals == nil:
		return input.Errorf("the graph has no start and no goal; add lines such as `start: %s` and `goal: %s`", b.names[0], last)
	case b.start < 0:
		return input.Errorf("the graph has no start; add a line such as `start: %s`", b.names[0])
	case !slices.Contains(b.goal, true):
		return input.Errorf("the graph has no goal; add a line such as `goal: %s`", last)
	}
	return nil
}
