// Package diagnose finds and names the bugs of a Pacman agent, for frontier check.
package diagnose

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// Claims is as for games.Diagnoser.
func Claims() []string {
	return []string{treeagent.HMinimax, treeagent.AlphaBeta, treeagent.Minimax, "astar", "ucs", "bfs", "dfs"}
}

// Run is as for games.Diagnoser. It plays the agent in many tiny mazes, looks for each
// symptom in what it did there, and shrinks the first maze that shows one. Then it plays the
// games of the assignment.
func Run(ctx context.Context, f *games.Fixture, claim string) []games.Finding {
	looking, cancel := context.WithTimeout(ctx, games.Stretch(smallMazeTime))
	defer cancel()
	x := &diagnosis{ctx: looking, overall: ctx, trialRunner: trialRunner{given: f}, claim: claim, random: rand.New(rand.NewPCG(uint64(f.Setup.Seed), 0x636865636b))}
	defer x.close()
	switch f.Lens() {
	case lens.Search:
		return x.search()
	case lens.Tree:
		return x.tree()
	case lens.Belief:
		if f.HasPrograms() {
			return x.belief()
		}
	}
	return nil
}

// smallMazeTime is how long a diagnosis may spend on small mazes, on an idle machine.
const smallMazeTime = 14 * time.Second

// diagnosis is one diagnosis in progress.
type diagnosis struct {
	trialRunner
	ctx     context.Context // for the small mazes
	overall context.Context // for the games of the assignment
	claim   string
	random  *rand.Rand
	trials  []*trial
}

// config returns the configuration of the match that was asked for.
func (x *diagnosis) config() rules.Config { return configOf(x.given.Rules) }

// symptom returns what a trial shows of one kind of bug, or nil if nothing.
type symptom func(t *trial) *occurrence

// occurrence is a symptom as it showed in one trial.
type occurrence struct {
	at   moment
	fact string // goes on from "In this maze it"; lines after the first are a traceback
}

// guess is what may explain a symptom.
type guess struct{ cause, text string }

// runTasks tries the tasks in order, until they have cost so many nodes or the agent hangs.
func (x *diagnosis) runTasks(tasks []task, nodes int) {
	ctx, cancel := searchagent.WithPartOfTime(x.ctx, 0.5)
	defer cancel()
	tooLarge := map[mazeText]bool{}
	for _, k := range tasks {
		if tooLarge[k.maze] {
			continue
		}
		t := x.try(ctx, k)
		if t == nil {
			continue
		}
		x.trials = append(x.trials, t)
		tooLarge[k.maze] = t.end == overBudget
		nodes -= xslices.Sum(t.turns, func(d *decision) int { return len(d.nodes) })
		if t.raised.Recursion { // its traceback is slow to write
			nodes -= 20_000
		}
		if nodes < 0 || t.end == hung {
			return
		}
	}
}

// every reports whether all trials so far have a property.
func (x *diagnosis) every(holds func(*trial) bool) bool { return xslices.All(x.trials, holds) }

// shows reports whether any trial shows a symptom.
func (x *diagnosis) shows(s symptom) bool { return len(x.showing(s)) > 0 }

// mazesWhere counts the mazes of the trials that have a property.
func (x *diagnosis) mazesWhere(holds func(*trial) bool) int {
	return len(xslices.Unique(xslices.Map(xslices.Filter(x.trials, holds), func(t *trial) mazeText { return t.maze })))
}

// showing returns the trials that show a symptom.
func (x *diagnosis) showing(shows symptom) []*trial {
	return xslices.Filter(x.trials, func(t *trial) bool { return shows(t) != nil })
}

// passed is the finding of a check that the trials gave no reason to fail. Its fact has # for their number.
func (x *diagnosis) passed(check, fact string, count int) games.Finding {
	if count == 0 {
		return games.Finding{Check: check, Verdict: games.Skipped, Fact: "No small maze was played far enough to tell."}
	}
	return games.Finding{Check: check, Verdict: games.Passed, Fact: strings.Replace(fact, "#", text.Plural(count, "small maze"), 1)}
}

// mostTries is how many simpler mazes are tried for one finding.
const mostTries = 80

// shrink returns the smallest trial that it can find with a symptom of t.
func (x *diagnosis) shrink(t *trial, shows symptom) *trial {
	ctx, cancel := searchagent.WithPartOfTime(x.ctx, 0.4)
	defer cancel()
	tried := map[mazeText]bool{}
	for smaller := t.end != hung; smaller; {
		smaller = false
		for _, maze := range t.maze.simpler() {
			if tried[maze] || len(tried) == mostTries {
				continue
			}
			k := t.task
			k.maze = maze
			tried[maze] = true
			if next := x.try(ctx, k); next != nil && shows(next) != nil {
				t = next
				smaller = true
				break
			}
		}
	}
	return t
}

