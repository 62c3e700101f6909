package reports

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// mostOwnSubmissions is how many submissions may be one student's. More are a class.
const mostOwnSubmissions = 8

// leadColumn names the last column of a leaderboard.
const leadColumn = "Lead on next"

// fixedMark follows the name of a gauntlet's opponent.
const fixedMark = " (fixed)"

// IsContest reports whether results are first of all a ranking: those of a tournament,
// or of a class's submissions.
func IsContest(r *experiments.Results) bool {
	return r.Tournament || len(r.Submissions) > mostOwnSubmissions
}

// Leaderboard returns the table of the results' standings, with a row for each.
func Leaderboard(r *experiments.Results, standings []experiments.Standing) []Column {
	t := tableBuilder[experiments.Standing]{rows: standings}
	curves := rankingCurves(r)
	byScore := !r.Tournament && curves == nil
	whole := func(name string, of func(experiments.Standing) int) {
		t.numbers(name, func(s experiments.Standing) (string, float64) { return text.Count(of(s)), float64(of(s)) })
	}
	mean := func(name, id string) {
		m := measures(games.Scoring{}, r.Tournament)[id]
		t.numbers(name, func(s experiments.Standing) (string, float64) {
			e := m.estimate(experiments.Cell{Runs: s.Runs()})
			if id == scoreID {
				e = s.Score
			}
			if id != scoreID || !byScore {
				e.Low, e.High = e.Mean, e.Mean
			}
			return m.withMargin(e)
		})
	}
	whole("Rank", func(s experiments.Standing) int { return s.Rank })
	t.words("Agent", func(s experiments.Standing) string {
		if slices.Contains(r.Fixed, s.Agent) {
			return plain(s.Agent) + fixedMark
		}
		return plain(s.Agent)
	})
	t.namesRow()
	if r.Tournament {
		t.numbers("Rating", func(s experiments.Standing) (string, float64) { return ratingMeasure.withMargin(s.Rating) })
		if len(r.Cells) > 0 && r.Cells[0].Scoring.WinnerKeepsScore {
			t.numbers("Points", func(s experiments.Standing) (string, float64) { return number(s.Points), s.Points })
		}
		whole("Won", func(s experiments.Standing) int { return s.Wins })
		whole("Drawn", func(s experiments.Standing) int { return s.Draws })
		whole("Lost", func(s experiments.Standing) int { return s.Losses })
	}
	for i, name := range curves {
		m := curveMeasure(name, nil)
		t.numbers(text.Capital(m.name), func(s experiments.Standing) (string, float64) {
			e := m.estimate(experiments.Cell{Runs: s.Runs()})
			if i > 0 {
				e.High = e.Mean
			}
			return m.withMargin(e)
		})
	}
	if byScore {
		mean("Score", scoreID)
		t.numbers("Won", func(s experiments.Standing) (string, float64) {
			return text.Count(s.Wins) + "/" + text.Count(s.Games), float64(s.Wins)
		})
	}
	whole("Errors", func(s experiments.Standing) int { return s.Errors })
	whole("Faults", func(s experiments.Standing) int { return s.Faults })
	if !byScore {
		mean("Score", scoreID)
	}
	mean("Time", timeID)
	if byScore {
		mean("Expanded", expandedID)
	}
	t.columns = append(t.columns, leads(r, standings))
	return t.columns
}

// rankingCurves names the curve that ranks the agents and then those measured with it, or none if no curve does.
func rankingCurves(r *experiments.Results) []string {
	names := []string{r.RankedBy()}
	if names[0] == "" {
		return nil
	}
	for _, c := range r.Cells {
		if i := slices.IndexFunc(c.Runs, func(run *experiments.Run) bool { return curveOf(run, names[0]) != nil }); i >= 0 {
			measured := xslices.Map(c.Runs[i].Player().Curves, func(curve games.Curve) string { return curve.Name })
			return xslices.Unique(append(names, measured...))
		}
	}
	return names
}

// comparedBy names what the agents' differences are of, outside a tournament.
func comparedBy(r *experiments.Results) string {
	if name := r.RankedBy(); name != "" {
		return curveMeasure(name, nil).name
	}
	return "score"
}

