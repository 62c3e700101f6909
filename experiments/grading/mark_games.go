package grading

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
)

// valueOf returns what a measure makes of a game. A game that was not finished has no value. Nor has the effort
// of one that a player on its own did not win, since giving up is cheap.
func valueOf(measure experiments.Measure, run *experiments.Run) (value float64, measured bool) {
	p := run.Player()
	switch {
	case run.Unfinished():
		return 0, false
	case measure == experiments.ByScore:
		return run.Score()
	case len(run.Players) == 1 && p.Outcome != games.Win:
		return 0, false
	case measure == experiments.BySteps:
		return float64(run.Steps), true
	case measure == experiments.ByTime:
		return p.Seconds, true
	case p.Expanded == nil:
		return 0, false
	}
	return float64(*p.Expanded + p.Uncounted), true
}

// between returns the share of the points that a value earns: all at full, none at zero, and in proportion between.
func between(value, full, zero float64, isLowerBetter bool) float64 {
	const tolerance = 1e-9
	if isLowerBetter {
		value, full, zero = -value, -full, -zero
	}
	switch {
	case value >= full-tolerance:
		return 1
	case value <= zero:
		return 0
	}
	return (value - zero) / (full - zero)
}

// judgement is what one case earns.
type judgement struct {
	share  float64
	fault  string // as in Loss
	reason string // with the numbers
	vague  string // without them, for a hidden case
}

func (j *Job) markGames(s *roster.Student, c experiments.Criterion, earned map[string][]float64) (m Mark) {
	set := j.setOf[c.Name]
	played := set.played[s.Path(j.agentFor(s, c.File))]
	judged := make([]judgement, len(played))
	mean := 0.0
	for i, p := range played {
		m.Undecided = cmp.Or(m.Undecided, undecidedBy(p.run), uncounted(c, p.run))
		m.note = cmp.Or(m.note, lackedModule(p.run.Player().Note))
		judged[i] = judge(c, p, set.references[c.Reference][p.key()])
		if c.Needs != "" && judged[i].share > 0 && earned[strings.ToLower(c.Needs)][i] < 1 {
			reason := fmt.Sprintf("this counts only where %q has full marks", c.Needs)
			judged[i] = judgement{reason: reason, vague: reason}
		}
		earned[strings.ToLower(c.Name)] = append(earned[strings.ToLower(c.Name)], judged[i].share)
		mean += judged[i].share / float64(len(played))
	}
	share := mean
	if c.Measure == experiments.ByWins {
		full, zero := c.WinRates()
		share = between(mean, full, zero, false)
	}
	m.Points = c.Weight * share
	if round(m.Points) >= round(c.Weight) {
		return m
	}
	for i, p := range played {
		if judged[i].share < 1 {
			loss := j.describe(s, c, p, judged[i])
			loss.Points = (c.Weight - m.Points) * (1 - judged[i].share) / (float64(len(played)) * (1 - mean))
			m.Losses = append(m.Losses, loss)
		}
	}
	return m
}

// undecidedBy says why a game can give no mark, if the cause is not the student's.
func undecidedBy(run *experiments.Run) string {
	for seat, p := range run.Players {
		if seat != run.Seat && (p.Outcome == games.Failed || p.Faults > 0 || p.Quit) && !run.Unfinished() {
			return "its opponent " + filepath.Base(p.Agent) + " failed: " + judgeFailure(&p).vague
		}
	}
	if run.Repeats == 0 {
		return "a game could not be played: " + firstLine(run.Player().Note)
	}
	return lackedLibrary(run.Player().Note)
}

// uncounted says why a game's nodes can give no mark, if they are too few for any search to have found its moves.
func uncounted(c experiments.Criterion, run *experiments.Run) string {
	nodes, measured := valueOf(c.Measure, run)
	if c.Measure != experiments.ByNodes || !measured || len(run.Players) > 1 || 2*nodes >= float64(run.Steps) {
		return ""
	}
	return "it wins without the calls that count as expansions, so its nodes are not known"
}

