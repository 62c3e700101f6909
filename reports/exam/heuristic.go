package exam

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports/diagram"
)

// The fields of a heuristic's form.
const (
	admissibleField = iota
	consistentField
)

// heuristicVariants are a consistent h, one that is only admissible, and one that is neither.
const heuristicVariants = 3

// audit is what there is to know of a graph's heuristic.
type audit struct {
	*games.PaperGraph
	costs []float64
	// The witnesses against each property: a node whose h is too high; an edge along which
	// h drops too far, or a goal whose h is not 0.
	tooHigh, tooSteep [][]int
	edges             int
}

// askHeuristic asks whether h is admissible and consistent, and where it is not.
func askHeuristic(ctx context.Context, f *games.Fixture) (*Question, error) {
	a := newAudit(paperOf(f).Graph)
	if len(a.Names) > mostNodes {
		return nil, tooLong(f, "has more than %d nodes", mostNodes)
	}
	q := &Question{
		Title: "Heuristic", Fixture: f, Board: firstScene(f), Given: []Block{graphTable(a.PaperGraph, true)}, Solution: a.solution(),
		Task: []Block{{Text: "The goal is " + goalNames(a.PaperGraph) + ". Is h admissible? If not, name a node that shows it. " +
			"Is h consistent? If not, name an edge that shows it."}},
		trivial: a.trivial(), work: len(a.Names) + a.edges, variant: min(len(a.tooHigh), 1) + min(len(a.tooSteep), 1),
	}
	q.givenByFigure = isClear(&q.Board)
	q.figure = func() diagram.Drawing { return diagram.Scene(&q.Board) }
	q.Form.Rows = []string{"Admissible?"}
	q.Form.add(Wide, "yes, or no and a node: no A", a.answer(a.tooHigh))
	q.Form.Rows = append(q.Form.Rows, "Consistent?")
	q.Form.add(Wide, "yes, or no and the two ends of an edge: no A B", a.answer(a.tooSteep))
	q.mark = func(answers []string) (Verdict, error) { return a.mark(context.WithoutCancel(ctx), q, answers) }
	return q, nil
}

func newAudit(g *games.PaperGraph) *audit {
	a := &audit{PaperGraph: g, costs: g.Costs()}
	for _, node := range alphabetically(g) {
		n := int(node)
		if exceeds(a.h(n), a.costs[n]) {
			a.tooHigh = append(a.tooHigh, []int{n})
		}
		if g.Problem.IsGoal(node) && a.h(n) > 0 {
			a.tooSteep = append(a.tooSteep, []int{n})
		}
		for _, step := range g.Problem.Successors(node, nil) {
			a.edges++
			if exceeds(a.h(n), step.Cost+a.h(int(step.State))) {
				a.tooSteep = append(a.tooSteep, []int{n, int(step.State)})
			}
		}
	}
	return a
}

func (a *audit) h(n int) float64 { return a.Problem.Estimate(int32(n)) }

// trivial reports whether a guess would find a witness or, if there is none, no edge comes close to being one.
func (a *audit) trivial() bool {
	if len(a.tooSteep) > 0 {
		return len(a.tooHigh) > 1 || len(a.tooSteep) > 2
	}
	const closeCall = 1
	for n := range a.Names {
		for _, step := range a.Problem.Successors(int32(n), nil) {
			if step.Cost+a.h(int(step.State))-a.h(n) <= closeCall {
				return false
			}
		}
	}
	return true
}

func (a *audit) answer(witnesses [][]int) string {
	if witnesses == nil {
		return "yes"
	}
	var names []string
	for _, n := range witnesses[0] {
		names = append(names, a.Names[n])
	}
	return "no, " + strings.Join(names, " to ")
}

// sayNode sets a node's h against its true cost.
func (a *audit) sayNode(witness []int) string {
	n := witness[0]
	if math.IsInf(a.costs[n], 1) {
		return "no goal can be reached from " + a.Names[n] + ", so no h is too high there"
	}
	return fmt.Sprintf("h(%s) = %s %s %s, the cheapest cost from %[1]s to a goal", a.Names[n], text.Number(a.h(n)), relation(a.h(n), a.costs[n]), text.Number(a.costs[n]))
}

// sayEdge sets the h at the start of an edge against its cost and the h at its end.
func (a *audit) sayEdge(witness []int) string {
	from := witness[0]
	if len(witness) == 1 {
		return fmt.Sprintf("h(%s) = %s at a goal, where it has to be 0", a.Names[from], text.Number(a.h(from)))
	}
	to := witness[1]
	for _, step := range a.Problem.Successors(int32(from), nil) {
		if int(step.State) == to {
			return fmt.Sprintf("h(%s) = %s %s %s + %s = c(%[1]s, %[6]s) + h(%[6]s)",
				a.Names[from], text.Number(a.h(from)), relation(a.h(from), step.Cost+a.h(to)), text.Number(step.Cost), text.Number(a.h(to)), a.Names[to])
		}
	}
	return "no edge leads from " + a.Names[from] + " to " + a.Names[to]
}

