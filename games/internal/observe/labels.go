package observe

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/xslices"
)

// sampleSize is how many entries or calls are read to choose the part that is their state.
const sampleSize = 200

var (
	stateName    = regexp.MustCompile(`(?i)^_*(state|board|grid|pos|position|config|configuration|tiles|puzzle|cell|city|word|location|loc|name)$`)
	linkName     = regexp.MustCompile(`(?i)parent|prev|pred|came|father|children|path|history|visited|closed|seen`)
	bookkeeping  = regexp.MustCompile(`(?i)^_*(action|move|op|operator|direction|dir|[fgh](_?(cost|score|val|value|n))?|cost|priority|heuristic|depth|alpha|beta|id|count|counter)$`)
	axisName     = regexp.MustCompile(`(?i)^(x|y|r|c|row|col|column)$`)
	elidedObject = regexp.MustCompile(`^\w+\(…\)$`)
)

// sample is an entry or a call's arguments, with those of its parent if it has one.
type sample struct{ own, parent value }

func (s sample) at(p path) sample { return sample{s.own.at(p), s.parent.at(p)} }

// stateParts says where the state is in an entry or in a call's arguments.
type stateParts struct {
	shown []path // together they are its label
	all   []path // everything that may tell two states apart
}

// chooseStateParts leaves out constants, costs, counters, links to parents and growing paths, and takes the largest part that is left.
// If nothing is, it takes the part of a growing path that is given, which may be all of it.
func chooseStateParts(samples []sample, excluded []path, ofPath path) stateParts {
	c := partChooser{samples: samples, excluded: excluded}
	kept, _ := c.keep(nil)
	if len(c.choose(kept)) == 0 && len(c.paths) > 0 {
		kept = []path{slices.Concat(c.paths[0], ofPath)}
	}
	if len(kept) == 0 && len(c.rising) > 0 { // the state is a number that only rises
		kept = c.rising[len(c.rising)-1:]
	}
	parts := stateParts{shown: c.choose(kept), all: slices.DeleteFunc(slices.Clone(kept), c.isAction)}
	// A number that only rises may be a depth, or a row, a time or a count of stops that is part of the state.
	for _, p := range c.rising {
		if slices.ContainsFunc(kept, func(other path) bool { return slices.Equal(other, p) }) {
			continue
		}
		parts.all = append(parts.all, p)
		if with := c.inOrder(append(slices.Clone(parts.shown), p)); c.tellsApart(with) > c.tellsApart(parts.shown) && !c.isCounter(p) && c.areNumbers(with) {
			parts.shown = with
		}
	}
	return parts
}

// tellsApart returns how many different states some parts show among the samples.
func (c *partChooser) tellsApart(parts []path) int {
	texts := map[string]bool{}
	for _, s := range c.samples {
		texts[joinParts(parts, func(p path) string { return s.own.at(p).text })] = true
	}
	return len(texts)
}

func (c *partChooser) isCounter(p path) bool {
	return len(c.samples) > 20 && distinct(c.column(p)) == len(c.samples)
}

func (c *partChooser) areNumbers(parts []path) bool {
	return !slices.ContainsFunc(parts, func(p path) bool { return c.samples[len(c.samples)-1].own.at(p).kind != number })
}

// inOrder sorts parts as they stand in an entry.
func (c *partChooser) inOrder(parts []path) []path {
	last := c.samples[len(c.samples)-1].own
	place := func(p path) int {
		return slices.IndexFunc(last.at(p[:len(p)-1]).parts, func(part value) bool { return part.name == nameOf(p) })
	}
	slices.SortStableFunc(parts, func(a, b path) int { return cmp.Or(len(a)-len(b), place(a)-place(b)) })
	return parts
}

type partChooser struct {
	samples  []sample
	excluded []path
	paths    []path // those that grow
	rising   []path // the numbers that accumulate
}

func (c *partChooser) column(p path) []sample {
	return xslices.Map(c.samples, func(s sample) sample { return s.at(p) })
}

func nameOf(p path) string {
	if len(p) == 0 {
		return ""
	}
	return p[len(p)-1]
}

// keep returns the parts at or below a path that may be the state, and whether that is all of it, constants aside.
func (c *partChooser) keep(p path) (kept []path, whole bool) {
	column := c.column(p)
	last := column[len(column)-1].own
	switch {
	case distinct(column) <= 1:
		return nil, !strings.Contains(last.text, ellipsis)
	case slices.ContainsFunc(c.excluded, func(e path) bool { return slices.Equal(e, p) }), bookkeeping.MatchString(nameOf(p)) && last.isScalar():
		return nil, false
	case grows(column):
		if last.kind == sequence {
			c.paths = append(c.paths, p)
		}
		return nil, false
	case linkName.MatchString(nameOf(p)), elidedObject.MatchString(last.text), isParents(column, c.samples, p):
		return nil, false
	case accumulates(column):
		if !depthName.MatchString(nameOf(p)) || len(p) == 0 {
			c.rising = append(c.rising, p)
		}
		return nil, false
	case !isRecord(column) || len(p) > 3 || len(p) > 0 && last.kind == sequence && cellsOf(last) != nil && !c.hasExcludedBelow(p):
		return []path{p}, true
	}
	whole = true
	for _, part := range last.parts {
		inner, all := c.keep(p.to(part.name))
		kept = append(kept, inner...)
		whole = whole && all
	}
	if whole && last.kind == sequence {
		return []path{p}, true
	}
	return kept, false
}

