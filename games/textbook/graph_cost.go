package textbook

import "regexp"

var (
	// costWords may stand before a cost. One of a single letter needs an equals sign.
	costWords = setOf("cost costs weight label distance dist length len time with of c w d")
	// units maps each spelling of a unit to its name.
	units = meanings(map[string]string{
		"km": "km", "m": "m", "$": "$", "€": "€", "£": "£",
		"mi": "mi, mile, miles", "min": "min, mins, minute, minutes", "h": "h, hr, hrs, hour, hours", "s": "s, sec, seconds",
	})
	withUnit = regexp.MustCompile(`^([$€£]?)([-+]?[\d.]+)(\D*)$`)
)

func isCostWord(t token) bool { return costWords[t.text] || len(t.text) > 1 && costWords[t.lower()] }

// amount is a number, and the unit that it was typed with, if any.
type amount struct {
	token
	unit string
}

// amountOf reads a word such as 140, 140km or $5. Of one that was only meant as a number, token.value says so.
func amountOf(t token) (amount, bool) {
	if t.number {
		return amount{token: t}, true
	}
	if m := withUnit.FindStringSubmatch(t.text); m != nil && units[m[1]+m[3]] != "" {
		return amount{t.withText(m[2]), m[1] + m[3]}, true
	}
	return amount{token: t}, t.isText() && looksNumeric(t.text)
}

// costOf reads a phrase that is a cost and no more, such as `5`, `: 5 km`, `(cost 5)` or `[weight=5]`.
func costOf(p phrase) (amount, bool) {
	if p.at(0).is(":=") {
		p = p[1:]
	}
	p = p.inside()
	for isCostWord(p.at(0)) && (len(p[0].text) > 1 || p.at(1).is("=")) {
		p = p[1:]
	}
	if p.at(0).is(":=") {
		p = p[1:]
	}
	cost, ok := amountOf(p.at(0))
	if len(p) == 2 && cost.unit == "" && units[p[1].text] != "" {
		cost.unit = p[1].text
		return cost, ok
	}
	return cost, ok && len(p) == 1
}

func isCost(p phrase) bool {
	_, ok := costOf(p)
	return ok
}

// longestCost is the most tokens that a cost takes.
const longestCost = 8

// cutCost parts the longest cost from the end of a phrase. If there is none, cost is nil.
func cutCost(p phrase) (before, cost phrase) {
	for i := p.after(0); i < len(p); i = p.after(i) {
		if len(p)-i <= longestCost && isCost(p[i:]) {
			return p[:i].trim(), p[i:]
		}
	}
	return p, nil
}
