package reports

import (
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts"
)

// subject names a measure in a sentence.
func (m measure) subject() string {
	if strings.HasSuffix(m.name, "s") {
		return "the number of " + m.name
	}
	return "the " + m.name
}

// xPhrase names the factor on the x axis in a sentence.
func (q request) xPhrase() string {
	switch {
	case q.XLabel != "":
		return plain(q.XLabel)
	case strings.Contains(q.X, "."):
		return "the option " + shortName(q.X)
	}
	return "the " + q.X
}

// comparisonHeading says what a figure of a measure against the x axis shows.
func (q request) comparisonHeading(m measure) string {
	if q.XLabel == "" {
		switch q.X {
		case agentFactor:
			return "each agent's " + m.name
		case layoutFactor:
			return m.subject() + " on each layout"
		case opponentFactor:
			return m.subject() + " against each opponent"
		case seatFactor:
			return m.subject() + " from each seat"
		}
	}
	return "how " + m.subject() + " changes with " + q.xPhrase()
}

// scope ends the heading of a figure that is drawn for one value of some factors, those of
// a cell: " on the small layout against greedy, where w=3". It may be empty.
func (q request) scope(c experiments.Cell) string {
	var scope string
	var settings []string
	for _, factor := range q.left {
		value, has := q.value(c, factor)
		switch {
		case !has:
		case factor == layoutFactor:
			phrase, own := layoutPhrase(value, c.LayoutSource)
			scope += " on " + phrase
			settings = append(settings, own...)
		case factor == opponentFactor:
			scope += " against " + value
		case factor == seatFactor:
			scope += " from seat " + value
		case factor == agentFactor:
			scope += " for " + value
		default:
			settings = append(settings, shortName(factor)+"="+value)
		}
	}
	if settings == nil {
		return scope
	}
	last := len(settings) - 1
	return scope + ", where " + joined(" and ", strings.Join(settings[:last], ", "), settings[last])
}

// layoutPhrase names a layout in a sentence, and returns apart the settings of a generator.
func layoutPhrase(label, source string) (phrase string, settings []string) {
	if source != layouts.Generated {
		return "the " + label + " layout", nil
	}
	name, own, _ := strings.Cut(label, ":")
	return name + " layouts", strings.FieldsFunc(own, func(r rune) bool { return r == ',' })
}
