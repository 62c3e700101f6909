package textbook

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// modelKey is the part of a model that a heading starts.
type modelKey string

const (
	statesKey       modelKey = "states"
	priorKey        modelKey = "prior"
	firstBeliefKey  modelKey = "first belief" // a prior that may have been meant to hold at the first reading
	transitionKey   modelKey = "transition"
	sensorKey       modelKey = "sensor"
	readingsKey     modelKey = "readings"
	evidenceKey     modelKey = "evidence"
	observationsKey modelKey = "observations" // either of the two before
	truthKey        modelKey = "truth"
)

var (
	modelKeys = meanings(map[modelKey]string{
		statesKey:       "states, hidden states, state space",
		priorKey:        "prior, priors, prior belief",
		firstBeliefKey:  "initial, init, initial state, initial belief, start, starting, pi, π, initial pi, initial π",
		transitionKey:   "transition, transitions, trans, state transition, a, t",
		sensorKey:       "sensor, emission, emissions, emit, observation, output, likelihood, likelihoods, b",
		readingsKey:     "readings, symbols, alphabet, vocabulary, outputs, possible observations, observation symbols",
		evidenceKey:     "evidence, observed, sequence, observation sequence, observed sequence, evidence sequence, obs seq",
		observationsKey: "observations, obs, o",
		truthKey:        "truth, true states",
	})
	modelFillers = setOf("the model table matrix probability probabilities prob probs p distribution a b t e o")
	// bareModelKeys need no colon before what follows on their line.
	bareModelKeys = setOf("states prior initial transition transitions sensor emission emissions readings evidence observations truth")
)

// part is a heading, what follows on its line, and the lines below it.
type part struct {
	key      modelKey
	heading  phrase
	rest     phrase
	rows     []phrase
	repeated phrase // the heading, if it came again
}

func (p *part) lines() []phrase {
	if len(p.rest) == 0 {
		return p.rows
	}
	return append([]phrase{p.rest}, p.rows...)
}

// modelHeading returns the key of a line's heading, if it has one, and the rest of the line.
func modelHeading(p phrase) (modelKey, phrase) {
	title, rest, marked := p.cut(":=")
	if open := title.index(oneOf("(")); open > 0 && title[open:].isGroup() && (title[open-1].text == "P" || len(title[open:]) == 3) {
		title = title[:open] // a symbol or a formula, as in `Sensor model P(E|X)`
	}
	key := modelKeys[headingOf(title, modelFillers)]
	if key == sensorKey && title[0].lower() == "observation" && len(title) == 1 && rest.at(0).isWord() {
		key = observationsKey
	}
	// Without a colon, single letters are rather states or readings: `evidence A B`.
	if key != "" && (marked || len(p[0].text) > 1 && len(p.at(1).text) != 1) {
		return key, rest.trim()
	}
	if !bareModelKeys[p.at(0).lower()] {
		return "", nil
	}
	rest = p[1:]
	if len(rest.at(0).text) > 1 && modelFillers[rest[0].lower()] {
		rest = rest[1:]
	}
	return modelKeys[p[0].lower()], rest.trim()
}

// withSignedNames makes words of dashes, which in a model are names or parts of one, as in +r and -r.
func withSignedNames(p phrase) (words phrase) {
	for i := 0; i < len(p); i++ {
		t := p[i]
		if t.isDash() {
			t = t.withText("-")
			if next := p.at(i + 1); next.isWord() && next.gap == noGap {
				t = t.withText("-" + next.text)
				i++
			}
		}
		words = append(words, t)
	}
	return words
}

