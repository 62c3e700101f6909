package check

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// incident is a decision that went wrong.
type incident struct {
	step      int
	text      string // a sentence, and perhaps a traceback
	afterGame bool   // it happened at the last position
}

// playedGame records what the agent did in one game.
type playedGame struct {
	fixture    *games.Fixture
	seat       int
	frames     []frame
	player     games.Player
	over       bool
	slowest    time.Duration
	waited     time.Duration // for the decision in which the check timed out
	unanswered time.Duration // the part of that wait which the agent is charged
	// What went wrong, by kind.
	unloaded, illegal, late []incident
	stopped                 *games.Remark // why it ended the game itself: a spent budget, or no way to win
	// What went wrong for the other seats.
	opponentUnloaded, opponentLate []incident

	job *jobProgress

	ended     bool          // it was shown the last position, and that was waited for
	busyAtEnd time.Duration // in its last step, if the check timed out at the last position

	idleSteps int  // those that went past the time limit while the agents hardly used the processor
	idledLong bool // one step was spent so for a long time
}

// withStepLimit returns the fixture with a step limit, at which the agents are shown the last position.
func withStepLimit(f *games.Fixture, steps int) *games.Fixture {
	short := *f
	short.Setup.MaxSteps = steps
	return &short
}

func playOnce(ctx context.Context, f *games.Fixture, seat int, limits playLimits, conduct games.Conduct) (*playedGame, error) {
	g := &playedGame{fixture: f, seat: seat}
	m, err := withStepLimit(f, limits.steps).Start(conduct)
	if err != nil {
		return nil, err
	}
	defer m.Close()
	playing, cancel := limits.bound(ctx)
	defer cancel()
	g.job = newJobProgress(f.Rules, m.State(), seat)
	var charged time.Duration // to all the seats
	for step := 1; !m.Over(); step++ {
		asked := time.Now()
		interrupted := m.Step(playing, games.StepInput{}) != nil
		before := g.player
		result := m.Result()
		took := time.Duration((result.Players[seat].Seconds - before.Seconds) * float64(time.Second))
		chargedBefore := charged
		charged = xslices.Sum(result.Players, func(p games.Player) time.Duration { return time.Duration(p.Seconds * float64(time.Second)) })
		g.noteIdling(time.Since(asked), charged-chargedBefore, playing.Err() != nil, limits)
		if interrupted {
			g.waited = time.Since(asked)
			g.unanswered = took
			break
		}
		g.player = result.Players[seat]
		g.over = m.State().Over()
		last := m.Over() && result.Steps == step // its time is that of the last position too
		g.ended = last && playing.Err() == nil
		if last && !g.ended {
			g.busyAtEnd = took
		} else if !last || step == 1 {
			g.slowest = max(g.slowest, took)
		}
		g.recordRemarks(step, m.Remarks())
		if result.Steps < step { // an agent has ended the game
			break
		}
		g.frames = append(g.frames, frameOf(m.State()))
		g.job.observe(m.State())
		if limits.untilJobDone && g.job.missing() == nil {
			break
		}
	}
	return g, ctx.Err()
}

// recordRemarks sorts a step's remarks by their seat and kind. Of the agent's faults in one decision only
// the first counts, as the others say what it has led to.
func (g *playedGame) recordRemarks(step int, remarks []games.Remark) {
	faulted := false
	for _, r := range remarks {
		happened := incident{step: step, text: strings.TrimSpace(r.Text + "\n" + r.Detail), afterGame: r.AfterGame}
		switch {
		case r.Kind == games.Notice:
		case r.Seat != g.seat:
			g.recordOpponentRemark(r, happened)
		case !faulted || r.AfterGame:
			faulted = true
			g.recordOwnRemark(r, happened)
		}
	}
}

func (g *playedGame) recordOwnRemark(r games.Remark, happened incident) {
	switch {
	case r.Kind == games.Unloaded:
		g.unloaded = append(g.unloaded, happened)
	case r.Kind == games.Late:
		g.late = append(g.late, happened)
	case g.player.Quit && slices.Contains([]games.RemarkKind{games.OverBudget, games.GaveUp}, r.Kind):
		g.stopped = &r
	default:
		g.illegal = append(g.illegal, happened)
	}
}

