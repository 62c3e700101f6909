package textbook

import (
	"slices"
	"strings"
	"unicode"

	"github.com/frontier/frontier/layouts/xslices"
)

// graphKey is the part of a graph that a heading starts.
type graphKey string

const (
	startKey      graphKey = "start"
	goalKey       graphKey = "goal"
	nodesKey      graphKey = "nodes"
	edgesKey      graphKey = "edges"
	estimatesKey  graphKey = "h"
	positionsKey  graphKey = "at"
	directedKey   graphKey = "directed"
	undirectedKey graphKey = "undirected"
)

var (
	graphKeys = meanings(map[graphKey]string{
		startKey: "start, initial, starting, source, origin",
		goalKey:  "goal, goals, target, targets, destination, end, final",
		nodesKey: "nodes, vertices, states, cities",
		edgesKey: "edges, edge, graph, arcs, roads, links, connections, transitions, costs, distances, adjacency, successors, neighbours, neighbors",
		estimatesKey: "h, h1, h2, heuristic, heuristics, estimates, sld, hsld, h sld, h dist, " +
			"straight line, straight line distance, straight line distances",
		positionsKey:  "at, position, positions, pos, coordinates, locations",
		directedKey:   "directed, directed graph, directed edges, one way",
		undirectedKey: "undirected, undirected graph, undirected edges, bidirectional, two way, both ways",
	})
	graphFillers = setOf("the node nodes state states city vertex value values function table list dict weighted costs")
	// bareKeys need no colon after them.
	bareKeys = setOf("start initial goal goals h heuristic heuristics at position positions edges")
)

// heading is the start of a line that says which part of a graph follows.
type heading struct {
	key    graphKey // empty if the line has no heading
	note   phrase   // in brackets, before the colon
	rest   phrase
	marked bool // by a colon or an equals sign
}

// graphHeading reads a line's heading, which may yet prove to be a node's name.
func graphHeading(p phrase) heading {
	if isEstimateCall(p, 0) {
		return heading{key: estimatesKey, rest: p, marked: true}
	}
	title, rest, marked := p.cut(":=")
	h := heading{rest: rest.trim(), marked: marked}
	if open := title.index(oneOf("(")); open > 0 && title[open:].isGroup() {
		title, h.note = title[:open], title[open:].inside()
	}
	if to := title.index(func(t token) bool { return t.lower() == "to" }); to > 0 && marked { // h to Bucharest
		if graphKeys[headingOf(title[:to], graphFillers)] == estimatesKey && len(title[0].text) > 1 {
			title = title[:to]
		}
	}
	if len(title) == 2 && title[1].text == "h" && len(title[0].text) > 2 && marked { // heuristic h(n)
		title = title[:1]
	}
	h.key = graphKeys[headingOf(title, graphFillers)]
	if h.key != "" && (h.note == nil || h.key == estimatesKey || h.key == edgesKey) {
		return h
	}
	if bareKeys[p.at(0).lower()] && !p.has(token.isLink) {
		return heading{key: graphKeys[p[0].lower()], rest: p[1:].trim()}
	}
	return heading{}
}

// isEstimateCall reports whether token i is the h of h(A) = 4.
func isEstimateCall(p phrase, i int) bool {
	if p.at(i).lower() != "h" || !p.at(i+1).is("(") || p.at(i+3).is("=") {
		return false
	}
	end := p.after(i + 1)
	value := p.at(end)
	if value.is(":=") {
		value = p.at(end + 1)
	}
	return looksNumeric(value.text)
}

// splitEnds makes two lines of `start: S, goal: G`, and of Python's `start, goal = 'S', 'G'`.
func splitEnds(p phrase) []phrase {
	if graphHeading(p).key != startKey {
		return []phrase{p}
	}
	if len(p) == 7 && p[1].is(",") && graphKeys[p[2].lower()] == goalKey && p[3].is("=") && p[5].is(",") {
		return []phrase{{p[0], p[3], p[4]}, {p[2], p[3], p[6]}}
	}
	colon := p.index(oneOf(":="))
	for i := colon + 2; colon > 0 && i < min(len(p), longestName); i = p.after(i) {
		if h := graphHeading(p[i:]); h.key == goalKey && h.marked && len(h.rest) > 0 && !p[i:].has(oneOf("(")) && !h.rest.isNumber() == !p[colon+1].number {
			return []phrase{p[:i].trim(), p[i:]}
		}
	}
	return []phrase{p}
}

