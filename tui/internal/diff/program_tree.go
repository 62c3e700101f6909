package diff

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// programTree holds a program's game tree against a built-in search. A program may value its leaves as it likes, stop where
// it likes and try the moves in any order. So the built-in algorithm is run again on the program's own leaves, in its order,
// and the built-in tree tells only whose move it is, which moves there are, and whether the leaves agree.
type programTree struct {
	ctx        context.Context
	side       int
	own, plain searchedTree
	search     lens.TreeSearch      // of the built-in agent
	turn       []adversarial.Player // who moves at each depth of one turn, if that is known

	mistake    Finding // the first value or cut that no plain search has
	difference Finding // the first other real difference
	ownLeaves  string  // the first leaf that is not as in the built-in tree
	remark     string  // the first other thing that is no real difference
	estimates  bool    // some leaf is neither a finished game at its true value nor the mark of a cycle
}

// nodePair is a node of the program's tree, and that of the built-in tree which has the same path.
type nodePair struct {
	own   lens.TreeHistory
	plain lens.TreeHistory // if the built-in search has not entered it, the nearest ancestor that it has
	same  bool
	depth int
}

// window is the alpha and beta that a plain search has at a node.
type window struct{ alpha, beta float64 }

func compareWithProgram(ctx context.Context, side int, own, plain searchedTree) Finding {
	p := &programTree{ctx: ctx, side: side, own: own, plain: plain, search: treeSearch(plain.recording)}
	plainRoot := plain.recording.Node(plain.roots[len(plain.roots)-1])
	p.turn = plain.turnOf(plainRoot)
	var root nodePair
	for _, node := range own.roots {
		next := nodePair{own.recording.Node(node), plainRoot, true, 0}
		if p.sharesAMove(next) {
			root = next
			p.walk(root, window{math.Inf(-1), math.Inf(1)})
		}
	}
	switch {
	case !root.same:
		return p.unmatched()
	case p.mistake.Real:
		return p.mistake
	case !own.Whole || !plain.Whole:
		return p.difference
	}
	return p.conclude(root)
}

// unmatched is the finding on a tree whose moves are not named as the game names them.
func (p *programTree) unmatched() Finding {
	if f := mistakeOf(p.side, p.own.Thinking); f.Real || !p.own.Whole || !p.plain.Whole {
		return f
	}
	return Finding{Kind: Incomparable, Sentence: fmt.Sprintf("The moves in the tree of %s cannot be matched with those of %s. No mistake is seen in its own values and cuts.", p.own.Agent, p.plain.Agent)}
}

func (s searchedTree) children(n lens.TreeHistory) (children []lens.TreeHistory) {
	for child := n.First; child < n.End; child++ {
		children = append(children, s.recording.Node(child))
	}
	return children
}

// value returns what a node has come to, or NaN.
func (s searchedTree) value(n lens.TreeHistory) float64 {
	if n.Valued == 0 {
		return math.NaN()
	}
	return s.recording.Event(n.Valued).A
}

// children pairs the moves of the program's node, in its order.
func (p *programTree) children(n nodePair) (pairs []nodePair) {
	var others []lens.TreeHistory
	if n.same {
		others = p.plain.children(n.plain)
	}
	for _, child := range p.own.children(n.own) {
		plain, same := xslices.Find(others, func(other lens.TreeHistory) bool { return other.Label == child.Label && other.Entered > 0 })
		if !same {
			plain = n.plain
		}
		pairs = append(pairs, nodePair{child, plain, same, n.depth + 1})
	}
	return pairs
}

// finding returns a difference, as yet without words, that shows at a position of the program's recording.
func (p *programTree) finding(n nodePair, position int) Finding {
	other := n.plain.Entered
	if n.same && position > n.own.Entered {
		other = max(other, n.plain.Cut, n.plain.Valued)
	}
	return Finding{Real: true, Lead: p.side, Positions: pair(p.side, stepEnd(p.own.recording, position), min(p.plain.Limit, stepEnd(p.plain.recording, other)))}
}

