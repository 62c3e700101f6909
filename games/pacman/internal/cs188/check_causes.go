package cs188

import (
	"regexp"
	"slices"
	"strings"
)

// likelyCause guesses why a test has failed, from what the autograder said. It returns a short name and advice.
func likelyCause(t testRun, test Test) (cause, guess string) {
	switch {
	case t.Failure != nil:
		return failureCause(t.Failure)
	case t.says("must be a list") || t.says("must return a list"):
		return "not-a-plan", "The search must return a list of actions, also when the start is a goal."
	}
	switch t.Class {
	case "GraphSearchTest":
		return graphCause(t, test)
	case "PacmanSearchTest":
		if t.says("nodes expanded") {
			return "expanded-again", "The plan is right, but too many states are expanded. Skip a state that has been expanded, and use the heuristic in A*."
		}
		return "wrong-plan", orderAdvice(test)
	case "CornerProblemTest":
		return "wrong-plan", "Breadth-first search must work on any kind of state, and a state must hold Pacman's cell and the corners visited."
	case "ClosestDotTest":
		return "wrong-plan", "The goal of AnyFoodSearchProblem is any cell with a dot, and only a search for the shortest plan finds the closest."
	case "HeuristicTest", "HeuristicGrade", "CornerHeuristicSanity", "CornerHeuristicPacman":
		return "bad-heuristic", "A heuristic must be 0 at a goal and above 0 elsewhere, never exceed the true cost, and drop by at most 1 in a move."
	case "GraphGameTreeTest":
		return treeCause(t, test)
	case "PacmanGameTreeTest":
		return "wrong-tree", "A real game has several ghosts, and ends in the middle of a search. " + depthAdvice + " Call generateSuccessor once for each move."
	case "DoubleInferenceAgentTest":
		return beliefCause(test)
	case "ZeroWeightTest":
		return "zero-weights", "When every particle weighs 0, call initializeUniformly and do not resample."
	case "GameScoreTest":
		return "poor-hunt", "If the beliefs are right, look at the agent: it should move towards the nearest of the living ghosts' likeliest cells, by maze distance."
	}
	return "wrong-answer", "The result differs from that in " + t.Name + ".solution. The .test file beside it shows what is called."
}

const depthAdvice = "One depth is a move by Pacman and by every ghost, so it changes only after the last ghost."

func failureCause(f *failure) (cause, guess string) {
	switch {
	case f.Kind == endless:
		return endless, "A search runs for ever on a cycle unless it skips the states that it has expanded. Record the state alone, without its path or cost."
	case f.Kind == fallsThrough:
		return fallsThrough, "The function came to its end without returning. If it has a goal to find, it has missed it."
	case f.Error == "RecursionError":
		return "endless-recursion", "The recursion never reaches its base case: see that the depth moves on, or that visited states are skipped."
	case strings.Contains(f.Text, "unhashable"):
		return "unhashable-state", "A set or a dictionary cannot hold a list. Build states from tuples, or keep the visited ones in a list."
	case isEarlyEvaluation(f):
		return "wrong-depth", "A state is evaluated that is neither finished nor at the depth limit. " + depthAdvice
	case strings.Contains(f.Text, "Illegal action"):
		return "illegal-action", "getAction must return one of the legal moves, and not a value or None. Start the best value at minus infinity."
	}
	return crash, ""
}

// isEarlyEvaluation reports whether a tree test has refused to evaluate a state.
func isEarlyEvaluation(f *failure) bool {
	return strings.Contains(f.Text, "called on non-terminal state")
}

var listItem = regexp.MustCompile(`[^\s,'"\[\]]+`)

// printed returns the items of the list that the autograder printed after a label.
func (t testRun) printed(label string) []string {
	for line := range strings.Lines(strings.Join(t.Messages, "\n")) {
		rest, found := strings.CutPrefix(strings.TrimSpace(line), label+":")
		if found {
			return listItem.FindAllString(rest, -1)
		}
	}
	return nil
}