// startsWithNode reports whether what looks like a line's heading is a node, such as H or Start.
func (r *graphReader) startsWithNode(p phrase, h heading) (bool, error) {
	word := p[0].text
	isNode := r.mentioned[word] && (p.at(1).kind == signToken || !h.marked) && !isEstimateCall(p, 0)
	amongValues := r.section == estimatesKey || r.section == positionsKey
	inTable := r.table != nil && !h.marked
	givesValues := (amongValues || inTable) && isNode && every(h.rest.texts(), func(t token) bool { return t.number })
	if givesValues || inTable && word != "h" && h.key != startKey && h.key != goalKey && len(p.cells()) == len(r.table) {
		return true, nil
	}
	if !h.marked {
		return r.isEdgeFrom(p, h, isNode)
	}
	if !isNode || r.hasEdges && !r.hasLists || p.at(1).is("=") {
		return false, nil
	}
	namesItself := slices.ContainsFunc(h.rest, func(t token) bool { return t.text == word })
	if namesItself && h.key == estimatesKey {
		return false, p.errorf("%q could be the edges of the node %s or the estimates; start the estimates with `heuristic:`", p.brief(), word)
	}
	return !namesItself, nil
}

// isEdgeFrom reports whether a line such as `H G 1` is an edge.
func (r *graphReader) isEdgeFrom(p phrase, h heading, isNode bool) (bool, error) {
	word := p[0].text
	switch {
	case !isEdgeRow(p):
		withoutCost := len(h.rest) == 1 && h.key == estimatesKey
		return isNode && (r.table != nil || withoutCost) && len(h.rest) > 0 && h.rest.String() != word, nil
	case h.key == positionsKey && !p[1:].trim().at(0).number:
		return true, nil
	case isNode && r.hasLinks && !r.hasRows && h.key == estimatesKey:
		return false, p.errorf("%q could be an edge from %s or an estimate; write `%[2]s - %s` for the one, and `h: %[3]s` for the other",
			p.brief(), word, h.rest.texts().spaced())
	case isNode:
		return true, nil
	}
	// Among nodes A to G an H is one more, and an h is not.
	other := h.rest.at(0).text
	return len(word) == 1 && r.hasRows && (word == "H" || strings.IndexFunc(other, unicode.IsLower) == 0 && isSymbol(other)), nil
}

// spaced is a phrase's tokens with a space between each two.
func (p phrase) spaced() string {
	return strings.Join(xslices.Map(p, func(t token) string { return t.text }), " ")
}

func (r *graphReader) readHeading(p phrase, h heading) error {
	r.section = edgesKey
	if len(h.rest) == 0 && h.key != directedKey && h.key != undirectedKey {
		r.table = nil
	}
	switch {
	case h.key == directedKey || h.key == undirectedKey:
		return r.readDirection(p, h)
	case h.key == edgesKey:
		return r.readEdgesHeading(p, h)
	case len(h.rest) == 0:
		r.section = h.key
	default:
		r.under[h.key] = append(r.under[h.key], h.rest)
	}
	return nil
}

// readDirection reads `directed` or `undirected`, which may be followed by yes or no.
func (r *graphReader) readDirection(p phrase, h heading) error {
	oneWay := h.key == directedKey
	switch strings.ToLower(h.rest.String()) {
	case "", "true", "yes", "graph":
	case "false", "no":
		oneWay = !oneWay
	default:
		return p.errorf("%q must stand alone; put each edge on a line of its own below it", p[0].text)
	}
	r.direction, r.unusedDirection = undirected, p
	if oneWay {
		r.direction = directed
	}
	return nil
}

// readEdgesHeading reads `edges:`, with any note of their direction or columns, and any edges after it.
func (r *graphReader) readEdgesHeading(p phrase, h heading) error {
	if len(h.note) > 0 {
		note := graphHeading(h.note)
		switch {
		case note.key == directedKey || note.key == undirectedKey:
			if err := r.readDirection(h.note, note); err != nil {
				return err
			}
		case !slices.Equal(namedColumns(h.note), plainEdgeColumns):
			return p.errorf("cannot tell what (%s) says of the edges; write (directed) or (undirected), or start a comment with #", h.note.brief())
		}
	}
	switch rest := graphHeading(h.rest); {
	case len(h.rest) == 0:
		return nil
	case rest.key == directedKey || rest.key == undirectedKey:
		return r.readDirection(h.rest, rest)
	case isGraphviz(p), h.marked && p.at(1).is("="):
		return r.readEdges(p)
	}
	return r.readEdges(h.rest)
}
