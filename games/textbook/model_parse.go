package textbook

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

const (
	mostStates   = 100 // and as many readings
	mostEvidence = 10_000
)

// modelReader reads the parts of a model into it.
type modelReader struct {
	*model
	parts                    map[modelKey]*part
	stateNames, readingNames nameList
}

func parseModel(file string, statements []statement) (*model, error) {
	r := &modelReader{model: &model{}}
	if err := r.splitParts(statements); err != nil {
		return nil, err
	}
	if err := r.resolveObservations(); err != nil {
		return nil, err
	}
	for _, need := range []struct {
		key     modelKey
		example string
	}{
		{transitionKey, "`transition:` and below it a row for each state, such as `rain 0.7 0.3`"},
		{sensorKey, "`sensor: yes no` and below it a row for each state, such as `rain 0.9 0.1`"},
		{evidenceKey, "`evidence: yes, yes, no`"},
	} {
		if r.parts[need.key] == nil {
			return nil, input.Errorf("the model has no %s; add a line such as %s", need.key, need.example)
		}
	}
	for _, read := range []func() error{r.readPrior, r.readTransition, r.readSensor, r.readEvidence} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	return r.model, r.checkPriorTime(file)
}

// resolveObservations takes `observations` for the kinds of reading if other lines give the evidence, and else for the evidence.
func (r *modelReader) resolveObservations() error {
	observations := r.parts[observationsKey]
	switch {
	case observations == nil:
	case r.parts[evidenceKey] == nil:
		r.parts[evidenceKey] = observations
	case r.parts[readingsKey] == nil:
		r.parts[readingsKey] = observations
	default:
		return observations.heading.errorf("the readings and the evidence are both given, so what %q lists is unclear; remove it", observations.heading.brief())
	}
	return nil
}

// listItems parts a list at its separators or, if it has none, at its spaces.
func listItems(p phrase) []phrase {
	if len(p) > 2 && p[1].is("=") && p[2:].isGroup() { // S = {rain, dry}
		p = p[2:]
	}
	p, _ = withoutCalls(p)
	p = p.inside().trim()
	if cells := nonEmpty(p.cells()); len(cells) > 1 {
		return cells
	}
	return p.words()
}

// addNames adds names, which must all differ, to a list.
func addNames(list *nameList, what string, names []phrase) error {
	for _, typed := range names {
		name, err := typed.name()
		if err != nil {
			return err
		}
		if _, twice := list.exact[name]; twice {
			return typed.errorf("the %s %q is listed twice; keep one, and put commas between names that hold spaces", what, name)
		}
		if len(list.names) == mostStates {
			return typed.errorf("there are more than %d %ss; use fewer", mostStates, what)
		}
		list.add(name)
	}
	return nil
}

// names returns the items of all a part's lines.
func (p *part) names() (names []phrase) {
	for _, line := range p.lines() {
		names = append(names, listItems(line)...)
	}
	return names
}

// readPrior reads a probability for each state, in order or by name. Without a prior all are equally likely.
func (r *modelReader) readPrior() error {
	p := r.parts[priorKey]
	if p == nil || len(p.rows) == 0 && strings.EqualFold(p.rest.String(), "uniform") {
		r.prior = slices.Repeat([]float64{1 / float64(len(r.states))}, len(r.states))
		return nil
	}
	var all phrase
	var order []int
	for i, line := range p.lines() {
		line, _ = withoutCalls(line)
		if header, corner := r.stateOrder(line); i == 0 && header != nil && len(corner) == 0 && len(p.lines()) > 1 {
			order = header
			continue
		}
		all = append(all, line.inside()...)
	}
	if last := len(all) - 1; last > 0 && all[0].text[0] == '<' && strings.HasSuffix(all[last].text, ">") { // <0.5, 0.5>
		all[0], all[last] = all[0].withText(all[0].text[1:]), all[last].withText(strings.TrimSuffix(all[last].text, ">"))
	}
	row := tableRow{at: p.heading[0]}
	if err := row.read(all, len(r.states), &r.stateNames); err != nil {
		return err
	}
	var err error
	r.prior, err = row.probabilities("the prior", "state", &r.stateNames, order)
	if err != nil {
		return err
	}
	return row.at.normalise("the prior", r.prior)
}

// checkPriorTime deals with a prior whose heading suggests that it holds at the first reading, where one step would change it.
func (r *modelReader) checkPriorTime(file string) error {
	p := r.parts[priorKey]
	if p == nil || p.key == priorKey {
		return nil
	}
	change := 0.0
	for to, before := range r.prior {
		after := 0.0
		for from, share := range r.prior {
			after += share * r.transition[from][to]
		}
		change = max(change, math.Abs(after-before))
	}
	switch {
	case change < 1e-9:
	case p.key == firstBeliefKey:
		return p.heading.errorf("%q is usually the belief at the first reading, but a prior here holds one step before it, which gives other numbers; if that is meant, call it `prior:`", p.heading.brief())
	default:
		r.warnings = []string{fmt.Sprintf("%s:%d: %q is read as the belief one step before the first reading; if that is meant, call it `prior:`", file, p.heading[0].line, p.heading.brief())}
	}
	return nil
}

// sequence reads a list in which each item is one of some names.
func (p *part) sequence(what string, names *nameList, source string) (sequence []int, err error) {
	hint := "use " + source + ": " + brief(strings.Join(names.names, ", "))
	for _, line := range p.lines() {
		line, _ = withoutCalls(line)
		line = slices.Clone(line.inside())
		for i, t := range line {
			if t.isArrow() {
				line[i].kind, line[i].text = signToken, ","
			}
		}
		for _, cell := range nonEmpty(line.cells()) {
			items := names.splitNames(cell)
			if len(items) == 1 && !names.has(cell) && len(line.cells()) == 1 {
				items = cell.words() // so that the refusal names the one that is unknown
			}
			for _, item := range items {
				n, err := names.find(item, what, hint)
				if err != nil {
					return nil, err
				}
				if len(sequence) == mostEvidence {
					return nil, item.errorf("the list has more than %s %ss; use fewer", text.Count(mostEvidence), what)
				}
				sequence = append(sequence, n)
			}
		}
	}
	return sequence, nil
}

// readEvidence reads the readings and, if they are given, the states behind them.
func (r *modelReader) readEvidence() (err error) {
	evidence, truth := r.parts[evidenceKey], r.parts[truthKey]
	if r.evidence, err = evidence.sequence("reading", &r.readingNames, "the sensor's columns"); err != nil {
		return err
	}
	if r.evidence == nil {
		return evidence.heading.errorf("there is no evidence; list some readings, as in `evidence: %s`", r.readings[0])
	}
	if evidence.key == observationsKey && evidence.repeated != nil && len(listItems(evidence.rest)) == len(r.readings) &&
		len(xslices.Unique(r.evidence[:min(len(r.evidence), len(r.readings))])) == len(r.readings) {
		return evidence.repeated.errorf("%q is given twice, and the first could list the kinds of reading; call what was seen `evidence:`", evidence.repeated.brief())
	}
	if truth == nil {
		return nil
	}
	r.truth, err = truth.sequence("state", &r.stateNames, "one of the states")
	if err == nil && len(r.truth) != len(r.evidence) {
		err = truth.heading.errorf("the truth has %s for %s; give one for each", text.Plural(len(r.truth), "state"), text.Plural(len(r.evidence), "reading"))
	}
	return err
}
