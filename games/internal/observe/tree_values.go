package observe

import (
	"cmp"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/layouts/xslices"
)

// relation is a set of the ways in which a node's value follows from its children's.
type relation uint16

const (
	isMax relation = 1 << iota
	isMin
	isMean    // the plain mean
	isBetween // strictly between the lowest and the highest, and no child's, as a weighted mean is
	isNegamax // the highest of their negatives
	isNegated // the negative of their highest
	isAbove   // higher than any
	isBelow   // lower than any
	isJudged  // the node and a child have values at all
)

// valuePlaces returns the parts of the results that may be the value. A result that is a plain number is always its own.
func (p treeProver) valuePlaces() []path {
	places := []path{{}}
	stride := max(1, len(p.nodes)/sampleSize)
	for i := 0; i < len(p.nodes); i += stride {
		if p.nodes[i].derived {
			continue
		}
		result := parseValue(p.log.endOf(&p.log.calls[p.nodes[i].call]).result)
		for at, part := range result.parts {
			found := []path{{part.name}}
			if at == len(result.parts)-1 && result.kind == sequence && at > 0 {
				found = append(found, path{lastItem})
			}
			for _, place := range found {
				if part.kind == number && len(places) < maxColumns && !slices.ContainsFunc(places, func(other path) bool { return slices.Equal(other, place) }) {
					places = append(places, place)
				}
			}
		}
	}
	return places
}

// valuesAt returns each node's value at each of the places.
func (p treeProver) valuesAt(places []path) [][]float64 {
	values := make([][]float64, len(places))
	for i := range values {
		values[i] = slices.Repeat([]float64{math.NaN()}, len(p.nodes))
	}
	for node, n := range p.nodes {
		if n.derived {
			continue
		}
		result := parseValue(p.log.endOf(&p.log.calls[n.call]).result)
		for i, place := range places {
			values[i][node] = result.at(place).asNumber()
			if result.kind == number {
				values[i][node] = result.number
			}
		}
	}
	return values
}

// extremes is the range of some children's values, with and without the infinite ones, which mark a cycle in many programs.
type extremes struct {
	low, high, finiteLow, finiteHigh, sum float64
	count, finite                         int
	hasValue                              bool // one of them is the parent's
}

func extremesOf(children []int32, values []float64, parent float64) extremes {
	e := extremes{low: math.Inf(1), high: math.Inf(-1), finiteLow: math.Inf(1), finiteHigh: math.Inf(-1)}
	for _, child := range children {
		x := values[child]
		if math.IsNaN(x) {
			continue
		}
		e.count++
		e.sum += x
		e.low = min(e.low, x)
		e.high = max(e.high, x)
		e.hasValue = e.hasValue || equal(x, parent)
		if !math.IsInf(x, 0) {
			e.finite++
			e.finiteLow = min(e.finiteLow, x)
			e.finiteHigh = max(e.finiteHigh, x)
		}
	}
	return e
}

// relationAt allows for a value that is clamped to the window, as in fail-hard alpha-beta.
func (p treeProver) relationAt(node int32, values []float64, window *windowFit) (r relation) {
	v := values[node]
	e := extremesOf(p.nodes[node].children, values, v)
	if math.IsNaN(v) || e.finite == 0 {
		return 0
	}
	alpha, beta := math.Inf(-1), math.Inf(1)
	if window != nil {
		alpha, beta = window.window(node)
	}
	is := func(best, finite float64) bool {
		return equal(v, best) || equal(v, finite) || v == alpha && best <= alpha || v == beta && best >= beta
	}
	for bit, holds := range [...]bool{
		is(e.high, e.finiteHigh), is(e.low, e.finiteLow), equal(v, e.sum/float64(e.count)), v > e.low && v < e.high && !e.hasValue,
		is(-e.low, -e.finiteLow), is(-e.high, -e.finiteHigh), v > e.high, v < e.low, true,
	} {
		if holds {
			r |= 1 << bit
		}
	}
	return r
}

// reading is one way to take the results as the values of a game tree.
type reading struct {
	values    []float64
	relations []relation
	sign      relation // isNegamax or isNegated, or 0 if the players have roles
	roles     roleFit
	proven    bool
}

func (r *reading) share() float64 { return float64(r.roles.fitted) / float64(max(1, r.roles.judged)) }