// note keeps a difference if it is the first of its sort.
func (p *programTree) note(first *Finding, n nodePair, position int, format string, args ...any) {
	if first.Real {
		return
	}
	*first = p.finding(n, position)
	first.Sentence = fmt.Sprintf(format, args...)
	if p.ownLeaves != "" {
		first.Sentence += " That is judged on its own leaves, which differ from ours."
	}
}

// player returns who is to move at a node. Below the built-in tree the players go on taking turns as they do in it.
func (p *programTree) player(n nodePair) adversarial.Player {
	switch {
	case n.same && n.plain.Player != adversarial.Nobody:
		return n.plain.Player
	case len(p.turn) > 0:
		return p.turn[n.depth%len(p.turn)]
	}
	return n.own.Player
}

// turnOf returns the players from a node of MAX up to MAX's next move, or nil if the tree does not reach that.
func (s searchedTree) turnOf(n lens.TreeHistory) []adversarial.Player {
	for _, child := range s.children(n) {
		if child.Player == adversarial.Max {
			return []adversarial.Player{n.Player}
		}
		if rest := s.turnOf(child); rest != nil {
			return append([]adversarial.Player{n.Player}, rest...)
		}
	}
	return nil
}

// sharesAMove reports whether the program and the built-in search have any move of a node in common.
func (p *programTree) sharesAMove(n nodePair) bool {
	others := p.plain.children(n.plain)
	return slices.ContainsFunc(p.own.children(n.own), func(child lens.TreeHistory) bool { return hasMove(others, child) })
}

func hasMove(moves []lens.TreeHistory, move lens.TreeHistory) bool {
	return slices.ContainsFunc(moves, func(other lens.TreeHistory) bool { return other.Label == move.Label })
}

func (p *programTree) walk(n nodePair, w window) {
	if p.mistake.Real || p.ctx.Err() != nil {
		return
	}
	if n.own.First == n.own.End {
		p.compareLeaf(n)
		return
	}
	player := p.player(n)
	if n.same && n.plain.First < n.plain.End && n.plain.Valued > 0 && !p.sharesAMove(n) {
		p.note(&p.mistake, n, n.own.Entered, "At %s it is the move of %s, but %s searches other moves than %s, such as %s.",
			place(n.own), roles[player], p.own.Agent, p.plain.Agent, p.own.recording.Node(n.own.First).Label)
		return
	}
	if n.same && n.plain.First == n.plain.End && n.plain.Valued > 0 && p.remark == "" {
		p.remark = fmt.Sprintf("%s searches below %s, where %s stops. There too its values and cuts are those of a plain search.", p.own.Agent, place(n.own), p.plain.Agent)
	}
	if player == adversarial.Chance {
		w = window{math.Inf(-1), math.Inf(1)}
	}
	values := backedUp{player: player, result: p.own.value(n.own)}
	var skipped []nodePair
	for _, child := range p.children(n) {
		if child.own.Entered == 0 {
			skipped = append(skipped, child)
			continue
		}
		p.checkSearchingOn(n, child, values, w)
		p.walk(child, values.narrow(w))
		values.all = append(values.all, p.own.value(child.own))
	}
	if math.IsNaN(values.result) || slices.ContainsFunc(values.all, math.IsNaN) {
		p.estimates = true
		return
	}
	p.checkSkipped(n, skipped, values, w)
	if len(skipped) == 0 || n.own.Cut > 0 { // a move that was left out may have been valued without a call
		p.checkValue(n, values)
	}
}

var roles = [...]string{adversarial.Max: "MAX", adversarial.Min: "MIN", adversarial.Chance: "chance", adversarial.Nobody: "nobody"}

func (p *programTree) compareLeaf(n nodePair) {
	value := p.own.value(n.own)
	other := p.plain.value(n.plain)
	isOver := n.own.Player == adversarial.Nobody
	p.estimates = p.estimates || !isOver && !math.IsInf(value, 0)
	switch {
	case !n.same || math.IsNaN(value) || math.IsNaN(other):
	case n.plain.First < n.plain.End && p.ownLeaves == "":
		p.ownLeaves = fmt.Sprintf("%s stops at %s, with the value %s, where %s searches on.", p.own.Agent, place(n.own), text.Number(value), p.plain.Agent)
	case n.plain.First == n.plain.End && !same(value, other):
		p.estimates = p.estimates || isOver
		if p.ownLeaves == "" {
			p.ownLeaves = fmt.Sprintf("%s values the leaf %s at %s, and %s at %s.", p.own.Agent, place(n.own), text.Number(value), p.plain.Agent, text.Number(other))
		}
	}
}

