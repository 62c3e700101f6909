package textbook

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// mostWarnings is how many nodes are warned of.
const mostWarnings = 5

// checkNames refuses a node whose name probably includes something else by mistake: a remark, a number, a heading or another node.
func (b *graphBuilder) checkNames(edges []typedEdges, reader *targetReader) error {
	for n, use := range b.uses {
		if use.declared || use.near > 0 && use.far > 0 {
			continue
		}
		if err := b.checkWords(n, reader); err != nil {
			return err
		}
		if use.far == 0 && use.edge.form == listForm && !use.edge.inDictionary && b.isHeading(n, edges) {
			if near := nearHeading(b.names[n]); near != "" {
				return use.first.errorf("cannot read %q; did you mean %q?", use.edge.whole.brief(), near+":")
			}
			return use.first.errorf("%q is no heading, and no edge leads to a node of that name; %s; a title or a comment starts with #", b.names[n], edgeForms)
		}
	}
	for _, cost := range reader.afterComma {
		if n, ok := b.numbers[cost.text]; ok && b.uses[n].far == 0 && !b.uses[n].declared {
			return cost.errorf("%s could be a cost or another node; write `1 -> 2 (5)` for a cost, and `1: 2, 5` for two edges", cost.text)
		}
	}
	return nil
}

// isHeading reports whether a list that nothing leads to is more like a title or a remark than a node's edges.
func (b *graphBuilder) isHeading(n int, edges []typedEdges) bool {
	lists := xslices.Count(edges, func(e typedEdges) bool { return e.form == listForm })
	isolated := !slices.ContainsFunc(b.steps[n], func(step search.Step[int32]) bool {
		use := b.uses[step.State]
		return use.declared || use.near+use.far > 1
	})
	estimates := len(b.steps[n]) >= max(3, len(b.names)-3)
	standsApart := lists < len(edges)/2 || (lists == 1 || isolated) && len(edges) > 1 || estimates && b.leadsToAnEnd(n)
	return !isSymbol(b.names[n]) && !isNumber(b.names[n]) && (standsApart || nearHeading(b.names[n]) != "")
}

// leadsToAnEnd reports whether a node's edges lead to the start or a goal, as a list of estimates would seem to.
func (b *graphBuilder) leadsToAnEnd(n int) bool {
	return slices.ContainsFunc(b.steps[n], func(step search.Step[int32]) bool { return b.uses[step.State].declared })
}

// checkWords refuses a name of several words that is another node's with something before or after it.
func (b *graphBuilder) checkWords(n int, reader *targetReader) error {
	use := b.uses[n]
	name, line := use.first, use.edge.whole
	isNode := func(p phrase) bool {
		_, ok := b.numbers[fold(p.String())]
		return ok
	}
	if len(name) == 1 && !name[0].number && !strings.ContainsFunc(name[0].text, isNameSign) {
		return name.errorf("%q in %q is no name; %s", name[0].text, line.brief(), edgeForms)
	}
	for cut := 1; cut < len(name); cut++ {
		before, after := name[:cut], name[cut:]
		likelyNode := reader.isCertain(before) || len(before) == 1 && isSymbol(before[0].text)
		startsWithNode := isNode(before) || likelyNode && after[0].number && use.near == 0
		switch {
		case startsWithNode && after[0].number && use.near == 0 && len(after) > 1 && !after[1].number:
			return name.errorf("cannot tell what %q means after the cost in %q; write an edge as `A - B 5`, or as `A -> B 5` if it goes one way, and start a comment with #", after[1:].brief(), line.brief())
		case startsWithNode && after[0].number && use.near == 0:
			return name.errorf("%q has more than one number after %s; write a cost without spaces, as in `A - B 1200`, or a name in quotes", line.brief(), before.brief())
		case startsWithNode && isNode(after), (startsWithNode || isNode(after)) && use.edge.form == listForm && len(use.edge.far.items()) == 1 && use.near == 0 && b.withCost == nil:
			return name.errorf("%q could be one node or several; give each edge a line of its own, or put the one name in quotes", name.brief())
		case startsWithNode && isRemark(after, before):
			return name.errorf("cannot tell what %q means after %s; write an edge as `A - B 5`, or put the whole name in quotes", after.brief(), before.brief())
		case isNode(after) && (isRemark(before, after) || before.isNumber()):
			return name.errorf("cannot tell what %q means before %s; write an edge as `A - B 5`, or put the whole name in quotes", before.brief(), after.brief())
		}
	}
	return nil
}

func isNameSign(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.Is(unicode.So, r)
}

