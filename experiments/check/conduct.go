package check

import (
	"context"
	"errors"
	"fmt"
	"regexp"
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
}

// afterGame is how the referee begins a fault at the last position.
const afterGame = "after the game: "

// The referee tells of faults in words, which these sort.
var (
	unloadable = regexp.MustCompile(`cannot be loaded: `)
	lateness   = regexp.MustCompile(`time limit|used up its|was late`)
)

// incident is a decision that went wrong.
type incident struct {
	step int
	text string // a sentence, and perhaps a traceback
}

// outing is one game of the agent.
type outing struct {
	fixture    *games.Fixture
	seat       int
	frames     []frame
	player     games.Player
	over       bool
	slowest    time.Duration
	waited     time.Duration // for the decision in which the check's patience ran out
	unanswered time.Duration // the part of that wait which the agent is charged
	// What went wrong, by kind.
	unloaded, illegal, late []incident
	spent                   string // why a budget of nodes or memory ended the game

	ended    bool          // it was shown the last position, and that was waited for
	lingered time.Duration // in its last step, if the check's patience ran out at the last position
}

// cut returns the fixture with a step limit, at which the agents are shown the last position.
func cut(f *games.Fixture, steps int) *games.Fixture {
	short := *f
	short.Setup.MaxSteps = steps
	return &short
}

func play(ctx context.Context, f *games.Fixture, seat int, t terms) (*outing, error) {
	o, playing := &outing{fixture: f, seat: seat}, ctx
	var remarks []string
	m, err := cut(f, t.steps).Start(games.Conduct{Remark: func(_ int, text string) { remarks = append(remarks, text) }})
	if err != nil {
		return nil, err
	}
	defer m.Close()
	if t.patience > 0 {
		var cancel context.CancelFunc
		playing, cancel = context.WithTimeout(ctx, t.patience)
		defer cancel()
	}
	for step := 1; !m.Over(); step++ {
		asked := time.Now()
		remarks = nil
		interrupted := m.Step(playing, games.Cue{}) != nil
		before, result := o.player, m.Result()
		took := time.Duration((result.Players[seat].Seconds - before.Seconds) * float64(time.Second))
		if interrupted {
			o.waited, o.unanswered = time.Since(asked), took
			break
		}
		o.player, o.over = result.Players[seat], m.State().Over()
		last := m.Over() && result.Steps == step // its time is that of the last position too
		if o.ended = last && playing.Err() == nil; last && !o.ended {
			o.lingered = took
		} else if !last || step == 1 {
			o.slowest = max(o.slowest, took)
		}
		if result.Steps < step && o.player.Outcome != games.Win { // the agent has ended the game
			o.note(step, o.player.Note, o.player.Outcome == games.Limit || o.player.Outcome == games.Loss && !f.HasPrograms())
			break
		}
		o.hear(step, remarks, before)
		o.frames = append(o.frames, frameOf(m.State()))
	}
	return o, ctx.Err()
}

// hear files a step's remarks, but for those of another seat and those that only say what a fault has led to.
func (o *outing) hear(step int, remarks []string, before games.Player) {
	agents := o.fixture.Setup.Agents
	name := agents[o.seat] + " "
	blamed := o.player.Faults > before.Faults && slices.ContainsFunc(remarks, func(text string) bool { return strings.HasPrefix(text, name) })
	for _, text := range remarks {
		switch own, isOwn := strings.CutPrefix(text, name); {
		case isOwn && blamed && before.Faults == 0: // the note has the first fault's traceback
			_, traceback, _ := strings.Cut(o.player.Note, "\n")
			o.note(step, own+"\n"+traceback, false)
		case isOwn && blamed:
			o.note(step, own, false)
		case !blamed && !slices.ContainsFunc(agents, func(a string) bool { return a != agents[o.seat] && strings.HasPrefix(text, a+" ") }):
			o.note(step, own, false)
		}
	}
}

func (o *outing) note(step int, text string, gaveUp bool) {
	switch headline, _, _ := strings.Cut(text, "\n"); {
	case unloadable.MatchString(headline):
		o.unloaded = append(o.unloaded, incident{step, text})
	case lateness.MatchString(headline) && !strings.HasPrefix(strings.TrimPrefix(headline, afterGame), "raised"):
		o.late = append(o.late, incident{step, text})
	case gaveUp:
		o.spent = headline
	default:
		o.illegal = append(o.illegal, incident{step, text})
	}
}

// conduct checks what every game asks of an agent, and reports whether it loads.
func conduct(ctx context.Context, f *games.Fixture, t terms) (findings []games.Finding, loads bool, err error) {
	first, err := play(ctx, f, 0, t)
	if _, refused := errors.AsType[*input.Error](err); refused || ctx.Err() != nil {
		return nil, false, err
	} else if err != nil {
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
	if len(first.frames)+len(first.illegal)+len(first.late) == 0 && first.spent == "" {
		return []games.Finding{first.silent(ctx, t)}, true, nil
	}
	again, err := play(ctx, f, 0, terms{max(1, len(first.frames)+min(1, len(first.late))), t.patience})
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
	if !first.ended && !again.ended && len(first.frames) > 0 && len(first.illegal)+len(first.late) == 0 && first.spent == "" {
		// It was too slow to get to a last position, so it is given an early one.
		brief, err := play(ctx, f, 0, terms{min((len(first.frames)+1)/2, briefSteps), t.patience})
		if err != nil {
			return nil, false, err
		}
		others = append(others, brief)
	}
	return []games.Finding{loaded, legality(outings, others...), punctuality(ctx, slices.Concat(outings, others), t), repetition(first, again)}, true, ctx.Err()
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
	if f.Fixture, f.Step = o.fixture, -1; strings.HasPrefix(first.text, afterGame) && !o.over {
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
			lens.Plural(len(o.frames), o.fixture.Info.Step), end, o.fixture.Rules.Scoring().Name, lens.Number(o.player.Score)))
	}
	if o := outings[0]; o.spent != "" {
		return games.Finding{Check: "legal", Verdict: games.Noted, Fact: fmt.Sprintf("At %s %d%s it %s.", o.fixture.Info.Step, len(o.frames)+1, on(o.fixture), o.spent)}
	}
	if len(outings[0].frames) == 0 {
		return games.Finding{Check: "legal", Verdict: games.Skipped, Fact: "It made no move in time."}
	}
	return games.Finding{Check: "legal", Verdict: games.Passed,
		Fact: fmt.Sprintf("No illegal move or error%s in %s.", on(outings[0].fixture), strings.Join(stories, ", nor from the second seat in "))}
}