// judge marks one case. The reference's game is nil if the criterion has none.
func judge(c experiments.Criterion, p playedCase, reference *experiments.Run) judgement {
	if c.Measure == experiments.ByWins {
		return judgeOutcome(p.run)
	}
	value, measured := valueOf(c.Measure, p.run)
	if !measured {
		failed := judgeOutcome(p.run)
		if failed.share == 1 || len(p.run.Players) > 1 && !p.run.Unfinished() {
			reason := "its nodes cannot be counted"
			return judgement{fault: "nodes not counted", reason: strings.TrimSuffix(reason+", as "+p.run.Player().NotCounted, ", as "), vague: reason}
		}
		failed.share = 0
		return failed
	}
	isLowerBetter := c.Measure != experiments.ByScore || p.cell.Scoring.LowerIsBetter
	full, _ := threshold(c.Full, p.cell.Layout)
	zero, _ := threshold(c.Zero, p.cell.Layout)
	if reference != nil {
		best, _ := valueOf(c.Measure, reference)
		switch {
		case c.Full != nil:
			full *= best
			zero *= best
		case isLowerBetter:
			full, zero = best, best+c.Within
		default:
			full, zero = best, best-c.Within
		}
	}
	w := wordings[c.Measure]
	reason := fmt.Sprintf(w.did+"; full marks need %s", w.number(value), w.number(full))
	if zero != full {
		reason += ", and there are none from " + w.number(zero)
	}
	if p.run.Player().Outcome == games.Loss && len(p.run.Players) == 1 {
		reason = "it lost, and " + strings.TrimPrefix(reason, "it ")
	}
	return judgement{between(value, full, zero, isLowerBetter), w.fault, reason, reason}
}

type wording struct {
	fault, did string
	number     func(float64) string
}

func whole(value float64) string { return text.Count(int64(math.Floor(value))) }

var wordings = map[experiments.Measure]wording{
	experiments.ByScore: {"score short of full marks", "it scored %s", text.Number},
	experiments.BySteps: {"too many steps", "it took %s steps", whole},
	experiments.ByNodes: {"too many nodes", "it expanded %s nodes", whole},
	experiments.ByTime:  {"too slow", "it took %s", func(seconds float64) string { return fmt.Sprintf("%.3g s", seconds) }},
}

// judgeOutcome gives a win all, and a draw half.
func judgeOutcome(run *experiments.Run) judgement {
	p := run.Player()
	plain := func(share float64, fault, reason string) judgement { return judgement{share, fault, reason, reason} }
	switch {
	case run.Unfinished():
		return judgeFailure(p)
	case run.Verdict() == games.Win:
		return judgement{share: 1}
	case run.Verdict() == games.Draw:
		return plain(0.5, "draws", "it drew")
	case run.Verdict() == games.Loss:
		return plain(0, "loses", "it lost")
	}
	return plain(0, "never finishes", fmt.Sprintf("it had not won after %s", text.Plural(run.Steps, "step")))
}

// judgeFailure words a game that the agent could not finish. Only our own words go into the vague
// reason, since an error's text is the student's, and may quote a hidden maze.
func judgeFailure(p *games.Player) judgement {
	failed := judgement{fault: "fails to play", reason: firstLine(p.Note), vague: "it gave an answer that cannot be played, or none"}
	raised := raisedError.FindStringSubmatch(failed.reason)
	switch {
	case lackedModule(failed.reason) != "":
		failed.fault = "imports a missing module"
		failed.vague = lackedModule(failed.reason)
	case strings.HasPrefix(failed.reason, "cannot be loaded"): // which is before it has seen the layout
		failed.fault = "cannot be loaded"
		failed.vague = "it " + failed.reason
	case raised != nil && slices.Contains(pythonsErrors, raised[1]):
		failed.fault = "raises " + raised[1]
		failed.vague = "it " + raised[0]
	case raised != nil:
		failed.fault = "raises an error"
		failed.vague = "it raised an error"
	case p.Outcome == games.Limit:
		failed.fault = "runs out of time, nodes or memory"
		failed.vague = "it ran out of time, nodes or memory"
	}
	return failed
}
