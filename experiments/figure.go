package experiments

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// FigureSpec asks for figures: a [[figure]] table of a spec file. It names
// Measures, Curves or Maps, and gets a figure of each for every value of the
// factors that it does not otherwise use.
//
// A factor is "agent", "layout", "opponent", "seat" or the name of an option. [Prepare]
// gives an option its owner, as in "game.p", "agent.depth" and "layout.dots".
type FigureSpec struct {
	Section string // the heading over the figures; by default, what each is of

	Measures []string // score, time, expanded, generated, peak_frontier, depth, branching, memory, steps, win_rate or margin
	Curves   []string // names of games.Curve: drawn over the steps or, if X is set, as a game's mean
	Maps     []string // names of games.HeatMap, drawn for the first seed

	Kind    string              // "bars", the default, or "lines"
	X       string              // the factor along the x axis; for Measures, the agent if empty
	XLabel  string              // what X is, in a few words that fit a sentence: "the number of dots"
	Against string              // in place of X, a measure along the x axis; each run is then a dot
	Series  []string            // the factors that tell series apart; the agent if empty and not otherwise used
	Pool    []string            // the factors to average over
	Only    map[string][]string // the values to keep of some factors
	Steps   []int64             // at which to draw Maps; all that were kept if empty
	Hold    bool                // in a curve, a game that has ended keeps its last value
}

var (
	measureNames = []string{"score", "time", "expanded", "generated", "peak_frontier", "depth", "branching", "memory", "steps", "win_rate", "margin"}
	figureKinds  = []string{"bars", "lines"}
	figureHeader = regexp.MustCompile(`(?i)^\s*\[\[?\s*figure\s*]`)
)

// figure returns the source with only the lines of its i-th [[figure]] table left in it.
func (o specSource) figure(i int) specSource {
	lines := strings.Split(o.text, "\n")
	at := -1
	for n, line := range lines {
		if figureHeader.MatchString(line) {
			at++
		}
		if at != i {
			lines[n] = ""
		}
	}
	if at < i { // the tables are written inline
		return o
	}
	return specSource{o.file, strings.Join(lines, "\n")}
}

func (s *Spec) readFigures(v any) error {
	tables, ok := v.([]map[string]any)
	if !ok {
		var err error
		if tables, err = listOf(asTable)(v); err != nil {
			return s.source.atKey("figure", err)
		}
	}
	s.Figures = make([]FigureSpec, len(tables))
	for i, table := range tables {
		fields := s.Figures[i].fields()
		seen := map[string]bool{}
		for _, key := range slices.Sorted(maps.Keys(table)) {
			err := readKey(fields, seen, key, table[key])
			if name := plainKey(key); fields[name] == nil && s.fields(new(seedKeys))[name] != nil {
				err = input.Errorf("%s is no key of a figure; move the line above the first [table]", key)
			}
			if err != nil {
				return s.source.figure(i).atKey(key, err)
			}
		}
	}
	return nil
}

func asTable(v any) (map[string]any, error) {
	if table, ok := v.(map[string]any); ok {
		return table, nil
	}
	return nil, input.Errorf(`figure must be a table: a line [[figure]], then lines such as measure = "score"`)
}

func (f *FigureSpec) fields() map[string]func(any) error {
	return map[string]func(any) error{
		"section": into(&f.Section, asText),
		"measure": into(&f.Measures, listOf(asName)),
		"curve":   into(&f.Curves, listOf(asName)),
		"map":     into(&f.Maps, listOf(asName)),
		"kind":    into(&f.Kind, asText),
		"x":       into(&f.X, asText),
		"x_label": into(&f.XLabel, asText),
		"against": into(&f.Against, asText),
		"series":  into(&f.Series, listOf(asName)),
		"pool":    into(&f.Pool, listOf(asName)),
		"steps":   into(&f.Steps, listOf(asWhole)),
		"hold":    into(&f.Hold, asSwitch),
		"only": func(v any) (err error) {
			if f.Only, err = asAxes(withDottedKeys(v)); err != nil {
				return errors.New(`must give the values to keep, as in only = { agent = "one", w = [1, 3] }`)
			}
			return nil
		},
	}
}

