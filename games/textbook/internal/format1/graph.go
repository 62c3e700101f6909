package format1

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

const (
	mostGraphNodes = 1000
	mostEdges      = 10_000
)

// Graph is a search problem. Its nodes are numbered in the order in which its edges name them.
type Graph struct {
	Names    []string
	Steps    [][]search.Step[int32] // out of each node, in the order typed
	Edges    []scene.Edge
	Start    int32
	Goal     []bool
	H        []float64
	Informed bool          // h was given
	At       []scene.Point // nil if no positions were given
}

// graphKeys maps each word that may start a line to its standard spelling.
var graphKeys = map[string]string{
	"start": "start", "initial": "start", "goal": "goal", "goals": "goal", "edges": "edges", "directed": "edges", "undirected": "edges",
	"h": "h", "heuristic": "h", "heuristics": "h", "at": "at", "position": "at", "positions": "at",
}

var (
	// link is what joins the two ends of an edge.
	link = regexp.MustCompile(`<-+>|-+>|<-+|=>|--+|\s-\s`)
	// tightDash is a dash that is no minus sign, and looseDash one before a space.
	tightDash = regexp.MustCompile(`[^\s:=,;(](-)`)
	looseDash = regexp.MustCompile(`-\s`)
	// trailing splits off a last word.
	trailing = regexp.MustCompile(`^(.*?[^\s:=,;|(])[\s:=,;|(]+([^\s:=,;|()]+)\)?$`)
	// call is the h of h(A) = 4.
	call = regexp.MustCompile(`(?i)\bh\(`)
)

// typedEdge is an edge whose far end has not been parted from its cost yet.
type typedEdge struct {
	from, rest         string
	directed, backward bool
}

type graphReader struct {
	Graph
	numbers map[string]int // by folded name
}

func readGraph(lines []string) (*Graph, bool) {
	r := graphReader{numbers: map[string]int{}}
	edges, keyed := sortLines(lines)
	ok := len(edges) <= mostEdges && r.addEdges(edges) && r.readEnds(keyed["start"], keyed["goal"]) &&
		r.readEstimates(keyed["h"]) && r.readPositions(keyed["at"])
	return &r.Graph, ok
}

// sortLines parts the edges from the other lines, which it files by their key. A
// key alone on its line is that of the lines below it.
func sortLines(lines []string) (edges []typedEdge, keyed map[string][]string) {
	keyed = map[string][]string{}
	section, directed := "edges", false
	for _, line := range lines {
		word, rest := firstWord(line)
		key := graphKeys[word]
		if link.MatchString(line) && !strings.HasPrefix(strings.TrimSpace(rest), ":") {
			key, section = "", "edges"
		}
		rest = strings.TrimLeftFunc(rest, func(r rune) bool { return isSeparator(r) || r == ':' || r == '=' })
		switch {
		case key == "edges":
			section = key
			if word != "edges" {
				directed = word == "directed"
			}
		case key != "" && rest == "":
			section = key
		case key != "":
			section = "edges"
			keyed[key] = append(keyed[key], rest)
		case section != "edges":
			keyed[section] = append(keyed[section], line)
		default:
			edges = append(edges, splitEdge(trim(line), directed))
		}
	}
	return edges, keyed
}

// splitEdge finds an edge's first end. A line that is no edge gives one without names.
func splitEdge(line string, directed bool) typedEdge {
	if at := link.FindStringIndex(line); at != nil {
		sign := line[at[0]:at[1]]
		forward, backward := strings.HasSuffix(sign, ">"), strings.HasPrefix(sign, "<")
		return typedEdge{from: line[:at[0]], rest: line[at[1]:], directed: forward != backward || directed && !forward, backward: backward && !forward}
	}
	cells, words := strings.FieldsFunc(line, isCellEnd), strings.Fields(line)
	switch {
	case len(cells) == 3 && isNumber(strings.TrimSpace(cells[2])):
		return typedEdge{from: cells[0], rest: cells[1] + ":" + cells[2], directed: directed}
	case len(cells) == 1 && len(words) == 3 && isNumber(words[2]) && !strings.ContainsAny(line, ":=") && !looseDash.MatchString(line):
		return typedEdge{from: words[0], rest: words[1] + ":" + words[2], directed: directed}
	}
	if at := tightDash.FindStringSubmatchIndex(line); at != nil {
		return typedEdge{from: line[:at[2]], rest: line[at[3]:], directed: directed}
	}
	return typedEdge{}
}

