package reports

import (
	"cmp"
	"math"
	"slices"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
)

// The ids of the measures.
const (
	scoreID    = "score"
	timeID     = "time"
	expandedID = "expanded"
	memoryID   = "memory"
	stepsID    = "steps"
	winRateID  = "win_rate"
)

// logSpan is the ratio of the tallest bar to the shortest from which the
// shortest would vanish on a linear scale.
const logSpan = 100

// measure is one quantity that runs are compared by.
type measure struct {
	id, name, unit string
	lowerIsBetter  bool
	cost           bool                  // never negative, and compared by ratios
	nonNegative    bool                  // never negative
	most           float64               // the greatest value that there can be, if not 0
	needsWin       bool                  // only a run that was won has a value
	apart          func(a, b Point) bool // tells a real difference from chance, if not by pairing seeds
	about          string                // how it is taken, if that needs no numbers
	words          wording               // if it has its own
	of             func(*experiments.Run) (float64, bool)
	format         func(float64) string
}

// measures returns every measure that a spec can name, by id. As in the standings, a game that
// the agent could not finish has a score only in a tournament, where it is a loss.
func measures(scoring games.Scoring, tournament bool) map[string]measure {
	score := (*experiments.Run).FinishedScore
	if tournament {
		score = (*experiments.Run).Score
	}
	counted := func(n int64) (float64, bool) { return float64(n), n > 0 }
	all := map[string]measure{}
	for _, m := range []measure{
		{
			id: scoreID, name: plain(cmp.Or(scoring.Name, "score")), unit: plain(scoring.Unit), lowerIsBetter: scoring.LowerIsBetter,
			needsWin: scoring.NeedsWin, nonNegative: scoring.NeedsWin || scoring.NonNegative, most: scoring.Most, of: score,
		},
		{
			id: timeID, name: "computation time", lowerIsBetter: true, cost: true, format: duration,
			words: wording{"took", "", "took the least time", "took", "as long"},
			of:    func(r *experiments.Run) (float64, bool) { return r.Player().Seconds, true },
		},
		{
			id: expandedID, name: "expanded nodes", unit: "count", lowerIsBetter: true, cost: true,
			words: wording{"expanded", " nodes", "expanded the fewest nodes", "expanded", "as many"},
			of: func(r *experiments.Run) (float64, bool) {
				if n := r.Player().Expanded; n != nil {
					return float64(*n), true
				}
				return 0, false
			},
		},
		{
			id: "generated", name: "generated nodes", unit: "count", lowerIsBetter: true, cost: true,
			about: "Successors returned in a whole game.",
			words: wording{"generated", " nodes", "generated the fewest nodes", "generated", "as many"},
			of:    func(r *experiments.Run) (float64, bool) { return counted(r.Player().Generated) },
		},
		{
			id: "peak_frontier", name: "peak frontier", unit: "nodes", lowerIsBetter: true, cost: true,
			about: "The most nodes waiting at once.",
			words: wording{"held", " nodes", "held the fewest nodes", "held", "as many"},
			of:    func(r *experiments.Run) (float64, bool) { return counted(r.Player().PeakFrontier) },
		},
		{
			id: memoryID, name: "peak memory", unit: "MB", lowerIsBetter: true, cost: true,
			about: "The most that a search package's process held in RAM, Python itself included. Built-in agents have no process of their own.",
			words: wording{"held", " MB", "held the least memory", "held", "as much"},
			of: func(r *experiments.Run) (float64, bool) {
				return float64(r.Player().PeakMemory) / (1 << 20), hasMemory(r.Player())
			},
		},
		{
			id: "depth", name: "depth reached", unit: "levels", nonNegative: true, about: "The deepest that any decision looked.",
			words: wording{"looked", " deep", "looked deepest", "looked least deep", ""},
			of:    func(r *experiments.Run) (float64, bool) { return counted(r.Player().Depth) },
		},
		{
			id: "margin", name: "margin", unit: plain(scoring.Unit), about: "The agent's score less its best opponent's.",
			lowerIsBetter: scoring.LowerIsBetter, of: func(r *experiments.Run) (float64, bool) { return margin(r, scoring) },
			words: wording{"had a margin of", "", "had the best margin", "had the worst", ""},
		},
		{
			id: stepsID, name: "steps", unit: "count", nonNegative: true, about: "The length of the game.",
			words: wording{"played", " steps", "played the most steps", "played the fewest", ""},
			of:    func(r *experiments.Run) (float64, bool) { return float64(r.Steps), true },
		},
		{
			id: "branching", name: "branching factor", unit: "successors a node", nonNegative: true,
			about: "Nodes generated for each node expanded, over a whole game.",
			of: func(r *experiments.Run) (float64, bool) {
				if p := r.Player(); p.Expanded != nil && *p.Expanded > 0 {
					return float64(p.Generated) / float64(*p.Expanded), p.Generated > 0
				}
				return 0, false
			},
		},
		{
			id: winRateID, name: "win rate", unit: "%", nonNegative: true, most: 100, about: "A draw is not a win.",
			format: func(x float64) string { return number(x) + "%" },
			words:  wording{"won", " of the games", "won most often", "won least often", ""},
			of: func(r *experiments.Run) (float64, bool) {
				if r.Verdict() == games.Win {
					return 100, true
				}
				return 0, true
			},
		},
	} {
		if m.format == nil {
			m.format = number
		}
		all[m.id] = m
	}
	return all
}

func hasMemory(p *games.Player) bool { return p.PeakMemory > 0 }

// anyPlayer reports whether the agent under test has a property in any run.
func anyPlayer(cells []experiments.Cell, holds func(*games.Player) bool) bool {
	return slices.ContainsFunc(cells, func(c experiments.Cell) bool {
		return slices.ContainsFunc(c.Runs, func(r *experiments.Run) bool { return holds(r.Player()) })
	})
}

func margin(r *experiments.Run, scoring games.Scoring) (float64, bool) {
	var others []float64
	for seat, p := range r.Players {
		if seat != r.Seat {
			others = append(others, p.Score)
		}
	}
	switch {
	case others == nil, r.Unfinished():
		return 0, false
	case scoring.LowerIsBetter:
		return r.Player().Score - slices.Min(others), true
	}
	return r.Player().Score - slices.Max(others), true
}

func (m measure) estimate(c experiments.Cell) experiments.Estimate {
	return m.withinRange(c.Estimate(m.of))
}

// withinRange cuts an interval off at the least and the greatest value that there can be.
func (m measure) withinRange(e experiments.Estimate) experiments.Estimate {
	if m.cost || m.nonNegative {
		e.Low = max(e.Low, 0)
	}
	if m.most != 0 {
		e.High = min(e.High, m.most)
	}
	return e
}

func (m measure) text(e experiments.Estimate) string {
	if e.N == 0 {
		return "n/a"
	}
	return m.format(e.Mean)
}

// axis chooses the scale and unit for some values, and returns the factor that
// brings them to that unit.
func (m measure) axis(estimates []experiments.Estimate) (axis Axis, scale float64) {
	least := math.Inf(1)
	most := 0.0
	for _, e := range estimates {
		if e.Mean > 0 {
			least = min(least, e.Mean)
			most = max(most, e.Mean)
		}
	}
	axis = Axis{Name: text.Capital(m.name), Unit: m.unit, Log: m.cost && most >= logSpan*least}
	scale = 1
	if m.id == timeID {
		axis.Unit, scale = timeUnit(most)
		if axis.Log {
			axis.Unit, scale = timeUnit(least)
		}
	}
	axis.Log = axis.Log && least*scale >= 1 // a smaller bar would hang downward
	return axis, scale
}
