package textbook

import (
	"regexp"
	"slices"
	"strings"
)

// target is the far end of an edge, and its cost if one was typed.
type target struct{ name, cost phrase }

// noTargets are the ways to say that a node has no edges.
var noTargets = setOf("- -- none None null nil ∅")

// targetReader parts the far ends of edges from each other and from their costs. It goes by the
// names that are certain: the near ends, the start and the goals.
type targetReader struct {
	certain  map[string]bool // by folded name
	numbered map[string]bool // the Room of a Room 1, so that the 2 of Room 2 is no cost
	pairs    bool            // a list such as `1: 2 5, 3 1` shows that two numbers are a node and a cost
	singles  bool            // a list such as `1: 2 3 4` shows that each number is a node
	// afterComma is the costs of edges such as `1 -> 2, 3`, which may have been meant as nodes.
	afterComma []token
}

func newTargetReader(edges []typedEdges, under map[graphKey][]phrase) *targetReader {
	r := &targetReader{certain: map[string]bool{}, numbered: map[string]bool{}}
	var names []phrase
	for _, e := range edges {
		names = append(names, e.near)
		if e.form == listForm && every(e.far.texts(), func(t token) bool { return t.number }) {
			items := e.far.inside().items()
			r.pairs = r.pairs || len(items) > 1 && len(items[0].texts()) == 2
			r.singles = r.singles || len(items) == 1 && len(items[0])%2 == 1 && every(items[0], token.isText)
		}
	}
	for _, name := range names {
		if len(name) > 1 && name.last().number {
			r.numbered[fold(name[:len(name)-1].String())] = true
		}
	}
	for _, list := range slices.Concat(under[startKey], under[goalKey], under[nodesKey]) {
		for _, item := range list.inside().items() {
			if words := item.words(); areSymbols(words) {
				names = append(names, words...)
			} else {
				names = append(names, item)
			}
		}
	}
	for _, name := range names {
		r.certain[fold(name.String())] = true
	}
	return r
}

func (r *targetReader) isCertain(name phrase) bool { return r.certain[fold(name.String())] }

// targets reads the far side of some edges.
func (r *targetReader) targets(e typedEdges) ([]target, error) {
	if e.form == rowForm {
		return []target{{e.far, e.cost}}, nil
	}
	list := e.far.inside().trim()
	if e.form == listForm && (len(list) == 0 || len(list) == 1 && noTargets[list[0].text] && !r.isCertain(list)) {
		return nil, nil
	}
	for i := range list {
		if list.commaInNumber(i) && (list.at(i-2).isText() || list.at(i-2).is(":=(")) && !e.near.isNumber() {
			return nil, errCommaInCost(e.whole)
		}
	}
	items := list.items()
	if len(items) == 2 && isCost(items[1]) && r.isOneEdge(e, items) {
		if items[0].isNumber() {
			r.afterComma = append(r.afterComma, items[1][0])
		}
		return []target{{items[0], items[1]}}, nil
	}
	var targets []target
	for _, item := range items {
		for len(item) > 0 {
			found, rest, err := r.next(e, item, len(items) == 1)
			if err != nil {
				return nil, err
			}
			targets = append(targets, found...)
			item = rest
		}
	}
	if len(targets) == 0 {
		return nil, e.whole.errorf("a name is missing in %q; add it", e.whole.brief())
	}
	return targets, nil
}

// isOneEdge reports whether two items, the second of which may be a cost, are as in `S -> A, 2` or `S: (A, 2)`.
func (r *targetReader) isOneEdge(e typedEdges, items []phrase) bool {
	if _, cost := cutCost(items[0]); cost != nil && !cost.isNumber() || items[0].isGroup() {
		return false
	}
	if items[0].isNumber() {
		return e.form == linkForm && !e.far.isGroup() || r.pairs && e.far[0].is("(")
	}
	return !items[1].isNumber() || e.form == linkForm || !r.isCertain(items[1])
}

// endsInName reports whether the number that a phrase ends in is part of a name.
func (r *targetReader) endsInName(p phrase) bool {
	return r.isCertain(p) || r.numbered[fold(p[:len(p)-1].String())]
}

// next reads what an item starts with: a pair in brackets, or words and any cost after them.
func (r *targetReader) next(e typedEdges, item phrase, alone bool) (found []target, rest phrase, err error) {
	if item[0].is(openers) {
		pair, err := readPair(item[:item.after(0)])
		return []target{pair}, item[item.after(0):], err
	}
	if item[0].text == "h" && item.at(1).is("=") && !r.isCertain(item[:1]) {
		return nil, nil, item.errorf("%q stands among the edges; put the estimates on a line such as `h: A 4, B 2`", item.brief())
	}
	end := nameEnd(item)
	if end == 0 {
		return nil, nil, item.errorf("a name is missing before %q in %q; %s", item[0].text, e.whole.brief(), edgeForms)
	}
	words, rest := item[:end], item[end:]
	var cost phrase
	for length := min(len(rest), longestCost); length > 0 && cost == nil; length-- {
		if isCost(rest[:length]) {
			cost, rest = rest[:length], rest[length:]
		}
	}
	if cost == nil && len(rest) > 0 {
		return nil, nil, rest.errorf("%q after %s is not one cost; write an edge as `A - B 5`, and start a comment with #", rest.brief(), words.brief())
	}
	if e.form == listForm && alone && cost == nil && len(words) > 1 && every(words, func(t token) bool { return t.number }) {
		found, err = r.numbers(e, words)
		return found, rest, err
	}
	if cost == nil && !r.endsInName(words) {
		words, cost = cutCost(words)
	}
	found = r.splitTargets(e, words)
	if cost != nil {
		if found[len(found)-1].cost != nil {
			found = []target{{name: words}}
		}
		found[len(found)-1].cost = cost
	}
	return found, rest, nil
}

