package observe

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/xslices"
)

var (
	costName   = regexp.MustCompile(`(?i)(^|\.)_*(g(_?(cost|score|val|value|n))?|(path_?)?cost|dist(ance)?s?)$`)
	aStarName  = regexp.MustCompile(`(?i)(^|[^a-z])a[_-]?star`)
	aStarFile  = regexp.MustCompile(`(?i)^a[_-]?star\d*\.py$`)
	greedyName = regexp.MustCompile(`(?i)greedy|gbfs`)
)

// isCost reports whether numbers behave as the cost of a path: they never fall from a node to its child, and nearly always rise.
func (s *searchRun) isCost(g []float64) bool {
	edges, rises := 0, 0
	for i, n := range s.nodes {
		if n.parent == none || n.replaces != none || math.IsNaN(g[i]) || math.IsNaN(g[n.parent]) {
			continue
		}
		edges++
		switch {
		case equal(g[i], g[n.parent]):
		case g[i] < g[n.parent]:
			return false
		default:
			rises++
		}
	}
	return edges > 0 && 5*rises >= 4*edges
}

// costSplit returns which of two terms is the cost of the path, 0 or 1, or none if both or neither could be.
func (s *searchRun) costSplit(first, second []float64) int {
	a, b := s.isCost(first), s.isCost(second)
	switch {
	case a == b:
		return none
	case a:
		return 0
	}
	return 1
}

func (s *searchRun) hasCosts() bool {
	return slices.ContainsFunc(s.nodes, func(n searchNode) bool { return !math.IsNaN(n.g) })
}

func (s *searchRun) setCosts(g, h []float64) {
	for i := range s.nodes {
		s.nodes[i].g = g[i]
		if h != nil {
			s.nodes[i].h = h[i]
		}
	}
}

// explainCosts finds g and h, where the run shows that the priority is their sum: two numbers of the entry
// add up to it, or the program was seen to add them. The column is that of the priority, if it is one.
func (s *searchRun) explainCosts(columns []column, priority *column) {
	f := make([]float64, len(s.nodes))
	for i, n := range s.nodes {
		f[i] = math.NaN()
		if n.priority != nil {
			f[i] = n.priority[0]
		}
	}
	found := s.greatest || s.costsFromColumns(columns, f) || s.costsFromSums(f)
	if !found && priority != nil && costName.MatchString(priority.name) && s.isCost(f) {
		s.setCosts(f, nil)
	}
	s.noteCostColumns(columns, f)
}

// isCostPlusEstimate reports whether some numbers would be explained as g + h, if they were the priority.
func (s *searchRun) isCostPlusEstimate(columns []column, f []float64) bool {
	trial := &searchRun{nodes: slices.Clone(s.nodes)}
	explained := trial.costsFromColumns(columns, f) || trial.costsFromSums(f)
	return explained && slices.ContainsFunc(trial.nodes, func(n searchNode) bool { return !math.IsNaN(n.h) })
}

// noteCostColumns keeps the priority, g and h out of the label.
func (s *searchRun) noteCostColumns(columns []column, f []float64) {
	hasCosts := s.hasCosts()
	for _, c := range columns {
		isG, isH := hasCosts, hasCosts
		for i, n := range s.nodes {
			isG = isG && (n.parent == none || math.IsNaN(n.g) || equal(c.values[i], n.g))
			isH = isH && (n.parent == none || math.IsNaN(n.g) || equal(c.values[i], n.h))
		}
		if (isG || isH || s.addsUp(c.values, f)) && len(c.path) > 0 {
			s.numbers = append(s.numbers, c.path)
		}
	}
}

func (s *searchRun) costsFromColumns(columns []column, f []float64) bool {
	for i, a := range columns {
		for _, b := range columns[:i] {
			sum := addColumns(a.values, b.values)
			if !s.addsUp(sum, f) {
				continue
			}
			terms := [2][]float64{a.values, b.values}
			if which := s.costSplit(terms[0], terms[1]); which != none {
				s.setCosts(terms[which], terms[1-which])
				s.forgetUnequalStarts(f)
				return true
			}
		}
	}
	return false
}

// addsUp leaves out the start, which many programs give the priority 0 whatever its h.
func (s *searchRun) addsUp(sum, f []float64) bool {
	for i, n := range s.nodes {
		if n.parent != none && !math.IsNaN(f[i]) && !equal(sum[i], f[i]) {
			return false
		}
	}
	return true
}

func (s *searchRun) forgetUnequalStarts(f []float64) {
	for i := range s.nodes {
		if n := &s.nodes[i]; n.parent == none && !equal(n.g+n.h, f[i]) {
			n.h = math.NaN()
		}
	}
}

