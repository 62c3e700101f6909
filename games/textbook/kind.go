package textbook

import (
	"slices"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/xslices"
)

// kindOfText is the lens that a problem's text suits. A text that cannot be read passes for a graph.
func kindOfText(text string) lens.Kind {
	statements, _ := splitStatements(text)
	return kindOf(statements)
}

// kindOf tells the three kinds of problem apart: a model names its tables, and a graph
// its start and its goal. What does neither is a tree, or else is refused as the kind that it is most like.
func kindOf(statements []statement) lens.Kind {
	if len(statements) == 1 && !slices.ContainsFunc(statements[0].phrase, isNameWord) {
		return kindOfLine(statements[0].phrase)
	}
	parts, headings := map[modelKey]bool{}, map[graphKey]bool{}
	for _, s := range statements {
		p := s.trim()
		key, rest := modelHeading(p)
		if key != "" && !rest.has(token.isLink) && !isSymbol(p[0].text) || isConditional(p) {
			parts[key] = true
		}
		headings[graphHeading(p).key] = true
	}
	// Lines such as P(a | b) = 0.7 have no key.
	tables := xslices.Count([]modelKey{transitionKey, sensorKey, evidenceKey, observationsKey, priorKey, ""}, func(key modelKey) bool { return parts[key] })
	switch {
	case tables > 1 && (parts[statesKey] || !headings[goalKey]):
		return lens.Belief
	case len(statements) == 0, headings[startKey] && headings[goalKey]:
		return lens.Search
	}
	if _, err := parseTree(statements); err == nil && !parts[statesKey] && !parts[transitionKey] {
		return lens.Tree
	}
	switch {
	case !headings[goalKey] && (tables > 0 || parts[statesKey]):
		return lens.Belief
	case !headings[startKey] && !headings[goalKey] && looksLikeTree(statements):
		return lens.Tree
	}
	return lens.Search
}

// kindOfLine is the kind of one statement that names no node, which may be a very large tree.
func kindOfLine(p phrase) lens.Kind {
	if p.has(token.isLink) || p.at(0).is("{") && p.at(1).isWhole() && p.at(2).is(":") {
		return lens.Search
	}
	return lens.Tree
}

func isNameWord(t token) bool { return !t.number && t.isText() && playerOf(t) == 0 }

// looksLikeTree reports whether statements that are no whole problem are more like a tree than a graph:
// they name a player, or hold leaves and do not number their nodes.
func looksLikeTree(statements []statement) bool {
	isOutline := len(statements) > 1 && len(statements[0].phrase) == 1 && statements[1].indent() > statements[0].indent()
	leaves := isOutline && graphHeading(statements[0].phrase).key == ""
	numberedNodes := false
	for _, s := range statements {
		if slices.ContainsFunc(s.phrase, func(t token) bool { return playerOf(t) != 0 && t.text != "min" }) {
			return true
		}
		leaves = leaves || holdsLeaves(s)
		numberedNodes = numberedNodes || s.at(0).isWhole() && s.at(1).is(":") || s.at(0).isWhole() && s.at(1).isLink()
	}
	return leaves && !numberedNodes
}

// holdsLeaves reports whether a statement has numbers that follow no name, as a cost would.
func holdsLeaves(s statement) bool {
	p := s.trim()
	if p.isNumber() || p.at(0).is("[") && !p.at(1).is("(") && p.at(2).kind != quotedToken {
		return true
	}
	if graphHeading(p).key != "" || len(p) <= 5 && isEdgeRow(p) && s.margin == "" {
		return false
	}
	var previous token
	for i, t := range p {
		if t.number && (previous.number && !p.at(i+1).is(":") && !p[0].number || previous.number && !p.has(token.isLink) || p.at(i-1).is("[")) {
			return true
		}
		if !t.is(separators) {
			previous = t
		}
	}
	return false
}