// nameEnd returns how many of an item's tokens come before any marked cost.
func nameEnd(item phrase) (end int) {
	for end < len(item) {
		part := item[end:item.after(end)]
		isRemark := end > 0 && part[0].is("(") && every(part.inside(), token.isWord)
		if !part[0].isText() && !isRemark {
			break
		}
		if end > 0 && isCostWord(part[0]) && isCost(item[end:]) {
			break
		}
		end += len(part)
	}
	return end
}

// readPair reads (A, 5) or (5, A).
func readPair(group phrase) (target, error) {
	parts := group.inside().items()
	if len(parts) == 1 {
		if name, cost := cutCost(parts[0]); cost != nil {
			return target{name, cost}, nil
		}
	}
	switch {
	case len(parts) != 2:
	case isCost(parts[1]):
		return target{parts[0], parts[1]}, nil
	case isCost(parts[0]):
		return target{parts[1], parts[0]}, nil
	}
	return target{}, group.errorf("%s is not a node and a cost; write it as in (A, 5), and start a comment with #", group.brief())
}

// numbers reads a list such as `1: 2 3`, in which nodes are numbers.
func (r *targetReader) numbers(e typedEdges, words phrase) (found []target, err error) {
	switch {
	case r.pairs && len(words) == 2:
		return []target{{words[:1], words[1:]}}, nil
	case !r.singles && e.near.isNumber():
		return nil, e.whole.errorf("cannot tell the nodes from the costs in %q; put commas between nodes and brackets around costs, as in `1: 2(5), 3(1)`", e.whole.brief())
	}
	for i := range words {
		found = append(found, target{name: words[i : i+1]})
	}
	return found, nil
}

// splitTargets parts words such as `A B` or `A 1 B 4` into targets, if each is plainly a node. Else they are one name.
func (r *targetReader) splitTargets(e typedEdges, words phrase) (found []target) {
	if r.isCertain(words) {
		return []target{{name: words}}
	}
	isNode := func(name phrase) bool {
		return r.isCertain(name) && !name.isNumber() || len(name) == 1 && (isSymbol(name[0].text) || name[0].kind == quotedToken)
	}
	for rest := words; len(rest) > 0; {
		if name, cost, ok := strings.Cut(rest[0].text, "-"); ok && e.form == listForm && rest[0].kind == wordToken && isNumber(cost) && !r.isCertain(rest[:1]) {
			if node := (phrase{rest[0].withText(name)}); isNode(node) {
				found = append(found, target{node, phrase{rest[0].withText(cost)}})
				rest = rest[1:]
				continue
			}
		}
		length := leadingName(rest, isNode)
		if length == 0 {
			return []target{{name: words}}
		}
		next := target{name: rest[:length]}
		rest = rest[length:]
		if rest.at(0).number {
			next.cost, rest = rest[:1], rest[1:]
		}
		found = append(found, next)
	}
	if len(found) == 1 && len(words) > 1 {
		return []target{{name: words}}
	}
	return found
}

var (
	// costWords may stand before a cost. One of a single letter needs an equals sign.
	costWords = setOf("cost costs weight label distance dist length len time with of c w d")
	// units maps each spelling of a unit to its name.
	units = meanings(map[string]string{
		"km": "km", "m": "m", "$": "$", "€": "€", "£": "£",
		"mi": "mi, mile, miles", "min": "min, mins, minute, minutes", "h": "h, hr, hrs, hour, hours", "s": "s, sec, seconds",
	})
	withUnit = regexp.MustCompile(`^([$€£]?)([-+]?[\d.]+)(\D*)$`)
)

func isCostWord(t token) bool { return costWords[t.text] || len(t.text) > 1 && costWords[t.lower()] }

// amount is a number, and the unit that it was typed with, if any.
type amount struct {
	token
	unit string
}

// amountOf reads a word such as 140, 140km or $5. Of one that was only meant as a number, token.value says so.
func amountOf(t token) (amount, bool) {
	if t.number {
		return amount{token: t}, true
	}
	if m := withUnit.FindStringSubmatch(t.text); m != nil && units[m[1]+m[3]] != "" {
		return amount{t.withText(m[2]), m[1] + m[3]}, true
	}
	return amount{token: t}, t.isText() && looksNumeric(t.text)
}

// costOf reads a phrase that is a cost and no more, such as `5`, `: 5 km`, `(cost 5)` or `[weight=5]`.
func costOf(p phrase) (amount, bool) {
	if p.at(0).is(":=") {
		p = p[1:]
	}
	p = p.inside()
	for isCostWord(p.at(0)) && (len(p[0].text) > 1 || p.at(1).is("=")) {
		p = p[1:]
	}
	if p.at(0).is(":=") {
		p = p[1:]
	}
	cost, ok := amountOf(p.at(0))
	if len(p) == 2 && cost.unit == "" && units[p[1].text] != "" {
		cost.unit = p[1].text
		return cost, ok
	}
	return cost, ok && len(p) == 1
}

func isCost(p phrase) bool {
	_, ok := costOf(p)
	return ok
}

// longestCost is the most tokens that a cost takes.
const longestCost = 8

// cutCost parts the longest cost from the end of a phrase. If there is none, cost is nil.
func cutCost(p phrase) (before, cost phrase) {
	for i := p.after(0); i < len(p); i = p.after(i) {
		if len(p)-i <= longestCost && isCost(p[i:]) {
			return p[:i].trim(), p[i:]
		}
	}
	return p, nil
}
