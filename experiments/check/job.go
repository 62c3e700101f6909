package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

const (
	jobCheck = "job"
	// jobSeeds is how many seeds an agent that plays alone is given, as one early death proves little.
	jobSeeds = 3
)

// jobProgress follows which tasks of the rules' job an agent has done in one game.
type jobProgress struct {
	games.Job
	seat   int
	done   []int // how often, by task
	before games.State
}

func newJobProgress(rules games.Rules, first games.State, seat int) *jobProgress {
	job := rules.Traits().Job
	return &jobProgress{Job: job, seat: seat, done: make([]int, len(job.Tasks)), before: first.Clone()}
}

// observe is given the position after each step.
func (p *jobProgress) observe(now games.State) {
	if p.missing() == nil {
		return
	}
	for i, task := range p.Tasks {
		if task.Done(p.before, now, p.seat) {
			p.done[i]++
		}
	}
	p.before = now.Clone()
}

// missing returns the first task that has not been done, or nil.
func (p *jobProgress) missing() *games.Task {
	for i := range p.Tasks {
		if p.done[i] < max(1, p.Tasks[i].Times) {
			return &p.Tasks[i]
		}
	}
	return nil
}

// shortfall describes the missing task, as in "never turns".
func (p *jobProgress) shortfall() string {
	task := p.missing()
	times := p.done[slices.IndexFunc(p.Tasks, func(t games.Task) bool { return t.Does == task.Does })]
	if times == 0 {
		return "never " + task.Does
	}
	return task.Does + " only " + text.Plural(times, "time")
}

// checkJob returns the finding, if there is one to make, on whether an agent that
// played legally also did what the game is for.
func checkJob(ctx context.Context, played []*playedGame, limits playLimits) []games.Finding {
	first := played[0]
	_, diagnoses := first.fixture.Game.(games.Diagnoser)
	_, examines := first.fixture.Rules.(games.Examiner)
	if diagnoses { // the diagnosis judges that
		return nil
	}
	for _, g := range played {
		if g.stopped != nil && g.stopped.Kind == games.OverBudget {
			return []games.Finding{g.faultFinding(jobCheck, []incident{{step: len(g.frames) + 1, text: "it could not go on: " + g.stopped.Text}})}
		}
	}
	switch {
	case len(first.job.Tasks) > 0:
		return []games.Finding{checkTasks(ctx, played, limits)}
	case first.fixture.Traits.Scoring.NeedsWin && first.stopped == nil && first.player.Outcome != games.Win:
		if examines && limits.asked {
			return nil
		}
		return []games.Finding{unsolvedFinding(first, limits)}
	}
	return nil
}

// unsolvedFinding is the finding on an agent that has not solved a problem, nor said that it has no solution.
func unsolvedFinding(g *playedGame, limits playLimits) games.Finding {
	fact := fmt.Sprintf("It has not reached the goal%s after %s.", onLayout(g.fixture), text.Plural(len(g.frames), g.fixture.Info.Step))
	if !g.over && (limits.asked || len(g.frames) < g.fixture.Setup.MaxSteps) {
		return games.Finding{Check: jobCheck, Verdict: games.Skipped, Fact: fact + " A larger --max-steps plays on."}
	}
	return games.Finding{Check: jobCheck, Verdict: games.Faulty, Fact: fact, Fixture: g.fixture, Step: -1, Command: g.fixture.Command("play")}
}

// checkTasks returns the finding on the rules' tasks. It plays more games if those so far have not shown all of them.
func checkTasks(ctx context.Context, played []*playedGame, limits playLimits) games.Finding {
	first := played[0]
	didAll := func(g *playedGame) bool { return g.job.missing() == nil }
	if !slices.ContainsFunc(played, didAll) && !limits.asked {
		played = slices.Concat(played, playMore(ctx, first, limits))
	}
	if slices.ContainsFunc(played, didAll) {
		does := xslices.Map(first.job.Tasks, func(task games.Task) string { return task.Does })
		return games.Finding{Check: jobCheck, Verdict: games.Passed, Fact: "It " + strings.Join(does, ", and ") + "."}
	}
	whole := slices.IndexFunc(played, (*playedGame).longEnough)
	if whole < 0 {
		fact := fmt.Sprintf("In %s it %s, but that is too few to judge by. Check with --max-steps %d.",
			text.Plural(len(first.frames), first.fixture.Info.Step), first.job.shortfall(), first.job.Steps)
		return games.Finding{Check: jobCheck, Verdict: games.Skipped, Fact: fact}
	}
	g := played[whole]
	task := g.job.missing()
	length := text.Plural(len(g.frames), g.fixture.Info.Step)
	if g.over {
		length = "a whole game of " + length
	}
	return games.Finding{
		Check: jobCheck, Verdict: games.Faulty, Fact: fmt.Sprintf("It %s, in %s%s.", g.job.shortfall(), length, onLayout(g.fixture)),
		Cause: task.Cause, Guess: task.Advice, Fixture: g.fixture, Step: -1, Command: g.fixture.Command("play"),
	}
}

// longEnough reports whether the game was long enough for the job.
func (g *playedGame) longEnough() bool { return g.over || len(g.frames) >= g.job.Steps }

// playMore plays the first game as far as its job may take, and others under the next seeds if the agent plays alone.
func playMore(ctx context.Context, first *playedGame, limits playLimits) (more []*playedGame) {
	seeds := 1
	if len(first.fixture.Setup.Agents) == 1 {
		seeds = jobSeeds
	}
	for i := range seeds {
		if i == 0 && first.longEnough() {
			continue
		}
		f, err := first.fixture.Reseed(first.fixture.Setup.Seed + int64(i))
		if err != nil {
			break
		}
		g, err := play(ctx, f, 0, playLimits{steps: min(first.job.Steps, f.Setup.MaxSteps), timeout: limits.timeout, untilJobDone: true})
		if err != nil {
			break
		}
		more = append(more, g)
		if g.job.missing() == nil || !g.longEnough() {
			break
		}
	}
	return more
}