// confirm plays a trial again in a process of its own, where nothing is left of other games.
// It returns nil if the symptom is then gone.
func (x *diagnosis) confirm(t *trial, shows symptom) *trial {
	x.close()
	switch again := x.try(x.ctx, t.task); {
	case again == nil: // the time is up
		return t
	case shows(again) != nil:
		return again
	}
	return nil
}

// find returns the finding on the smallest maze with a symptom, or nil if no trial has it.
func (x *diagnosis) find(check string, verdict games.Verdict, shows symptom, why guess) *games.Finding {
	const attempts = 3
	trials := x.showing(shows)
	slices.SortStableFunc(trials, func(a, b *trial) int { return bySize(a.maze, b.maze) })
	for _, t := range trials[:min(attempts, len(trials))] {
		t = x.confirm(x.shrink(t, shows), shows)
		if t == nil {
			continue
		}
		fixture, err := games.Prepare(x.given.Game, x.setup(t.task))
		if err != nil { // the agent's file has gone
			continue
		}
		s := shows(t)
		f := &games.Finding{Check: check, Verdict: verdict, Cause: why.cause, Guess: why.text, Board: t.maze.Text(), Fixture: fixture}
		f.Fact, f.Detail = games.SplitReport("In this maze it " + s.fact)
		if t.end != hung {
			seen := watchTrial(x.overall, fixture, t, s.at)
			f.Step = seen.step
			seen.explain(f, x.mistakesBehind(f, t))
		}
		f.Scene = new(t.first().from.Scene())
		f.Command = command(*fixture, t, f.Step)
		return f
	}
	return nil
}

// command opens a step of a trial. It leaves out the limits that made no difference.
func command(f games.Fixture, t *trial, step int) string {
	if t.end != overBudget {
		f.Setup.MaxNodes = f.Info.MaxNodes
	}
	if f.Lens() != lens.Belief {
		f.Setup.MaxSteps = f.Info.MaxSteps
	}
	var more []string
	if agent, _, _ := f.Info.Agent(f.Setup.Agents[0]); agent.Lens != f.Lens() {
		more = []string{"--lens", string(f.Lens())}
	}
	if step > 0 {
		more = append(more, "--step", strconv.Itoa(step))
	}
	return f.Command("step", more...)
}

// either returns the finding if there is one, and else the other.
func either(found *games.Finding, otherwise games.Finding) games.Finding {
	if found != nil {
		return *found
	}
	return otherwise
}

// failsToPlay is the symptom of a game that ended in an error, an illegal move or a hang.
func failsToPlay(t *trial) *occurrence {
	if t.end != crashed && t.end != illegal && t.end != hung {
		return nil
	}
	return &occurrence{moment{len(t.turns) - 1, endOfTurn}, t.failure()}
}

// expandsUncounted is the symptom of a state whose successors were made, and not counted.
// A single move is no expansion: an agent may well try out its plan.
func expandsUncounted(t *trial) *occurrence {
	count := 0
	first := moment{}
	for turn, d := range t.turns {
		if count == 0 {
			first = moment{turn, endOfTurn}
		}
		count += xslices.Count(d.nodes, func(n *observedNode) bool { return n.uncounted.Without(rules.Stop).Count() > 1 && !n.expanded })
	}
	if count == 0 {
		return nil
	}
	return &occurrence{first, "expands " + text.Plural(count, "state") + " through generateSuccessor or generatePacmanSuccessor, which the course does not count; its count of expanded nodes is " + text.Count(t.expanded())}
}

// counting checks that the agent's count of expansions is true.
func (x *diagnosis) counting() []games.Finding {
	if found := x.find("counted", games.Faulty, expandsUncounted, guess{"uncounted-calls",
		"It loops over getLegalActions. Expand with generatePacmanSuccessors() and generateGhostSuccessors(i) instead."}); found != nil {
		return []games.Finding{*found}
	}
	switch {
	case x.seen:
		return []games.Finding{x.passed("counted", "It expands through the counted calls alone in #.", len(x.trials))}
	case x.given.HasPrograms() && len(x.trials) > 0:
		return []games.Finding{{Check: "counted", Verdict: games.Noted, Fact: "It made no counted call of a successor function, so only its moves could be checked."}}
	}
	return nil
}

// What the diagnosis asks of the referee's types, beyond package games.
type (
	// Rules are the rules of any of the three modes.
	Rules interface {
		Configuration() rules.Config
	}

	// Match is a game in progress, in any mode but the filter project.
	Match interface {
		// Position returns the position, and the move that Pacman last played.
		Position() (rules.State, rules.Move)
	}

	// FilterMatch is a game of the filter project in progress.
	FilterMatch interface {
		Position() rules.FilterState
	}
)

func configOf(r games.Rules) rules.Config { return r.(Rules).Configuration() }

func position(m *games.Match) (rules.State, rules.Move) { return m.State().(Match).Position() }