// sumsBySite returns, for each sum in the source, the terms with which it gave each node's priority.
func (s *searchRun) sumsBySite(f []float64) map[string][][]float64 {
	sites := map[string][][]float64{}
	for i, n := range s.nodes {
		for note := range strings.SplitSeq(n.notes+"\t"+n.keyNotes, "\t") {
			site, list, _ := strings.Cut(note, "=")
			if !strings.HasPrefix(site, "+") {
				continue
			}
			var terms []float64
			total := 0.0
			for term := range strings.SplitSeq(list, ",") {
				terms = append(terms, numberIn(term))
				total += numberIn(term)
			}
			if sites[site] == nil {
				sites[site] = make([][]float64, len(s.nodes))
			}
			if equal(total, f[i]) { // the last note is the oldest, or the key's own
				sites[site][i] = terms
			}
		}
	}
	return sites
}

func (s *searchRun) costsFromSums(f []float64) bool {
	sites := s.sumsBySite(f)
	covered := func(site string) int {
		return xslices.Count(sites[site], func(terms []float64) bool { return len(terms) > 0 })
	}
	names := slices.Sorted(maps.Keys(sites))
	slices.SortStableFunc(names, func(a, b string) int { return covered(b) - covered(a) })
	for _, site := range names {
		if 2*covered(site) < len(s.nodes)-1 || 10*covered(site) < 9*covered(names[0]) {
			break
		}
		if s.addsToParents(sites[site], f) {
			s.setCosts(f, nil)
			return true
		}
		if s.splitTerms(sites[site], f) {
			return true
		}
	}
	return false
}

// addsToParents reports whether each priority is its parent's plus a step, and so is g.
func (s *searchRun) addsToParents(sums [][]float64, f []float64) bool {
	for i, n := range s.nodes {
		if terms := sums[i]; terms != nil && n.parent != none && n.replaces == none && (len(terms) != 2 || !equal(terms[0], f[n.parent]) && !equal(terms[1], f[n.parent])) {
			return false
		}
	}
	return s.isCost(f)
}

// splitTerms looks for the longest run of terms, at either end of a sum, that is the cost of the path. The rest is h.
func (s *searchRun) splitTerms(sums [][]float64, f []float64) bool {
	count := len(slices.MaxFunc(sums, func(a, b []float64) int { return len(a) - len(b) }))
	for length := count - 1; length >= 1; length-- {
		for _, first := range []int{0, count - length} {
			g, h := make([]float64, len(sums)), make([]float64, len(sums))
			for i, terms := range sums {
				g[i], h[i] = splitSum(terms, count, first, length)
				if s.nodes[i].parent == none && math.IsNaN(g[i]) && i == 0 && s.nodes[len(s.nodes)-1].depth < 2 {
					g[i] = 0 // in so short a search there is no other edge to go by
				}
			}
			if s.costSplit(g, h) == 0 {
				s.setCosts(g, h)
				s.fillStart(f)
				return true
			}
		}
	}
	return false
}

func splitSum(terms []float64, count, first, length int) (g, h float64) {
	if len(terms) != count {
		return math.NaN(), math.NaN()
	}
	for i, term := range terms {
		if i >= first && i < first+length {
			g += term
		} else {
			h += term
		}
	}
	return g, h
}

// fillStart gives a single start the g of 0, if its children's g is no more than a first step's could be.
// Its priority is worked out before the loop, where sums are not followed. One of 0 says nothing of h.
func (s *searchRun) fillStart(f []float64) {
	start := &s.nodes[0]
	if len(s.nodes) < 2 || s.nodes[1].parent != 0 || !(s.nodes[1].g > 0) {
		return
	}
	if math.IsNaN(start.g) {
		start.g = 0
	}
	if math.IsNaN(start.h) && f[0] > 0 {
		start.h = f[0] - start.g
	}
}

// claimsAStar goes by the name of the container's function, or else by that of its file.
func (c *container) claimsAStar() bool {
	return !greedyName.MatchString(c.function) && (aStarName.MatchString(c.function) || aStarFile.MatchString(c.where(0).String()))
}

// ignoresCost returns a node which shows that the priority of a search named A* leaves out g, or none.
// That is a node far from the start whose priority is 0, or a state that has one priority at several depths.
func (s *searchRun) ignoresCost(identity func(node int32) (uint64, bool)) int32 {
	c := s.container
	if c == nil || s.greatest || !c.claimsAStar() {
		return none
	}
	earlier := map[uint64]int32{}
	zero, same, differs := int32(none), []int32{}, false
	for i, n := range s.nodes {
		if !math.IsNaN(n.g) || n.priority != nil && n.priority[0] < 0 {
			return none
		}
		if n.priority == nil || n.parent == none {
			continue
		}
		if zero == none && n.priority[0] == 0 && n.depth >= 2 && slices.Compare(s.nodes[n.parent].priority, []float64{0}) > 0 {
			zero = int32(i)
		}
		state, sure := identity(int32(i))
		other, seen := earlier[state]
		switch {
		case !sure:
		case !seen:
			earlier[state] = int32(i)
		case s.nodes[other].depth == n.depth:
		case equal(s.nodes[other].priority[0], n.priority[0]):
			same = append(same, int32(i))
		default:
			differs = true
		}
	}
	if !differs && len(same) >= 3 {
		return same[0]
	}
	if differs {
		return none
	}
	return zero
}
