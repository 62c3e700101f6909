package exam

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

// treeEntry is what stands in a field for α, β or a value.
type treeEntry struct {
	blank  bool
	sign   string
	number float64
}

var boundSigns = strings.NewReplacer("<=", "≤", ">=", "≥")

func readTreeEntry(typed string) (treeEntry, error) {
	if strings.Trim(typed, "-–—") == "" {
		return treeEntry{blank: true}, nil
	}
	var entry treeEntry
	typed = boundSigns.Replace(typed)
	for _, sign := range []string{"≤", "≥"} {
		if rest, signed := strings.CutPrefix(typed, sign); signed {
			entry.sign, typed = sign, rest
		}
	}
	var err error
	if entry.number, err = ParseNumber(typed); err != nil {
		return entry, errors.New("type a number, inf, -inf or -")
	}
	return entry, nil
}

// treeAnswer is a form that has been read.
type treeAnswer struct {
	entries     []treeEntry // by field
	pruned      map[*treeNode]bool
	prunedField int
}

func (t *paperTree) read(answers []string) (treeAnswer, error) {
	a := treeAnswer{pruned: map[*treeNode]bool{}, prunedField: len(answers) - 1}
	numbers := answers
	if t.Prunes {
		numbers = answers[:a.prunedField]
	}
	for field, typed := range numbers {
		entry, err := readTreeEntry(typed)
		if err != nil {
			return a, &Unreadable{field, err.Error()}
		}
		a.entries = append(a.entries, entry)
	}
	if !t.Prunes {
		return a, nil
	}
	labels := make([]string, len(t.nodes))
	for i, n := range t.nodes {
		labels[i] = n.label
	}
	listed, err := readList(answers, a.prunedField, labels)
	for _, i := range listed {
		for _, n := range t.nodes[i].subtree() {
			a.pruned[n] = true
		}
	}
	return a, err
}

// mark goes through the answer in the order in which the search settles its parts.
func (t *paperTree) mark(q *Question, answers []string) (Verdict, error) {
	a, err := t.read(answers)
	if err != nil {
		return Verdict{}, err
	}
	var checks []check
	for _, e := range t.events {
		var settled []check
		switch n := e.node; {
		case e.kind == trace.Cut:
			settled = t.checkCut(a, n)
		case e.kind == trace.Return:
			settled = []check{{field: n.fields[valueColumn], mistake: t.explainValue(n, a.entries[n.fields[valueColumn]])}}
		case t.hasWindow(n):
			settled = []check{t.checkBound(a, n, alphaColumn), t.checkBound(a, n, betaColumn)}
		case n.kind == scene.Leaf && t.Prunes:
			settled = []check{{field: a.prunedField, free: true}}
			if a.pruned[n] {
				settled[0].mistake = n.label + " is not pruned. " + t.sayNoCut(a, n)
			}
		}
		for _, c := range settled {
			c.step = e.step
			checks = append(checks, c)
		}
	}
	return q.verdict(checks, q.Solution[0].Text), nil
}

// agrees reports whether a number is a value as it is shown or, where chance has been averaged, to about two decimals.
func (t *paperTree) agrees(given, value float64) bool {
	return text.Number(given) == text.Number(value) || t.hasChance && math.Abs(given-value) < 2*twoDecimals
}

func (t *paperTree) checkBound(a treeAnswer, n *treeNode, column int) check {
	c := check{field: n.fields[column]}
	entry := a.entries[c.field]
	sign, bound, owner := "α", n.alpha, scene.Max
	if column == betaColumn {
		sign, bound, owner = "β", n.beta, scene.Min
	}
	if !entry.blank && t.agrees(entry.number, bound) {
		return c
	}
	c.mistake = fmt.Sprintf("%s is entered with %s = %s: %s.", n.label, sign, text.Number(bound), boundSource(n, owner, bound))
	switch {
	case entry.blank && n.parent != nil && n.parent.children[0] != n:
		c.mistake += " " + t.sayNoCut(a, n)
	case !entry.blank && n.kind == owner && t.agrees(entry.number, n.value):
		c.mistake += fmt.Sprintf(" It becomes %s only later, inside %s.", text.Number(n.value), n.label)
	}
	return c
}

// boundSource says where the player who owns a bound got it.
func boundSource(n *treeNode, owner scene.Role, bound float64) string {
	for below := n; below.parent != nil && below.parent.kind != scene.Chance; below = below.parent {
		above := below.parent
		for _, earlier := range above.children[:slices.Index(above.children, below)] {
			if above.kind == owner && earlier.value == bound {
				return fmt.Sprintf("%s already has %s at %s, by way of %s", players[owner], text.Number(bound), above.label, earlier.label)
			}
		}
	}
	if n.parent == nil {
		return "nothing has been searched yet"
	}
	return players[owner] + " has no value yet that bounds it"
}