func relation(h, bound float64) string {
	if exceeds(h, bound) {
		return ">"
	}
	return "≤"
}

// property is admissibility or consistency.
type property struct {
	name, holds string
	witnesses   [][]int
	say         func(witness []int) string
}

func (a *audit) properties() []property {
	return []property{
		admissibleField: {"admissible", "at no node is it above the cheapest cost to a goal", a.tooHigh, a.sayNode},
		consistentField: {"consistent", "along no edge does it drop by more than the edge costs", a.tooSteep, a.sayEdge},
	}
}

// truth says whether the property holds, with up to so many witnesses.
func (p property) truth(most int) string {
	if p.witnesses == nil {
		return "h is " + p.name + ": " + p.holds + "."
	}
	var reasons []string
	for _, witness := range p.witnesses[:min(most, len(p.witnesses))] {
		reasons = append(reasons, p.say(witness))
	}
	return "h is not " + p.name + ": " + strings.Join(reasons, "; ") + "."
}

func (a *audit) solution() (blocks []Block) {
	for _, p := range a.properties() {
		blocks = append(blocks, Block{Text: p.truth(len(p.witnesses))})
	}
	table := Block{Head: []string{"Node", "h", "True cost", "Cost + h of each successor"}}
	for _, n := range alphabetically(a.PaperGraph) {
		var sums []string
		for _, step := range a.Problem.Successors(n, nil) {
			h := a.h(int(step.State))
			sums = append(sums, fmt.Sprintf("%s\u00a0(%s=%s+%s)", a.Names[step.State], text.Number(step.Cost+h), text.Number(step.Cost), text.Number(h)))
		}
		table.Rows = append(table.Rows, []string{a.Names[n], text.Number(a.h(int(n))), text.Number(a.costs[n]), strings.Join(sums, ", ")})
	}
	return append(blocks, table)
}

var yesOrNo = regexp.MustCompile(`(?i)^(?:(yes|y)\.?$|(?:no|n)(?:$|[\s,:.]+(?:at\s+|from\s+)?(.*)))`)

// readWitness returns nil for "yes", and otherwise the nodes named after "no".
func (a *audit) readWitness(answers []string, field int) ([]int, error) {
	match := yesOrNo.FindStringSubmatch(answers[field])
	if match == nil {
		return nil, &Unreadable{field, "begin with yes or no"}
	}
	if match[1] != "" {
		return nil, nil
	}
	named, err := readNames(match[2], a.Names)
	if err != nil || len(named) > 2 {
		named, err = readNames(strings.Replace(match[2], " to ", " ", 1), a.Names)
	}
	aGoal := len(named) == 1 && a.Problem.IsGoal(int32(named[0]))
	switch {
	case err != nil:
		return nil, &Unreadable{field, err.Error()}
	case field == admissibleField && len(named) != 1:
		return nil, &Unreadable{field, "after no, name one node whose h is too high"}
	case field == consistentField && len(named) != 2 && !aGoal:
		return nil, &Unreadable{field, "after no, name the two ends of one edge"}
	}
	return named, nil
}

func (a *audit) mark(ctx context.Context, q *Question, answers []string) (Verdict, error) {
	var checks []check
	var truths []string
	for field, p := range a.properties() {
		truths = append(truths, p.truth(1))
		if answers[field] == "" {
			checks = append(checks, check{field: field, mistake: "This is left blank. " + p.truth(1)})
			continue
		}
		named, err := a.readWitness(answers, field)
		if err != nil {
			return Verdict{}, err
		}
		c := check{field: field, mistake: p.explain(named)}
		if shown := append(slices.Clip(p.witnesses), named)[0]; shown != nil {
			c.step = stepOf(ctx, q.Fixture, a.Names[shown[0]])
		}
		checks = append(checks, c)
	}
	return q.verdict(checks, strings.Join(truths, " ")), nil
}

// explain says what is wrong with a witness, or with naming none. An edge may be named from either end.
func (p property) explain(named []int) string {
	backward := slices.Clone(named)
	slices.Reverse(backward)
	shows := slices.ContainsFunc(p.witnesses, func(w []int) bool { return slices.Equal(w, named) || slices.Equal(w, backward) })
	switch {
	case shows, named == nil && p.witnesses == nil:
		return ""
	case named == nil:
		return p.truth(1)
	}
	return "That shows nothing: " + p.say(named) + ". " + p.truth(1)
}

// stepOf returns the step at which a fixture's search takes a node or, failing that, generates it. It is 0 if neither happens.
func stepOf(ctx context.Context, f *games.Fixture, name string) (step int) {
	recordings, err := record(ctx, f, 1, mostTaken)
	if err != nil {
		return 0
	}
	recording := recordings[0].(*lens.SearchRecording)
	for position := 1; position <= recording.Len(); position++ {
		e := recording.Event(position)
		switch {
		case e.Kind == trace.Pop && recording.Node(e.Node).Label == name:
			return recording.StepAt(position)
		case e.Kind == trace.Push && step == 0 && recording.Node(e.Node).Label == name:
			step = recording.StepAt(position)
		}
	}
	return step
}
