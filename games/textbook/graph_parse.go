package textbook

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
)

const (
	mostGraphNodes = 1000
	mostEdges      = 10_000
	edgeForms      = "write an edge as `A - B 5` or `A -> B 5`, and the rest as `start: A`, `goal: B` and `h: A 4`"
)

// graphKeys maps each word that may start a line to its standard spelling.
var graphKeys = map[string]string{
	"start": "start", "initial": "start", "goal": "goal", "goals": "goal", "edges": "edges", "directed": "directed", "undirected": "edges",
	"h": "h", "heuristic": "h", "heuristics": "h", "at": "at", "position": "at", "positions": "at",
}

var (
	// link is what joins the two ends of an edge. A dash needs spaces here, as names may hold one.
	link = regexp.MustCompile(`<-+>|-+>|<-+|=>|--+|\s-\s`)
	// costInLink is an edge such as S -2-> A or S --(2)-- A: an end, any <, the cost, any > and the other end.
	costInLink = regexp.MustCompile(`^(.*?\S)\s+(<?)-+[(\[]?([\d./]+)[)\]]?-+(>?)\s*([^\s>-].*)$`)
	// tightDash is a dash that is no minus sign, and looseDash one before a space.
	tightDash = regexp.MustCompile(`[^\s:=,;(](-)`)
	looseDash = regexp.MustCompile(`-\s`)
	// trailing splits off a last word.
	trailing = regexp.MustCompile(`^(.*?[^\s:=,;|(])[\s:=,;|(]+([^\s:=,;|()]+)\)?$`)
	// decimalComma is a number such as 1,5 or 1,200 at the end of a line.
	decimalComma = regexp.MustCompile(`[\s:=;]\d+,\d+$`)
)

// typedEdge is an edge whose far end has not been parted from its cost yet.
type typedEdge struct {
	line
	from, rest         string
	directed, backward bool
}

type graphParser struct {
	*graph
	file     string
	numbers  map[string]int32 // by folded name
	firstUse []line           // of each node
	joined   map[[2]int32]joint
}

type joint struct {
	line int
	cost float64
}

func parseGraph(file string, lines []line) (*graph, error) {
	p := graphParser{graph: &graph{}, file: file, numbers: map[string]int32{}, joined: map[[2]int32]joint{}}
	edges, keyed, err := sortLines(lines)
	if err != nil {
		return nil, err
	}
	if len(edges) == 0 {
		return nil, input.At(file, 0, "there are no edges; %s", edgeForms)
	}
	if err := p.addEdges(edges); err != nil {
		return nil, err
	}
	if err := p.readEnds(keyed["start"], keyed["goal"]); err != nil {
		return nil, err
	}
	if err := p.readEstimates(keyed["h"]); err != nil {
		return nil, err
	}
	return p.graph, p.readPositions(keyed["at"])
}

// sortLines parts the edges from the other lines, which it files by their key. A
// key alone on its line is that of the lines below it.
func sortLines(lines []line) (edges []typedEdge, keyed map[string][]line, err error) {
	keyed = map[string][]line{}
	section, directed := "edges", false
	var idle *line // a line `directed` or `undirected` with no edge below it yet
	for _, l := range lines {
		word, rest := firstWord(l.text)
		key, after := graphKeys[word], strings.TrimSpace(rest)
		if link.MatchString(l.text) && !strings.HasPrefix(after, ":") {
			key, section = "", "edges"
		}
		rest = strings.TrimLeftFunc(rest, func(r rune) bool { return isSeparator(r) || r == ':' || r == '=' })
		switch {
		case key == "edges" || key == "directed":
			if section = "edges"; word != "edges" && directed != (key == "directed") {
				directed, idle = !directed, &l
			}
			if rest != "" && !strings.EqualFold(strings.TrimRight(rest, ":"), "graph") {
				return nil, nil, l.errorf("%q must stand alone; put each edge on a line of its own below it", word)
			}
		case key != "" && rest == "":
			section = key
		case key != "":
			l.text, section = rest, "edges"
			keyed[key] = append(keyed[key], l)
		case section != "edges":
			keyed[section] = append(keyed[section], l)
		case len(edges) == mostEdges:
			return nil, nil, l.errorf("there are more than %s edges; use a smaller graph", lens.Count(mostEdges))
		default:
			e, err := splitEdge(l, directed)
			if err != nil {
				return nil, nil, err
			}
			edges, idle = append(edges, e), nil
		}
	}
	if idle != nil && slices.ContainsFunc(edges, func(e typedEdge) bool { return e.directed != directed }) {
		return nil, nil, idle.errorf("%q holds for the edges below it, and there are none; move it above them", keyOf(*idle))
	}
	return edges, keyed, nil
}

