package textbook

import (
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

func parseModel(statements []statement) (*model, error) {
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
	return r.model, r.checkPriorTime()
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

// checkPriorTime refuses a prior whose heading suggests that it holds at the first reading, where one step would change it.
func (r *modelReader) checkPriorTime() error {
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
	if change < 1e-9 {
		return nil
	}
	return p.heading.errorf("%q is often the belief at the first reading, but a prior here holds one step before it, which gives other numbers; if that is meant, call it `prior:`", p.heading.brief())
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

// readSensor reads the kinds of reading, and how likely each is in each state.
func (r *modelReader) readSensor() error {
	t := tableOf(r.parts[sensorKey], len(r.states))
	listed := r.parts[readingsKey]
	var kinds nameList
	if listed != nil {
		if err := addNames(&kinds, "reading", listed.names()); err != nil {
			return err
		}
	}
	rows, err := r.sensorRows(t, &kinds)
	if err != nil {
		return err
	}
	r.readings = r.readingNames.names
	if r.readings == nil {
		return t.heading.errorf("the sensor table does not name its columns; list the readings after the key, as in `sensor: yes no`")
	}
	if listed != nil {
		for _, name := range listed.names() {
			if _, err := r.readingNames.find(name, "reading", "give it a column in the sensor table, or call what was seen `evidence:`"); err != nil {
				return err
			}
		}
		if len(kinds.names) != len(r.readings) {
			return listed.heading.errorf("%q lists %d kinds of reading, and the sensor table has %d; list all, or call what was seen `evidence:`",
				listed.heading.brief(), len(kinds.names), len(r.readings))
		}
	}
	r.sensor, err = r.distributions(t, rows, "reading", &r.readingNames, nil)
	return err
}

// sensorRows returns each state's row. It takes the readings from the header, or else from the listed kinds, or else from the rows.
func (r *modelReader) sensorRows(t table, kinds *nameList) ([]*tableRow, error) {
	if order, _ := r.stateOrder(t.header); order != nil && len(t.rows) > 0 {
		if name, _ := cutRowName(t.rows[0], &r.stateNames, len(r.states)); name != nil && !r.stateNames.has(name) {
			return r.transposedRows(t, order)
		}
	}
	if t.header == nil {
		r.readingNames = *kinds
	} else if err := addNames(&r.readingNames, "reading", r.sensorColumns(t, kinds)); err != nil {
		return nil, err
	}
	rows, err := t.readRows("state", &r.stateNames, &r.readingNames, len(r.readingNames.names))
	if err != nil || r.readingNames.names != nil {
		return rows, err
	}
	for _, row := range rows {
		for _, name := range row.columns {
			if r.readingNames.has(name) {
				continue
			}
			if err := addNames(&r.readingNames, "reading", []phrase{name}); err != nil {
				return nil, err
			}
		}
	}
	return rows, nil
}

// sensorColumns returns the names in the sensor's header, without its corner.
func (r *modelReader) sensorColumns(t table, kinds *nameList) []phrase {
	names := listItems(t.header)
	if len(t.rows) == 0 {
		return names
	}
	rowName, rest := cutRowName(t.rows[0], &r.stateNames, len(names))
	if rowName == nil {
		rowName, rest = cutRowName(t.rows[0], &r.stateNames, len(names)-1)
	}
	width := len(rest.texts())
	if rest.has(partsCells) || len(rest.words()) > len(rest.split("", oneSpace)) && len(rest.split("", oneSpace)) > 1 {
		width = len(rest.joinCommas().texts())
	}
	for _, names := range [][]phrase{names, t.header.split("", severalSpaces), kinds.splitNames(t.header)} {
		extra := len(names) - width
		if extra == 0 {
			return names
		}
		if extra > 0 && rowName != nil && r.isCorner(slices.Concat(names[:extra]...), t.ownLine && extra == 1, kinds) {
			return names[extra:]
		}
	}
	return names
}

// isCorner reports whether what starts the sensor's header stands above the states' names, rather than being a reading.
func (r *modelReader) isCorner(start phrase, aboveNames bool, kinds *nameList) bool {
	for _, line := range r.parts[evidenceKey].lines() {
		if slices.ContainsFunc(line, func(t token) bool { return t.lower() == start[0].lower() }) {
			return false
		}
	}
	return !kinds.has(start) && !start[0].number && (aboveNames || isCornerTitle(start))
}

// transposedRows reads a sensor table that has a column for each state, and a row for each reading.
func (r *modelReader) transposedRows(t table, order []int) ([]*tableRow, error) {
	rows := make([]*tableRow, len(r.states))
	for state := range rows {
		rows[state] = &tableRow{at: t.header[0]}
	}
	for _, line := range t.rows {
		name, rest := cutRowName(line, &nameList{}, len(order))
		var row tableRow
		if err := row.read(rest, len(order), &r.stateNames); err != nil {
			return nil, err
		}
		if name == nil || row.columns != nil || len(row.values) != len(order) {
			return nil, line.errorf("the sensor table has a column for each state, so each row needs a reading's name and %d numbers; %q is not that", len(order), line.brief())
		}
		if err := addNames(&r.readingNames, "reading", []phrase{name}); err != nil {
			return nil, err
		}
		for column, state := range order {
			rows[state].values = append(rows[state].values, row.values[column])
		}
	}
	return rows, nil
}
