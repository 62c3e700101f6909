package reports

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
)

// The ids of the measures.
const (
	scoreID    = "score"
	timeID     = "time"
	expandedID = "expanded"
)

// logSpan is the ratio of the tallest bar to the shortest from which the
// shortest would vanish on a linear scale.
const logSpan = 100

// measure is one quantity that runs are compared by.
type measure struct {
	id, name, unit string
	lowerIsBetter  bool
	cost           bool // never negative, and compared by ratios
	of             func(*experiments.Run) (float64, bool)
	format         func(float64) string
}

func measures(scoring games.Scoring) []measure {
	return []measure{
		{
			id: scoreID, name: plain(cmp.Or(scoring.Name, "score")), unit: plain(scoring.Unit),
			lowerIsBetter: scoring.LowerIsBetter, format: number,
			of: func(r *experiments.Run) (float64, bool) { return r.Players[0].Score, true },
		},
		{
			id: timeID, name: "computation time", lowerIsBetter: true, cost: true, format: duration,
			of: func(r *experiments.Run) (float64, bool) { return r.Players[0].Seconds, true },
		},
		{
			id: expandedID, name: "expanded nodes", unit: "count", lowerIsBetter: true, cost: true, format: number,
			of: func(r *experiments.Run) (float64, bool) {
				if n := r.Players[0].Expanded; n != nil {
					return float64(*n), true
				}
				return 0, false
			},
		},
	}
}

func (m measure) estimate(c experiments.Cell) experiments.Estimate {
	e := c.Estimate(m.of)
	if m.cost {
		e.Low = max(e.Low, 0)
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
	least, most := math.Inf(1), 0.0
	for _, e := range estimates {
		if e.Mean > 0 {
			least, most = min(least, e.Mean), max(most, e.Mean)
		}
	}
	axis, scale = Axis{Name: capital(m.name), Unit: m.unit, Log: m.cost && most >= logSpan*least}, 1
	if m.id == timeID {
		if axis.Unit, scale = timeUnit(most); axis.Log {
			axis.Unit, scale = timeUnit(least)
		}
	}
	axis.Log = axis.Log && least*scale >= 1 // a smaller bar would hang downward
	return axis, scale
}

// timeUnit returns the largest unit of which seconds is at least one.
func timeUnit(seconds float64) (unit string, perSecond float64) {
	switch {
	case seconds >= 1 || seconds == 0:
		return "s", 1
	case seconds >= 1e-3:
		return "ms", 1e3
	case seconds >= 1e-6:
		return "µs", 1e6
	}
	return "ns", 1e9
}

// duration writes seconds to three figures, in the unit that suits them.
func duration(seconds float64) string {
	seconds = threeFigures(seconds)
	unit, scale := timeUnit(seconds)
	return number(threeFigures(seconds*scale)) + " " + unit
}

func threeFigures(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 2, 64), 64)
	return rounded
}

// number writes x with its thousands grouped, and only the decimals that matter.
func number(x float64) string {
	switch size := math.Abs(x); {
	case size >= 1000:
		x = math.Round(x)
	case size >= 10:
		x = math.Round(x*10) / 10
	default:
		x = threeFigures(x)
	}
	whole, decimals, hasDecimals := strings.Cut(strconv.FormatFloat(math.Abs(x), 'f', -1, 64), ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	if hasDecimals {
		whole += "." + decimals
	}
	if x < 0 {
		return "-" + whole
	}
	return whole
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(float64(n)) + " " + noun
}

func capital(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// list joins names as in a sentence, and counts those that would make it too long.
func list(names []string) string {
	const most = 5
	if len(names) > most {
		names = append(names[:most-1:most-1], count(len(names)-most+1, "other"))
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
