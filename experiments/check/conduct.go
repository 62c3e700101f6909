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

// terms say how far a game is played.
type terms struct {
	steps    int
	patience time.Duration // 0 for no end
}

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
	fixture *games.Fixture
	seat    int
	frames  []frame
	player  games.Player
	over    bool
	slowest time.Duration
	waited  time.Duration // for the decision in which the check's patience ran out
	// What went wrong, by kind.
	unloaded, illegal, late []incident
	spent                   string // why a budget of nodes or memory ended the game
}

func play(ctx context.Context, f *games.Fixture, seat int, t terms) (*outing, error) {
	o, playing := &outing{fixture: f, seat: seat}, ctx
	var remarks []string
	m, err := f.Start(games.Conduct{Remark: func(_ int, text string) { remarks = append(remarks, text) }})
	if err != nil {
		return nil, err
	}
	defer m.Close()
	if t.patience > 0 {
		var cancel context.CancelFunc
		playing, cancel = context.WithTimeout(ctx, t.patience)
		defer cancel()
	}
	for step := 1; step <= t.steps && !m.Over(); step++ {
		asked := time.Now()
		if remarks = nil; m.Step(playing, games.Cue{}) != nil {
			o.waited = time.Since(asked)
			break
		}
		before, result := o.player, m.Result()
		o.player, o.over = result.Players[seat], m.State().Over()
		o.slowest = max(o.slowest, time.Duration((o.player.Seconds-before.Seconds)*float64(time.Second)))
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
	case lateness.MatchString(headline) && !strings.HasPrefix(headline, "raised"):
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
	loaded := games.Finding{Check: "loads", Verdict: games.Passed, Fact: "It loads."}
	return []games.Finding{loaded, legality(outings), punctuality(ctx, outings, again, t), repetition(first, again)}, true, ctx.Err()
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
	return o.watch(f)
}

// watch adds the command that shows the game.
func (o *outing) watch(f games.Finding) games.Finding {
	f.Command, f.Fixture, f.Step = o.fixture.Command("play"), o.fixture, -1
	return f
}

func legality(outings []*outing) games.Finding {
	var stories []string
	for _, o := range outings {
		if len(o.illegal) > 0 {
			return o.blame("legal", o.illegal)
		}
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