// isRemark reports whether some words are unlike the node's name beside them: in brackets, in small letters, or beside a single letter.
func isRemark(words, node phrase) bool {
	first, _ := utf8.DecodeRuneInString(words[0].text)
	initial, _ := utf8.DecodeRuneInString(node[0].text)
	return !isNameSign(first) || unicode.IsLower(first) && (!unicode.IsLower(initial) || isSymbol(node.String()))
}

// findWarnings warns where the text is a valid graph, but perhaps not the one that was meant.
func (b *graphBuilder) findWarnings(file string, edges []typedEdges) (warnings []string) {
	reached := b.reached()
	spelt := xslices.Map(b.names, func(name string) []rune { return []rune(strings.ToLower(fold(name))) })
	for n, use := range b.uses {
		if warning := b.nameWarning(n, spelt, reached); warning != "" && len(warnings) < mostWarnings {
			warnings = append(warnings, fmt.Sprintf("%s:%d: %s", file, use.first[0].line, warning))
		}
	}
	if warning := b.directionWarning(edges); warning != "" {
		warnings = append(warnings, file+": "+warning)
	}
	return warnings
}

// reached marks the nodes that a search can come to. It never goes on from a goal.
func (b *graphBuilder) reached() []bool {
	reached := make([]bool, len(b.names))
	reached[b.start] = true
	for queue := []int32{b.start}; len(queue) > 0; queue = queue[1:] {
		for _, step := range b.steps[queue[0]] {
			if !reached[step.State] && (!b.goal[queue[0]] || b.goal[b.start]) {
				reached[step.State] = true
				queue = append(queue, step.State)
			}
		}
	}
	return reached
}

// nameWarning says why a node looks like a typo, or is empty.
func (b *graphBuilder) nameWarning(n int, spelt [][]rune, reached []bool) string {
	use, name := b.uses[n], b.names[n]
	once := use.near+use.far == 1 && !b.goal[n] && n != int(b.start)
	if reached[n] && !once || b.informed && reached[n] {
		return ""
	}
	for other := range b.names {
		if other == n || !b.isTypo(n, other, spelt) {
			continue
		}
		otherOnce := b.uses[other].near+b.uses[other].far == 1
		switch {
		case !reached[n] && (reached[other] || other < n):
			return fmt.Sprintf("%q cannot be reached from %s and is one slip from %q; if they are one node, spell them alike", name, b.names[b.start], b.names[other])
		case reached[n] && reached[other] && len(spelt[n]) != 3 && (!otherOnce || other < n || b.goal[other]):
			return fmt.Sprintf("%q is named only once and is one slip from %q; if they are one node, spell them alike", name, b.names[other])
		}
	}
	if length := leadingName(use.first[:len(use.first)-1], b.nodes.has); length > 0 && once && !use.declared {
		return fmt.Sprintf("%q is read as one node, though %q is another; if that is meant, put it in quotes", name, use.first[:length].String())
	}
	return ""
}

// isTypo reports whether two names are so alike that one may be a typo for the other. Neighbours are meant to differ.
func (b *graphBuilder) isTypo(n, other int, spelt [][]rune) bool {
	_, there := b.joined[[2]int32{int32(n), int32(other)}]
	_, back := b.joined[[2]int32{int32(other), int32(n)}]
	if there || back {
		return false
	}
	if slices.Equal(spelt[n], spelt[other]) { // a and A
		return true
	}
	lettered := func(name []rune) bool { return len(name) < 3 || !unicode.IsLetter(name[len(name)-2]) } // Gate A
	return !lettered(spelt[n]) && !lettered(spelt[other]) && oneTypoApart(spelt[n], spelt[other])
}

// checkDirection refuses rows that may be meant to go one way or both ways, if the cheapest path depends on which.
func (b *graphBuilder) checkDirection(edges []typedEdges) error {
	first := slices.IndexFunc(edges, func(e typedEdges) bool { return e.ordered && e.direction == unspecified })
	if first < 0 {
		return nil
	}
	asTyped := *b.graph
	asTyped.steps = b.asTyped
	oneWay := asTyped.costsToGoal()[b.start]
	bothWays := b.costsToGoal()[b.start]
	if oneWay == bothWays || math.IsInf(oneWay, 1) {
		return nil
	}
	return edges[first].whole.errorf("the cheapest path costs %s if these edges go one way, and %s if they go both ways; put a line `directed` or `undirected` above them",
		text.Number(oneWay), text.Number(bothWays))
}

// directionWarning warns if adjacency lists, which go one way, lead to no goal.
func (b *graphBuilder) directionWarning(edges []typedEdges) string {
	if slices.ContainsFunc(edges, func(e typedEdges) bool { return e.form == listForm && e.direction == unspecified }) && math.IsInf(b.costsToGoal()[b.start], 1) {
		return "no goal can be reached, as a node's list leads only away from it; if the edges go both ways, put `undirected` above them"
	}
	return ""
}