// findValues gives the nodes their values, players and bounds, and reports whether the calls are a game tree.
func (p treeProver) findValues() bool {
	places := p.valuePlaces()
	window := p.findWindow()
	classifiers := p.classifiers()
	var readings []reading
	for _, values := range p.valuesAt(places) {
		r := reading{values: values, relations: make([]relation, len(p.nodes))}
		for node := range r.relations {
			r.relations[node] = p.relationAt(int32(node), values, window)
		}
		valued := xslices.Count(values, func(x float64) bool { return !math.IsNaN(x) })
		ended := xslices.Count(p.nodes, func(n treeNode) bool { return !n.derived && p.log.calls[n.call].exit != never })
		if valued > 0 && 2*valued >= ended {
			readings = append(readings, p.asRoles(r, window, classifiers), p.asNegamax(r, isNegamax, window), p.asNegamax(r, isNegated, window))
		}
	}
	if len(readings) == 0 {
		return false
	}
	best := slices.MinFunc(readings, func(a, b reading) int {
		return cmp.Or(compareFlags(a.proven, b.proven), cmp.Compare(b.share(), a.share()), cmp.Compare(b.roles.judged, a.roles.judged))
	})
	if best.roles.fitted < best.roles.judged && p.probesChildren() {
		return false
	}
	switch {
	case best.proven:
		if p.known && best.sign == 0 && p.byMovers(best).fitted >= best.roles.fitted && best.roles.decisive[adversarial.Chance] == 0 {
			best.roles = p.byMovers(best)
		}
	case p.known && slices.ContainsFunc(p.nodes, func(n treeNode) bool { return p.log.model.toMove(n.known) == adversarial.Min }):
		best = slices.MaxFunc(readings, func(a, b reading) int { return cmp.Compare(p.byMovers(a).fitted, p.byMovers(b).fitted) })
		best.sign = 0
		best.roles = p.byMovers(best)
		p.unjudged = best.share() < 0.5
	default:
		return false
	}
	p.apply(best, window)
	return true
}

// probesChildren reports whether some siblings are searched to different depths, as to put moves in order.
// The node's value then need not be the best of all its calls.
func (p treeProver) probesChildren() bool {
	for _, argument := range p.numericArguments() {
		if !depthName.MatchString(argument.name) {
			continue
		}
		for _, n := range p.nodes {
			differs := func(child int32) bool { return argument.values[child] != argument.values[n.children[0]] }
			if len(n.children) > 1 && !math.IsNaN(argument.values[n.children[0]]) && slices.ContainsFunc(n.children, differs) {
				return true
			}
		}
	}
	return false
}

// asNegamax reads every node as the negative of its best child.
func (p treeProver) asNegamax(r reading, sign relation, window *windowFit) reading {
	r.sign = sign
	decisive, beyond := 0, 0
	for node, found := range r.relations {
		if found&isJudged == 0 {
			continue
		}
		r.roles.judged++
		switch e := extremesOf(p.nodes[node].children, r.values, 0); {
		case found&sign != 0:
			r.roles.fitted++
			if e.low != e.high && found&(isNegamax|isNegated) == sign {
				decisive++
			}
		case sign == isNegamax && r.values[node] > -e.low:
			beyond++
		}
	}
	swaps := window != nil && window.swapped && sign == isNegamax
	negates := slices.ContainsFunc(r.relations, func(found relation) bool { return found&sign != 0 && found&(isMax|isMin) == 0 })
	r.proven = (swaps || negates && decisive > 0) && accepts(r.roles.judged, r.roles.fitted, beyond, swaps || decisive >= 2*ampleEvidence)
	return r
}

// ampleEvidence is how many nodes must show each player's role before some nodes may go against it.
const ampleEvidence = 3

// accepts reports whether enough values fit. With ample evidence of a game, a program may have
// a mistake, and may score some moves without a call, which puts a value beyond its children's.
func accepts(judged, fitted, beyond int, ample bool) bool {
	if ample {
		return 2*fitted >= judged && 5*(judged-fitted-beyond) <= judged
	}
	return judged > 0 && 200*(judged-fitted) <= judged
}