func (r *graphReader) addEdges(edges []typedEdge) bool {
	// Where a name is known to end in a number, as Room 1 does, the 2 of Room 2 is no cost.
	numbered := map[string]bool{}
	for _, e := range edges {
		m := trailing.FindStringSubmatch(strings.TrimSpace(e.from))
		if m != nil && isNumber(m[2]) {
			numbered[fold(m[1])] = true
		}
	}
	for _, e := range edges {
		far, price := trim(e.rest), "1"
		m := trailing.FindStringSubmatch(far)
		if m != nil && looksNumeric(m[2]) && !numbered[fold(m[1])] {
			far, price = m[1], m[2]
		}
		from, to := r.node(e.from), r.node(far)
		cost, ok := readNumber(price)
		if from < 0 || to < 0 || !ok || cost < 0 {
			return false
		}
		if e.backward {
			from, to = to, from
		}
		addedForward := r.addStep(from, to, cost)
		addedBack := !e.directed && r.addStep(to, from, cost)
		if addedForward || addedBack {
			r.Edges = append(r.Edges, scene.Edge{From: from, To: to, Label: text.Number(cost), Directed: e.directed})
		}
	}
	return true
}

// addStep adds one direction of an edge, and reports whether it is new.
func (r *graphReader) addStep(from, to int, cost float64) bool {
	if slices.ContainsFunc(r.Steps[from], func(step search.Step[int32]) bool { return int(step.State) == to }) {
		return false
	}
	r.Steps[from] = append(r.Steps[from], search.Step[int32]{State: int32(to), Action: int32(to), Cost: cost})
	return true
}

// fold makes names that differ only in case the same, except single letters.
func fold(name string) string {
	if utf8.RuneCountInString(name) == 1 {
		return name
	}
	return strings.ToLower(name)
}

// node returns the number of the node at one end of an edge, which may be new, or -1.
func (r *graphReader) node(text string) int {
	name, ok := readName(text)
	if n, known := r.numbers[fold(name)]; known {
		return n
	}
	if !ok || len(r.Names) == mostGraphNodes {
		return -1
	}
	r.numbers[fold(name)] = len(r.Names)
	r.Names = append(r.Names, name)
	r.Steps = append(r.Steps, nil)
	return len(r.Names) - 1
}

// known returns the number of a node that an edge has named, or -1.
func (r *graphReader) known(name string) int {
	if n, ok := r.numbers[fold(name)]; ok {
		return n
	}
	return find(name, r.Names)
}

// listed returns the nodes that some lines list.
func (r *graphReader) listed(lines []string) (nodes []int, ok bool) {
	for item := range strings.FieldsFuncSeq(strings.Join(lines, ","), isComma) {
		if n := r.known(strings.TrimSpace(item)); n >= 0 {
			nodes = append(nodes, n)
			continue
		}
		for word := range strings.FieldsSeq(item) { // short names need no commas
			nodes = append(nodes, r.known(word))
		}
	}
	return nodes, len(nodes) > 0 && !slices.Contains(nodes, -1)
}

func (r *graphReader) readEnds(startLines, goalLines []string) bool {
	starts, hasStart := r.listed(startLines)
	goals, hasGoal := r.listed(goalLines)
	if !hasStart || !hasGoal {
		return false
	}
	r.Start = int32(starts[0])
	r.Goal = make([]bool, len(r.Names))
	for _, n := range goals {
		r.Goal[n] = true
	}
	return true
}

func (r *graphReader) readEstimates(lines []string) bool {
	r.H = make([]float64, len(r.Names))
	r.Informed = len(lines) > 0
	values, ok := r.readValues(lines, 1)
	for n, value := range values {
		r.H[n] = value[0]
	}
	return ok
}

func (r *graphReader) readPositions(lines []string) bool {
	if len(lines) == 0 {
		return true
	}
	values, ok := r.readValues(lines, 2)
	if !ok || len(values) != len(r.Names) {
		return false
	}
	for n := range r.Names {
		at := scene.Point{X: values[n][0], Y: values[n][1]}
		if slices.Contains(r.At, at) {
			return false
		}
		r.At = append(r.At, at)
	}
	return true
}

// readValues reads lists in which a node's name is followed by count numbers, and returns those by node.
func (r *graphReader) readValues(lines []string, count int) (map[int][]float64, bool) {
	values := map[int][]float64{}
	for _, line := range lines {
		words := strings.FieldsFunc(call.ReplaceAllString(line, " "), func(c rune) bool { return isSeparator(c) || strings.ContainsRune(":=()", c) })
		for len(words) > 0 {
			n, length := r.leadingNode(words)
			if n < 0 || len(words) < length+count {
				return nil, false
			}
			for _, word := range words[length : length+count] {
				x, ok := readNumber(word)
				if !ok {
					return nil, false
				}
				values[n] = append(values[n], x)
			}
			words = words[length+count:]
		}
	}
	return values, true
}

// leadingNode returns the node whose name is the longest that words start with, or -1, and how many words that name has.
func (r *graphReader) leadingNode(words []string) (node, length int) {
	for length = max(1, min(len(words)-1, longestName/2)); length > 0; length-- {
		if n, ok := r.numbers[fold(strings.Join(words[:length], " "))]; ok {
			return n, length
		}
	}
	length = 1
	for length < len(words) && !looksNumeric(words[length]) {
		length++
	}
	return r.known(strings.Join(words[:length], " ")), length
}
