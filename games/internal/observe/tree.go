package observe

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
)

// gameTrees is the game trees of one cycle of recursive functions, or those that a program has told of in events.
type gameTrees struct {
	nodes     []treeNode
	roots     []int32
	ops       []treeOp
	functions []*function

	known     bool // its nodes are states of the game's model
	shapeOnly bool // it has no values
	bounded   bool // it has alpha and beta
	negamax   bool // the program's values are for the player to move, and these are for the root's
	unjudged  bool // its values are no maxima and minima, so none is called wrong

	boundNames []string // the parameters that are alpha and beta
	parts      stateParts
}

type treeNode struct {
	parent   int32
	children []int32
	// call is the one whose result is the node's value, and body the one that makes its children.
	// They differ if the first only passes the state on. A root outside the recursion has neither.
	call, body int32
	known      int32
	depth      int32
	player     adversarial.Player
	negated    bool // its value is the negative of what the program returned
	derived    bool // it is a root outside the recursion, whose value is worked out from its children's
	worked     bool // it is a root whose call returns no value, so that too is worked out
	doubtful   bool // no value has shown who its player is
	keeps      string
	where      lens.Where // of a derived root's loop, or of a told node's expansion

	value, alpha, beta float64 // NaN if they are not known
	even               bool    // of a chance node: its value is the plain mean
	fault              valueFault
}

// valueFault says how a node's value departs from its children's.
type valueFault uint8

const (
	fits     valueFault = iota
	worse               // than a child's, for the player to move
	floored             // it is a starting value that no child could beat
	uncalled            // it is better than every child's, so it may be that of a move which was scored without a call
)

// treeOp is an Expand, a Leaf, a Cut, a Return or a Decide.
type treeOp struct {
	kind         trace.Kind
	node, moment int32
	where        lens.Where
}

func (t *gameTrees) addNode(n treeNode) int32 {
	node := int32(len(t.nodes))
	n.value = math.NaN()
	n.alpha = math.NaN()
	n.beta = math.NaN()
	if n.parent != none {
		n.depth = t.nodes[n.parent].depth + 1
		t.nodes[n.parent].children = append(t.nodes[n.parent].children, node)
	} else {
		t.roots = append(t.roots, node)
	}
	t.nodes = append(t.nodes, n)
	return node
}

// isCached reports whether some calls may have been answered by a cache, and so were not seen.
func (t *gameTrees) isCached() bool {
	return slices.ContainsFunc(t.functions, func(f *function) bool { return strings.Contains(f.flags, "c") })
}

// treeProver works out game trees from the calls of one cycle of functions.
type treeProver struct {
	*gameTrees
	log *programLog
}

// callsByCycle returns the calls of each cycle of recursive functions, in the order of their first calls.
func callsByCycle(l *programLog) (cycles [][]int32) {
	index := map[string]int{}
	for i := range l.calls {
		cycle := l.calls[i].function.cycle
		if cycle == "" {
			continue
		}
		if _, seen := index[cycle]; !seen {
			index[cycle] = len(cycles)
			cycles = append(cycles, nil)
		}
		cycles[index[cycle]] = append(cycles[index[cycle]], int32(i))
	}
	return cycles
}

// proveTrees returns the game trees that some calls have searched, or nil.
func proveTrees(l *programLog, calls []int32) *gameTrees {
	p := treeProver{gameTrees: &gameTrees{}, log: l}
	p.addCalls(calls)
	if !p.findValues() {
		return nil
	}
	if !p.known {
		p.parts = chooseStateParts(p.samples(), nil, nil)
	}
	for _, root := range p.roots {
		p.addOps(root)
	}
	return p.gameTrees
}

// names returns what --watch may call the trees.
func (t *gameTrees) names() (names []string) {
	for _, f := range t.functions {
		names = append(names, f.name, f.name[strings.LastIndexByte(f.name, '.')+1:])
	}
	return names
}

// callerInCycle returns the nearest caller among the same recursive functions, or none.
func (p treeProver) callerInCycle(i int32) int32 {
	const helpers = 3 // that may stand between, and are not known to be recursive
	calls := p.log.calls
	caller := calls[i].parent
	for range helpers {
		if caller == none || calls[caller].function.cycle == calls[i].function.cycle {
			return caller
		}
		caller = calls[caller].parent
	}
	return none
}

// dispatchers returns the functions that only pass their state on, as value does to maxValue or minValue.
func (p treeProver) dispatchers(calls []int32) map[*function]bool {
	passes := map[*function]bool{}
	hasChild := make([]bool, len(p.log.calls))
	for _, i := range calls {
		f := p.log.calls[i].function
		if _, seen := passes[f]; !seen {
			passes[f] = !strings.Contains(f.flags, "l")
			p.functions = append(p.functions, f)
		}
		if caller := p.callerInCycle(i); caller != none {
			calling := p.log.calls[caller].function
			passes[calling] = passes[calling] && !hasChild[caller] && calling != f
			hasChild[caller] = true
		}
	}
	return passes
}

