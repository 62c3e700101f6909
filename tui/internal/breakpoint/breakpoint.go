// Package breakpoint finds the steps of a recording at which a condition holds.
package breakpoint

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/live"
)

// The events that a breakpoint can name.
const (
	goal  = "goal"
	cut   = "cut"
	again = "again"
	// Anomaly is a step of a program's thinking that does not add up.
	Anomaly = "anomaly"
)

// vocabulary is what can be asked of each lens.
var vocabulary = map[lens.Kind]struct {
	events, measures []string
	hint             string
}{
	lens.Search: {[]string{goal, cut, again}, []string{"g", "h", "f", "depth"},
		"goal; again, for a state expanded again; cut, for a node beyond the bound; a cell such as 4,5 or a node's name; or g, h, f or depth, as in f > 40"},
	lens.Tree: {[]string{goal, cut, again}, []string{"depth", "value"},
		"cut; again, for a repeated position; goal, for the end of the game; a cell such as 4,5 or a node's name; or depth or value, as in depth > 5"},
	lens.Belief: {nil, []string{"entropy"}, "entropy, as in entropy < 2; or a cell such as 4,5 or a state's name, for when it is the likeliest"},
	lens.Calls:  {nil, []string{"depth"}, "a function's name, for its calls; or depth, as in depth > 5"},
	anyLens: {[]string{goal, cut, again}, []string{"g", "h", "f", "depth", "value"},
		"a line such as mine.py:12; anomaly; goal, cut or again; a cell, a node or a function; or g, h, f, depth or value, as in f > 40"},
}

// anyLens stands for the lens of a program, which is known only once it runs.
const anyLens lens.Kind = "program's"

var synonyms = map[string]string{
	"goal": goal, "goals": goal, "cut": cut, "cuts": cut, "cutoff": cut, "prune": cut,
	"again": again, "repeat": again, "reexpansion": again, "re-expansion": again, "reexpand": again, "re-expand": again, "reopen": again,
	"anomaly": Anomaly, "anomalies": Anomaly, "mistake": Anomaly,
}

var (
	threshold  = regexp.MustCompile(`^(\w*) ?(<=|>=|==|<|>|=) ?(.*)$`)
	cell       = regexp.MustCompile(`^\(? ?(-?\d+)(?: ?, ?| )(-?\d+) ?\)?$`)
	sourceLine = regexp.MustCompile(`^(.+\.(?i:pyw?)|<string>)(?: ?: ?(.*))?$`)
	cells      = regexp.MustCompile(`-?\d+(\.\d+)?,-?\d+(\.\d+)?`)
)

// Breakpoint is a condition on a step: an event, a place, or a threshold on a measure.
type Breakpoint struct {
	lens              lens.Kind
	event, place      string
	measure, relation string
	bound             float64
	file              string
	line              int
}

// Hint lists what Parse takes for a lens.
func Hint(kind lens.Kind) string { return vocabulary[kind].hint }

// ParseFor reads a breakpoint for a fixture's first seat.
func ParseFor(text string, f *games.Fixture) (Breakpoint, error) {
	if live.IsProgram(f) && f.Lens() != lens.Belief {
		return Parse(text, anyLens)
	}
	b, err := Parse(text, f.Lens())
	if err == nil && b.ShowsSource() {
		err = input.Errorf("%s is a breakpoint for the search, game tree or calls of a Python program; name %s", b, Hint(f.Lens()))
	}
	return b, err
}

