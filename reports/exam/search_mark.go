package exam

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/layouts/text"
)

// The fields of a search's form.
const (
	orderField = iota
	pathField
)

// longestOrder is the most nodes that an answer may list.
const longestOrder = 2 * mostTaken

// mark runs the search again with its ties broken as in the answer, for as long as that is legal.
func (s *paperSearch) mark(q *Question, answers []string) (Verdict, error) {
	order, err := readList(answers, orderField, s.Names)
	if err != nil {
		return Verdict{}, err
	}
	path, err := readList(answers, pathField, s.Names)
	if err != nil {
		return Verdict{}, err
	}
	if len(order) > longestOrder {
		return Verdict{}, &Unreadable{orderField, fmt.Sprintf("the search can be done in %d nodes or fewer", mostTaken)}
	}
	runs := []*run{s.run(nil)}
	followed := 0
	for followed < len(order) {
		next := s.follow(runs, followed, order[followed], path)
		if next == nil {
			break
		}
		runs = next
		followed++
	}
	var best Verdict
	for i, r := range s.endings(runs, followed, order, path) {
		v := q.verdict(r.checks(order, followed, path), r.pathSentence())
		if i == 0 || v.Right() || !best.Right() && v.Good > best.Good {
			chosen := *q.Fixture
			chosen.Rules = s.Following(r.choices())
			v.Fixture = &chosen
			best = v
		}
	}
	return best, nil
}

// follow returns the runs that can take a state at a turn. There are several if the frontier
// has that state more than once. Of those that must go on alike, one is kept.
func (s *paperSearch) follow(runs []*run, at, state int, path []int) (next []*run) {
	seen := map[string]bool{}
	for _, r := range runs {
		if at >= len(r.turns) {
			continue
		}
		t := r.turns[at]
		for _, choice := range s.legal(t.tied) {
			if int(t.tied[choice].state) != state {
				continue
			}
			left := s.signature(t.before, t.tied[choice], path)
			switch {
			case seen[left]:
			case choice == t.choice:
				next = append(next, r)
			default:
				next = append(next, s.run(append(r.choices()[:at], choice)))
			}
			seen[left] = true
		}
	}
	return next
}

// signature is the same for two frontiers, each with the node taken from it, if nothing in an answer can tell them apart.
func (s *paperSearch) signature(frontier []*searchNode, taken *searchNode, path []int) string {
	marks := make([]string, len(frontier))
	for i, n := range frontier {
		own := n.path()
		leadsToPath := len(own) <= len(path) && slices.Equal(own, path[:len(own)])
		if s.options.Mode == search.Tree && !leadsToPath { // what follows does not depend on the way here
			own = own[len(own)-1:]
		}
		marks[i] = fmt.Sprint(own, n.g, n.depth, n == taken)
	}
	slices.Sort(marks)
	return strings.Join(marks, "")
}

// endings adds to the runs those that take the path's goal next, since courses differ on whether the order has it.
func (s *paperSearch) endings(runs []*run, followed int, order, path []int) []*run {
	if followed < len(order) || len(path) == 0 || s.options.EarlyGoal || !s.Problem.IsGoal(int32(path[len(path)-1])) {
		return runs
	}
	return append(runs, s.follow(runs, followed, path[len(path)-1], path)...)
}

// checks marks an answer by a run that follows the start of its order.
func (r *run) checks(order []int, followed int, path []int) (checks []check) {
	goal := r.goalMeant(path)
	needed := len(r.turns)
	if goal != nil && !r.options.EarlyGoal && followed == needed-1 && followed == len(order) {
		needed--
	}
	for i, t := range r.turns[:needed] {
		checks = append(checks, check{field: orderField, step: t.step})
		if i == followed {
			checks[i].mistake = r.explainTurn(i, order)
		}
	}
	end := check{field: orderField, step: r.steps, free: true}
	if extra := order[followed:]; len(extra) > 0 && (!r.options.EarlyGoal || goal == nil || !slices.Equal(extra, []int{int(goal.state)})) {
		end.mistake = fmt.Sprintf("The search has ended after %s, as %s, so %s is never taken.", text.Plural(followed, "node"), r.ending(), r.Names[extra[0]])
	}
	return append(checks, end, check{field: pathField, step: r.steps, mistake: r.explainPath(goal, path)})
}

