// Package reports turns an experiment's results into figures, and figures into
// an HTML page, SVG files or CSV.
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
	"github.com/frontier/frontier/layouts/input"
)

// Kind is how a figure is drawn.
type Kind string

// Bars draws each point as a bar.
const Bars Kind = "bars"

// Figure is one plot. Its texts hold no control characters.
type Figure struct {
	ID      string // unique in the report, and fit for a file name
	Kind    Kind
	Section string // what it shares with its neighbours: the layout and the options
	Title   string
	Caption string // what the figure shows, in a sentence or two
	Method  string // how its numbers were taken
	X, Y    Axis
	Series  []Series
}

// Axis names one side of a figure.
type Axis struct {
	Name string
	Unit string // may be empty
	// Log asks for a logarithmic scale from 1. Every value is then 0 or at least 1.
	Log bool
}

// String returns the axis's name with its unit and scale.
func (a Axis) String() string {
	var notes []string
	if a.Unit != "" {
		notes = append(notes, a.Unit)
	}
	if a.Log {
		notes = append(notes, "log scale")
	}
	if notes == nil {
		return a.Name
	}
	return a.Name + " (" + strings.Join(notes, ", ") + ")"
}

// Series is a row of points along the x axis.
type Series struct {
	Name   string // empty if it is the figure's only one
	Points []Point
}

// Point is one bar.
type Point struct {
	Label     string  // its place on the x axis
	Runs      int     // how many the value is the mean of; if 0, there is no value
	Value     float64 // in the unit of the y axis
	Low, High float64 // the 95% interval; both are Value if there is no spread
	Text      string  // the value as people read it, with its unit if that varies
	Spread    string  // the interval likewise; empty if there is none
	Mark      string  // what went wrong, such as "lost" or "limit 2/5"; mostly empty
	Colour    int     // the agent's number, the same in every figure; see [Colour]
}

// palette is Okabe and Ito's, which people with any common colour blindness can
// tell apart, and then some of Paul Tol's.
var palette = [...]string{
	"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#999999",
	"#332288", "#882255", "#999933", "#44aa99",
}

// Colour returns the colour of a Point's Colour number, as "#rrggbb".
func Colour(number int) string { return palette[max(number, 0)%len(palette)] }

// Figures returns the figures of an experiment, finished or not: for each layout
// and set of options, the agents' score, computation time and expanded nodes.
func Figures(r *experiments.Results) []Figure {
	var figures []Figure
	colours, ids := agentNumbers(r), map[string]bool{}
	for _, s := range sections(r) {
		for _, m := range measures(s.cells[0].Scoring) {
			f := barFigure(s, m, colours)
			f.ID = freshID(ids, s.name+" "+m.id)
			figures = append(figures, f)
		}
	}
	return figures
}

// section is the cells that differ only in their agent.
type section struct {
	name  string
	cells []experiments.Cell
}

func sections(r *experiments.Results) (list []section) {
	varying, index := varyingOptions(r), map[string]int{}
	for _, c := range r.Cells {
		name := plain(c.Layout)
		if options := optionText(c.Options, varying); options != "" {
			name += ", " + options
		}
		if _, known := index[name]; !known {
			index[name], list = len(list), append(list, section{name: name})
		}
		list[index[name]].cells = append(list[index[name]].cells, c)
	}
	return list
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

func agentNumbers(r *experiments.Results) map[string]int {
	numbers := map[string]int{}
	for _, c := range r.Cells {
		if _, known := numbers[c.Agent]; !known {
			numbers[c.Agent] = len(numbers)
		}
	}
	return numbers
}

func barFigure(s section, m measure, colours map[string]int) Figure {
	estimates := make([]experiments.Estimate, len(s.cells))
	for i, c := range s.cells {
		estimates[i] = m.estimate(c)
	}
	y, scale := m.axis(estimates)
	points := make([]Point, len(s.cells))
	for i, c := range s.cells {
		e := estimates[i]
		points[i] = Point{
			Label: plain(c.Agent), Runs: e.N, Value: e.Mean * scale, Low: e.Low * scale, High: e.High * scale,
			Text: m.text(e), Mark: mark(c), Colour: colours[c.Agent],
		}
		if e.Low != e.High {
			points[i].Spread = m.format(e.Low) + " to " + m.format(e.High)
		}
	}
	return Figure{
		Kind: Bars, Section: s.name, Title: capital(m.name) + " on " + s.name,
		Caption: caption(m, s.cells, points), Method: method(m, s.cells, points),
		X: Axis{Name: "Agent"}, Y: y, Series: []Series{{Points: points}},
	}
}

// setbacks are the outcomes that a figure marks, with the word for each.
var setbacks = []struct {
	outcome games.Outcome
	word    string
}{{games.Loss, "lost"}, {games.Limit, "limit"}, {games.Failed, "error"}}

func mark(c experiments.Cell) string {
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
	counts, faulty := outcomes(c)
	for _, s := range setbacks {
		add(s.word, counts[s.outcome])
	}
	add("faults", faulty)
	return strings.Join(marks, ", ")
}

// outcomes counts the first seat's outcomes, and the runs in which it had faults.
func outcomes(c experiments.Cell) (counts map[games.Outcome]int, faulty int) {
	counts = map[games.Outcome]int{}
	for _, run := range c.Runs {
		if counts[run.Players[0].Outcome]++; run.Players[0].Faults > 0 {
			faulty++
		}
	}
	return counts, faulty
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

// plain makes a user's text one line that a terminal and XML can both show.
func plain(text string) string { return notInLines.Replace(input.Printable(text)) }

var notInLines = strings.NewReplacer("\n", " ", "\ufffe", "\ufffd", "\uffff", "\ufffd")
