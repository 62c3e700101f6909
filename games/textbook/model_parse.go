package textbook

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

const (
	mostStates   = 100 // and as many readings
	mostEvidence = 10_000
)

// modelKeys maps each word that may start a part of a model to its standard spelling.
var modelKeys = map[string]string{
	"states": "states", "prior": "prior", "initial": "prior", "transition": "transition", "transitions": "transition",
	"sensor": "sensor", "emission": "sensor", "emissions": "sensor", "readings": "readings", "evidence": "evidence", "observations": "evidence",
	"truth": "truth",
}

// part is a key's line, without the key, and the lines below it.
type part struct {
	head line
	rows []line
}

// bare removes the brackets of a table that was pasted from a program.
var bare = strings.NewReplacer("[", " ", "]", " ", "(", " ", ")", " ", ":", "\t", "=", "\t")

func splitParts(lines []line) (map[string]*part, error) {
	parts := map[string]*part{}
	var open *part
	for _, l := range lines {
		word, rest := firstWord(l.text)
		key := modelKeys[word]
		if after := strings.TrimSpace(rest); parts[key] != nil && key == "prior" && word != key && !strings.HasPrefix(after, ":") {
			key = "" // a state called initial
		}
		switch {
		case key != "" && parts[key] != nil && key != "evidence" && key != "truth":
			return nil, l.errorf("%s is given twice, first on line %d; keep one", key, parts[key].head.number)
		case key != "" && parts[key] != nil:
			l.text, open = bare.Replace(rest), parts[key]
			open.rows = append(open.rows, l)
		case key != "":
			for _, filler := range []string{" model", " table", " matrix"} {
				if len(rest) >= len(filler) && strings.EqualFold(rest[:len(filler)], filler) {
					rest = rest[len(filler):]
				}
			}
			l.text = bare.Replace(rest)
			open = &part{head: l}
			parts[key] = open
		default:
			near := input.Nearest(word, []string{"states", "prior", "transition", "sensor", "evidence"})
			if near != "" && parts[near] == nil && strings.HasPrefix(rest, ":") && len(word) > 4 {
				return nil, l.errorf("unknown heading %q; did you mean %q?", brief(word), near)
			}
			if open == nil {
				return nil, l.errorf("cannot read %q; a model starts with a line such as `states: rain, dry`, and a comment with #", brief(l.text))
			}
			l.text = bare.Replace(l.text)
			open.rows = append(open.rows, l)
		}
	}
	return parts, nil
}

// items splits a list at its commas or, if it has none, at its spaces.
func items(text string) (list []string) {
	text = strings.TrimFunc(text, isSeparator)
	if !strings.ContainsFunc(text, isComma) && !strings.Contains(text, "\t") {
		return strings.Fields(text)
	}
	for _, item := range strings.FieldsFunc(text, func(r rune) bool { return isComma(r) || r == '\t' }) {
		if item = strings.TrimSpace(item); item != "" {
			list = append(list, item)
		}
	}
	return list
}

// names reads the different names that some lines list.
func names(what string, lines ...line) (list []string, err error) {
	for _, l := range lines {
		for _, item := range items(l.text) {
			name, err := l.name(item)
			switch {
			case err != nil:
				return nil, err
			case slices.Contains(list, name):
				return nil, l.errorf("the %s %q is listed twice; keep one", what, name)
			case len(list) == mostStates:
				return nil, l.errorf("there are more than %d %ss; use fewer", mostStates, what)
			}
			list = append(list, name)
		}
	}
	return list, nil
}

func (p *part) all() []line { return append([]line{p.head}, p.rows...) }

