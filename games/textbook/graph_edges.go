package textbook

import (
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// edgeForm is a way to type edges.
type edgeForm uint8

const (
	linkForm   edgeForm = iota // A -> B 5
	rowForm                    // A,B,5
	listForm                   // A: B 5, C 2
	eitherForm                 // Arad-Rimnicu Vilcea 80, which a dash or a space may part
)

// typedEdges is the edges from one node, as they were typed. Only a row has its cost parted from its far end yet.
type typedEdges struct {
	form            edgeForm
	whole           phrase
	near, far, cost phrase
	link            token
	direction       direction
	ordered         bool // a row was typed as from and to, so it may be meant to go one way
	hyphen          bool // the link has no spaces around it
	inDictionary    bool // a list is an entry of one
}

// oneWay reports whether the edges go one way under some direction.
func (e typedEdges) oneWay(d direction) bool {
	switch {
	case e.form == listForm:
		return d != undirected
	case e.link.pointsLeft() || e.link.pointsRight():
		return e.link.pointsLeft() != e.link.pointsRight()
	}
	return d == directed
}

func (r *graphReader) add(e typedEdges) error {
	if len(r.edges) == mostEdges {
		return e.whole.errorf("there are more than %s edges; use a smaller graph", text.Count(mostEdges))
	}
	if len(e.near) == 0 || len(e.far) == 0 && e.form != listForm {
		return e.whole.errorf("a name is missing in %q; add it", e.whole.brief())
	}
	e.direction, r.unusedDirection = r.direction, nil
	if open := e.near.index(oneOf("([")); open > 0 && e.near.at(open+1).text == "h" && e.near[open:].isGroup() { // S (h=7)
		r.under[estimatesKey] = append(r.under[estimatesKey], slices.Concat(e.near[:open], e.near[open+2:]))
		e.near = e.near[:open]
	}
	r.edges = append(r.edges, e)
	return nil
}

// readEdges reads a statement that is no heading and no row of a table.
func (r *graphReader) readEdges(p phrase) error {
	if isGraphviz(p) {
		return r.readGraphviz(p)
	}
	if isLiteral, err := r.readLiteral(p); isLiteral {
		return err
	}
	for _, edge := range severalEdges(p) {
		if err := r.readEdge(edge); err != nil {
			return err
		}
	}
	return nil
}

// severalEdges parts a line such as `S-A 1, S-B 4`.
func severalEdges(p phrase) []phrase {
	isEdge := func(part phrase) bool {
		return part.has(token.isLink) || !p.has(token.isLink) && (part.isGroup() || len(part.cells()) == 3 || hyphens(part) == 1)
	}
	isWholeList := func(part phrase) bool {
		_, targets, _ := part.cut(":")
		return isList(part) && !isCost(targets)
	}
	clauses, items := nonEmpty(p.split(";", never)), p.items()
	switch {
	case every(clauses, isWholeList):
		return clauses
	case isList(p):
	case len(clauses) > 1 && every(clauses, isEdge):
		return clauses
	case every(items, isEdge):
		return items
	}
	return []phrase{p}
}

// isList reports whether a line has the form `A: B 5, C 2`, and not `A - B: 5` or `A,B: 5`.
func isList(p phrase) bool {
	head, targets, found := p.cut(":")
	if !found || head.has(token.isLink) {
		return false
	}
	first := targets.split(separators, never)
	return len(first) == 0 || !isCost(first[0]) || len(head) == 1 && (hyphens(head) == 0 || head[0].kind == quotedToken)
}

// isEdgeRow reports whether a line is two names and a number.
func isEdgeRow(p phrase) bool {
	cells := p.cells()
	if len(cells) != 3 {
		cells = p.words()
	}
	return len(cells) == 3 && cells[2].isNumber() && !p.has(oneOf(":="+openers)) && !p.has(token.isLink)
}

// readEdge reads one edge, or the edges from one node.
func (r *graphReader) readEdge(p phrase) error {
	if isList(p) {
		head, targets, _ := p.cut(":")
		return r.addList(p, head, targets)
	}
	if link := p.index(token.isLink); link >= 0 {
		return r.readLink(p, link)
	}
	ends, cost := cutCost(p)
	if len(ends) > 1 && costWords[ends[0].lower()] && ends[1:].isGroup() { // c(S, A) = 2
		ends = ends[1:]
	}
	if p.isGroup() {
		ends, cost = cutCost(p.inside().trim())
		if cells := p.inside().cells(); len(cells) == 2 {
			ends, cost = p, nil
		}
	}
	e := typedEdges{form: rowForm, whole: p, cost: cost, ordered: p.isGroup() || ends.isGroup()}
	ends = ends.inside()
	cells, words := ends.cells(), ends.words()
	to := ends.index(func(t token) bool { return t.text == "to" })
	switch {
	case len(cells) == 2 && (cost != nil || e.ordered || areSymbols(cells)):
		e.near, e.far = cells[0], cells[1]
	case len(cells) > 1:
		return cannotRead(p)
	case to > 0 && len(words) > 2:
		e.near = ends[:to]
		e.far = ends[to+1:]
		e.ordered = true
		if to > 1 && ends[0].lower() == "from" {
			e.near = e.near[1:]
		}
	case len(words) == 2 && cost != nil && !p.has(oneOf(":=")):
		e.near, e.far = words[0], words[1]
		if hyphens(ends) == 1 {
			e.form = eitherForm
		}
	case hyphens(ends) == 1:
		return r.add(atHyphen(p))
	case len(words) == 2 && areSymbols(words):
		e.near, e.far = words[0], words[1]
	default:
		return cannotRead(p)
	}
	return r.add(e)
}

// readLink reads an edge whose ends a dash or an arrow joins.
func (r *graphReader) readLink(p phrase, at int) error {
	e := typedEdges{form: linkForm, whole: p, near: p[:at].trim(), link: p[at], far: p[at+1:].trim()}
	second := e.far.index(token.isLink)
	switch before := e.near.last(); {
	case second > 0 && isCost(e.far[:second]) && !e.link.pointsRight() && (e.far[0].gap == noGap || e.far[:second].isGroup()): // S --2--> A
		e.link.text += e.far[second].text
		e.form = rowForm
		e.cost = e.far[:second]
		e.far = e.far[second+1:]
	case len(e.near) > 1 && before.number && before.text[0] == '-' && e.link.gap == noGap: // S -2-> A
		e.form = rowForm
		e.cost = phrase{before.withText(before.text[1:])}
		e.near = e.near[:len(e.near)-1]
	}
	second = e.far.index(token.isLink)
	if second < 0 {
		return r.add(e)
	}
	if e.far[second].isDash() && isCost(e.far[second+1:]) {
		return p.errorf("the last dash in %q could be a minus sign or another edge; put only a space or a colon before a cost, as in `A - B 5`", p.brief())
	}
	return p.errorf("%q has more than one link; put each edge on a line of its own, and a cost after a space", p.brief())
}

// hyphens counts the hyphens that could join an edge's ends.
func hyphens(p phrase) (count int) {
	for _, t := range p {
		if t.kind == wordToken && !t.number {
			count += strings.Count(t.text[1:], "-")
		}
	}
	return count
}

// atHyphen reads a line as an edge whose ends its first hyphen joins.
func atHyphen(p phrase) typedEdges {
	line := p.inside()
	i := slices.IndexFunc(line, func(t token) bool { return hyphens(phrase{t}) > 0 })
	t := line[i]
	cut := strings.Index(t.text[1:], "-") + 1
	near := append(slices.Clone(line[:i]), t.withText(t.text[:cut]))
	far := append(phrase{t.withText(t.text[cut+1:])}, line[i+1:]...)
	if line[0].is(openers) && i < line.after(0) { // (S-A): 2
		near = near[1:]
		far = slices.Delete(far, line.after(0)-1-i, line.after(0)-i)
	}
	return typedEdges{form: linkForm, whole: p, near: near, far: far, hyphen: true}
}

// resolveHyphens reads each line that a dash or a space may part in the way of the other lines.
func resolveHyphens(edges []typedEdges) error {
	dashed := slices.ContainsFunc(edges, func(e typedEdges) bool { return e.hyphen })
	spaced := slices.ContainsFunc(edges, func(e typedEdges) bool { return e.form == rowForm })
	for i, e := range edges {
		switch {
		case e.form != eitherForm:
		case dashed == spaced:
			return e.whole.errorf("cannot tell whether the hyphen or the space in %q parts the two names; put a dash with spaces between them, as in `A - B 5`", e.whole.brief())
		case spaced:
			edges[i].form = rowForm
		default:
			edges[i] = atHyphen(e.whole)
			edges[i].direction = e.direction
		}
	}
	return nil
}

// cannotRead refuses a line that has no form of an edge, with the likeliest cause.
func cannotRead(p phrase) error {
	ends, cost := cutCost(p)
	words, cells := ends.words(), p.inside().cells()
	if near := nearHeading(p[0].text); near != "" {
		return p.errorf("cannot read %q; did you mean %q?", p.brief(), near+":")
	}
	switch {
	case strings.ContainsFunc(p.String(), isArrowSign):
		return errArrow(p)
	case slices.Contains([]string{"import", "def", "print", "class", "return"}, p[0].text), strings.Contains(p[0].text, ".") && p.at(1).is("("):
		return p.errorf("%q is a program's code, which is not run; %s", p.brief(), edgeForms)
	case slices.ContainsFunc(cells, func(cell phrase) bool { return len(cell) == 0 }):
		return p.errorf("%q has an empty cell; give each edge two names and a cost, as in `A,B,5`", p.brief())
	case len(cells) == 4 && p.commaInNumber(len(p)-2):
		return errCommaInCost(p)
	case len(cells) == 3 && cost == nil:
		return p.errorf("the cost must be a number such as 3, 0.25 or 1/3, not %q", cells[2].brief())
	case len(cells) > 3:
		return p.errorf("%q has %d cells, and an edge has three; write it as in `A,B,5`", p.brief(), len(cells))
	case cost != nil && len(words) == 1 && hyphens(ends) == 0:
		return p.errorf("%q has one name and a number; an edge needs two names, as in `A - B 5`, and an estimate goes below a line `h:`", p.brief())
	case cost != nil && len(words) > 1 && words[len(words)-1].isNumber():
		return p.errorf("%q has more than one number; an edge has one cost, without spaces in it, as in `A - B 1200`", p.brief())
	case cost != nil && !ends.has(oneOf(signs)), hyphens(ends) > 1:
		return p.errorf("cannot tell where the first name in %q ends; put a dash with spaces between the two, as in `A - B 5`, or start a comment with #", p.brief())
	}
	return p.errorf("cannot read %q; %s; a title or a comment starts with #", p.brief(), edgeForms)
}

// nearHeading returns the heading that a word may be a typo for, or "".
func nearHeading(word string) string {
	if len(word) < 3 || graphKeys[strings.ToLower(word)] != "" {
		return ""
	}
	isTypo := func(heading string) bool { return oneTypoApart([]rune(strings.ToLower(word)), []rune(heading)) }
	if heading, found := xslices.Find([]string{"start", "goal", "heuristic", "heuristics", "positions", "directed", "undirected"}, isTypo); found {
		return heading
	}
	return input.Nearest(word, []string{"heuristic"})
}

func errCommaInCost(p phrase) error {
	return p.errorf("cannot tell the node from the cost in %q; write numbers with a point and no commas, as in `A - B 1200.5`", p.brief())
}