// splitParts reads the states, and files the other lines under their headings.
func (r *modelReader) splitParts(statements []statement) error {
	lines := xslices.Map(statements, func(s statement) phrase { return withSignedNames(s.trim()) })
	if err := r.readStates(lines); err != nil {
		return err
	}
	r.parts = map[modelKey]*part{}
	var open *part
	for _, line := range lines {
		key, rest := modelHeading(line)
		var err error
		switch {
		case isConditional(line):
			err = r.addConditionals(line, open)
		case key != "" && !r.isRowOf(open, line):
			open, err = r.startPart(key, line, rest)
		case open != nil && open.key == statesKey && !every(listItems(line), r.stateNames.has):
			err = cmp.Or(r.checkHeading(line), errNoHeading(line))
		case open == nil:
			err = line.errorf("cannot read %q; a model starts with a line such as `states: rain, dry`, and a title or a comment with #", line.brief())
		default:
			err = r.checkHeading(line)
			open.rows = append(open.rows, line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readStates comes first, as a state may have the name of a heading.
func (r *modelReader) readStates(lines []phrase) error {
	first := slices.IndexFunc(lines, func(line phrase) bool {
		key, _ := modelHeading(line)
		return key == statesKey
	})
	if first < 0 {
		return input.Errorf("the model has no states; add a line such as `states: rain, dry`")
	}
	_, rest := modelHeading(lines[first])
	states := part{rest: rest}
	for _, line := range lines[first+1:] {
		if key, _ := modelHeading(line); key != "" || line.has(oneOf(":=")) || line.has(token.isLink) || line.last().number && !line.last().isWhole() {
			break
		}
		states.rows = append(states.rows, line)
	}
	if err := addNames(&r.stateNames, "state", states.names()); err != nil {
		return err
	}
	r.states = r.stateNames.names
	if len(r.states) < 2 {
		return lines[first].errorf("a model needs at least two states; list them as in `states: rain, dry`")
	}
	return nil
}

// isRowOf reports whether a line that looks like a heading is a row or the header of an open table.
func (r *modelReader) isRowOf(open *part, line phrase) bool {
	if open == nil || open.key == statesKey || open.key == readingsKey {
		return false
	}
	if len(open.rows) == 0 && len(open.rest) == 0 && line[0].lower() == "states" && (open.key == transitionKey || open.key == sensorKey) {
		return true // the corner of a header
	}
	if _, isState := r.stateNames.exact[line[0].text]; !isState || line.last().is(":=") || line.at(1).is("=") && line.at(3).is("[") {
		return isSymbol(line[0].text) && !line.at(1).is(":=")
	}
	if open.key != transitionKey && open.key != sensorKey {
		return !line.at(1).is(":=") || len(open.rest) == 0 && line[2:].isNumber()
	}
	return !slices.ContainsFunc(open.rows, func(row phrase) bool {
		return row[0].text == line[0].text && row.last().number && !row.has(token.isLink)
	})
}

func (r *modelReader) startPart(key modelKey, line, rest phrase) (*part, error) {
	heading := line[:1]
	if title, _, found := line.cut(":="); found {
		heading = title
	}
	place := key
	if key == firstBeliefKey {
		place = priorKey
	}
	old := r.parts[place]
	switch {
	case old == nil:
		r.parts[place] = &part{key: key, heading: heading, rest: rest}
		return r.parts[place], nil
	case key != evidenceKey && key != observationsKey && key != truthKey:
		return nil, line.errorf("%s is given twice, first on line %d; keep one", place, old.heading[0].line)
	}
	old.repeated = heading
	if len(rest) > 0 {
		old.rows = append(old.rows, rest)
	}
	return old, nil
}

// checkHeading refuses a line that starts like a heading, but with none that a model has.
func (r *modelReader) checkHeading(line phrase) error {
	title, rest, found := line.cut(":")
	if !found || len(title) == 0 || r.stateNames.has(title) || title.has(token.isLink) {
		return nil
	}
	near := input.Nearest(title[0].text, []string{"states", "prior", "transition", "sensor", "emission", "evidence", "observations"})
	switch {
	case near != "" && len(title[0].text) > 4 && r.parts[modelKeys[near]] == nil:
		return line.errorf("unknown heading %q; did you mean %q?", title.brief(), near)
	case !slices.ContainsFunc(rest, func(t token) bool { return t.number }):
		return errNoHeading(title)
	}
	return nil
}

func errNoHeading(p phrase) error {
	return p.errorf("%q is no state and no heading; a model has `states:`, `prior:`, `transition:`, `sensor:` and `evidence:`, and a comment starts with #", p.brief())
}

// isConditional reports whether a line starts with P(a | b) = 0.7 or P(a) = 0.5.
func isConditional(p phrase) bool {
	if p.at(0).lower() != "p" && p.at(0).text != "Pr" || !p.at(1).is("(") {
		return false
	}
	end := p.after(1)
	return p.at(end).is("=:") && looksNumeric(p.at(end+1).text)
}

// addConditionals files each P(a | b) = 0.7 of a line as the row `b: a = 0.7`, under the open table or the one that a suits.
func (r *modelReader) addConditionals(line phrase, open *part) error {
	for rest := line; len(rest) > 0; {
		if !isConditional(rest) {
			return rest.errorf("cannot read %q; write each probability as in `P(rain | dry) = 0.3`, with a point in its number", rest.brief())
		}
		end := rest.after(1)
		event, given, isGiven := rest[2 : end-1].cut("|")
		variable, outcome := cutOutcome(event)
		_, state := cutOutcome(given)
		if len(outcome) == 0 || isGiven && len(state) == 0 {
			return rest.errorf("a name is missing in %q; add it", rest[:end].brief())
		}
		row := slices.Concat(outcome, rest[end:end+2])
		place, key := priorKey, priorKey
		switch {
		case !isGiven && strings.HasSuffix(variable.String(), "1"):
			key = firstBeliefKey
		case !isGiven:
		case open != nil && (open.key == transitionKey || open.key == sensorKey):
			place, key = open.key, open.key
		case r.stateNames.has(outcome):
			place, key = transitionKey, transitionKey
		default:
			place, key = sensorKey, sensorKey
		}
		if isGiven {
			row = slices.Concat(state, phrase{{kind: signToken, text: ":", line: rest[0].line}}, row)
		}
		if r.parts[place] == nil {
			r.parts[place] = &part{key: key, heading: rest[:end]}
		}
		row[0].gap = lineBreak
		r.parts[place].rows = append(r.parts[place].rows, row)
		rest = rest[end+2:].trim()
	}
	return nil
}

// cutOutcome parts `X1 = rain` into its variable and its outcome. The variable may be left out.
func cutOutcome(event phrase) (variable, outcome phrase) {
	variable, outcome, found := event.cut("=")
	if !found {
		return nil, event
	}
	return variable, outcome
}