// apply writes a reading into the nodes.
func (p treeProver) apply(r reading, window *windowFit) {
	p.negamax = r.sign != 0
	p.bounded = window != nil && r.sign != isNegated && (p.negamax || !window.swapped)
	if window != nil {
		p.boundNames = []string{window.alpha.name, window.beta.name}
	}
	for i := range p.nodes {
		n := &p.nodes[i]
		n.value = r.values[i]
		if p.bounded && !n.derived {
			n.alpha, n.beta = window.window(int32(i))
		}
		if !p.negamax {
			n.player = r.roles.players[i]
			n.even = r.roles.even
			n.doubtful = r.roles.doubtful != nil && r.roles.doubtful[i] && !p.known
			if shown := r.relations[i] & (isMax | isMin); r.roles.weak && n.player <= adversarial.Min && shown == roleRelations[1-n.player] {
				n.player = 1 - n.player // as when a player gets another turn
			}
			continue
		}
		n.player = adversarial.Player(n.depth % 2)
		n.negated = (n.depth%2 == 1) == (r.sign == isNegamax)
		if n.negated {
			n.value, n.alpha, n.beta = 0-n.value, 0-n.beta, 0-n.alpha
		}
	}
	for _, root := range p.roots {
		if n := &p.nodes[root]; n.derived {
			n.player = p.rootPlayer(root)
			n.value = p.best(root)
		} else if math.IsNaN(n.value) && len(n.children) > 0 && n.player <= adversarial.Min && p.log.calls[n.call].exit != never {
			n.worked = true
			n.value = p.best(root)
		}
	}
	p.unjudged = p.unjudged || p.changesValues(r)
	if !p.unjudged {
		p.findFaults(r)
	}
}

// rootPlayer goes by what the loop outside the recursion keeps, or else takes the opponent of its children.
func (p treeProver) rootPlayer(root int32) adversarial.Player {
	n := &p.nodes[root]
	switch {
	case p.negamax, n.keeps == "max":
		return adversarial.Max
	case n.keeps == "min":
		return adversarial.Min
	}
	for _, child := range n.children {
		if c := &p.nodes[child]; len(c.children) > 0 && c.player == adversarial.Max {
			return adversarial.Min
		}
	}
	return adversarial.Max
}

// changesValues reports whether values are changed on the way up, as by adding a move's reward. Some are then worse than a
// child's and are no child's at all, which choosing the wrong child cannot bring about.
func (p treeProver) changesValues(r reading) bool {
	for i, n := range p.nodes {
		found := r.relations[i]
		if found&isJudged == 0 || n.player > adversarial.Min || found&cmp.Or(r.sign, roleRelations[n.player]) != 0 || n.value == n.alpha || n.value == n.beta {
			continue
		}
		isChilds := slices.ContainsFunc(n.children, func(child int32) bool { return equal(p.nodes[child].value, n.value) })
		if !isChilds && !math.IsInf(n.value, 0) && isBetter(n.player, p.best(int32(i)), n.value) {
			return true
		}
	}
	return false
}

// findFaults marks each value that is not the best of its children's.
func (p treeProver) findFaults(r reading) {
	worst := [2]float64{math.Inf(1), math.Inf(-1)} // for each player, among the inner nodes
	best := [2]float64{math.Inf(-1), math.Inf(1)}
	for i, n := range p.nodes {
		if r.relations[i]&isJudged == 0 || n.player > adversarial.Min {
			continue
		}
		if isBetter(n.player, worst[n.player], n.value) {
			worst[n.player] = n.value
		}
		if isBetter(n.player, n.value, best[n.player]) {
			best[n.player] = n.value
		}
	}
	for i := range p.nodes {
		n := &p.nodes[i]
		found := r.relations[i]
		if found&isJudged == 0 || n.player > adversarial.Min || n.doubtful || found&cmp.Or(r.sign, roleRelations[n.player]) != 0 {
			continue
		}
		switch {
		case isBetter(n.player, p.best(int32(i)), n.value):
			n.fault = worse
		case n.value == worst[n.player] && (n.value != best[n.player] || n.value == 0) && !p.isCached():
			n.fault = floored
		default:
			n.fault = uncalled
		}
	}
}

// isBetter reports whether a player prefers the first value.
func isBetter(player adversarial.Player, a, b float64) bool {
	if player == adversarial.Min {
		return a < b
	}
	return a > b
}