func graphCause(t testRun, test Test) (cause, guess string) {
	plan, expanded := t.printed("student solution"), t.printed("student expanded_states")
	_, goals, _ := strings.Cut(test.File.Get("graph"), "goal_states:")
	goals, _, _ = strings.Cut(goals, "\n")
	switch {
	case len(slices.Compact(slices.Sorted(slices.Values(expanded)))) < len(expanded):
		return "expanded-again", "A state is expanded twice. Skip one that has been expanded when it leaves the frontier, and call getSuccessors once for each."
	case slices.ContainsFunc(strings.Fields(goals), func(goal string) bool { return slices.Contains(expanded, goal) }):
		return "expands-goal", "The goal is expanded. Test a state before you call getSuccessors on it."
	}
	for _, twin := range []string{"", "rev_"} {
		rightPlan, right := strings.Fields(test.Solution.Get(twin+"solution")), strings.Fields(test.Solution.Get(twin+"expanded_states"))
		slices.Reverse(rightPlan)
		switch {
		case slices.Equal(expanded, right) && slices.Equal(plan, rightPlan):
			return "reversed-plan", "The right states are expanded, but the plan runs from the goal to the start. Reverse it."
		case slices.Equal(expanded, right) && twin == "": // a wrong order is often the reversed twin's by chance
			return "wrong-plan", "The right states are expanded, but the plan is wrong. Each entry needs its own list of actions, and a cheaper path must replace a dearer one."
		}
	}
	for _, twin := range []string{"", "rev_"} {
		right := strings.Fields(test.Solution.Get(twin + "expanded_states"))
		if len(expanded) > 0 && len(expanded) < len(right) && slices.Equal(expanded, right[:len(expanded)]) {
			return "stops-early", "The search stops too early. Test for the goal when a state leaves the frontier, and not when it enters. " + orderAdvice(test)
		}
	}
	return "wrong-order", "States are expanded in the wrong order. " + orderAdvice(test)
}

func orderAdvice(test Test) string {
	switch Fold(test.File.Get("algorithm")) {
	case "depthfirstsearch":
		return "Depth-first search takes from a Stack, and marks a state when it is taken, not when it is pushed."
	case "breadthfirstsearch":
		return "Breadth-first search takes from a Queue."
	case "uniformcostsearch":
		return "The priority is the cost of the whole path, and a cheaper path to a waiting state must still be pushed."
	}
	return "The priority is the cost of the whole path plus the child's heuristic, which is no part of the cost that is passed on. " +
		"A cheaper path to a waiting state must still be pushed."
}

func treeCause(t testRun, test Test) (cause, guess string) {
	generated, right := t.printed("Student generated nodes"), strings.Fields(test.Solution.Get("generated"))
	hasExtra := slices.ContainsFunc(generated, func(name string) bool { return !slices.Contains(right, name) })
	algorithm := Fold(test.File.Get("alg"))
	switch {
	case generated == nil && algorithm == "expectimaxagent":
		return "wrong-value", "The right states are seen, but the move is wrong. A ghost's value is the mean of its moves' values, with / and not //."
	case generated == nil:
		return "wrong-value", "The right states are seen, but the move is wrong. A won or lost state is evaluated at once. " +
			"Agent 0 takes the maximum, every ghost the minimum, and the root returns the best value's move."
	case algorithm == "alphabetaagent" && hasExtra:
		return "missed-cut", "States are generated that should be cut. Update alpha at the root too, pass both bounds down, and generate each child only when its turn comes."
	case algorithm == "alphabetaagent":
		return "early-cut", "States are left out that should be generated. Cut only if a value is strictly beyond the bound, and not on equality. " + depthAdvice
	case hasExtra:
		return "wrong-depth", "The search goes too deep. " + depthAdvice
	}
	return "wrong-depth", "The search leaves states out. " + depthAdvice
}

func beliefCause(test Test) (cause, guess string) {
	observes, elapses := test.File.Get("observe") == "True", test.File.Get("elapse") == "True"
	isExact := Fold(test.File.Get("inference")) == "exactinference"
	switch {
	case observes && elapses:
		return "wrong-belief", "This test runs observeUpdate and elapseTime in turn. Mend first any question that tries one of them alone."
	case observes && isExact:
		return "wrong-observation", "observeUpdate must multiply the old belief by getObservationProb in all of allPositions, jail included, and then normalise."
	case observes:
		return "wrong-observation", "observeUpdate must add up the weights of the particles in each cell and resample them all, or start afresh if all weigh 0."
	case elapses && isExact:
		return "wrong-prediction", "elapseTime must fill a new distribution, adding for each old cell its belief times the chance of each move."
	case elapses:
		return "wrong-prediction", "elapseTime must replace each particle by one sample from getPositionDistribution of that particle."
	}
	return "wrong-prior", "initializeUniformly must spread the particles evenly over legalPositions, not at random, and getBeliefDistribution must normalise."
}

func scoreAdvice(t testRun, test Test) string {
	if t.Class == "EvalAgentTest" {
		return "The marks go by the evaluation function of " + test.File.Get("agentName") + ". If you have written it, see that it rises as Pacman nears food, and when he eats."
	}
	return "A heuristic that is nearer to the true cost expands fewer states."
}
