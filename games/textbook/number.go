package textbook

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frontier/frontier/layouts/text"
)

const (
	largest = 1e12 // of any number, so that no sum overflows
	// sumTolerance is how far from 1 probabilities may sum, so that 0.333 will do for a third.
	sumTolerance = 0.002
)

var (
	commaDecimal = regexp.MustCompile(`^[-+]?\d+,\d+%?$`)
	// thousands is a number in which a comma or a point may as well mark thousands as decimals.
	thousands = regexp.MustCompile(`^[1-9]\d{0,2}[,.]\d{3}$`)
	fractions = map[string]string{"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}
)

// parseNumber reads a decimal, a fraction or a percentage. What it returns may
// still be too large: see token.value.
func parseNumber(text string) (float64, bool) {
	text = cmp.Or(fractions[text], text)
	if top, bottom, isFraction := strings.Cut(text, "/"); isFraction {
		a, topOK := parseDecimal(top)
		b, bottomOK := parseDecimal(bottom)
		return a/b + 0, topOK && bottomOK
	}
	if percent, ok := strings.CutSuffix(text, "%"); ok {
		x, ok := parseDecimal(percent)
		return x/100 + 0, ok
	}
	x, ok := parseDecimal(text)
	return x + 0, ok // adding 0 takes the sign off -0
}

func parseDecimal(text string) (float64, bool) {
	if strings.Trim(text, "0123456789+-.eE") != "" {
		return 0, false
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil || math.IsInf(x, 0)
}

func isNumber(text string) bool {
	_, ok := parseNumber(text)
	return ok
}

// looksNumeric reports whether a word was meant as a number, even if it is none.
func looksNumeric(word string) bool {
	bare := strings.TrimLeft(word, "+-.")
	first, _ := utf8.DecodeRuneInString(bare)
	return unicode.IsNumber(first) || first == '∞' ||
		strings.EqualFold(bare, "nan") || strings.EqualFold(bare, "inf") || strings.EqualFold(bare, "infinity")
}

// isWhole reports whether a token is a number of digits alone.
func (t token) isWhole() bool { return isDigits(t.text) }

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// value reads a finite number, which the message calls what.
func (t token) value(what string) (float64, error) {
	x, ok := parseNumber(t.text)
	switch {
	case !ok:
		return 0, t.errorf("%s must be a number such as 3, 0.25 or 1/3, not %q", what, brief(t.text))
	case math.IsNaN(x) || math.Abs(x) > largest:
		return 0, t.errorf("%s is %s, which is out of range; use a number between -1e12 and 1e12", what, brief(t.text))
	}
	return x, nil
}

func (t token) probability() (float64, error) {
	p, err := t.value("a probability")
	if err == nil && (p < 0 || p > 1) {
		err = t.errorf("%s is not a probability; write a number from 0 to 1, such as 0.7, 7/10 or 70%%", brief(t.text))
	}
	return p, err
}

func total(row []float64) (sum float64) {
	for _, p := range row {
		sum += p
	}
	return sum
}

func sumsToOne(row []float64) bool { return math.Abs(total(row)-1) <= sumTolerance }

// normalise checks that probabilities sum to 1, and removes what rounding left.
func (t token) normalise(what string, row []float64) error {
	sum := total(row)
	if !sumsToOne(row) {
		return t.errorf("the probabilities of %s sum to %s, not 1; correct one of them (a third can be written 1/3)", what, text.Number(sum))
	}
	if math.Abs(sum-1) > 1e-12 {
		for i := range row {
			row[i] /= sum
		}
	}
	return nil
}

// commaInNumber reports whether token i is a comma with a digit close on each side.
func (p phrase) commaInNumber(i int) bool {
	return p.at(i).is(",") && p[i].gap == noGap && p.at(i+1).gap == noGap &&
		p.at(i-1).kind == wordToken && isDigits(strings.TrimLeft(p.at(i-1).text, "+-")) &&
		p.at(i+1).kind == wordToken && isDigits(strings.TrimSuffix(p.at(i+1).text, "%"))
}

// joinCommas makes one word of each 2,5 that is no part of a longer list such as 1,2,5.
func (p phrase) joinCommas() (joined phrase) {
	for i := 0; i < len(p); i++ {
		t := p[i]
		if p.commaInNumber(i+1) && !p.commaInNumber(i-1) && !p.commaInNumber(i+3) {
			t = t.withText(t.text + "," + p[i+2].text)
			i += 2
		}
		joined = append(joined, t)
	}
	return joined
}

// withPoints writes each decimal comma within a token as a point.
func (p phrase) withPoints() (pointed phrase) {
	for _, t := range p {
		if commaDecimal.MatchString(t.text) {
			t = t.withText(strings.Replace(t.text, ",", ".", 1))
		}
		pointed = append(pointed, t)
	}
	return pointed
}