// splitEdge finds an edge's first end. Without a link the ends are parted by a
// comma, a tab, a dash or a space, and the edge goes one way if directed says so.
func splitEdge(l line, directed bool) (typedEdge, error) {
	text := strings.TrimFunc(l.text, isSeparator)
	if m := costInLink.FindStringSubmatch(text); m != nil {
		sign := map[string]string{"": "-", ">": "->", "<": "<-", "<>": "-"}[m[2]+m[4]]
		return typedEdge{}, l.errorf("the cost goes after the edge; write `%s %s %s %s`", brief(m[1]), sign, brief(m[5]), brief(m[3]))
	}
	if at := link.FindStringIndex(text); at != nil {
		sign := text[at[0]:at[1]]
		forward, backward := strings.HasSuffix(sign, ">"), strings.HasPrefix(sign, "<")
		if link.MatchString(text[at[1]:]) {
			return typedEdge{}, l.errorf("%q has more than one link; put each edge on a line of its own, and a cost after a space", brief(text))
		}
		return typedEdge{l, text[:at[0]], text[at[1]:], forward != backward || directed && !forward, backward && !forward}, nil
	}
	cells := strings.FieldsFunc(text, func(r rune) bool { return isComma(r) || r == '\t' })
	words := strings.Fields(text)
	switch {
	case len(cells) == 3 && isNumber(strings.TrimSpace(cells[2])):
		return typedEdge{line: l, from: cells[0], rest: cells[1] + ":" + cells[2], directed: directed}, nil
	case len(cells) == 1 && len(words) == 3 && isNumber(words[2]) && !strings.ContainsAny(text, ":=") && !looseDash.MatchString(text):
		return typedEdge{line: l, from: words[0], rest: words[1] + ":" + words[2], directed: directed}, nil
	case len(tightDash.FindAllString(text, 2)) == 1:
		at := tightDash.FindStringSubmatchIndex(text)
		return typedEdge{line: l, from: text[:at[2]], rest: text[at[3]:], directed: directed}, nil
	}
	word, _ := firstWord(text)
	if near := input.Nearest(word, []string{"start", "goal", "heuristic", "positions", "states", "directed"}); near != "" {
		return typedEdge{}, l.errorf("cannot read %q; did you mean %q?", brief(text), near+":")
	}
	return typedEdge{}, l.errorf("cannot read %q; %s; a comment starts with #", brief(text), edgeForms)
}

func (p *graphParser) addEdges(edges []typedEdge) error {
	// Where a name is known to end in a number, as Room 1 does, the 2 of Room 2 is no cost.
	numbered := map[string]bool{}
	for _, e := range edges {
		if m := trailing.FindStringSubmatch(strings.TrimSpace(e.from)); m != nil && isNumber(m[2]) {
			numbered[fold(m[1])] = true
		}
	}
	var priced, free *line
	for _, e := range edges {
		to, cost := strings.TrimFunc(e.rest, isSeparator), ""
		if m := trailing.FindStringSubmatch(to); m != nil && looksNumeric(m[2]) && !numbered[fold(m[1])] {
			to, cost = m[1], m[2]
		}
		if strings.ContainsAny(to, ",;") || decimalComma.MatchString(strings.TrimSpace(e.rest)) {
			return e.errorf("cannot tell the node from the cost in %q; give one edge a line, and write numbers with a point and no commas, as in `A - B 1200.5`", brief(e.text))
		}
		if cost == "" {
			free, cost = &e.line, "1"
		} else {
			priced = &e.line
		}
		if free != nil && priced != nil {
			return free.errorf("the edge %q has no cost, but the one on line %d has; end it with a number, as in `A - B 5`", brief(free.text), priced.number)
		}
		if err := p.addEdge(e, to, cost); err != nil {
			return err
		}
	}
	return nil
}

