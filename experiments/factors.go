package experiments

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// plainFactors are the factors that are not options.
var plainFactors = []string{"agent", "layout", "opponent", "seat"}

// values returns every option that bears on a cell, by its name as a factor, and
// notes how each was declared.
func (b *Batch) values(f *games.Fixture, seat int) map[string]string {
	all := map[string]string{}
	add := func(owner string, options []games.Option, values games.Values) {
		for _, option := range options {
			name := owner + "." + option.Name
			all[name], b.declared[name] = values[option.Name], option
		}
	}
	// games.Prepare has checked all of these.
	values, _ := games.CheckOptions(b.info.Name, b.info.Options, f.Setup.Options)
	add("game", b.info.Options, values)
	agent, values, _ := b.info.Agent(f.Setup.Agents[seat])
	add("agent", agent.Options, values)
	name, settings, _ := strings.Cut(f.Layout.Name, ":")
	for _, layout := range b.info.Layouts {
		if layout.Name == name && f.Layout.Source == layouts.Generated {
			values, _ = games.ParseSettings(name, layout.Options, settings)
			add("layout", layout.Options, values)
		}
	}
	return all
}

// factor returns a factor's full name.
func (b *Batch) factor(text string) (string, error) {
	name := strings.ToLower(text)
	if _, full := b.declared[name]; full || slices.Contains(plainFactors, name) {
		return name, nil
	}
	var found []string
	offers := slices.Clone(plainFactors)
	for _, full := range slices.Sorted(maps.Keys(b.declared)) {
		offers = append(offers, b.declared[full].Name)
		if b.declared[full].Name == name {
			found = append(found, full)
		}
	}
	switch len(found) {
	case 0:
		if slices.Contains(measureNames, name) {
			return "", input.Errorf(`%s is a measure, not a factor; to put it on the x axis, write against = "%s"`, name, name)
		}
		return "", input.Unknown("factor", text, xslices.Unique(offers))
	case 1:
		return found[0], nil
	}
	return "", input.Errorf(`%s is the name of several options; write "%s"`, text, strings.Join(found, `" or "`))
}

// checkFigures brings the figures to standard spelling, once the cells are built.
func (b *Batch) checkFigures() error {
	b.spec.Figures = slices.Clone(b.spec.Figures)
	for i := range b.spec.Figures {
		f := &b.spec.Figures[i]
		f.Kind = strings.ToLower(f.Kind)
		for _, check := range []func(*FigureSpec) (string, error){(*FigureSpec).checkShape, b.checkSubjects, b.checkFactors, b.checkOnly} {
			if key, err := check(f); err != nil {
				return b.spec.source.figure(i).atKey(key, err)
			}
		}
	}
	return nil
}

func (b *Batch) checkSubjects(f *FigureSpec) (key string, err error) {
	if f.Against != "" {
		against, err := knownNames("measure", []string{f.Against}, measureNames)
		if err != nil {
			return "against", err
		}
		f.Against = against[0]
	}
	if f.Measures, err = knownNames("measure", f.Measures, measureNames); err != nil || len(f.Measures) > 0 {
		return "measure", err
	}
	curves, heatMaps := b.measured()
	if f.Curves, err = knownNames("curve", f.Curves, curves); err != nil {
		return "curve", err
	}
	f.Maps, err = knownNames("map", f.Maps, heatMaps)
	return "map", err
}

// knownNames returns names as they are spelt in known. If nothing is known, any name passes.
func knownNames(what string, names, known []string) (spelt []string, err error) {
	for _, name := range names {
		i := slices.IndexFunc(known, func(k string) bool { return plainKey(k) == plainKey(strings.ReplaceAll(name, " ", "_")) || k == name })
		if i >= 0 {
			name = known[i]
		} else if len(known) > 0 {
			return nil, input.Unknown(what, name, known)
		}
		spelt = append(spelt, name)
	}
	return xslices.Unique(spelt), nil
}

// measured returns the names of the curves and maps that the games show before
// their first step. Others may come later, and a report names those it lacks.
func (b *Batch) measured() (curves, heatMaps []string) {
	for i, f := range b.fixtures {
		if measurer, ok := f.Rules.Start(rand.New(rand.NewPCG(1, 1))).(games.Measurer); ok {
			someCurves, someMaps := measurer.Measures(b.cells[i].Seat)
			for _, curve := range someCurves {
				curves = append(curves, curve.Name)
			}
			for _, heat := range someMaps {
				heatMaps = append(heatMaps, heat.Name)
			}
		}
	}
	return xslices.Unique(curves), xslices.Unique(heatMaps)
}

func (b *Batch) checkFactors(f *FigureSpec) (key string, err error) {
	if len(f.Measures) > 0 && f.X == "" && f.Against == "" {
		f.X = "agent"
	}
	x := strings.Fields(f.X)
	uses := map[string]string{}
	if len(x) > 1 {
		return "x", input.Errorf("x takes one factor, not %q; put the others in series", f.X)
	}
	f.Series, f.Pool = slices.Clone(f.Series), slices.Clone(f.Pool)
	for i, names := range [][]string{x, f.Series, f.Pool} {
		key = []string{"x", "series", "pool"}[i]
		for n := range names {
			if names[n], err = b.factor(names[n]); err != nil {
				return key, err
			}
			if other, used := uses[names[n]]; used {
				return key, input.Errorf("%s is in both %s and %s; a figure uses a factor once", names[n], other, key)
			}
			uses[names[n]] = key
		}
	}
	f.X = strings.Join(x, "")
	return "", nil
}

func (b *Batch) checkOnly(f *FigureSpec) (key string, err error) {
	only := map[string][]string{}
	for _, text := range slices.Sorted(maps.Keys(f.Only)) {
		name, err := b.factor(text)
		if err != nil {
			return "only", err
		}
		if len(f.Only[text]) == 0 {
			return "only", input.Errorf("%s has no values; give one or remove it", text)
		}
		for _, value := range f.Only[text] {
			if value, err = b.factorValue(name, value); err != nil {
				return "only", err
			}
			only[name] = append(only[name], value)
		}
	}
	f.Only = only
	return "", nil
}

// factorValue returns a value of a factor in standard spelling. It need not be one that
// the batch plays, since flags may have replaced the agents and the layouts.
func (b *Batch) factorValue(factor, value string) (string, error) {
	switch factor {
	case "layout":
		return value, nil
	case "seat":
		return games.Option{Name: factor, Type: games.Whole, Min: 1, Max: mostSeats}.Parse(value)
	case "agent", "opponent":
		agent, values, err := b.info.Agent(value)
		return values.Spec(agent.Name, agent.Options), err
	}
	return b.declared[factor].Parse(value)
}
