package experiments

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/experiments/internal/rating"
	"github.com/frontier/frontier/experiments/internal/stats"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/xslices"
)

// Standing is how one agent has done in all its runs.
type Standing struct {
	Agent string
	Rank  int     // from 1; equals share one
	Cells []*Cell // its own, from [Results.Sides]

	Games, Wins, Draws, Losses int      // by [Run.Verdict]; outside a tournament, a run may be none of the three
	Score                      Estimate // over the seeds; outside a tournament, of the games that it finished
	// Rating is in Elo points above the average. Only a tournament has it.
	Rating Estimate
	// Points are the course's, in a tournament of a game with games.Scoring.WinnerKeepsScore.
	Points float64

	Faults     int  // decisions lost in games that went on
	Errors     int  // games that it could not finish; see [Run.Unfinished]
	FirstFault *Run // the first with either; nil if there is none

	rankedBy string   // as in [Results.RankedBy]
	measured Estimate // the mean of that curve, or else Score
	nodes    float64  // the mean that it expanded, if that breaks ties
	fit      *rating.Fit
	index    int // in fit
}

// RankedBy returns the name of the curve that ranks the agents in place of the score, or "".
// It is the games.Scoring.RankedBy of most cells, so that one stray submission does not change it.
func (r *Results) RankedBy() string {
	if r.Tournament {
		return ""
	}
	cells := map[string]int{}
	for i := range r.Cells {
		name := r.Cells[i].Scoring.RankedBy
		cells[name]++
		if 2*cells[name] > len(r.Cells) {
			return name
		}
	}
	return ""
}

// Standings ranks the agents, the best first. A tournament goes by rating. Anything else goes by the
// share of games finished, so that a crash never outranks a loss. Next comes the mean score, but wins first
// where a lower score is better, or else the mean of the curve [Results.RankedBy]. Where the course marks on nodes, they break ties.
func (r *Results) Standings() []Standing { return r.standings.get(r.rank) }

func (r *Results) rank() []Standing {
	var all []Standing
	index := map[string]int{}
	sides := r.Sides()
	for n := range sides {
		c := &sides[n]
		i, known := index[c.Agent]
		if !known {
			i = len(all)
			index[c.Agent] = i
			all = append(all, Standing{Agent: c.Agent, index: i})
		}
		all[i].add(c)
	}
	rankedBy := r.RankedBy()
	for i := range all {
		s := &all[i]
		pooled := Cell{Runs: all[i].Runs()}
		s.Score = pooled.Estimate((*Run).Score)
		if !r.Tournament {
			s.Score = pooled.Estimate((*Run).FinishedScore)
		}
		if s.Cells[0].Scoring.NodesBreakTies {
			s.nodes = meanNodes(pooled.Runs)
		}
		s.rankedBy, s.measured = rankedBy, s.Score
		if rankedBy != "" {
			s.measured = pooled.Estimate(s.measure)
		}
	}
	if r.Tournament && len(all) > 0 {
		rate(all, index)
	}
	slices.SortStableFunc(all, compareRanks)
	for i := range all {
		all[i].Rank = i + 1
		if i > 0 && compareRanks(all[i-1], all[i]) == 0 {
			all[i].Rank = all[i-1].Rank
		}
	}
	return all
}

// Runs returns the runs of all its cells.
func (s Standing) Runs() []*Run {
	runs := make([]*Run, 0, s.Games)
	for _, c := range s.Cells {
		runs = append(runs, c.Runs...)
	}
	return runs
}

func (s *Standing) add(c *Cell) {
	s.Cells = append(s.Cells, c)
	for _, run := range c.Runs {
		p := run.Player()
		share := 0.0
		s.Games++
		switch run.Verdict() {
		case games.Win:
			s.Wins++
			share = 1
		case games.Draw:
			s.Draws++
			share = 0.5
		case games.Loss:
			s.Losses++
		case games.Limit, games.Failed:
		}
		if c.Scoring.WinnerKeepsScore {
			s.Points += math.Floor(share * p.Score)
		}
		if !run.forfeited() {
			s.Faults += p.Faults
		}
		if run.Unfinished() {
			s.Errors++
		}
		if s.FirstFault == nil && s.Faults+s.Errors > 0 {
			s.FirstFault = run
		}
	}
}

func rate(all []Standing, index map[string]int) {
	var pairs []rating.Pair
	for i, s := range all {
		for _, c := range s.Cells {
			if c.Seat == 0 { // each game once
				var record Standing
				record.add(c)
				pairs = append(pairs, rating.Pair{A: i, B: index[c.Opponent], Wins: record.Wins, Draws: record.Draws, Losses: record.Losses, Repeated: allAlike(c.Runs)})
			}
		}
	}
	fit := rating.New(len(all), pairs)
	for i := range all {
		all[i].fit = fit
		if all[i].Games > 0 {
			mean, margin := fit.Rating(i)
			all[i].Rating = newEstimate(all[i].Games, mean, margin)
		}
	}
}

