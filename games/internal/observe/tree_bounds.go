package observe

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

var (
	alphaName = regexp.MustCompile(`(?i)^_*(alpha|alfa|α|a$|lo$|low$|lower$)`)
	betaName  = regexp.MustCompile(`(?i)^_*(beta|β|b$|hi$|high$|upper$)`)
	depthName = regexp.MustCompile(`(?i)depth|limit|ply|plies|horizon|^d$`)
)

// numericArgument is one parameter's number at every node. It is NaN where the argument is None, and at a derived root.
type numericArgument struct {
	name   string
	values []float64
}

// numericArguments returns the parameters that only ever get a number or None.
func (p treeProver) numericArguments() (arguments []numericArgument) {
	var main *function
	for _, n := range p.nodes {
		if len(n.children) > 0 && !n.derived || main == nil && !n.derived {
			main = p.log.calls[n.body].function
		}
	}
	for _, name := range main.parameters {
		arguments = append(arguments, numericArgument{name: name, values: slices.Repeat([]float64{math.NaN()}, len(p.nodes))})
	}
	other := make([]bool, len(arguments))
	for node, n := range p.nodes {
		if n.derived {
			continue
		}
		c := &p.log.calls[n.body]
		for i, text := range p.log.argumentsOf(c) {
			at := slices.Index(main.parameters, c.function.parameters[i])
			if at < 0 && i < len(arguments) && !slices.Contains(c.function.parameters, main.parameters[i]) {
				at = i
			}
			if at >= 0 {
				arguments[at].values[node] = numberIn(text)
				other[at] = other[at] || math.IsNaN(numberIn(text)) && text != "None"
			}
		}
	}
	var numeric []numericArgument
	for i, argument := range arguments {
		if !other[i] {
			numeric = append(numeric, argument)
		}
	}
	return numeric
}

// windowFit says how well two arguments behave as alpha and beta.
type windowFit struct {
	alpha, beta numericArgument
	swapped     bool // each child gets them negated, and the other way round
	narrowings  int
	misfits     int
}

func orInfinity(x float64, sign int) float64 {
	if math.IsNaN(x) {
		return math.Inf(sign)
	}
	return x
}

// window returns a node's alpha and beta as the program passed them. None stands for no bound.
func (f *windowFit) window(node int32) (alpha, beta float64) {
	return orInfinity(f.alpha.values[node], -1), orInfinity(f.beta.values[node], 1)
}

// fitWindow checks that each first child inherits its parent's window, and that the later ones' only narrow.
func (p treeProver) fitWindow(f windowFit) windowFit {
	for node, n := range p.nodes {
		if n.derived {
			continue
		}
		alpha, beta := f.window(int32(node))
		if n.parent == none && alpha >= beta {
			f.misfits++
		}
		for i, child := range n.children {
			a, b := f.window(child)
			if f.swapped {
				a, b = -b, -a
			}
			switch {
			case a == alpha && b == beta:
			case i > 0 && a >= alpha && b <= beta:
				f.narrowings++
			default:
				f.misfits++
			}
			alpha, beta = a, b
		}
	}
	return f
}

// findWindow returns the arguments that are alpha and beta: those so named, or else two that are seen to behave so.
func (p treeProver) findWindow() (best *windowFit) {
	arguments := p.numericArguments()
	alpha := slices.IndexFunc(arguments, func(a numericArgument) bool { return alphaName.MatchString(a.name) })
	beta := slices.IndexFunc(arguments, func(a numericArgument) bool { return betaName.MatchString(a.name) })
	if alpha >= 0 && beta >= 0 && (strings.Contains(arguments[alpha].name, "alpha") || p.startsWide(&windowFit{alpha: arguments[alpha], beta: arguments[beta]})) {
		plain := p.fitWindow(windowFit{alpha: arguments[alpha], beta: arguments[beta]})
		swapped := p.fitWindow(windowFit{alpha: arguments[alpha], beta: arguments[beta], swapped: true})
		if swapped.misfits < plain.misfits {
			return &swapped
		}
		return &plain
	}
	for i, a := range arguments {
		for j, b := range arguments {
			for _, swapped := range []bool{false, true} {
				if i == j {
					continue
				}
				f := p.fitWindow(windowFit{alpha: a, beta: b, swapped: swapped})
				if f.misfits == 0 && f.narrowings > 0 && p.startsWide(&f) && (best == nil || f.narrowings > best.narrowings) {
					best = &f
				}
			}
		}
	}
	return best
}

// startsWide reports whether the first window lies round 0, unlike a range of indices or a constant such as a depth limit.
func (p treeProver) startsWide(f *windowFit) bool {
	first := int32(slices.IndexFunc(p.nodes, func(n treeNode) bool { return !n.derived }))
	alpha, beta := f.window(first)
	return alpha < 0 && beta > 0 && (equal(-alpha, beta) || min(-alpha, beta) >= 100)
}
