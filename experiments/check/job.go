package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
)

const (
	jobCheck = "job"
	// jobSeeds is how many seeds an agent that plays alone is given, as one early death proves little.
	jobSeeds = 3
)

// progress follows which tasks of the rules' job an agent has done in one game.
type progress struct {
	games.Job
	seat   int
	done   []int // how often, by task
	before games.State
}

func newProgress(rules games.Rules, first games.State, seat int) *progress {
	p := &progress{seat: seat, Job: rules.Traits().Job}
	if p.Tasks != nil {
		p.done, p.before = make([]int, len(p.Tasks)), first.Clone()
	}
	return p
}

// observe is given the position after each step.
func (p *progress) observe(now games.State) {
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
func (p *progress) missing() *games.Task {
	for i := range p.Tasks {
		if p.done[i] < max(1, p.Tasks[i].Times) {
			return &p.Tasks[i]
		}
	}
	return nil
}

// shortfall tells of the missing task, as in "never turns".
func (p *progress) shortfall() string {
	task := p.missing()
	times := p.done[slices.IndexFunc(p.Tasks, func(t games.Task) bool { return t.Does == task.Does })]
	if times == 0 {
		return "never " + task.Does
	}
	return task.Does + " only " + lens.Plural(times, "time")
}

// job returns the finding, if there is one to make, on whether an agent that
// played legally also did what the game is for.
func job(ctx context.Context, outings []*outing, t terms) []games.Finding {
	first := outings[0]
	_, diagnoses := first.fixture.Game.(games.Diagnoser)
	_, examines := first.fixture.Rules.(games.Examiner)
	if diagnoses { // the diagnosis judges that
		return nil
	}
	for _, o := range outings {
		if o.stopped != nil && o.stopped.Kind == games.OverBudget {
			return []games.Finding{o.blame(jobCheck, []incident{{step: len(o.frames) + 1, text: "it could not go on: " + o.stopped.Text}})}
		}
	}
	switch {
	case len(first.job.Tasks) > 0:
		return []games.Finding{tasks(ctx, outings, t)}
	case first.fixture.Traits.Scoring.NeedsWin && first.stopped == nil && first.player.Outcome != games.Win:
		if examines && t.asked {
			return nil
		}
		return []games.Finding{unsolved(first, t)}
	}
	return nil
}

// unsolved is the finding on an agent that has not solved a problem, nor said that it has no solution.
func unsolved(o *outing, t terms) games.Finding {
	fact := fmt.Sprintf("It has not reached the goal%s after %s.", on(o.fixture), lens.Plural(len(o.frames), o.fixture.Info.Step))
	if !o.over && (t.asked || len(o.frames) < o.fixture.Setup.MaxSteps) {
		return games.Finding{Check: jobCheck, Verdict: games.Skipped, Fact: fact + " A larger --max-steps plays on."}
	}
	return games.Finding{Check: jobCheck, Verdict: games.Faulty, Fact: fact, Fixture: o.fixture, Step: -1, Command: o.fixture.Command("play")}
}

// tasks returns the finding on the rules' tasks. It plays more games if those so far have not shown all of them.
func tasks(ctx context.Context, outings []*outing, t terms) games.Finding {
	first := outings[0]
	didAll := func(o *outing) bool { return o.job.missing() == nil }
	if !slices.ContainsFunc(outings, didAll) && !t.asked {
		outings = slices.Concat(outings, playOn(ctx, first, t))
	}
	if slices.ContainsFunc(outings, didAll) {
		var does []string
		for _, task := range first.job.Tasks {
			does = append(does, task.Does)
		}
		return games.Finding{Check: jobCheck, Verdict: games.Passed, Fact: "It " + strings.Join(does, ", and ") + "."}
	}
	whole := slices.IndexFunc(outings, (*outing).hadItsChance)
	if whole < 0 {
		fact := fmt.Sprintf("In %s it %s, but that is too few to judge by. Check with --max-steps %d.",
			lens.Plural(len(first.frames), first.fixture.Info.Step), first.job.shortfall(), first.job.Steps)
		return games.Finding{Check: jobCheck, Verdict: games.Skipped, Fact: fact}
	}
	o := outings[whole]
	task, length := o.job.missing(), lens.Plural(len(o.frames), o.fixture.Info.Step)
	if o.over {
		length = "a whole game of " + length
	}
	return games.Finding{
		Check: jobCheck, Verdict: games.Faulty, Fact: fmt.Sprintf("It %s, in %s%s.", o.job.shortfall(), length, on(o.fixture)),
		Cause: task.Cause, Guess: task.Advice, Fixture: o.fixture, Step: -1, Command: o.fixture.Command("play"),
	}
}

// hadItsChance reports whether the game was long enough for the job.
func (o *outing) hadItsChance() bool { return o.over || len(o.frames) >= o.job.Steps }

// playOn plays the first game as far as its job may take, and others under the next seeds if the agent plays alone.
func playOn(ctx context.Context, first *outing, t terms) (more []*outing) {
	seeds := 1
	if len(first.fixture.Setup.Agents) == 1 {
		seeds = jobSeeds
	}
	for i := range seeds {
		if i == 0 && first.hadItsChance() {
			continue
		}
		f, err := first.fixture.Reseed(first.fixture.Setup.Seed + int64(i))
		if err != nil {
			break
		}
		o, err := play(ctx, f, 0, terms{steps: min(first.job.Steps, f.Setup.MaxSteps), patience: t.patience, untilJobDone: true})
		if err != nil {
			break
		}
		more = append(more, o)
		if o.job.missing() == nil || !o.hadItsChance() {
			break
		}
	}
	return more
}