func (c *partChooser) hasExcludedBelow(p path) bool {
	return slices.ContainsFunc(c.excluded, func(e path) bool { return len(e) > len(p) && slices.Equal(e[:len(p)], p) })
}

func distinct(column []sample) int {
	texts := map[string]bool{}
	for _, s := range column {
		texts[s.own.text] = true
	}
	return len(texts)
}

// isRecord reports whether the values have parts of different meanings, unlike a board.
func isRecord(column []sample) bool {
	last := column[len(column)-1].own
	switch last.kind {
	case object:
		return true
	case dict:
		return !slices.ContainsFunc(last.parts, func(part value) bool { return part.name == "" || part.name[0] < 'A' || part.name[0] > 'z' })
	case sequence:
		sameLength := !slices.ContainsFunc(column, func(s sample) bool { return s.own.length() != last.length() })
		return sameLength && len(last.parts) <= 8 && rowsOf(last) == nil
	}
	return false
}

// onEveryEdge reports whether something holds between each sample and its parent, and there are such pairs.
func onEveryEdge(column []sample, holds func(own, parent value) bool) bool {
	edges := 0
	for _, s := range column {
		if s.parent.kind == missing {
			continue
		}
		if !holds(s.own, s.parent) {
			return false
		}
		edges++
	}
	return edges > 1
}

func grows(column []sample) bool {
	return onEveryEdge(column, func(own, parent value) bool {
		return (own.kind == sequence || own.kind == str) && (own.length() > parent.length() || strings.HasSuffix(own.text, ellipsis))
	})
}

// accumulates reports whether numbers rise from each parent to its child, as a cost and a counter do, or fall by one, as a depth may.
func accumulates(column []sample) bool {
	return onEveryEdge(column, func(own, parent value) bool { return own.asNumber() > parent.asNumber() }) ||
		onEveryEdge(column, func(own, parent value) bool { return own.asNumber() == parent.asNumber()-1 })
}

// isParents reports whether a part repeats another part of the parent's entry, as the state that it came from does.
func isParents(column, samples []sample, p path) bool {
	if len(p) == 0 {
		return false
	}
	owner := p[:len(p)-1]
	return slices.ContainsFunc(samples[len(samples)-1].own.at(owner).parts, func(other value) bool {
		pairs := make([]sample, len(samples))
		for i, s := range samples {
			pairs[i] = sample{column[i].own, s.parent.at(owner.to(other.name))}
		}
		return other.name != nameOf(p) && onEveryEdge(pairs, func(own, parent value) bool { return own.text == parent.text })
	})
}

// isAction reports whether a part looks like the move that led to a state: it has few values, and the start has none or passes its own down.
func (c *partChooser) isAction(p path) bool {
	column := c.column(p)
	last := column[len(column)-1].own
	start := column[0].own
	inherited := onEveryEdge(column, func(own, parent value) bool { return own.text == parent.text }) // as the first move of a path is
	return len(p) > 0 && distinct(column) <= 13 && (start.kind != last.kind || start.text == "''" || inherited)
}

func (c *partChooser) size(p path) int {
	return xslices.Sum(c.samples, func(s sample) int { return len(s.own.at(p).text) })
}

// choose returns the parts that make the label.
func (c *partChooser) choose(kept []path) []path {
	last := c.samples[len(c.samples)-1].own
	if others := xslices.Filter(kept, func(p path) bool { return len(p) == 0 || p[0] != "self" }); slices.ContainsFunc(others, func(p path) bool { return !last.at(p).isScalar() }) {
		kept = others
	}
	if boards := xslices.Filter(kept, func(p path) bool { return rowsOf(last.at(p)) != nil }); len(boards) > 0 {
		return boards[:1]
	}
	if named := xslices.Filter(kept, func(p path) bool { return slices.ContainsFunc(p, stateName.MatchString) }); len(named) > 0 {
		kept = named
	}
	if axes := xslices.Filter(kept, func(p path) bool { return axisName.MatchString(nameOf(p)) }); len(axes) >= 2 {
		return axes
	}
	if varied := xslices.Filter(kept, func(p path) bool { return !c.isAction(p) && (distinct(c.column(p)) > 2 || last.at(p).kind == number) }); len(varied) > 0 {
		kept = varied
	}
	kept = xslices.Filter(kept, func(p path) bool { return last.at(p).kind != word || distinct(c.column(p)) > 3 }) // a flag, such as whose turn it is
	const mostParts = 3
	larger := xslices.Filter(kept, func(p path) bool { return last.at(p).kind != number && last.at(p).kind != word })
	if len(kept) > mostParts && len(larger) > 0 {
		return []path{slices.MaxFunc(larger, func(a, b path) int { return cmp.Compare(c.size(a), c.size(b)) })}
	}
	return kept
}

// textAt returns some parts of a value's text as that of one value, or "" if there are none.
func textAt(text string, parts []path) string {
	return joinParts(parts, func(p path) string { return partText(text, p) })
}

func joinParts(parts []path, textOf func(path) string) string {
	texts := xslices.Map(parts, textOf)
	if len(texts) > 1 {
		return "(" + strings.Join(texts, ", ") + ")"
	}
	return strings.Join(texts, "")
}
