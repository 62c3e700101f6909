package textbook

import (
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

const edgeForms = "write an edge as `A - B 5` or `A -> B 5`, a node's edges as `A: B 5, C 2`, and the rest as `start: A`, `goal: B` and `h: A 4`"

// direction is what the last line `directed` or `undirected` said.
type direction uint8

const (
	unspecified direction = iota
	directed
	undirected
)

// graphReader sorts a graph's statements into edges and the lists under each heading.
type graphReader struct {
	statements []statement
	mentioned  map[string]bool // the words that stand elsewhere than first on a line
	hasLists   bool            // some line is an adjacency list
	hasLinks   bool            // some line is an edge with a dash or an arrow
	hasEdges   bool            // some line has no heading
	hasRows    bool            // some line is an edge without a dash or an arrow

	section         graphKey // of the heading that stands alone above
	table           []column // of the header above
	direction       direction
	unusedDirection phrase // a line `directed` or `undirected` with no edge below it yet
	variable        token  // that a dictionary of edges was assigned to

	edges []typedEdges
	under map[graphKey][]phrase
}

func parseGraph(file string, statements []statement) (*graph, error) {
	r := &graphReader{mentioned: map[string]bool{}, under: map[graphKey][]phrase{}, section: edgesKey}
	for _, s := range statements {
		for _, part := range splitEnds(s.trim()) {
			s.phrase = part
			r.statements = append(r.statements, s)
		}
	}
	if err := r.read(); err != nil {
		return nil, err
	}
	if len(r.edges) == 0 {
		return nil, input.Errorf("there are no edges; %s", edgeForms)
	}
	return buildGraph(file, r.edges, r.under)
}

// scanLine notes what is needed to tell a heading from a node of the same name.
func (r *graphReader) scanLine(p phrase) {
	if namedColumns(p) != nil {
		return
	}
	for i, t := range p[1:] {
		if t.text != "h" || !p.at(i+2).is("(") && !p.at(i).is("(") {
			r.mentioned[t.text] = true
		}
	}
	if graphHeading(p).key != "" {
		return
	}
	r.hasEdges = true
	_, targets, _ := p.cut(":")
	switch {
	case p.has(token.isLink):
		r.hasLinks = true
	case isList(p):
		r.hasLists = r.hasLists || !isCost(targets) && (len(targets) > 0 || r.mentioned[p[0].text])
	case isEdgeRow(p):
		r.hasRows = true
	}
}

func (r *graphReader) read() error {
	if err := r.readDecimalCommas(); err != nil {
		return err
	}
	for _, s := range r.statements {
		r.scanLine(s.phrase)
	}
	for rest := r.statements; len(rest) > 0; {
		taken, err := r.readNext(rest)
		if err != nil {
			return err
		}
		rest = rest[taken:]
	}
	if r.unusedDirection != nil && slices.ContainsFunc(r.edges, func(e typedEdges) bool { return e.oneWay(e.direction) != e.oneWay(r.direction) }) {
		return r.unusedDirection.errorf("%q holds for the edges below it, and there are none; move it above them", r.unusedDirection.brief())
	}
	return nil
}

// readNext reads the first of some statements, and returns how many it took.
func (r *graphReader) readNext(statements []statement) (int, error) {
	p := statements[0].phrase
	if taken, err := r.readHeader(statements); taken > 0 || err != nil {
		return taken, err
	}
	h := graphHeading(p)
	if h.key != "" {
		isNode, err := r.startsWithNode(p, h)
		if err != nil {
			return 0, err
		}
		if !isNode {
			return 1, r.readHeading(p, h)
		}
	}
	switch {
	case r.table != nil && r.fitsTable(p):
		return 1, r.readRow(p)
	case r.belongsToSection(p):
		r.under[r.section] = append(r.under[r.section], p)
		return 1, nil
	}
	r.section = edgesKey
	p, taken := withIndented(statements)
	return taken, r.readEdges(p)
}

// belongsToSection reports whether a line goes on with the heading above it, rather than with the edges.
func (r *graphReader) belongsToSection(p phrase) bool {
	if r.section == edgesKey {
		return false
	}
	if link := p.index(token.isLink); link >= 0 { // S - 7 is an estimate
		return r.section == estimatesKey && !p[0].number && p[link+1:].isNumber()
	}
	if _, rest, found := p.cut(":="); found && r.section == estimatesKey {
		return !rest.inside().at(0).isWord() && !rest.inside().at(0).is(openers) || rest.at(0).text == "h"
	}
	cells := p.cells()
	twoNames := len(cells) == 3 && !cells[0].last().number && !cells[1].last().number || len(p) == 3 && areSymbols(p[:2].words())
	return !isEdgeRow(p) || !twoNames
}

// withIndented joins a line such as `S:` to the indented lines below it, which are its targets.
func withIndented(statements []statement) (phrase, int) {
	first := statements[0]
	joined, taken := slices.Clone(first.phrase), 1
	for first.last().is(":") && taken < len(statements) {
		next := statements[taken]
		if next.indent() <= first.indent() || next.has(token.isLink) || next.last().is(":") {
			break
		}
		joined = append(append(joined, next.phrase...), token{kind: signToken, text: ",", line: next.last().line})
		taken++
	}
	return joined, taken
}

// partsCells reports whether something else than a comma parts cells at a token.
func partsCells(t token) bool { return t.is(";|") || t.gap == tabGap }

// readDecimalCommas reads 2,5 as a number in the lines whose cells something else than commas parts.
func (r *graphReader) readDecimalCommas() error {
	var certain, doubtful, pointed token
	for i, s := range r.statements {
		otherwiseParted := s.has(partsCells)
		h := graphHeading(s.phrase)
		if otherwiseParted && (h.key != positionsKey || !h.marked) { // `at: A 0,1; B 2,1` holds pairs
			s.phrase = s.joinCommas()
		}
		for _, t := range s.phrase {
			switch comma := commaDecimal.MatchString(t.text); {
			case comma && thousands.MatchString(t.text):
				doubtful = t
			case comma:
				certain = t
			case thousands.MatchString(t.text):
				pointed = t
			}
		}
		r.statements[i].phrase = s.withPoints()
	}
	if certain.text != "" {
		doubtful = pointed
	}
	if doubtful.text == "" {
		return nil
	}
	whole := strings.NewReplacer(",", "", ".", "")
	decimal := strings.NewReplacer(",", ".")
	return doubtful.errorf("%s could be %s or a number with three decimals; write %[2]s, or else %s0",
		doubtful.text, whole.Replace(doubtful.text), decimal.Replace(doubtful.text))
}
