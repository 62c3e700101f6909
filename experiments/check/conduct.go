package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

// briefSteps is the length of a game that is played only for its end.
const briefSteps = 10

// terms say how far a game is played.
type terms struct {
	steps    int
	patience time.Duration // 0 for no end
	// untilJobDone ends the game once the agent has done all that the rules' Job asks.
	untilJobDone bool
	// asked says that the user set the steps, so that no game is played further.
	asked bool
}

// conduct checks what every game asks of an agent, and reports whether it loads.
func conduct(ctx context.Context, f *games.Fixture, t terms) (findings []games.Finding, loads bool, err error) {
	first, err := play(ctx, f, 0, t)
	if _, refused := errors.AsType[*input.Error](err); refused || ctx.Err() != nil {
		return nil, false, err
	}
	if refusal := opponentFailure(ctx, f, t, first, err); refusal != nil {
		return nil, false, refusal
	}
	if err != nil {
		return []games.Finding{{Check: "loads", Verdict: games.Faulty, Fact: "It cannot be started: " + err.Error()}}, false, nil
	}
	if len(first.unloaded) > 0 {
		fact, detail := sentence("It " + first.unloaded[0].text)
		return []games.Finding{{Check: "loads", Verdict: games.Faulty, Fact: fact, Detail: detail}}, false, nil
	}
	loaded := games.Finding{Check: "loads", Verdict: games.Passed, Fact: "It loads."}
	if hung := first.hung(ctx, t); hung != nil { // any other game would be as long a wait
		return []games.Finding{loaded, legality([]*outing{first}), *hung}, true, ctx.Err()
	}
	if len(first.frames) == 0 && first.flawless() && first.waited == 0 {
		return []games.Finding{{Check: "legal", Verdict: games.Skipped, Fact: "The game" + on(f) + " is over before its first " + f.Info.Step + "."}}, true, nil
	}
	if len(first.frames) == 0 && first.flawless() {
		return []games.Finding{first.silent(ctx, t)}, true, nil
	}
	if isPuzzle(f) && len(first.late) > 0 { // its one decision would be as long a wait again
		return []games.Finding{loaded, first.blame("time", first.late)}, true, nil
	}
	again, err := play(ctx, f, 0, terms{steps: max(1, len(first.frames)+min(1, len(first.late))), patience: t.patience})
	if err != nil {
		return nil, false, err
	}
	outings := []*outing{first}
	if swapped := swapSeats(f); swapped != nil {
		other, err := play(ctx, swapped, 1, t)
		if err != nil {
			return nil, false, err
		}
		other.illegal, outings = append(other.unloaded, other.illegal...), append(outings, other)
	}
	others := []*outing{again}
	if !first.ended && !again.ended && len(first.frames) > 0 && first.flawless() {
		// It was too slow to get to a last position, so it is given an early one.
		brief, err := play(ctx, f, 0, terms{steps: min((len(first.frames)+1)/2, briefSteps), patience: t.patience})
		if err != nil {
			return nil, false, err
		}
		others = append(others, brief)
	}
	findings = []games.Finding{loaded, legality(outings, others...), punctuality(ctx, slices.Concat(outings, others), t), repetition(first, again)}
	if !slices.ContainsFunc(slices.Concat(outings, others), func(o *outing) bool { return len(o.illegal)+len(o.late) > 0 }) {
		findings = append(findings, job(ctx, outings, t)...)
	}
	return findings, true, ctx.Err()
}

// isPuzzle reports whether the agent answers once, with a whole solution.
func isPuzzle(f *games.Fixture) bool {
	_, puzzle := f.Rules.(games.Puzzle)
	return puzzle
}

// swapSeats returns a game for two with the agent in the second seat, or nil if there is none.
func swapSeats(f *games.Fixture) *games.Fixture {
	s := f.Setup
	if len(s.Agents) != 2 {
		return nil
	}
	s.Agents, s.Lens = []string{s.Agents[1], s.Agents[0]}, ""
	swapped, _ := games.Prepare(f.Game, s) // a game may refuse it that seat
	return swapped
}

func on(f *games.Fixture) string {
	if f.Layout.Name == "" {
		return ""
	}
	return " on " + f.Layout.Name
}

// sentence splits the referee's text into a sentence and the lines after it.
func sentence(text string) (headline, detail string) {
	headline, detail, _ = strings.Cut(text, "\n")
	return strings.TrimSuffix(headline, ".") + ".", strings.TrimRight(detail, "\n")
}

// blame returns the finding on the first of some incidents.
func (o *outing) blame(check string, incidents []incident) games.Finding {
	first, where := incidents[0], on(o.fixture)
	if o.seat > 0 {
		where += ", from the second seat"
	}
	f := games.Finding{Check: check, Verdict: games.Faulty}
	f.Fact, f.Detail = sentence(fmt.Sprintf("At %s %d%s: %s", o.fixture.Info.Step, first.step, where, first.text))
	if len(incidents) > 1 {
		f.Fact += fmt.Sprintf(" There were %s more like it.", lens.Count(len(incidents)-1))
	}
	f.Fixture, f.Step = o.fixture, -1
	if first.afterGame && !o.over {
		f.Fixture = cut(o.fixture, first.step)
	}
	f.Command = f.Fixture.Command("play")
	return f
}

// legality tells of the outings, and of the others only if something went wrong in them.
func legality(outings []*outing, others ...*outing) games.Finding {
	for _, o := range slices.Concat(outings, others) {
		if len(o.illegal) > 0 {
			return o.blame("legal", o.illegal)
		}
	}
	var stories []string
	for _, o := range outings {
		end := "unfinished"
		if o.over {
			end = "a " + string(o.player.Outcome)
		}
		stories = append(stories, fmt.Sprintf("%s (%s, %s %s)",
			lens.Plural(len(o.frames), o.fixture.Info.Step), end, o.fixture.Traits.Scoring.Name, lens.Number(o.player.Score)))
	}
	if o := outings[0]; o.stopped != nil {
		return games.Finding{Check: "legal", Verdict: games.Noted, Fact: fmt.Sprintf("At %s %d%s: %s.", o.fixture.Info.Step, len(o.frames)+1, on(o.fixture), o.stopped.Text)}
	}
	if len(outings[0].frames) == 0 {
		return games.Finding{Check: "legal", Verdict: games.Skipped, Fact: "It made no move in time."}
	}
	return games.Finding{Check: "legal", Verdict: games.Passed,
		Fact: fmt.Sprintf("No illegal move or error%s in %s.", on(outings[0].fixture), strings.Join(stories, ", nor from the second seat in "))}
}