// leads is the column of each agent's difference from the one beneath it.
func leads(r *experiments.Results, standings []experiments.Standing) Column {
	column := Column{Name: leadColumn, Numeric: true}
	byCurve := r.RankedBy() != ""
	lead := measure{format: number}
	if r.Tournament {
		lead = ratingMeasure
	}
	for i, s := range standings {
		text := ""
		value := math.NaN()
		if i+1 < len(standings) {
			e := s.Over(standings[i+1])
			if byCurve || !r.Tournament && s.Cells[0].Scoring.LowerIsBetter { // so that the better one's lead is positive
				e = standings[i+1].Over(s)
			}
			text, value = lead.withMargin(e)
			if decisive(r, e) {
				text = "* " + text
			}
		}
		column.Cells = append(column.Cells, text)
		column.values = append(column.values, value)
	}
	return column
}

var ratingMeasure = measure{
	id: "rating", name: "rating", unit: "Elo points above the average", format: func(x float64) string { return number(math.Round(x)) },
	words: wording{"is rated", "", "had the highest rating", "had the lowest", ""},
}

// decisive reports whether a difference has an interval, and that leaves out 0.
func decisive(r *experiments.Results, e experiments.Estimate) bool {
	return (e.N > 1 || r.Tournament) && (e.Low > 0 || e.High < 0)
}

// LeaderboardKey explains a leaderboard in a few sentences.
func LeaderboardKey(r *experiments.Results) string {
	if r.Tournament {
		key := "A rating is in Elo points above the average. ± gives a 95% interval, and * marks a lead whose interval leaves out 0."
		if slices.ContainsFunc(r.Folders, func(f experiments.Folder) bool { return f.Spec.GamesPerPair%2 == 1 && f.Spec.GamesPerPair > 1 }) {
			key += " The score counts each seed once, and the last has half the games, so it may differ a little from the record."
		}
		return key
	}
	lead := "A lead is how much better it scored in the same games"
	if r.RankedBy() != "" {
		lead = "Finished games rank first, then the lowest " + comparedBy(r) + ". A lead is how much lower that is in the same games"
	}
	key := "± gives a 95% interval over the seeds. " + lead + ", and * marks one whose interval leaves out 0."
	if !slices.ContainsFunc(r.Cells, func(c experiments.Cell) bool { return len(c.Runs)+len(c.Missing) > 1 }) {
		key = lead + ". One seed gives no intervals."
	}
	if r.RankedBy() == "" && slices.ContainsFunc(r.Standings(), func(s experiments.Standing) bool { return s.Errors > 0 }) {
		key += " Fewer errors rank first, and a score is the mean of the games without one."
	}
	if len(r.Cells) > 0 && r.Cells[0].Scoring.NodesBreakTies {
		key += " Of equal scores, fewer expanded nodes rank first."
	}
	if len(r.Cells) > 0 && r.Cells[0].Scoring.NeedsWin {
		key += " Wins rank first: a score is the mean of only the games won, and a lead of those that both won."
	}
	return key
}

// Differences returns a row for every two agents, with their paired difference in what ranks
// them, and what may be concluded from it. It returns none for a tournament, for more than
// eight agents, or for a single seed.
func Differences(r *experiments.Results, standings []experiments.Standing) []Column {
	type pair struct {
		one, other experiments.Standing
		experiments.Estimate
	}
	if r.Tournament || len(standings) > mostOwnSubmissions {
		return nil
	}
	var t tableBuilder[pair]
	for i := range standings {
		for _, other := range standings[i+1:] {
			if e := standings[i].Over(other); e.N > 1 {
				t.rows = append(t.rows, pair{standings[i], other, e})
			}
		}
	}
	if t.rows == nil {
		return nil
	}
	t.words("Agent", func(p pair) string { return plain(p.one.Agent) })
	t.namesRow()
	t.words("Minus", func(p pair) string { return plain(p.other.Agent) })
	t.namesRow()
	t.numbers("Difference", func(p pair) (string, float64) { return number(p.Mean), p.Mean })
	t.numbers("95% interval", func(p pair) (string, float64) { return number(p.Low) + " to " + number(p.High), p.Low })
	t.numbers("Seeds", func(p pair) (string, float64) { return text.Count(p.N), float64(p.N) })
	lowerWins := standings[0].Cells[0].Scoring.LowerIsBetter
	wins := " scores better"
	if r.RankedBy() != "" {
		lowerWins = true
		wins = " has the lower " + comparedBy(r)
	}
	t.words("Verdict", func(p pair) string {
		switch {
		case p.Low == 0 && p.High == 0:
			return "the same under every seed"
		case !decisive(r, p.Estimate):
			return "these seeds cannot tell them apart"
		case p.Mean > 0 != lowerWins:
			return plain(p.one.Agent) + wins
		}
		return plain(p.other.Agent) + wins
	})
	return t.columns
}

