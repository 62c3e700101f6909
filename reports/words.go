package reports

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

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

func threeFigures(x float64) float64 { return toFigures(x, 3) }

func toFigures(x float64, significant int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', significant-1, 64), 64)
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

// mostListed is how many names a sentence holds.
const mostListed = 5

// list joins names as in a sentence, and counts those that would make it too long.
func list(names []string) string {
	if len(names) > mostListed {
		names = append(names[:mostListed-1:mostListed-1], text.Plural(len(names)-mostListed+1, "other"))
	}
	return text.List(names)
}

// listSeries is list for what is told of each series. Those left out get a clause of their
// own, or they would seem to share the last one's numbers.
func listSeries(all []string) string {
	if len(all) <= mostListed {
		return list(all)
	}
	return list(all[:mostListed-1]) + "; the figure has " + text.Count(len(all)-mostListed+1) + " more series"
}

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// plain makes a user's text one line that a terminal and XML can both show.
func plain(text string) string {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return notInLines.Replace(input.Printable(text))
		}
	}
	return text
}

var notInLines = strings.NewReplacer("\n", " ", "\ufffe", "\ufffd", "\uffff", "\ufffd")