// withDottedKeys undoes TOML's reading of agent.depth = 2 as a table in a table.
func withDottedKeys(v any) any {
	table, ok := v.(map[string]any)
	if !ok {
		return v
	}
	flat := map[string]any{}
	for key, value := range table {
		inner, nested := value.(map[string]any)
		if !nested {
			flat[key] = value
		}
		for name, value := range inner {
			flat[key+"."+name] = value
		}
	}
	return flat
}

// toml returns the figure as a table of a spec file.
func (f FigureSpec) toml() string {
	var b strings.Builder
	put := func(key string, value any, wanted bool) {
		if wanted {
			b.WriteString(tomlLine(key, value))
		}
	}
	b.WriteString("\n[[figure]]\n")
	put("section", f.Section, f.Section != "")
	put("measure", f.Measures, len(f.Measures) > 0)
	put("curve", f.Curves, len(f.Curves) > 0)
	put("map", f.Maps, len(f.Maps) > 0)
	put("kind", f.Kind, f.Kind != "")
	put("x", f.X, f.X != "")
	put("x_label", f.XLabel, f.XLabel != "")
	put("against", f.Against, f.Against != "")
	put("series", f.Series, len(f.Series) > 0)
	put("pool", f.Pool, len(f.Pool) > 0)
	put("steps", f.Steps, len(f.Steps) > 0)
	put("hold", f.Hold, f.Hold)
	if len(f.Only) > 0 {
		kept := xslices.Map(slices.Sorted(maps.Keys(f.Only)), func(name string) string { return strings.TrimSpace(tomlLine(name, tomlValues(f.Only[name]))) })
		fmt.Fprintf(&b, "only = { %s }\n", strings.Join(kept, ", "))
	}
	return b.String()
}

// checkShape refuses keys that do not go together, and returns the one to blame.
func (f FigureSpec) checkShape() (key string, err error) {
	isMap := len(f.Maps) > 0
	overSteps := len(f.Curves) > 0 && f.X == ""
	switch subjects := min(len(f.Measures), 1) + min(len(f.Curves), 1) + min(len(f.Maps), 1); {
	case subjects == 0:
		return "figure", input.Errorf(`this figure has nothing to show; add a line such as measure = "score", or a curve or a map`)
	case subjects > 1:
		return "figure", input.Errorf("a figure takes one of measure, curve and map; give the other a [[figure]] of its own")
	case f.Kind != "" && !slices.Contains(figureKinds, f.Kind):
		return "kind", input.Unknown("kind", f.Kind, figureKinds)
	case len(f.Steps) > 0 && !isMap:
		return "steps", input.Errorf("steps chooses among heat maps, and this figure has no map; remove it")
	case len(f.Steps) > 0 && slices.Min(f.Steps) < 0:
		return "steps", input.Errorf("steps must be 0 or more, not %d", slices.Min(f.Steps))
	case f.Against != "" && len(f.Measures) == 0:
		return "against", input.Errorf("against goes with a measure, not a curve or a map; remove it")
	case f.Against != "" && f.X+f.Kind != "":
		return "against", input.Errorf("against draws a dot for each run, so it takes no x and no kind; remove them, or it")
	case f.Hold && !overSteps:
		return "hold", input.Errorf("hold goes with a curve over the steps, which has no x; remove it")
	case overSteps && f.Kind == "bars":
		return "kind", input.Errorf(`a curve over the steps is a line; for bars of its mean, add a line such as x = "agent"`)
	}
	given := []bool{f.Kind != "", f.X != "", len(f.Series) > 0, len(f.Pool) > 0}
	if i := slices.Index(given, true); isMap && i >= 0 {
		key = []string{"kind", "x", "series", "pool"}[i]
		return key, input.Errorf("a heat map is of one game, so it takes no %s; choose the games with only", key)
	}
	return "", nil
}
