package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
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
		if remarks = nil; m.Step(playing, games.Cue{}) != nil {
			break
		}
		before, result := o.player, m.Result()
		o.player, o.over = result.Players[seat], m.State().Over()
		o.slowest = max(o.slowest, time.Duration((o.player.Seconds-before.Seconds)*float64(time.Second)))
		if result.Steps < step && o.player.Outcome != games.Win { // the agent has ended the game
			o.note(step, o.player.Note, o.player.Outcome == games.Limit || o.player.Outcome == games.Loss && !f.HasPrograms())
			break
		}
		for _, text := range remarks {
			o.hear(step, text, before)
		}
		o.frames = append(o.frames, frameOf(m.State()))
	}
	return o, ctx.Err()
}

// hear files a remark of the referee, unless it is of another seat or only says what an earlier one has led to.
func (o *outing) hear(step int, text string, before games.Player) {
	agents := o.fixture.Setup.Agents
	own, isOwn := strings.CutPrefix(text, agents[o.seat]+" ")
	switch faulted := o.player.Faults > before.Faults; {
	case isOwn && faulted && before.Faults == 0: // the note has the first fault's traceback
		_, traceback, _ := strings.Cut(o.player.Note, "\n")
		o.note(step, own+"\n"+traceback, false)
	case isOwn && faulted:
		o.note(step, own, false)
	case !faulted && !slices.ContainsFunc(agents, func(a string) bool { return a != agents[o.seat] && strings.HasPrefix(text, a+" ") }):
		o.note(step, own, false)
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
		return []games.Finding{silent(f, t)}, true, nil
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
	return []games.Finding{loaded, legality(outings), punctuality(outings, again), repetition(first, again)}, true, nil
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

// silent is the finding on an agent that never answered.
func silent(f *games.Fixture, t terms) games.Finding {
	return games.Finding{Check: "time", Verdict: games.Faulty, Fact: fmt.Sprintf(
		"It gave no first answer%s within the %v that a check waits. With --max-steps a check waits as long as the rules do.", on(f), t.patience.Round(time.Second))}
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

// punctuality takes one late game for the machine's doing, and two for the agent's.
func punctuality(outings []*outing, again *outing) games.Finding {
	all := append(slices.Clone(outings), again)
	late := slices.DeleteFunc(slices.Clone(all), func(o *outing) bool { return len(o.late) == 0 })
	if len(late) > 0 {
		f := late[0].blame("time", late[0].late)
		if len(late) == 1 {
			f.Verdict, f.Guess, f.Cause = games.Noted, "It was late in only one of the games, so the machine may have been busy.", "busy-machine"
		}
		return f
	}
	f := outings[0].fixture
	limit, slowest := f.Setup.TimeLimit, slices.MaxFunc(all, func(a, b *outing) int { return cmp.Compare(a.slowest, b.slowest) }).slowest
	if f.Info.Programs != nil {
		limit = cmp.Or(limit, f.Info.Programs.TimeLimit)
	}
	fact := "It was never late; its slowest decision took " + strconv.FormatFloat(slowest.Seconds()*1000, 'f', 1, 64) + " ms"
	if limit > 0 {
		fact += fmt.Sprintf(" of the %v allowed", limit)
	}
	return games.Finding{Check: "time", Verdict: games.Passed, Fact: fact + "."}
}