func parseModel(file string, lines []line) (*model, error) {
	parts, err := splitParts(lines)
	if err != nil {
		return nil, err
	}
	for _, need := range [][2]string{
		{"states", "`states: rain, dry`"}, {"transition", "`transition:` and below it a row for each state, such as `rain 0.7 0.3`"},
		{"sensor", "`sensor: yes no` and below it a row for each state, such as `rain 0.9 0.1`"}, {"evidence", "`evidence: yes, yes, no`"},
	} {
		if parts[need[0]] == nil {
			return nil, input.At(file, 0, "the model has no %s; add a line such as %s", need[0], need[1])
		}
	}
	m := &model{}
	if m.states, err = names("state", parts["states"].all()...); err != nil {
		return nil, err
	}
	if len(m.states) < 2 {
		return nil, parts["states"].head.errorf("a model needs at least two states; list them as in `states: rain, dry`")
	}
	if err := m.readPrior(parts["prior"]); err != nil {
		return nil, err
	}
	if err := m.readTransition(parts["transition"]); err != nil {
		return nil, err
	}
	if err := m.readSensor(parts["sensor"], parts["readings"]); err != nil {
		return nil, err
	}
	return m, m.readEvidence(parts["evidence"], parts["truth"])
}

// readPrior reads a probability for each state, in their order or each after its
// name. Without a prior all are equally likely.
func (m *model) readPrior(p *part) (err error) {
	if p == nil || len(p.rows) == 0 && strings.EqualFold(strings.TrimFunc(p.head.text, isSeparator), "uniform") {
		m.prior = slices.Repeat([]float64{1 / float64(len(m.states))}, len(m.states))
		return nil
	}
	var order []int
	var values []string
	for _, l := range p.all() {
		var name []string
		for _, word := range strings.FieldsFunc(l.text, isSeparator) {
			if !looksNumeric(word) || len(name) > 0 && slices.Contains(m.states, strings.Join(append(name, word), " ")) {
				name = append(name, word)
				continue
			}
			if values = append(values, word); len(name) > 0 {
				state, err := l.find("state", strings.Join(name, " "), m.states, "add it to the states")
				if err != nil {
					return err
				}
				order, name = append(order, state), nil
			}
		}
		if len(name) > 0 {
			return l.errorf("%q in the prior has no probability; write it as in `prior: 0.5 0.5`", brief(strings.Join(name, " ")))
		}
	}
	if m.prior, err = p.head.row("the prior", values, m.states); err != nil || order == nil {
		return err
	}
	m.prior, err = p.head.reorder("the prior", m.prior, order)
	return err
}

// row reads a probability for each of some columns.
func (l line) row(what string, words, columns []string) ([]float64, error) {
	if len(words) != len(columns) {
		return nil, l.errorf("%s has %s but needs %d, one for each of %s; add or remove some, and write decimals with a point",
			what, lens.Plural(len(words), "number"), len(columns), brief(strings.Join(columns, ", ")))
	}
	row := make([]float64, len(words))
	for i, word := range words {
		var err error
		if row[i], err = l.probability(word); err != nil {
			return nil, err
		}
	}
	return row, l.normalise(what, row)
}

// reorder puts a row whose columns are the given states into the states' own order.
func (l line) reorder(what string, row []float64, order []int) ([]float64, error) {
	if len(order) != len(row) || len(slices.Compact(slices.Sorted(slices.Values(order)))) != len(row) {
		return nil, l.errorf("%s must name every state once, or none; check its names", what)
	}
	sorted := make([]float64, len(row))
	for i, state := range order {
		sorted[state] = row[i]
	}
	return sorted, nil
}

// columns returns a table's heading, which is on the key's line or is the first
// row if that has no numbers, and the rows below it.
func (p *part) columns() (heading line, rows []line) {
	if len(items(p.head.text)) == 0 && len(p.rows) > 0 && !slices.ContainsFunc(strings.FieldsFunc(p.rows[0].text, isSeparator), isNumber) {
		return p.rows[0], p.rows[1:]
	}
	return p.head, p.rows
}