// Parse reads a breakpoint for a lens. A word that is no event's is taken for a node's
// name, as is whatever follows "at".
func Parse(text string, kind lens.Kind) (Breakpoint, error) {
	text = strings.NewReplacer("≤", "<=", "≥", ">=").Replace(strings.Join(strings.Fields(text), " "))
	b, lower := Breakpoint{lens: kind}, strings.ToLower(text)
	switch parts := threshold.FindStringSubmatch(lower); {
	case text == "":
		return b, input.Errorf("the breakpoint is empty; name %s", Hint(kind))
	case strings.HasPrefix(lower, "at "):
		b.place = placeOf(text[len("at "):])
	case sourceLine.MatchString(text):
		return b, b.setLine(sourceLine.FindStringSubmatch(text))
	case synonyms[lower] != "":
		b.event = synonyms[lower]
		if !b.suits(kind) {
			return b, input.Errorf("the %s lens has no %q; name %s", kind, text, Hint(kind))
		}
	case parts != nil:
		return b, b.setThreshold(parts[1], parts[2], parts[3])
	case len(lower) > 1 && slices.Contains(vocabulary[kind].measures, lower):
		return b, input.Errorf("%s needs a threshold, as in %[1]s > 3", lower)
	default:
		b.place = placeOf(text)
	}
	return b, nil
}

func (b *Breakpoint) setLine(parts []string) (err error) {
	b.file = parts[1]
	b.line, err = strconv.Atoi(parts[2])
	if err != nil || b.line < 1 {
		return input.Errorf("%s needs the number of a line, as in %[1]s:12", b.file)
	}
	return nil
}

// suits reports whether a lens has the breakpoint's event or measure, if it names one.
func (b Breakpoint) suits(kind lens.Kind) bool {
	word := b.event + b.measure
	return word == "" || word == Anomaly || slices.Contains(vocabulary[kind].events, word) || slices.Contains(vocabulary[kind].measures, word)
}

func placeOf(text string) string {
	if parts := cell.FindStringSubmatch(text); parts != nil {
		return parts[1] + "," + parts[2]
	}
	return text
}

func (b *Breakpoint) setThreshold(measure, relation, number string) (err error) {
	known := vocabulary[b.lens].measures
	if !slices.Contains(known, measure) {
		return input.Unknown("measure of the "+string(b.lens)+" lens", measure, known)
	}
	b.measure, b.relation = measure, strings.Replace(relation, "==", "=", 1)
	if b.bound, err = strconv.ParseFloat(number, 64); err != nil || math.IsNaN(b.bound) {
		return input.Errorf("%q is no number; write a threshold as in %s %s 2.5", number, measure, b.relation)
	}
	return nil
}

// String writes the breakpoint so that Parse reads it.
func (b Breakpoint) String() string {
	switch {
	case b.event != "":
		return b.event
	case b.IsLine():
		return b.file + ":" + strconv.Itoa(b.line)
	case b.place != "":
		return "at " + b.place
	}
	return b.measure + " " + b.relation + " " + strconv.FormatFloat(b.bound, 'f', -1, 64)
}

// Misspelt returns the event that the breakpoint's name may be a mistyping of, or "".
func (b Breakpoint) Misspelt() string {
	if len(b.place) < len(cut) {
		return ""
	}
	return input.Nearest(b.place, append(slices.Clip(vocabulary[b.lens].events), Anomaly))
}

// PlaceIn returns the cell that a label names last, or else the whole label.
func PlaceIn(label string) string {
	if found := cells.FindAllString(label, -1); found != nil {
		return found[len(found)-1]
	}
	return label
}

// names reports whether a label is that of the breakpoint's place, or holds its cell or its words.
// As in a typed graph, case matters only in single letters.
func (b Breakpoint) names(label string) bool {
	switch {
	case cell.MatchString(b.place):
		return strings.Contains(label, b.place) && slices.Contains(cells.FindAllString(label, -1), b.place)
	case len(b.place) == 1:
		return slices.Contains(strings.Fields(label), b.place)
	}
	return strings.Contains(" "+strings.ToLower(label)+" ", " "+strings.ToLower(b.place)+" ")
}

// passes compares a value with the threshold. A value that is shown as the bound counts as equal to it.
func (b Breakpoint) passes(value float64) bool {
	switch equal := value == b.bound || math.Abs(value-b.bound) < 1e-9; {
	case b.relation == "=":
		return equal || text.Number(value) == text.Number(b.bound)
	case equal:
		return strings.HasSuffix(b.relation, "=")
	case b.relation[0] == '<':
		return value < b.bound
	}
	return value > b.bound
}