// goalMeant is the run's goal. If goals are tested as they are generated and no rule orders
// the successors, it is whichever goal among them a path ends in.
func (r *run) goalMeant(path []int) *searchNode {
	if r.goal == nil || r.goal.parent == nil || !r.options.EarlyGoal || r.tiesFixed || len(path) == 0 {
		return r.goal
	}
	parent := r.goal.parent
	for _, step := range r.Problem.Successors(parent.state, nil) {
		other := &searchNode{state: step.State, parent: parent, g: parent.g + step.Cost, h: r.Problem.Estimate(step.State)}
		overLimit := r.options.Algorithm == search.IDAStar && r.options.F(other.g, other.h) > r.limit
		if int(step.State) == path[len(path)-1] && r.Problem.IsGoal(step.State) && !overLimit {
			return other
		}
	}
	return r.goal
}

func (r *run) ending() string {
	switch {
	case r.goal == nil:
		return "the frontier is empty"
	case r.options.EarlyGoal:
		return "the goal " + r.name(r.goal) + " has been generated"
	}
	return "the goal " + r.name(r.goal) + " has been taken"
}

// explainTurn says what is wrong with an order at a turn that it does not follow.
func (r *run) explainTurn(at int, order []int) string {
	t := r.turns[at]
	var names []string
	for _, choice := range r.legal(t.tied) {
		if name := r.name(t.tied[choice]); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	right := fmt.Sprintf("Node %d is %s, %s.", at+1, list(names, "or"), r.why(t.taken()))
	if at == 0 || t.round != r.turns[at-1].round {
		right = fmt.Sprintf("Node %d is the start, %s.", at+1, names[0])
	}
	if at > 0 && t.round != r.turns[at-1].round {
		right = fmt.Sprintf("The frontier is empty, so a round begins with the limit %s. %s", text.Number(t.limit), right)
	}
	if at == len(order) {
		return "The order stops too soon. " + right
	}
	return right + " " + r.whyNot(at, int32(order[at]))
}

func (s *paperSearch) why(n *searchNode) string {
	if s.options.Algorithm.DepthFirst() {
		return "the deepest, at depth " + text.Count(n.depth)
	}
	return "with the lowest " + s.measure() + ", " + s.figures(n)
}

// whyNot says why a state cannot be taken at a turn.
func (r *run) whyNot(at int, state int32) string {
	t, name := r.turns[at], r.Names[state]
	isMeant := func(n *searchNode) bool { return n.state == state }
	if slices.ContainsFunc(t.tied, isMeant) {
		return name + " ties with it, but " + r.tieRule() + "."
	}
	if i := slices.IndexFunc(t.before, isMeant); i >= 0 {
		waiting := fmt.Sprintf("%s waits with %s = %s.", name, r.measure(), r.figures(t.before[i]))
		if r.options.Algorithm.DepthFirst() {
			waiting = fmt.Sprintf("%s waits at depth %d.", name, t.before[i].depth)
		}
		if r.Problem.IsGoal(state) && !r.options.EarlyGoal {
			waiting += " A goal waits its turn like any node."
		}
		return waiting
	}
	for i, earlier := range slices.Backward(r.turns[:at]) {
		if earlier.round == t.round && isMeant(earlier.taken()) {
			return fmt.Sprintf("%s was taken as node %d, and has not joined the frontier since.", name, i+1)
		}
	}
	var frontier []string
	for _, n := range t.before {
		frontier = append(frontier, r.name(n))
	}
	return fmt.Sprintf("%s is not in the frontier, which holds %s.", name, list(frontier, "and"))
}

// explainPath says what is wrong with a path, or returns "".
func (r *run) explainPath(goal *searchNode, path []int) string {
	right := goal.path()
	switch {
	case slices.Equal(path, right):
		return ""
	case goal == nil:
		return "The frontier runs empty before any goal is found, so the path is none."
	}
	answer := fmt.Sprintf("Following each node back to its parent gives %s, which costs %s.", r.spell(right), text.Number(goal.g))
	if len(path) == 0 {
		return "There is a path. " + answer
	}
	n, last := goal, len(path)-1
	if int(n.state) != path[last] {
		return fmt.Sprintf("The path ends at %s, not at %s. %s", r.name(n), r.Names[path[last]], answer)
	}
	for last > 0 && n.parent != nil && int(n.parent.state) == path[last-1] {
		n, last = n.parent, last-1
	}
	if last == 0 || n.parent == nil {
		return fmt.Sprintf("The path begins at the start, %s. %s", r.Names[right[0]], answer)
	}
	return fmt.Sprintf("This search reached %s from %s, not from %s. %s", r.name(n), r.name(n.parent), r.Names[path[last-1]], answer)
}