func (g *playedGame) recordOpponentRemark(r games.Remark, happened incident) {
	happened.text = g.fixture.Setup.Agents[r.Seat] + " " + happened.text
	switch r.Kind {
	case games.Unloaded:
		g.opponentUnloaded = append(g.opponentUnloaded, happened)
	case games.Late:
		g.opponentLate = append(g.opponentLate, happened)
	}
}

// faultless reports whether nothing went wrong for the agent.
func (g *playedGame) faultless() bool {
	return len(g.illegal)+len(g.late) == 0 && g.stopped == nil
}

// frame is one step of a game, as a record has it and in words, if it has any.
type frame struct{ recorded, words string }

func frameOf(s games.State) (f frame) {
	step := s.Frame()
	if words, tells := step.(fmt.Stringer); tells {
		f.words = words.String()
	}
	recorded, _ := json.Marshal(step) // every game's frames can be recorded
	f.recorded = string(recorded)
	return f
}

// frameDifference returns the first few clauses in which two frames differ. If their words
// are the same, it returns their JSON from a little before the first difference.
func frameDifference(a, b frame) (one, other string) {
	const separator, mostClauses, lead, mostLetters = "; ", 3, 40, 120
	if a.words == b.words {
		same := 0
		for same < min(len(a.recorded), len(b.recorded)) && a.recorded[same] == b.recorded[same] {
			same++
		}
		from := strings.LastIndexByte(a.recorded[:max(0, same-lead)], ',') + 1
		return fmt.Sprintf("%.*s", mostLetters, a.recorded[from:]), fmt.Sprintf("%.*s", mostLetters, b.recorded[from:])
	}
	ownClauses := func(f, against frame) string {
		others := strings.Split(against.words, separator)
		own := slices.DeleteFunc(strings.Split(f.words, separator), func(clause string) bool { return slices.Contains(others, clause) })
		if len(own) == 0 {
			return f.words
		}
		return strings.Join(own[:min(len(own), mostClauses)], separator)
	}
	return fmt.Sprintf("%.200s", ownClauses(a, b)), fmt.Sprintf("%.200s", ownClauses(b, a))
}

func checkRepeatable(first, again *playedGame) games.Finding {
	f := games.Finding{Check: "repeatable", Verdict: games.Skipped}
	unit := first.fixture.Info.Step
	common := min(len(first.frames), len(again.frames))
	for _, late := range slices.Concat(first.late, again.late, first.opponentLate, again.opponentLate) {
		common = min(common, late.step-1)
	}
	for i := range common {
		if first.frames[i].recorded != again.frames[i].recorded {
			f.Verdict = games.Faulty
			f.Fact = fmt.Sprintf("Two games under seed %d differ at %s %d.", first.fixture.Setup.Seed, unit, i+1)
			one, other := frameDifference(first.frames[i], again.frames[i])
			f.Detail = fmt.Sprintf("in the first:  %s\nin the second: %s", one, other)
			f.Cause = "unseeded"
			f.Guess = "It goes by something that the seed does not fix: the clock, os.urandom, id(), a file, or the order of a set of objects. Python's random and NumPy's are seeded."
			if isPuzzle(first.fixture) {
				f.Verdict = games.Noted
				f.Fact += " Any valid solution passes, but a board that it wins here may be lost another time."
			} else if len(programOpponents(first.fixture)) > 0 {
				f.Verdict = games.Noted
				f.Cause = ""
				f.Guess = ""
				f.Fact += " The opponent may be the cause; check against a built-in one to tell."
			}
			return f
		}
	}
	f.Fact = "Too little was played to compare two games."
	if common > 0 {
		f.Verdict = games.Passed
		f.Fact = fmt.Sprintf("A second game under seed %d was the same for %s.", first.fixture.Setup.Seed, text.Plural(common, unit))
	}
	return f
}