// checkSearchingOn notes a move that the program searches, though the built-in algorithm would have cut before it.
func (p *programTree) checkSearchingOn(n, child nodePair, values backedUp, w window) {
	bound, reached := values.reaches(w)
	switch {
	case !p.search.Prunes || !reached:
	case values.best() != bound:
		p.note(&p.difference, n, child.own.Entered, "At %s, %s goes on to %s, which %s cuts, as the value %s %s = %s.",
			place(n.own), p.own.Agent, child.own.Label, p.plain.Agent, text.Number(values.best()), cutRelation(values.player), text.Number(bound))
	case !p.search.Strict && p.remark == "":
		p.remark = fmt.Sprintf("At %s, %s does not cut on a value that equals the bound, and %s does. Both ways are right.", place(n.own), p.own.Agent, p.plain.Agent)
	}
}

// checkSkipped notes a move that the program does not search, and that the built-in algorithm would.
func (p *programTree) checkSkipped(n nodePair, skipped []nodePair, values backedUp, w window) {
	move := p.missingMove(n, skipped)
	if move == "" {
		return
	}
	bound, reached := values.reaches(w)
	at := max(n.own.Cut, n.own.Entered)
	switch {
	case reached && p.search.Prunes && (!p.search.Strict || values.best() != bound):
	case reached && n.own.Cut > 0:
		p.note(&p.difference, n, at, "At %s, %s cuts %s, as the value %s %s = %s. That is sound, but %s searches it.",
			place(n.own), p.own.Agent, move, text.Number(values.best()), cutRelation(values.player), text.Number(bound), p.plain.Agent)
	case n.own.Cut > 0 && values.player == adversarial.Chance:
		p.note(&p.difference, n, at, "At %s, %s cuts %s, which %s needs for its mean.", place(n.own), p.own.Agent, move, p.plain.Agent)
	case n.own.Cut > 0 && !math.IsNaN(values.best()):
		p.note(&p.mistake, n, at, "At %s, %s cuts %s, which %s searches: %s may stop only once its value %s = %s, and it is %s.",
			place(n.own), p.lineOf(at), move, p.plain.Agent, roles[values.player], cutRelation(values.player), text.Number(bound), text.Number(values.best()))
	default:
		p.note(&p.difference, n, at, "At %s, %s leaves out the move %s, which %s searches. A check for repeated positions, or a loop that ends too soon, would explain it.", place(n.own), p.own.Agent, move, p.plain.Agent)
	}
}

// missingMove returns the first move of a node that the program has not searched, or "".
func (p *programTree) missingMove(n nodePair, skipped []nodePair) string {
	if len(skipped) > 0 {
		return skipped[0].own.Label
	}
	if !n.same {
		return ""
	}
	own := p.own.children(n.own)
	missing, _ := xslices.Find(p.plain.children(n.plain), func(move lens.TreeHistory) bool { return !hasMove(own, move) })
	return missing.Label
}

// checkValue holds a node's value against its children's, which have passed already.
func (p *programTree) checkValue(n nodePair, values backedUp) {
	given := p.own.recording.Event(n.own.Entered)
	best := values.best()
	isClamped := values.result == given.A && best <= given.A || values.result == given.B && best >= given.B // as in fail-hard alpha-beta
	if math.IsNaN(best) || same(values.result, best) || isClamped {
		return
	}
	first := &p.mistake
	if (values.player == adversarial.Chance) != (n.own.Player == adversarial.Chance) { // it is another algorithm
		first = &p.difference
	}
	rule := [...]string{adversarial.Max: "maximum", adversarial.Min: "minimum", adversarial.Chance: "mean"}[values.player]
	p.note(first, n, n.own.Valued, "%s values %s at %s, where %s takes the %s of the values below it, which is %s.",
		p.lineOf(n.own.Valued), place(n.own), text.Number(values.result), p.plain.Agent, rule, text.Number(best))
}