// ratingFigure returns the bars of a tournament's ratings.
func ratingFigure(standings []experiments.Standing, colours colouring) Figure {
	f := Figure{
		ID: ratingMeasure.id, Kind: Bars, Section: resultsSection, Title: "Rating", Heading: "Each agent's rating", byAgent: true, Series: make([]Series, 1),
		X: Axis{Name: "Agent"}, Y: Axis{Name: "Rating", Unit: ratingMeasure.unit},
		Method: "The Bradley-Terry model by maximum likelihood, with 95% confidence intervals. A lead of 400 is odds of ten to one, and a draw is half a win.",
	}
	var rated []Point
	for i, s := range standings {
		all := experiments.Cell{Runs: s.Runs()}
		p := Point{Label: plain(s.Agent), At: float64(i), Mark: setbackMark(all), Colour: colours.of(plain(s.Agent)), games: &all.Runs}
		ratingMeasure.fill(&p, s.Rating, 1)
		if p.Runs > 0 {
			rated = append(rated, p)
		}
		f.Series[0].Points = append(f.Series[0].Points, p)
		f.places = append(f.places, p.Label)
	}
	m := ratingMeasure
	m.apart = func(a, b Point) bool {
		lead := standings[int(a.At)].Over(standings[int(b.At)])
		return lead.Low > 0 || lead.High < 0
	}
	f.Caption = cmp.Or(rankingSentence(m, rated), nothingMeasured)
	f.Method = joined(" ", f.Method, rankPlotNote(f))
	return f
}

// faultCount says how often an agent went wrong.
func faultCount(s experiments.Standing) string {
	var parts []string
	if s.Errors > 0 {
		parts = append(parts, "could not finish "+text.Count(s.Errors)+" of "+text.Plural(s.Games, "game"))
	}
	if s.Faults > 0 {
		parts = append(parts, "lost "+text.Plural(s.Faults, "decision"))
	}
	return strings.Join(parts, " and ")
}

// faultNotices has a line for each agent with faults, which ends with the cause of the first.
func faultNotices(standings []experiments.Standing) (lines []string) {
	const longest = 200
	for _, s := range standings {
		if s.FirstFault != nil {
			gist := []rune(plain(causeLine(s.FirstFault.Player().Note)))
			if len(gist) > longest {
				gist = append(gist[:longest], '…')
			}
			lines = append(lines, joined(": ", plain(s.Agent)+" "+faultCount(s), string(gist)))
		}
	}
	return lines
}

// causeLine returns the line of a note that names the cause: the last of a traceback, and otherwise the first.
func causeLine(note string) string {
	lines := strings.Split(strings.TrimSpace(note), "\n")
	if strings.Contains(lines[0], "Traceback") {
		return lines[len(lines)-1]
	}
	return lines[0]
}

// Describe names a run by what tells it from its agent's others, as in "on small, vs greedy, seat 2, seed 3".
func Describe(run *experiments.Run) string {
	parts := []string{"on " + run.Layout}
	for seat, p := range run.Players {
		if seat != run.Seat {
			parts = append(parts, "vs "+p.Agent)
		}
	}
	if len(run.Players) > 1 {
		parts = append(parts, "seat "+strconv.Itoa(run.Seat+1))
	}
	return plain(strings.Join(append(parts, seedText([]int64{run.Seed})), ", "))
}

// MostNotable returns the index of the run most worth watching: the first with a fault or an
// error, or else the first that was not won, or else the first.
func MostNotable(runs []*experiments.Run) int {
	if i := slices.IndexFunc(runs, func(r *experiments.Run) bool { return r.Player().Faults > 0 || r.Unfinished() }); i >= 0 {
		return i
	}
	return max(0, slices.IndexFunc(runs, func(r *experiments.Run) bool { return r.Verdict() != games.Win }))
}