// sayNoCut explains why a node is searched, at the highest node that an answer has pruned along with it.
func (t *paperTree) sayNoCut(a treeAnswer, n *treeNode) string {
	allPruned := func(n *treeNode) bool {
		return !slices.ContainsFunc(n.subtree(), func(below *treeNode) bool { return below.kind == scene.Leaf && !a.pruned[below] })
	}
	for n.parent != nil && n.parent.parent != nil && n.parent.children[0] == n && allPruned(n.parent) {
		n = n.parent
	}
	above := n.parent
	if above == nil {
		return "The root is always searched."
	}
	before := above.children[:slices.Index(above.children, n)]
	switch {
	case above.kind == scene.Chance:
		return "Nothing is cut at the chance node " + above.label + "."
	case len(before) == 0:
		return "The first child of " + above.label + " is searched whenever " + above.label + " is."
	}
	value := slices.MaxFunc(before, byValue).value
	if above.kind == scene.Min {
		value = slices.MinFunc(before, byValue).value
	}
	return fmt.Sprintf("Before %s, %s has %s, so it goes on.", n.label, above.label, t.comparison(above, value, false))
}

func byValue(a, b *treeNode) int { return cmp.Compare(a.value, b.value) }

// comparison sets a node's value against the bound that could cut it, as in "2 ≤ α = 3".
func (t *paperTree) comparison(n *treeNode, value float64, cuts bool) string {
	sign, bound, relation := "β", n.beta, "<"
	if n.kind == scene.Min {
		sign, bound, relation = "α", n.alpha, ">"
	}
	switch {
	case cuts && t.Strict:
		relation = map[string]string{"<": ">", ">": "<"}[relation]
	case cuts:
		relation = map[string]string{"<": "≥", ">": "≤"}[relation]
	case t.Strict:
		relation = map[string]string{"<": "≤", ">": "≥"}[relation]
	}
	return fmt.Sprintf("%s %s %s = %s", text.Number(value), relation, sign, text.Number(bound))
}

func (t *paperTree) sayCut(n *treeNode) string {
	var skipped []string
	for _, child := range n.children[n.searched:] {
		skipped = append(skipped, child.label)
	}
	return fmt.Sprintf("After %s, %s has %s, so it skips %s.", n.children[n.searched-1].label, n.label, t.comparison(n, n.value, true), list(skipped, "and"))
}

// checkCut checks all that lies under the children which a node skips.
func (t *paperTree) checkCut(a treeAnswer, cut *treeNode) (checks []check) {
	for _, child := range cut.children[cut.searched:] {
		for _, n := range child.subtree() {
			if n.kind == scene.Leaf {
				checks = append(checks, check{field: a.prunedField})
				if !a.pruned[n] {
					checks[len(checks)-1].mistake = n.label + " is pruned too. " + t.sayCut(cut)
				}
				continue
			}
			fields := n.fields[valueColumn:]
			if t.hasWindow(n) {
				fields = n.fields[:]
			}
			for _, field := range fields {
				checks = append(checks, check{field: field, free: true})
				if !a.entries[field].blank {
					checks[len(checks)-1].mistake = n.label + " is never entered. " + t.sayCut(cut)
				}
			}
		}
	}
	return checks
}

// sayValue works out the value of a node that was entered.
func (t *paperTree) sayValue(n *treeNode) string {
	var terms []string
	for _, child := range n.children[:n.searched] {
		term := text.Number(child.value)
		if n.kind == scene.Chance {
			term = text.Number(child.chance) + " × " + term
		}
		terms = append(terms, term)
	}
	operation := "max"
	if n.kind == scene.Min {
		operation = "min"
	}
	sum := fmt.Sprintf("%s(%s) = %s.", operation, strings.Join(terms, ", "), text.Number(n.value))
	switch {
	case n.kind == scene.Chance:
		return strings.Join(terms, " + ") + " = " + text.Number(n.value) + "."
	case n.searched < len(n.children):
		return sum + " " + t.sayCut(n)
	}
	return sum
}

// explainValue says what is wrong with the value given for a node, or returns "".
func (t *paperTree) explainValue(n *treeNode, entry treeEntry) string {
	rightSign := entry.sign == "" || entry.sign == "≤" && n.value <= n.alpha || entry.sign == "≥" && n.value >= n.beta
	rightNumber := !entry.blank && t.agrees(entry.number, n.value)
	if rightNumber && rightSign {
		return ""
	}
	mistake := fmt.Sprintf("%s backs up %s", n.label, t.sayValue(n))
	opposite := slices.MaxFunc(n.children[:n.searched], byValue)
	if n.kind == scene.Max {
		opposite = slices.MinFunc(n.children[:n.searched], byValue)
	}
	switch {
	case entry.blank:
	case rightNumber:
		mistake += " That is no bound of the kind " + entry.sign + "."
	case t.hasWindow(n) && t.agrees(entry.number, min(max(n.value, n.alpha), n.beta)):
		mistake += " " + text.Number(entry.number) + " is its bound; it backs up the value that it saw."
	case n.kind != scene.Chance && t.agrees(entry.number, opposite.value):
		mistake += " " + text.Number(entry.number) + " is what the other player would take."
	}
	return mistake
}