// lineOf names the program by the line of one of its events, if that is known.
func (p *programTree) lineOf(position int) string {
	for _, field := range p.own.recording.Line(position, true).Fields {
		if field.Name == "where" {
			return fmt.Sprint(field.Value)
		}
	}
	return p.own.Agent
}

// conclude compares the roots of two whole trees that have no mistake within them.
func (p *programTree) conclude(root nodePair) Finding {
	value := p.own.value(root.own)
	forced := p.forcedValue(root.plain)
	isExact := !p.estimates && !slices.Contains(p.turn, adversarial.Chance) && !math.IsInf(forced, 0)
	if isExact && forced > value && !same(forced, value) {
		f := p.finding(root, root.own.Valued)
		f.Sentence = strings.TrimSpace(fmt.Sprintf("%s values the root at %s, but %s forces %s against any opponent. %s",
			p.own.Agent, text.Number(value), p.plain.Agent, text.Number(forced), cmp.Or(p.difference.Sentence, p.ownLeaves)))
		return f
	}
	if p.difference.Real && isExact && same(forced, value) {
		p.difference.Sentence += " Both value the root at " + text.Number(value) + " all the same."
	}
	if p.difference.Real {
		return p.difference
	}
	if p.ownLeaves != "" {
		return Finding{Kind: Allowed, Sentence: p.ownLeaves + " That is no fault, and its values and cuts are those of a plain search over its own leaves."}
	}
	if p.remark != "" {
		return Finding{Kind: Allowed, Sentence: p.remark}
	}
	best := slices.DeleteFunc(p.own.children(root.own), func(n lens.TreeHistory) bool { return !same(p.own.value(n), value) })
	if len(best) < 2 {
		return Finding{}
	}
	return Finding{Kind: Allowed, Sentence: fmt.Sprintf("Their values and cuts agree, and %s and %s tie at %s.", best[0].Label, best[1].Label, text.Number(value))}
}

// forcedValue returns what the built-in tree proves that MAX gets at least, going by finished games alone.
func (p *programTree) forcedValue(n lens.TreeHistory) float64 {
	if n.Player == adversarial.Nobody && n.Valued > 0 {
		return p.plain.value(n)
	}
	if n.First == n.End {
		return math.Inf(-1)
	}
	values := xslices.Map(p.plain.children(n), p.forcedValue)
	if n.Player == adversarial.Max {
		return slices.Max(values)
	}
	return slices.Min(values)
}

// backedUp is the values that a node's children have given it so far.
type backedUp struct {
	player adversarial.Player
	all    []float64
	result float64 // what the program made of them in the end
}

// best returns the node's value so far, or NaN if it has none. Many programs mark a cycle by
// an infinite value and pass over it, so such a value counts only if the program returns it.
func (b backedUp) best() float64 {
	values := xslices.Filter(b.all, func(x float64) bool { return !math.IsInf(x, 0) || x == b.result })
	switch {
	case len(values) == 0:
		return math.NaN()
	case b.player == adversarial.Max:
		return slices.Max(values)
	case b.player == adversarial.Min:
		return slices.Min(values)
	}
	return floats.Sum(values) / float64(len(values))
}

// narrow returns the window of the node's next child.
func (b backedUp) narrow(w window) window {
	best := b.best()
	if b.player == adversarial.Max && best > w.alpha {
		w.alpha = best
	}
	if b.player == adversarial.Min && best < w.beta {
		w.beta = best
	}
	return w
}

// reaches returns the bound at which alpha-beta cuts at the node, and whether its value so far has come to that.
func (b backedUp) reaches(w window) (bound float64, reached bool) {
	if b.player == adversarial.Max {
		return w.beta, b.best() >= w.beta
	}
	return w.alpha, b.player == adversarial.Min && b.best() <= w.alpha
}

// cutRelation says how a player's value stands to its bound at a cut.
func cutRelation(player adversarial.Player) string {
	if player == adversarial.Min {
		return "has fallen to α"
	}
	return "reaches β"
}
