package format1

import (
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/xslices"
)

const (
	mostStates   = 100 // and as many readings
	mostEvidence = 10_000
)

// Model is a hidden Markov model, and the readings that were seen of it.
type Model struct {
	States, Readings   []string
	Prior              []float64
	Transition, Sensor [][]float64 // a row for each state
	Evidence           []int
	Truth              []int // nil if it was not given
}

// modelKeys maps each word that may start a part of a model to its standard spelling.
var modelKeys = map[string]string{
	"states": "states", "prior": "prior", "initial": "prior", "transition": "transition", "transitions": "transition",
	"sensor": "sensor", "emission": "sensor", "emissions": "sensor", "readings": "readings", "evidence": "evidence", "observations": "evidence",
	"truth": "truth",
}

// bare removes the brackets of a table that was pasted from a program.
var bare = strings.NewReplacer("[", " ", "]", " ", "(", " ", ")", " ", ":", "\t", "=", "\t")

func readModel(lines []string) (*Model, bool) {
	parts := splitParts(lines)
	states, ok := readNames(parts["states"])
	m := &Model{States: states}
	ok = ok && len(states) >= 2 && m.readPrior(parts["prior"]) && m.readTransition(parts["transition"]) &&
		m.readSensor(parts["sensor"], parts["readings"]) && m.readEvidence(parts["evidence"], parts["truth"])
	return m, ok
}

// splitParts returns for each key the rest of its line, and then the lines below it.
func splitParts(lines []string) map[string][]string {
	parts, open := map[string][]string{}, ""
	for _, line := range lines {
		word, rest := firstWord(line)
		key := modelKeys[word]
		if word == "initial" && parts["prior"] != nil && !strings.HasPrefix(strings.TrimSpace(rest), ":") {
			key = "" // a state called initial
		}
		if key != "" && parts[key] == nil {
			rest = withoutFillers(rest)
		}
		if key != "" {
			open, line = key, rest
		}
		parts[open] = append(parts[open], bare.Replace(line))
	}
	return parts
}

// withoutFillers removes what follows the key in a heading such as `transition matrix`.
func withoutFillers(rest string) string {
	for _, filler := range []string{" model", " table", " matrix"} {
		if len(rest) >= len(filler) && strings.EqualFold(rest[:len(filler)], filler) {
			rest = rest[len(filler):]
		}
	}
	return rest
}

// items splits a list at its commas or, if it has none, at its spaces.
func items(line string) []string {
	line = trim(line)
	if !strings.ContainsFunc(line, isCellEnd) {
		return strings.Fields(line)
	}
	cells := xslices.Map(strings.FieldsFunc(line, isCellEnd), strings.TrimSpace)
	return slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
}

func readNames(lines []string) (names []string, ok bool) {
	for _, line := range lines {
		for _, item := range items(line) {
			name, ok := readName(item)
			if !ok || len(names) == mostStates {
				return nil, false
			}
			names = append(names, name)
		}
	}
	return names, true
}

// readPrior reads a probability for each state, in their order or each after its name.
func (m *Model) readPrior(part []string) bool {
	if part == nil || len(part) == 1 && strings.EqualFold(trim(part[0]), "uniform") {
		m.Prior = uniform(len(m.States))
		return true
	}
	var names, values []string
	name := ""
	for _, word := range splitWords(strings.Join(part, " ")) {
		longer := strings.TrimSpace(name + " " + word)
		if !looksNumeric(word) || name != "" && slices.Contains(m.States, longer) {
			name = longer
			continue
		}
		values = append(values, word)
		if name != "" {
			names = append(names, name)
		}
		name = ""
	}
	prior, ok := readDistribution(values)
	m.Prior = prior
	return ok && len(prior) == len(m.States) && m.reorder(prior, names)
}

// reorder puts a row whose columns have names into the order of the states.
func (m *Model) reorder(row []float64, names []string) bool {
	if len(names) == 0 {
		return true
	}
	if len(names) != len(row) {
		return false
	}
	typed, named := slices.Clone(row), map[int]bool{}
	for i, name := range names {
		state := find(name, m.States)
		if state < 0 || named[state] {
			return false
		}
		row[state], named[state] = typed[i], true
	}
	return true
}

// splitTable returns a table's heading, which is on the key's line or is the first
// row if that has no numbers, and the rows below it.
func splitTable(part []string) (heading string, rows []string) {
	switch {
	case len(part) < 2:
		return "", nil
	case len(items(part[0])) == 0 && !slices.ContainsFunc(splitWords(part[1]), isNumber):
		return part[1], part[2:]
	}
	return part[0], part[1:]
}

// readTable reads a row for each state. Rows without a name are in the states' order.
func (m *Model) readTable(rows []string, columns int) ([][]float64, bool) {
	if len(rows) != len(m.States) {
		return nil, false
	}
	table := make([][]float64, len(m.States))
	for state, line := range rows {
		words := splitWords(line)
		nameLength := len(words) - columns
		if nameLength > 0 {
			state = find(strings.Join(words[:nameLength], " "), m.States)
		}
		if nameLength < 0 || state < 0 || table[state] != nil {
			return nil, false
		}
		row, ok := readDistribution(words[nameLength:])
		if !ok {
			return nil, false
		}
		table[state] = row
	}
	return table, true
}

func (m *Model) readTransition(part []string) (ok bool) {
	heading, rows := splitTable(part)
	m.Transition, ok = m.readTable(rows, len(m.States))
	for _, row := range m.Transition {
		ok = ok && m.reorder(row, items(heading))
	}
	return ok
}

func (m *Model) readSensor(part, readings []string) (ok bool) {
	heading, rows := splitTable(part)
	if len(items(heading)) > 0 {
		readings = []string{heading}
	}
	m.Readings, ok = readNames(readings)
	if ok {
		m.Sensor, ok = m.readTable(rows, len(m.Readings))
	}
	return ok
}

func (m *Model) readEvidence(evidence, truth []string) (ok bool) {
	m.Evidence, ok = readSequence(evidence, m.Readings)
	if !ok || truth == nil {
		return ok
	}
	m.Truth, ok = readSequence(truth, m.States)
	return ok && len(m.Truth) == len(m.Evidence)
}

// readSequence reads a list in which each item is one of some names.
func readSequence(part, names []string) (sequence []int, ok bool) {
	for _, line := range part {
		list := items(line)
		if slices.Contains(names, trim(line)) {
			list = []string{trim(line)}
		}
		for _, item := range list {
			sequence = append(sequence, find(item, names))
		}
	}
	return sequence, len(sequence) > 0 && len(sequence) <= mostEvidence && !slices.Contains(sequence, -1)
}
