// Package reports turns an experiment's results into figures, and figures into
// an HTML page, SVG, PNG or PDF files, or CSV.
//
// [Save] writes a report. [Figures] and [Table] give its contents as plain data,
// for drawing elsewhere.
package reports

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// Kind is how a figure is drawn.
type Kind string

// The kinds of figure.
const (
	Bars   Kind = "bars"   // a bar for each point, with the series side by side
	Lines  Kind = "lines"  // a line through each series' points
	Curves Kind = "curves" // a line and a band for each series, over the steps of a game
	Dots   Kind = "dots"   // a dot for each run, one measure against another
	Heat   Kind = "heat"   // the figure's Map; its one point is the peak
)

// Figure is one plot. Its texts hold no control characters.
type Figure struct {
	ID      string // unique in the report, and fit for a file name
	Kind    Kind
	Section string // what it shares with its neighbours, such as the layout and the options
	Title   string // a short name, for where there is little room
	Heading string // the same in full, as it is drawn over the plot
	Layout  string // with the options that it is drawn for; empty if it has several
	Caption string // what the figure shows, in a sentence or two
	Method  string // how its numbers were taken
	X, Y    Axis
	Series  []Series       // but for Dots, each has a point at every place on the x axis
	Map     *games.HeatMap // of a Heat figure

	source     string   // where its layout came from
	agent      string   // the only one that it shows, if it shows only one
	places     []string // what each place on the x axis is called in a legend, as in "bfs" or "w=3"
	byAgent    bool     // the places are agents
	titleLines int      // how many to leave room for, if more than its own
}

// Axis names one side of a figure.
type Axis struct {
	Name string
	Unit string // may be empty
	// Log asks for a logarithmic scale from 1. Every value is then 0 or at least 1.
	Log bool
	// Numeric tells an x axis of numbers from one of names.
	Numeric bool
}

// String returns the axis's name with its unit and scale.
func (a Axis) String() string {
	notes := a.Unit
	if a.Log {
		notes = joined(", ", notes, "log scale")
	}
	if notes == "" {
		return a.Name
	}
	return a.Name + " (" + notes + ")"
}

// Series is a row of points along the x axis.
type Series struct {
	Name   string // empty if it is the figure's only one
	Level  bool   // it does not depend on the x axis, so its points are all alike
	Points []Point

	agent string // the only one that it shows, if it shows only one
}

// Point is one bar, or one point of a line.
type Point struct {
	Label     string  // its place on the x axis
	At        float64 // that place as a number or, on an axis of names, counted from 0
	Runs      int     // how many seeds the value is the mean of; if 0, there is no value
	Value     float64 // in the unit of the y axis
	Low, High float64 // the 95% interval; both are Value if there is no spread, and Low if a log scale cannot hold it
	Text      string  // the value as people read it, with its unit if that varies
	Spread    string  // the interval likewise; empty if there is none
	Seed      int64   // of a dot
	Mark      string  // what went wrong, such as "lost" or "limit 2/5"; mostly empty
	Colour    int     // the number of the agent or the series, the same in every figure; see [Colour]

	games *[]*experiments.Run // behind a pointer, so that points compare
}

// Games returns the runs that the point stands for.
func (p Point) Games() []*experiments.Run {
	if p.games == nil {
		return nil
	}
	return *p.games
}

// share returns the share of the point's games that pass a test.
func (p Point) share(passes func(*experiments.Run) bool) float64 {
	return float64(xslices.Count(p.Games(), passes)) / float64(max(len(p.Games()), 1))
}

// unfinishedShare is the share of the point's games that its agent could not finish.
func (p Point) unfinishedShare() float64 { return p.share((*experiments.Run).Unfinished) }

// palette is Okabe and Ito's, which people with any common colour blindness can
// tell apart, and then some of Paul Tol's.
var palette = [...]string{
	"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#999999",
	"#882255", "#332288", "#999933", "#44aa99",
}

// Colour returns the colour of a Point's Colour number, as "#rrggbb".
func Colour(number int) string { return palette[max(number, 0)%len(palette)] }

// Figures returns the figures of an experiment, finished or not: those that its
// spec asks for or else, for each layout and set of options, the agents' score,
// computation time and expanded nodes.
func Figures(r *experiments.Results) []Figure {
	figures, _ := colouredFigures(r)
	return figures
}

