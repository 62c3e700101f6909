package textbook

import (
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
)

// valueWords returns the names and numbers of a list such as `A 4, B: 2, h(C) = 1`.
func valueWords(list phrase) (words phrase) {
	list, _ = withoutCalls(list)
	for i, t := range list {
		isLabel := t.text == "h" && list.at(i+1).is("=") && words.last().isWord() // S: h=7
		if t.isText() && !isLabel && !isEstimateCall(list, i) {
			t.gap = max(t.gap, oneSpace)
			words = append(words, t)
		}
	}
	return words
}

// readValues reads lists in which a node's name is followed by count numbers. It
// returns them by node, with nil for a node that is not listed.
func (b *graphBuilder) readValues(lists []phrase, what string, count int, example string) ([][]float64, error) {
	values := make([][]float64, len(b.names))
	for _, list := range lists {
		for words := valueWords(list); len(words) > 0; {
			n, length, err := b.leadingNode(words, example)
			if err != nil {
				return nil, err
			}
			name, of := words[0], what+" of "+b.names[n]
			words = words[length:]
			if len(words) < count {
				return nil, name.errorf("%s is missing or incomplete; write it as in `%s`", of, example)
			}
			if values[n] != nil {
				return nil, name.errorf("%s is given twice; keep one", of)
			}
			for range count {
				value, _ := amountOf(words[0])
				words = words[1:]
				if len(words) > 0 && units[words[0].text] != "" && !words.at(1).number {
					value.unit, words = words[0].text, words[1:]
				}
				x, err := b.readAmount(value, of)
				if err != nil {
					return nil, err
				}
				if count == 1 && x < 0 {
					return nil, value.errorf("%s is negative; an estimate of a cost is 0 or more", of)
				}
				values[n] = append(values[n], x)
			}
		}
	}
	return values, nil
}

// leadingNode returns the node whose name is the longest that words start with,
// and how many words that name has.
func (b *graphBuilder) leadingNode(words phrase, example string) (node, length int, err error) {
	length = leadingName(words[:max(1, len(words)-1)], b.nodes.has)
	if length == 0 && words[0].number {
		return 0, 0, words.errorf("%s stands where a node's name should; write a name before each value, and numbers with a point and no spaces, as in `%s`",
			brief(words[0].text), example)
	}
	if length == 0 {
		length = 1
		for words.at(length).isWord() {
			length++
		}
	}
	node, err = b.known(words[:length])
	return node, length, err
}

// errMissing refuses a node that a list leaves out. It is often a typo in an edge.
func (b *graphBuilder) errMissing(n int, values [][]float64, what, hint string) error {
	var listed []string
	for i, v := range values {
		if v != nil {
			listed = append(listed, b.names[i])
		}
	}
	if near := input.Nearest(b.names[n], listed); near != "" {
		return b.uses[n].first.errorf("the node %q has no %s; did you mean %q? If not, %s", b.names[n], what, near, hint)
	}
	return b.uses[n].first.errorf("the node %q has no %s, though others have; %s", b.names[n], what, hint)
}

// readEstimates reads h. Only the start and the goals may be left out, and get 0.
func (b *graphBuilder) readEstimates(lists []phrase) error {
	b.h = make([]float64, len(b.names))
	b.informed = len(lists) > 0
	values, err := b.readValues(lists, "the h", 1, "h: A 4, B 2")
	if err != nil || !b.informed {
		return err
	}
	for n, v := range values {
		if v != nil {
			b.h[n] = v[0]
		} else if !b.goal[n] && n != int(b.start) {
			return b.errMissing(n, values, "h", "add a line such as `h: "+b.names[n]+" 0`")
		}
	}
	return nil
}

func (b *graphBuilder) readPositions(lists []phrase) error {
	values, err := b.readValues(lists, "the position", 2, "at: A 0 0, B 3 1")
	if err != nil || len(lists) == 0 {
		return err
	}
	taken := map[scene.Point]int{}
	for n, v := range values {
		if v == nil {
			return b.errMissing(n, values, "position", "add a line such as `at: "+b.names[n]+" 3 1`, or remove all positions")
		}
		at := scene.Point{X: v[0], Y: v[1]}
		if other, ok := taken[at]; ok {
			return lists[0].errorf("%s and %s have the same position; move one", b.names[other], b.names[n])
		}
		taken[at] = n
		b.at = append(b.at, at)
	}
	return nil
}
