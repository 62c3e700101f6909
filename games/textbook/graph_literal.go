package textbook

import (
	"slices"
	"strings"
)

// constructors are the calls that may stand around a Python literal.
var constructors = setOf("dict set list tuple Graph UndirectedGraph np.array numpy.array")

// withoutCalls removes calls such as dict(...) from around a literal, and returns their names.
func withoutCalls(p phrase) (literal phrase, calls []string) {
	for len(p) > 1 && constructors[p[0].text] && p[1:].isGroup() {
		calls = append(calls, p[0].text)
		p = p[1:]
		if inner := p.inside().trim(); inner.isGroup() || constructors[inner.at(0).text] && inner[1:].isGroup() {
			p = inner
		}
	}
	return p, calls
}

// readLiteral reads a Python dictionary or list, with any `name =` before it. It reports whether the statement is one.
func (r *graphReader) readLiteral(p phrase) (bool, error) {
	var variable token
	value := p
	if p.at(1).is("=") {
		variable, value = p[0], p[2:]
	}
	value, calls := withoutCalls(value)
	if !value.isGroup() {
		return false, nil
	}
	entries := value.inside().items()
	isEntry := func(entry phrase) bool { return entry.has(oneOf(":=")) && !entry.has(token.isLink) }
	isEstimate := func(entry phrase) bool {
		return len(entry) > 2 && !entry[0].is(openers) && looksNumeric(entry.last().text)
	}
	isEdge := func(entry phrase) bool { return entry.isGroup() || entry.has(token.isLink) || hyphens(entry) == 1 }
	switch {
	case r.mentioned[variable.text] && !slices.ContainsFunc(entries, isNested): // S = [A, B]
		return true, r.addList(p, p[:1], value)
	case every(entries, isEntry) && every(entries, isEstimate) && hyphens(entries[0]) == 0:
		if variable.text != "" && !namesEstimates(variable) {
			return true, p.errorf("cannot tell what %q holds; if it is the estimates, call it `h`", variable.text)
		}
		r.under[estimatesKey] = append(r.under[estimatesKey], value)
		return true, nil
	case !slices.ContainsFunc(entries, isEntry) && !every(entries, isEdge):
		return false, nil
	}
	if r.variable.text != "" && variable.text != "" {
		return true, p.errorf("%q is a second graph, after %q on line %d; keep one, with the costs in it", variable.text, r.variable.text, r.variable.line)
	}
	r.variable = variable
	if slices.Contains(calls, "UndirectedGraph") {
		r.direction = undirected
	}
	keys := map[string]int32{}
	for _, entry := range entries {
		key, _, _ := entry.cut(":=")
		if first, twice := keys[key.String()]; twice && isEntry(entry) {
			return true, entry.errorf("the dictionary has %s twice, first on line %d; keep one", key.brief(), first)
		}
		keys[key.String()] = entry[0].line
		if err := r.readEntry(entry, isEntry(entry)); err != nil {
			return true, err
		}
	}
	return true, nil
}

// isNested reports whether an entry of a literal is a whole edge, or a node with its edges.
func isNested(entry phrase) bool {
	return len(entry.inside().items()) == 3 || !entry.isGroup() && entry.has(oneOf("[{"))
}

// namesEstimates reports whether a variable has a name such as h_values or heuristic_table.
func namesEstimates(variable token) bool {
	name := variable.lower()
	return strings.HasPrefix(name, "h_") || strings.HasSuffix(name, "_h") || slices.ContainsFunc([]string{"heur", "estimat", "sld", "straight", "to_goal"},
		func(part string) bool { return strings.Contains(name, part) })
}

// readEntry reads an edge of a list, or an entry of a dictionary: a node and its edges, or two nodes and a cost.
func (r *graphReader) readEntry(entry phrase, hasKey bool) error {
	key, value, _ := entry.cut(":=")
	if !hasKey || isCost(value) && value.isNumber() && (key.isGroup() || hyphens(key) == 1) {
		return r.readEdge(entry)
	}
	if value.has(oneOf(":")) {
		return value.errorf("a comma is missing after the edges of %s; add it", key.brief())
	}
	if err := r.addList(entry, key, value); err != nil {
		return err
	}
	r.edges[len(r.edges)-1].inDictionary = true
	return nil
}

// addList adds a node and the list of its edges.
func (r *graphReader) addList(whole, head, targets phrase) error {
	targets, _ = withoutCalls(targets.trim())
	if head.isGroup() && len(head.inside().items()) > 1 {
		return head.errorf("%s is no name; if it is meant as one, put it in quotes wherever it stands", head.brief())
	}
	return r.add(typedEdges{form: listForm, whole: whole, near: head, far: targets})
}

// isGraphviz reports whether a statement is `digraph NAME { ... }` or `graph NAME { ... }`.
func isGraphviz(p phrase) bool {
	open := p.index(oneOf("{"))
	return (p[0].text == "digraph" || p[0].text == "graph") && (open == 1 || open == 2 && p[1].isText()) &&
		p[open:].isGroup() && p[open:].inside().has(token.isLink)
}

func (r *graphReader) readGraphviz(p phrase) error {
	for _, line := range nonEmpty(p[p.index(oneOf("{")):].inside().split(";", lineBreak)) {
		link := line.index(token.isLink)
		if link < 0 {
			return line.errorf("%q is no edge; of Graphviz only edges such as `A -> B [weight=5]` are read, so remove it", line.brief())
		}
		if err := r.readLink(line, link); err != nil {
			return err
		}
	}
	return nil
}
