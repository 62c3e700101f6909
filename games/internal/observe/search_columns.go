package observe

import (
	"cmp"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/layouts/text"
)

// orderFit is a column, or the sum of two, that every take agrees with.
type orderFit struct {
	column
	terms     []column
	greatest  bool
	overruled int
}

// tryColumns looks for a number, or a sum of two, that explains every take. If the order of age does too, only a number named as a priority counts.
func (s *searchRun) tryColumns(columns []column, onlyNamed bool) bool {
	var fits []orderFit
	try := func(c column, terms ...column) {
		for _, greatest := range []bool{false, true} {
			misses, overruled := s.checkOrder(func(a, b int32) int { return compareNumbers(c.values[a], c.values[b], greatest) }, 1)
			named := priorityName.MatchString(c.name) && !greatest
			if len(misses) == 0 && (named || !onlyNamed && (overruled > s.count(trace.Pop)/10 || terms != nil || s.container.compared[0] != "") && !isCounter(c.values)) {
				fits = append(fits, orderFit{column: c, terms: terms, greatest: greatest, overruled: overruled})
			}
		}
	}
	tried := slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !slices.Contains(s.container.compared, nameOf(c.path)) || c.path == nil })
	isCompared := len(tried) > 0
	if !isCompared {
		tried = columns
	}
	for i, a := range tried {
		try(a)
		for _, b := range tried[:i] {
			if !onlyNamed && s.costSplit(a.values, b.values) != none { // any two numbers, such as x and y, may fit by chance
				try(column{values: addColumns(a.values, b.values)}, a, b)
			}
		}
	}
	if len(fits) == 0 {
		return false
	}
	best := slices.MinFunc(fits, func(a, b orderFit) int {
		return cmp.Or(compareFlags(priorityName.MatchString(a.name), priorityName.MatchString(b.name)),
			compareFlags(a.terms != nil, b.terms != nil), compareFlags(!a.greatest, !b.greatest), cmp.Compare(b.overruled, a.overruled))
	})
	rival := func(f orderFit) bool { return f.terms == nil && !f.greatest && !s.addsUp(f.values, best.values) }
	if i := slices.IndexFunc(fits, func(f orderFit) bool { return f.terms == nil && !f.greatest && s.isCostPlusEstimate(columns, f.values) }); i >= 0 {
		best = fits[i]
	} else if !isCompared && best.terms != nil && slices.ContainsFunc(fits, rival) {
		return false // in a short run, h alone may give the same order as g + h
	}
	s.greatest = best.greatest
	for i, x := range best.values {
		n := &s.nodes[i]
		n.priority, n.tie, n.priorityText = nil, 0, ""
		if !math.IsNaN(x) {
			n.priority, n.priorityText = []float64{x}, text.Number(x)
		}
		if slices.Equal(best.path, path{"0"}) {
			n.tie = tieOf(n.entry)
		}
	}
	s.explainCosts(columns, &best.column)
	return true
}

// compareFlags puts true first.
func compareFlags(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func addColumns(a, b []float64) []float64 {
	sum := make([]float64, len(a))
	for i := range sum {
		sum[i] = a[i] + b[i]
	}
	return sum
}

func isCounter(values []float64) bool {
	for i := 1; i < len(values); i++ {
		if values[i] <= values[i-1] {
			return false
		}
	}
	return true
}