// allAlike reports whether some runs may be one game played again, as when neither the agents nor the game use
// chance: they have the same length, and each player has the same outcome, score and count of nodes.
func allAlike(runs []*Run) bool {
	samePlay := func(a, b games.Player) bool {
		return a.Outcome == b.Outcome && a.Score == b.Score && a.Generated == b.Generated && a.Faults == b.Faults
	}
	return xslices.All(runs, func(run *Run) bool {
		return run.Steps == runs[0].Steps && slices.EqualFunc(run.Players, runs[0].Players, samePlay)
	})
}

// meanNodes is infinite if some run's expansions are not known. Successors that were made by uncounted calls count too.
func meanNodes(runs []*Run) (mean float64) {
	for _, run := range runs {
		p := run.Player()
		if p.Expanded == nil {
			return math.Inf(1)
		}
		mean += float64(*p.Expanded + p.Uncounted)
	}
	return mean / float64(max(len(runs), 1))
}

// measure returns what a run counts for outside a tournament.
func (s Standing) measure(run *Run) (float64, bool) {
	if s.rankedBy == "" {
		return run.FinishedScore()
	}
	for _, c := range run.Player().Curves {
		if c.Name == s.rankedBy && len(c.Values) > 0 {
			return floats.Sum(c.Values) / float64(len(c.Values)), true
		}
	}
	return 0, false
}

// rankKey returns the values by which agents are ranked, the most significant first.
func (s Standing) rankKey() [4]float64 {
	const digits = 1e6 // so that rounding errors do not separate equal scores
	score := math.Round(s.measured.Mean * digits)
	finished := 1 - float64(s.Errors)/float64(s.Games)
	switch {
	case s.Games == 0:
		return [4]float64{-2}
	case s.fit != nil:
		return [4]float64{0, math.Round(s.Rating.Mean * 1e3)}
	case s.Errors == s.Games, s.rankedBy != "" && s.measured.N == 0:
		return [4]float64{-1}
	case s.rankedBy != "":
		return [4]float64{finished, -score}
	case s.Cells[0].Scoring.NeedsWin && !s.Cells[0].Scoring.LowerIsBetter:
		return [4]float64{finished, float64(s.Wins) / float64(s.Games), score, -s.nodes}
	case s.Cells[0].Scoring.LowerIsBetter:
		return [4]float64{finished, float64(s.Wins) / float64(s.Games), -score, -s.nodes}
	default:
		return [4]float64{finished, score, -s.nodes}
	}
}

func compareRanks(a, b Standing) int {
	first := a.rankKey()
	second := b.rankKey()
	return slices.Compare(second[:], first[:])
}

// Over returns this agent's value less another's from the same standings, with a 95%
// interval. In a tournament that is of their ratings. Otherwise it is of their scores, or the
// means of the curve that ranks them, in the games in which both have one, paired by layout,
// options, opponent, seat and seed, so that the luck of a seed cancels.
func (s Standing) Over(other Standing) Estimate {
	if s.fit != nil && s.fit == other.fit {
		if s.Games == 0 || other.Games == 0 {
			return Estimate{}
		}
		lead, margin := s.fit.Lead(s.index, other.index)
		return newEstimate(min(s.Games, other.Games), lead, margin)
	}
	if s.Errors == s.Games || other.Errors == other.Games { // an agent that never finished has only the initial score
		return Estimate{}
	}
	return newEstimate(stats.Mean(s.differences(other)))
}

// differences gives the seed, and this agent's measure less the other's, of each game in which both have one.
func (s Standing) differences(other Standing) iter.Seq2[int64, float64] {
	place := func(c *Cell) string { return fmt.Sprint(c.Layout, "\n", c.Options, "\n", c.Opponent, "\n", c.Seat) }
	theirs := map[string][]*Run{}
	for _, c := range other.Cells {
		theirs[place(c)] = c.Runs
	}
	return func(yield func(int64, float64) bool) {
		for _, c := range s.Cells {
			for i, partner := range partners(c.Runs, theirs[place(c)]) {
				mine := c.Runs[i]
				if partner == nil || partner.Repeats == 0 || mine.Repeats == 0 {
					continue
				}
				score, scored := s.measure(mine)
				against, too := s.measure(partner)
				if scored && too && !yield(mine.Seed, score-against) {
					return
				}
			}
		}
	}
}

// partners returns, for each of some runs, the one of others that has its seed, or nil.
func partners(some, others []*Run) []*Run {
	if slices.EqualFunc(some, others, func(a, b *Run) bool { return a.Seed == b.Seed }) {
		return others
	}
	bySeed := make(map[int64]*Run, len(others))
	for _, run := range others {
		bySeed[run.Seed] = run
	}
	return xslices.Map(some, func(run *Run) *Run { return bySeed[run.Seed] })
}
