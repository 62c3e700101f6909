package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// briefSteps is the length of a game that is played only for its end.
const briefSteps = 10

// playLimits say how long a game is played.
type playLimits struct {
	steps   int
	timeout time.Duration // for the whole game, on an idle machine; 0 for none
	// untilJobDone ends the game once the agent has done all that the rules' Job asks.
	untilJobDone bool
	// asked says that the user set the steps, so that no game is played further.
	asked bool
}

// bound returns a context that ends with the timeout, if there is one.
func (l playLimits) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	if l.timeout > 0 {
		return context.WithTimeout(ctx, games.Stretch(l.timeout))
	}
	return context.WithCancel(ctx)
}

// checkPlay checks what every game asks of an agent, and reports whether it loads.
func checkPlay(ctx context.Context, f *games.Fixture, limits playLimits) (findings []games.Finding, loads bool, err error) {
	first, limits, err := playFirst(ctx, f, limits)
	if _, refused := errors.AsType[*input.Error](err); refused || ctx.Err() != nil {
		return nil, false, err
	}
	if refusal := opponentFailure(ctx, f, limits, first, err); refusal != nil {
		return nil, false, refusal
	}
	if err != nil {
		return []games.Finding{{Check: "loads", Verdict: games.Faulty, Fact: "It cannot be started: " + err.Error()}}, false, nil
	}
	if len(first.unloaded) > 0 {
		fact, detail := games.SplitReport("It " + first.unloaded[0].text)
		return []games.Finding{{Check: "loads", Verdict: games.Faulty, Fact: fact, Detail: detail}}, false, nil
	}
	loaded := games.Finding{Check: "loads", Verdict: games.Passed, Fact: "It loads."}
	if hung := first.timeoutFinding(ctx, limits); hung != nil { // every further game would time out too
		return []games.Finding{loaded, checkLegal([]*playedGame{first}), *hung}, true, ctx.Err()
	}
	if len(first.frames) == 0 && first.faultless() && first.waited == 0 {
		return []games.Finding{{Check: "legal", Verdict: games.Skipped, Fact: "The game" + onLayout(f) + " is over before its first " + f.Info.Step + "."}}, true, nil
	}
	if len(first.frames) == 0 && first.faultless() {
		return []games.Finding{first.noAnswerFinding(ctx, limits)}, true, nil
	}
	if isPuzzle(f) && len(first.late) > 0 { // playing again would only repeat its one late decision
		return []games.Finding{loaded, first.faultFinding("time", first.late)}, true, nil
	}
	again, err := play(ctx, f, 0, playLimits{steps: max(1, len(first.frames)+min(1, len(first.late))), timeout: limits.timeout})
	if err != nil {
		return nil, false, err
	}
	played := []*playedGame{first}
	if swapped := swapSeats(f); swapped != nil {
		other, err := play(ctx, swapped, 1, limits)
		if err != nil {
			return nil, false, err
		}
		other.illegal = append(other.unloaded, other.illegal...)
		played = append(played, other)
	}
	others := []*playedGame{again}
	if !first.ended && !again.ended && len(first.frames) > 0 && first.faultless() {
		// It was too slow to reach the end of a game, so a short game shows how it handles the end.
		brief, err := play(ctx, f, 0, playLimits{steps: min((len(first.frames)+1)/2, briefSteps), timeout: limits.timeout})
		if err != nil {
			return nil, false, err
		}
		others = append(others, brief)
	}
	findings = []games.Finding{loaded, checkLegal(played, others...), checkTime(ctx, slices.Concat(played, others), limits), checkRepeatable(first, again)}
	if !slices.ContainsFunc(slices.Concat(played, others), func(g *playedGame) bool { return len(g.illegal)+len(g.late) > 0 }) {
		findings = append(findings, checkJob(ctx, played, limits)...)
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
	s.Agents = []string{s.Agents[1], s.Agents[0]}
	s.Lens = ""
	swapped, _ := games.Prepare(f.Game, s) // a game may refuse it that seat
	return swapped
}

func onLayout(f *games.Fixture) string {
	if f.Layout.Name == "" {
		return ""
	}
	return " on " + f.Layout.Name
}

// faultFinding returns the finding on the first of some incidents.
func (g *playedGame) faultFinding(check string, incidents []incident) games.Finding {
	first := incidents[0]
	where := onLayout(g.fixture)
	if g.seat > 0 {
		where += ", from the second seat"
	}
	f := games.Finding{Check: check, Verdict: games.Faulty, Fixture: g.fixture, Step: -1}
	f.Fact, f.Detail = games.SplitReport(fmt.Sprintf("At %s %d%s: %s", g.fixture.Info.Step, first.step, where, first.text))
	if len(incidents) > 1 {
		f.Fact += fmt.Sprintf(" There were %s more like it.", text.Count(len(incidents)-1))
	}
	if first.afterGame && !g.over {
		f.Fixture = withStepLimit(g.fixture, first.step)
	}
	f.Command = f.Fixture.Command("play")
	return f
}

// checkLegal reports on the main games, and on the others only if something went wrong in them.
func checkLegal(played []*playedGame, others ...*playedGame) games.Finding {
	for _, g := range slices.Concat(played, others) {
		if len(g.illegal) > 0 {
			return g.faultFinding("legal", g.illegal)
		}
	}
	var summaries []string
	for _, g := range played {
		end := "unfinished"
		if g.over {
			end = "a " + string(g.player.Outcome)
		}
		summaries = append(summaries, fmt.Sprintf("%s (%s, %s %s)",
			text.Plural(len(g.frames), g.fixture.Info.Step), end, g.fixture.Traits.Scoring.Name, text.Number(g.player.Score)))
	}
	if g := played[0]; g.stopped != nil {
		return games.Finding{Check: "legal", Verdict: games.Noted, Fact: fmt.Sprintf("At %s %d%s: %s.", g.fixture.Info.Step, len(g.frames)+1, onLayout(g.fixture), g.stopped.Text)}
	}
	if len(played[0].frames) == 0 {
		return games.Finding{Check: "legal", Verdict: games.Skipped, Fact: "It made no move in time."}
	}
	return games.Finding{Check: "legal", Verdict: games.Passed,
		Fact: fmt.Sprintf("No illegal move or error%s in %s.", onLayout(played[0].fixture), strings.Join(summaries, ", nor from the second seat in "))}
}

// programOpponents returns the programs at the seats after the first.
func programOpponents(f *games.Fixture) []string {
	return xslices.Filter(f.Setup.Agents[1:], func(spec string) bool {
		agent, _, _ := f.Info.Agent(spec)
		return agent.Program != nil
	})
}

// opponentFailure returns an error if an opponent, and not the agent, kept the first game from
// beginning. That game is nil if it could not be started, and unstarted then says why.
func opponentFailure(ctx context.Context, f *games.Fixture, limits playLimits, first *playedGame, unstarted error) error {
	opponents := strings.Join(programOpponents(f), " or ")
	switch {
	case opponents == "":
		return nil
	case unstarted != nil:
		if answersAlone(ctx, f, limits) {
			return input.Errorf("the opponent %s cannot be started: %v", opponents, unstarted)
		}
	case len(first.unloaded) > 0:
		return nil
	case len(first.opponentUnloaded) > 0:
		return input.Errorf("the opponent %s", first.opponentUnloaded[0].text)
	case len(first.frames) == 0 && first.faultless() && answersAlone(ctx, f, limits):
		return input.Errorf("the opponent %s makes no first move; check it on its own", opponents)
	}
	return nil
}

// answersAlone reports whether the agent gets through a first step while the other seats do nothing.
func answersAlone(ctx context.Context, f *games.Fixture, limits playLimits) bool {
	idle := map[int]games.Agent{}
	for seat := 1; seat < len(f.Setup.Agents); seat++ {
		idle[seat] = games.AgentFunc(func(context.Context, *games.Turn) (games.Action, error) { return nil, nil })
	}
	ctx, cancel := limits.bound(ctx)
	defer cancel()
	m, err := f.Start(games.Conduct{Agents: idle})
	if err != nil {
		return false
	}
	defer m.Close()
	return m.Step(ctx, games.StepInput{}) == nil
}