func (p treeProver) addCalls(calls []int32) {
	passes := p.dispatchers(calls)
	grouped := p.rootsOutside(calls)
	nodeOf := make([]int32, len(p.log.calls))
	outside := map[string]int32{} // the derived root of each run of a choosing loop
	p.known = true
	for _, i := range calls {
		c := &p.log.calls[i]
		caller := p.callerInCycle(i)
		if caller != none && passes[p.log.calls[caller].function] {
			nodeOf[i] = nodeOf[caller]
			p.nodes[nodeOf[i]].body = i
			continue
		}
		known := p.knownOf(c)
		p.known = p.known && p.log.model.has(known)
		parent := int32(none)
		if caller != none {
			parent = nodeOf[caller]
		} else if choice := p.log.startOf(c).choice; grouped[runOf(choice)] {
			parent = p.derivedRoot(choice, known, outside)
		}
		nodeOf[i] = p.addNode(treeNode{parent: parent, call: i, body: i, known: known})
	}
}

func (p treeProver) knownOf(c *call) int32 {
	if !strings.Contains(p.log.records[c.enter], "#") {
		return none
	}
	arguments := p.log.argumentsOf(c)
	if len(arguments) > 1 && c.function.parameters[0] == "self" {
		arguments = append(arguments[1:], "["+arguments[0]+"]") // a state among an agent's fields comes last
	}
	return knownIn("(" + strings.Join(arguments, ", ") + ")")
}

func runOf(choice string) string {
	run, _, _ := strings.Cut(choice, " ")
	return run
}

func (p treeProver) derivedRoot(choice string, child int32, roots map[string]int32) int32 {
	f := fields(strings.ReplaceAll(choice, " ", "\t"))
	run := f.next()
	if root, made := roots[run]; made {
		return root
	}
	root := treeNode{parent: none, call: none, body: none, known: none, derived: true, keeps: f.next()}
	root.where = lens.Where{Path: p.log.file(f.next()).path, Line: f.nextInt()}
	if p.log.model.has(child) {
		root.known = max(0, p.log.model.nodes[child].parent)
	}
	roots[run] = p.addNode(root)
	return roots[run]
}

// rootsOutside returns the runs of choosing loops whose calls are the moves of one root. Those of
// iterative deepening are not: they differ in their depth, or start from the game's own position.
func (p treeProver) rootsOutside(calls []int32) map[string]bool {
	runs := map[string][]*call{}
	for _, i := range calls {
		if c := &p.log.calls[i]; p.callerInCycle(i) == none {
			run := runOf(p.log.startOf(c).choice)
			runs[run] = append(runs[run], c)
		}
	}
	delete(runs, "")
	grouped := map[string]bool{}
	for run, tops := range runs {
		if known := p.knownOf(tops[0]); known != none {
			grouped[run] = p.log.model.has(known) && p.log.model.nodes[known].parent != none
			continue
		}
		grouped[run] = (len(tops) > 1 || tops[0].exit == never) && !p.differInDepth(tops)
	}
	return grouped
}

func (p treeProver) differInDepth(tops []*call) bool {
	first, last := p.log.argumentsOf(tops[0]), p.log.argumentsOf(tops[len(tops)-1])
	for i, name := range tops[0].function.parameters {
		if i < len(last) && first[i] != last[i] && depthName.MatchString(name) {
			return true
		}
	}
	return false
}

// arguments yields a node's arguments with their names. They go by those of the first function, as functions differ in them.
func (t *gameTrees) arguments(l *programLog, node int32) iter.Seq2[string, string] {
	return func(yield func(name, text string) bool) {
		if t.nodes[node].call == none {
			return
		}
		c := &l.calls[t.nodes[node].call]
		names := t.functions[0].parameters
		texts := l.startOf(c).arguments
		for i, name := range c.function.parameters {
			if i < len(names) && !slices.Contains(names, name) && !slices.Contains(c.function.parameters, names[i]) {
				name = names[i]
			}
			if !yield(name, texts.next()) {
				return
			}
		}
	}
}

// argumentAt returns the text at a path that starts with an argument's name.
func (t *gameTrees) argumentAt(l *programLog, node int32, p path) string {
	for name, text := range t.arguments(l, node) {
		if len(p) > 0 && name == p[0] {
			return partText(text, p[1:])
		}
	}
	return ""
}

// argumentsValue returns a node's arguments but its bounds, as one value.
func (p treeProver) argumentsValue(node int32) (all value) {
	for name, text := range p.arguments(p.log, node) {
		all.kind = object
		all.text += text + ", "
		if !slices.Contains(p.boundNames, name) {
			all.parts = append(all.parts, parseValue(text))
			all.parts[len(all.parts)-1].name = name
		}
	}
	return all
}

func (p treeProver) samples() (samples []sample) {
	stride := max(1, len(p.nodes)/sampleSize)
	for i, n := range p.nodes {
		if n.derived || i >= sampleSize/4 && i%stride != 0 {
			continue
		}
		one := sample{own: p.argumentsValue(int32(i))}
		if n.parent != none {
			one.parent = p.argumentsValue(n.parent)
		}
		samples = append(samples, one)
	}
	return samples
}