// table reads a row for each state. Rows without a name are in the states' order.
func (m *model) table(what string, head line, rows []line, columns []string) ([][]float64, error) {
	table := make([][]float64, len(m.states))
	for state, l := range rows {
		words := strings.FieldsFunc(l.text, isSeparator)
		named := slices.IndexFunc(words, looksNumeric)
		if named < 0 {
			named = min(1, len(words))
		}
		if n := len(words) - len(columns); n > named && slices.Contains(m.states, strings.Join(words[:n], " ")) {
			named = n // the name ends in a number
		}
		var err error
		if named > 0 {
			if state, err = l.find("state", strings.Join(words[:named], " "), m.states, "add it to the states"); err != nil {
				return nil, err
			}
		}
		switch {
		case state >= len(table):
			return nil, l.errorf("the %s table has more rows than the %d states; remove one, or add a state", what, len(table))
		case table[state] != nil:
			return nil, l.errorf("the %s table has two rows for %s; keep one", what, m.states[state])
		}
		if table[state], err = l.row("the "+what+" row for "+m.states[state], words[named:], columns); err != nil {
			return nil, err
		}
	}
	if state := slices.IndexFunc(table, func(row []float64) bool { return row == nil }); state >= 0 {
		return nil, head.errorf("the %s table has no row for %s; add one on a line of its own", what, m.states[state])
	}
	return table, nil
}

func (m *model) readTransition(p *part) (err error) {
	heading, rows := p.columns()
	var order []int
	for _, name := range items(heading.text) {
		state, err := heading.find("state", name, m.states, "put each row of the table on a line of its own, below `transition:`")
		if err != nil {
			return err
		}
		order = append(order, state)
	}
	if m.transition, err = m.table("transition", p.head, rows, m.states); err != nil || order == nil {
		return err
	}
	for i, row := range m.transition {
		if m.transition[i], err = heading.reorder("the heading of the transition table", row, order); err != nil {
			return err
		}
	}
	return nil
}

func (m *model) readSensor(p, listed *part) (err error) {
	heading, rows := p.columns()
	if m.readings, err = names("reading", heading); err == nil && m.readings == nil {
		m.readings, err = names("reading", cmp.Or(listed, &part{}).all()...)
	}
	if err != nil {
		return err
	}
	if m.readings == nil {
		return p.head.errorf("the sensor table does not name its columns; list the readings after the key, as in `sensor: yes no`")
	}
	m.sensor, err = m.table("sensor", p.head, rows, m.readings)
	return err
}

// sequence reads a list in which each item is one of some names.
func (p *part) sequence(what string, names []string, source string) (sequence []int, err error) {
	for _, l := range p.all() {
		list := items(l.text)
		if whole := strings.TrimFunc(l.text, isSeparator); slices.Contains(names, whole) {
			list = []string{whole}
		}
		if len(sequence)+len(list) > mostEvidence {
			return nil, l.errorf("the list has more than %s %ss; use fewer", lens.Count(mostEvidence), what)
		}
		for _, item := range list {
			n, err := l.find(what, item, names, "use "+source+": "+brief(strings.Join(names, ", ")))
			if err != nil {
				return nil, err
			}
			sequence = append(sequence, n)
		}
	}
	return sequence, nil
}

// readEvidence reads the readings and, if they are given, the states behind them.
func (m *model) readEvidence(evidence, truth *part) (err error) {
	if m.evidence, err = evidence.sequence("reading", m.readings, "the sensor's columns"); err != nil {
		return err
	}
	if m.evidence == nil {
		return evidence.head.errorf("there is no evidence; list some readings, as in `evidence: %s`", m.readings[0])
	}
	if truth == nil {
		return nil
	}
	if m.truth, err = truth.sequence("state", m.states, "one of the states"); err == nil && len(m.truth) != len(m.evidence) {
		return truth.head.errorf("the truth has %s for %s; give one for each", lens.Plural(len(m.truth), "state"), lens.Plural(len(m.evidence), "reading"))
	}
	return err
}
