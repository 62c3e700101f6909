package textbook

import (
	"regexp"
	"strings"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
)

// call is the h of h(A) = 4.
var call = regexp.MustCompile(`(?i)\bh\(`)

// readValues reads lists in which a node's name is followed by count numbers. It
// returns them by node, with nil for a node that is not listed.
func (p *graphParser) readValues(lines []line, what string, count int, example string) ([][]float64, error) {
	values := make([][]float64, len(p.names))
	for _, l := range lines {
		words := strings.FieldsFunc(call.ReplaceAllString(l.text, " "), func(r rune) bool { return isSeparator(r) || strings.ContainsRune(":=()", r) })
		for len(words) > 0 {
			n, length, err := p.leadingNode(l, words)
			if err != nil {
				return nil, err
			}
			if words = words[length:]; len(words) < count {
				return nil, l.errorf("%s of %s is missing or incomplete; write it as in `%s`", what, p.names[n], example)
			}
			if values[n] != nil {
				return nil, l.errorf("%s of %s is given twice; keep one", what, p.names[n])
			}
			for _, word := range words[:count] {
				x, err := l.value(what+" of "+p.names[n], word)
				if err != nil {
					return nil, err
				}
				if count == 1 && x < 0 {
					return nil, l.errorf("%s of %s is negative; an estimate of a cost is 0 or more", what, p.names[n])
				}
				values[n] = append(values[n], x)
			}
			words = words[count:]
		}
	}
	return values, nil
}

// leadingNode returns the node whose name is the longest that words start with,
// and how many words that name has.
func (p *graphParser) leadingNode(l line, words []string) (node, length int, err error) {
	for length = min(len(words)-1, longestName/2); length > 1; length-- {
		if n, ok := p.numbers[fold(strings.Join(words[:length], " "))]; ok {
			return int(n), length, nil
		}
	}
	if n, ok := p.numbers[fold(words[0])]; ok {
		return int(n), 1, nil
	}
	if isNumber(words[0]) {
		return 0, 0, l.errorf("%s stands where a node's name should; write decimals with a point, and a name before each value", brief(words[0]))
	}
	for length = 1; length < len(words) && !looksNumeric(words[length]); {
		length++
	}
	node, err = p.known(l, strings.Join(words[:length], " "))
	return node, length, err
}

// missing refuses a node that a list leaves out. It is often a slip in an edge.
func (p *graphParser) missing(n int, values [][]float64, what, cure string) error {
	var listed []string
	for i, v := range values {
		if v != nil {
			listed = append(listed, p.names[i])
		}
	}
	if near := input.Nearest(p.names[n], listed); near != "" {
		return p.firstUse[n].errorf("the node %q has no %s; did you mean %q? If not, %s", p.names[n], what, near, cure)
	}
	return p.firstUse[n].errorf("the node %q has no %s, though others have; %s", p.names[n], what, cure)
}

// readEstimates reads h. Only the start and the goals may be left out, and get 0.
func (p *graphParser) readEstimates(lines []line) error {
	p.h, p.informed = make([]float64, len(p.names)), len(lines) > 0
	values, err := p.readValues(lines, "the h", 1, "h: A 4, B 2")
	if err != nil || !p.informed {
		return err
	}
	for n, v := range values {
		if v != nil {
			p.h[n] = v[0]
		} else if !p.goal[n] && n != int(p.start) {
			return p.missing(n, values, "h", "add a line such as `h: "+p.names[n]+" 0`")
		}
	}
	return nil
}

func (p *graphParser) readPositions(lines []line) error {
	values, err := p.readValues(lines, "the position", 2, "at: A 0 0, B 3 1")
	if err != nil || len(lines) == 0 {
		return err
	}
	taken := map[scene.Point]int{}
	for n, v := range values {
		if v == nil {
			return p.missing(n, values, "position", "add a line such as `at: "+p.names[n]+" 3 1`, or remove all positions")
		}
		at := scene.Point{X: v[0], Y: v[1]}
		if other, ok := taken[at]; ok {
			return lines[0].errorf("%s and %s have the same position; move one", p.names[other], p.names[n])
		}
		taken[at], p.at = n, append(p.at, at)
	}
	return nil
}