func colouredFigures(r *experiments.Results) (figures []Figure, colours colouring) {
	colours = colouring{}
	ids := map[string]bool{}
	order := map[string]int{}
	ranks := map[string]int{}
	if IsContest(r) {
		standings := r.Standings()
		colours = contestColours(standings)
		for i, s := range standings {
			ranks[plain(s.Agent)] = i
		}
		if r.Tournament {
			figures = []Figure{ratingFigure(standings, colours)}
			ids[ratingMeasure.id] = true
			order[resultsSection] = 1
		}
	}
	for _, q := range requests(r) {
		q.ranks = ranks
		for _, g := range q.split(q.cells, q.left...) {
			for _, f := range q.figures(g, colours) {
				f.ID = freshID(ids, g.name+" "+cmp.Or(f.ID, f.Title))
				f.Section = cmp.Or(plain(q.Section), g.name, "All runs")
				f.Title = text.Capital(f.Title)
				f.Heading = text.Capital(f.Heading) + q.scope(g.cells[0])
				f.agent = q.soleAgent(g.cells)
				switch {
				case slices.Contains(q.left, layoutFactor):
					f.Title = joined(" on ", f.Title, g.name)
					f.Layout = g.name
					f.source = source(g.cells[0])
				case len(q.left) > 0 && q.left[0] == opponentFactor:
					f.Title = joined(" ", f.Title, g.name)
				default:
					f.Title = joined(" for ", f.Title, g.name)
				}
				figures = append(figures, f)
				order[f.Section] = cmp.Or(order[f.Section], len(order)+1)
			}
		}
	}
	slices.SortStableFunc(figures, func(a, b Figure) int { return order[a.Section] - order[b.Section] })
	abbreviateFigures(figures, abbreviations(r))
	return figures, colours
}

// figures returns a group's figure for each subject, titled with the subject alone.
func (q request) figures(g group, colours colouring) (figures []Figure) {
	for _, id := range q.Measures {
		all := measures(g.cells[0].Scoring, q.tournament)
		m, known := all[id]
		if !known || q.needless(g, id) != "" {
			continue
		}
		if x, paired := all[q.Against]; paired {
			figures = append(figures, q.dots(g, m, x, colours))
		} else {
			figures = append(figures, q.comparison(g, m, colours))
		}
	}
	for _, name := range q.Curves {
		if q.X == "" {
			figures = append(figures, q.curves(g, name, colours))
		} else {
			figures = append(figures, q.comparison(g, curveMeasure(name, g.cells), colours))
		}
	}
	for _, name := range q.Maps {
		figures = append(figures, q.heatMaps(g, name)...)
	}
	return figures
}

func source(c experiments.Cell) string {
	if c.LayoutSource == layouts.BuiltIn || c.LayoutSource == layouts.Generated {
		return c.LayoutSource + " layout"
	}
	return plain(c.LayoutSource)
}

// colouring numbers agents and series by name, in the order they are first drawn.
type colouring map[string]int

// contestColours go by name, so that they hold while ranks change. If there are more
// agents than colours, all get the first.
func contestColours(standings []experiments.Standing) colouring {
	colours := colouring{}
	for _, s := range standings {
		colours[plain(s.Agent)] = 0
	}
	for i, name := range slices.Sorted(maps.Keys(colours)) {
		if len(colours) <= len(palette) {
			colours[name] = i
		}
	}
	return colours
}

func (c colouring) of(name string) int {
	if _, known := c[name]; !known {
		c[name] = len(c)
	}
	return c[name]
}

// varyingOptions returns the names of the options that differ between cells.
func varyingOptions(r *experiments.Results) []string {
	varying := map[string]bool{}
	for _, c := range r.Cells {
		for _, options := range []map[string]string{c.Options, r.Cells[0].Options} {
			for name := range options {
				if c.Options[name] != r.Cells[0].Options[name] {
					varying[name] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(varying))
}

func optionText(options map[string]string, names []string) string {
	var settings []string
	for _, name := range names {
		if value, ok := options[name]; ok {
			settings = append(settings, name+"="+value)
		}
	}
	return plain(strings.Join(settings, ", "))
}

// setbacks are the outcomes that a figure marks, with the words for each.
var setbacks = []struct {
	outcome    games.Outcome
	word, verb string
}{{games.Loss, "lost", "lost"}, {games.Limit, "limit", "hit a limit"}, {games.Failed, "error", "failed"}}

func setbackMark(c experiments.Cell) string {
	if len(c.Runs) == 0 {
		return "not run"
	}
	var marks []string
	add := func(word string, n int) {
		if n > 0 && len(c.Runs) == 1 {
			marks = append(marks, word)
		} else if n > 0 {
			marks = append(marks, fmt.Sprintf("%s %d/%d", word, n, len(c.Runs)))
		}
	}
	counts := setbacksOf(c)
	for _, s := range setbacks {
		add(s.word, counts[s.outcome])
	}
	if faulty := faultyRuns(c); faulty != counts[games.Failed] { // or they are the errors over again
		add("faults", faulty)
	}
	return strings.Join(marks, ", ")
}

// setbacksOf counts the runs by their bad outcome.
func setbacksOf(c experiments.Cell) map[games.Outcome]int {
	counts := map[games.Outcome]int{}
	for _, run := range c.Runs {
		counts[run.BadOutcome()]++
	}
	return counts
}

func faultyRuns(c experiments.Cell) int {
	return xslices.Count(c.Runs, func(run *experiments.Run) bool { return run.Player().Faults > 0 })
}

// freshID turns a name into lower-case ASCII words that are not yet taken.
func freshID(taken map[string]bool, name string) string {
	const longest = 80
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '_'
	})
	stem := cmp.Or(strings.Join(words, "-"), "figure")
	stem = stem[max(len(stem)-longest, 0):]
	id := stem
	for n := 2; taken[id]; n++ {
		id = fmt.Sprintf("%s-%d", stem, n)
	}
	taken[id] = true
	return id
}