// looksNumeric reports whether a word was meant as a number, even if it is none.
func looksNumeric(word string) bool {
	bare := strings.ToLower(strings.TrimLeft(word, "+-."))
	return bare != "" && unicode.IsDigit(rune(bare[0])) || slices.Contains([]string{"nan", "inf", "infinity", "∞"}, bare)
}

func (p *graphParser) addEdge(e typedEdge, far, price string) error {
	from, err := p.node(e.line, e.from)
	if err != nil {
		return err
	}
	to, err := p.node(e.line, far)
	if err != nil {
		return err
	}
	if e.backward {
		from, to = to, from
	}
	cost, err := e.value("the cost", price)
	if err != nil {
		return err
	}
	if cost < 0 {
		return e.errorf("the edge from %s to %s has the negative cost %s; a search needs costs of 0 or more", p.names[from], p.names[to], price)
	}
	ways, added := [][2]int32{{from, to}, {to, from}}, false
	if e.directed {
		ways = ways[:1]
	}
	for _, way := range ways {
		if old, twice := p.joined[way]; twice && old.cost != cost {
			return e.errorf("the edge from %s to %s already costs %s, on line %d; keep one, or use -> for each direction",
				p.names[way[0]], p.names[way[1]], lens.Number(old.cost), old.line)
		} else if !twice {
			p.joined[way], added = joint{e.number, cost}, true
			p.steps[way[0]] = append(p.steps[way[0]], search.Step[int32]{State: way[1], Action: way[1], Cost: cost})
		}
	}
	if added {
		p.edges = append(p.edges, scene.Edge{From: int(from), To: int(to), Label: lens.Number(cost), Directed: e.directed})
	}
	return nil
}

// fold makes names that differ only in case the same, except single letters.
func fold(name string) string {
	if utf8.RuneCountInString(name) == 1 {
		return name
	}
	return strings.ToLower(name)
}

// node returns the number of the node at one end of an edge, which may be new.
func (p *graphParser) node(l line, text string) (int32, error) {
	name, err := l.name(text)
	if err != nil {
		return 0, err
	}
	n, known := p.numbers[fold(name)]
	if known {
		return n, nil
	}
	if len(p.names) == mostGraphNodes {
		return 0, l.errorf("there are more than %s nodes; use a smaller graph", lens.Count(mostGraphNodes))
	}
	n = int32(len(p.names))
	p.numbers[fold(name)] = n
	p.names, p.firstUse, p.steps = append(p.names, name), append(p.firstUse, l), append(p.steps, nil)
	return n, nil
}

func (p *graphParser) known(l line, name string) (int, error) {
	if n, ok := p.numbers[fold(name)]; ok {
		return int(n), nil
	}
	return l.find("node", name, p.names, "add an edge to it or from it")
}

// nodesOf returns the nodes that a line lists.
func (p *graphParser) nodesOf(l line) (nodes []int, err error) {
	for _, item := range strings.FieldsFunc(l.text, isComma) {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		n, err := p.known(l, item)
		if err == nil {
			nodes = append(nodes, n)
			continue
		}
		for word := range strings.FieldsSeq(item) { // short names need no commas
			n, unknown := p.known(l, word)
			if unknown != nil {
				return nil, err
			}
			nodes = append(nodes, n)
		}
	}
	return nodes, nil
}

func (p *graphParser) readEnds(starts, goals []line) error {
	p.start, p.goal = -1, make([]bool, len(p.names))
	for i, l := range slices.Concat(starts, goals) {
		nodes, err := p.nodesOf(l)
		if err != nil {
			return err
		}
		for _, n := range nodes {
			switch {
			case i >= len(starts):
				p.goal[n] = true
			case p.start >= 0 && int(p.start) != n:
				return l.errorf("there are two starts, %s and %s; keep one", p.names[p.start], p.names[n])
			default:
				p.start = int32(n)
			}
		}
	}
	switch {
	case p.start < 0:
		return input.At(p.file, 0, "the graph has no start; add a line such as `start: %s`", p.names[0])
	case !slices.Contains(p.goal, true):
		return input.At(p.file, 0, "the graph has no goal; add a line such as `goal: %s`", p.names[len(p.names)-1])
	}
	return nil
}
