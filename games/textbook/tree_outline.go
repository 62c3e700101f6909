package textbook

import (
	"slices"
	"strings"

	"github.com/frontier/frontier/games/scene"
)

// outlineLine is a line of an outline that may have lines indented below it.
type outlineLine struct {
	indent      int
	branch      *branch // nil if the line takes no children from below
	childIndent int
	rows        int  // of its children's lines, those that hold only numbers
	severalIn   bool // one of those holds more than one
}

// readOutline reads a tree's lines, and makes each a child of the line above it that is less indented.
// It returns the branches that have no parent.
func readOutline(statements []statement) (tops []*branch, err error) {
	statements = treeLines(statements)
	if err := checkMargins(statements); err != nil {
		return nil, err
	}
	var open []outlineLine
	for i, s := range statements {
		for len(open) > 0 && open[len(open)-1].indent >= s.indent() {
			open = open[:len(open)-1]
		}
		hasBelow := i+1 < len(statements) && statements[i+1].indent() > s.indent()
		branches, err := readTreeLine(s.phrase, len(statements) == 1, hasBelow)
		if err != nil {
			return nil, err
		}
		last := branches[len(branches)-1]
		if hasBelow && last.isLeaf() && last.name == "" {
			return nil, s.errorf("%q is a leaf, but lines are indented below it; give inner nodes a name or a player, and a probability a colon, as in `0.5: MIN`", s.brief())
		}
		if len(open) > 0 && open[len(open)-1].branch == nil && last.name == "" {
			return nil, s.errorf("%q is indented below a line that already has a value or children; give values to leaves only, and a probability a colon, as in `0.5: B`", s.brief())
		}
		if len(open) == 0 || open[len(open)-1].branch == nil {
			tops = append(tops, branches...)
		} else if err := open[len(open)-1].addChildren(s, branches); err != nil {
			return nil, err
		}
		next := outlineLine{indent: s.indent()}
		if len(branches) == 1 && last.isReference() {
			next.branch = last
		}
		open = append(open, next)
	}
	for _, top := range tops {
		dropListLevels(top)
	}
	return tops, nil
}

// dropListLevels gives a node the children of the one line below it, if that is `[3, 5]` or `leaves: 3, 5`.
func dropListLevels(b *branch) {
	if b.opener != "" {
		return
	}
	if len(b.children) == 1 && b.children[0].at.line != b.at.line {
		if only := b.children[0]; only.children != nil && (only.isBare() || valueTitles[titleOf(only)]) {
			b.opener, b.children = only.opener, only.children
		}
	}
	for _, child := range b.children {
		dropListLevels(child)
	}
}

func (l *outlineLine) addChildren(s statement, branches []*branch) error {
	if l.branch.children != nil && s.indent() != l.childIndent {
		return s.errorf("%q is indented unlike the other children of line %d; line it up with them, or below the node that it belongs to", s.brief(), l.branch.at.line)
	}
	if every(branches, func(b *branch) bool { return b.isLeaf() && b.isBare() }) {
		l.rows++
		l.severalIn = l.severalIn || len(branches) > 1
	}
	if l.rows > 1 && l.severalIn {
		return s.errorf("each row of numbers below line %d could be a node, or more of its leaves; put a name or a player before each row, or all on one line; a probability takes a colon, as in `0.5: 3`", l.branch.at.line)
	}
	l.childIndent = s.indent()
	l.branch.children = append(l.branch.children, branches...)
	return nil
}

// treeLines parts `A: B C; B: 1 2`, and joins a label to the one list that stands below it.
func treeLines(statements []statement) (lines []statement) {
	for _, s := range statements {
		s.phrase = s.trim()
		if s.at(0).text == `\Tree` && len(s.phrase) > 1 {
			s.phrase = s.phrase[1:]
		}
		parts := s.split(";", never)
		if !every(parts, func(part phrase) bool { return part.at(0).isWord() && part.has(isMarker) }) {
			parts = []phrase{s.phrase}
		}
		for _, part := range parts {
			s.phrase = part
			lines = append(lines, s)
		}
	}
	if len(lines) == 2 && lines[1].isGroup() && !lines[0].has(oneOf(openers)) && (lines[0].last().isWord() || isMarker(lines[0].last())) {
		lines[0].phrase = slices.Concat(lines[0].phrase, lines[1].phrase)
		return lines[:1]
	}
	return lines
}

// checkMargins refuses indentation and bullets that could be read in two ways.
func checkMargins(statements []statement) error {
	var tabs, spaces bool
	allBulleted := len(statements) > 1 && every(statements[1:], func(s statement) bool { return s.bullet != "" }) &&
		slices.ContainsFunc(statements, func(s statement) bool { return s.bullet != "" && s.at(0).isWord() })
	for _, s := range statements {
		tabs = tabs || strings.Contains(s.margin, "\t")
		spaces = spaces || strings.Contains(s.margin, " ")
		if tabs && spaces {
			return s.errorf("the tree is indented with both tabs and spaces, so its levels are unclear; use one of them")
		}
		bullet := strings.TrimSpace(s.bullet)
		if !allBulleted && s.at(0).number && (bullet == "-" || bullet == "–" || bullet == "—") {
			return s.errorf("the dash before %s could be a bullet or a minus sign; write -%[1]s for a negative number, or give every line a bullet", s.at(0).text)
		}
	}
	return nil
}

// readTreeLine reads one node with any children, or several nodes that are siblings.
func readTreeLine(p phrase, whole, hasBelow bool) ([]*branch, error) {
	if hasBelow && len(p) == 2 && p[0].isWord() && playerOf(p[0]) == 0 && p[1].isWhole() { // Move 1
		return []*branch{{at: p[0], name: p.String()}}, nil
	}
	if hasBelow && p[0].number && !p[0].isWhole() && p.at(1).isWord() { // 0.5 MIN
		p = slices.Insert(slices.Clone(p), 1, token{kind: signToken, text: ":", line: p[0].line})
	}
	head := &branch{at: p[0]}
	r := branchReader{rest: p}
	if err := r.head(head); err != nil {
		return nil, err
	}
	if len(r.rest) == 0 {
		return []*branch{head}, nil
	}
	if r.rest.isGroup() && (whole || head.name == "" && head.kind == 0) {
		inside, err := hasLabelsInside(r.rest)
		if err != nil {
			return nil, err
		}
		r.labelsInside = inside
	}
	if head.name == "" && head.kind == 0 {
		r.rest = p
		return r.items()
	}
	if r.rest.at(0).isDash() && head.marker.text == "" {
		return siblings(p)
	}
	r.wordsApart = !r.rest.has(oneOf(",;"))
	items, err := r.items()
	if err != nil {
		return nil, err
	}
	isNamed := func(b *branch) bool { return b.name != "" }
	switch first := items[0]; {
	case first.isBare() && every(items[1:], isNamed) && !slices.ContainsFunc(items, (*branch).isReference): // D=3, E=5
		return siblings(p)
	case len(items) == 1 && r.labelsInside && first.name != "" && head.marker.text != "": // tree = [A [B 3] [C 5]]
		return items, nil
	case len(items) == 1 && completes(head, first) && head.merge(first):
		return []*branch{head}, nil
	case head.marker.text == "" && !every(items, (*branch).isLeaf):
		return siblings(p)
	}
	head.children = items
	return []*branch{head}, tidyItems(head)
}

// head reads a line's label, up to its colon.
func (r *branchReader) head(b *branch) error {
	for len(r.rest) > 0 && b.marker.text == "" {
		more, err := r.labelPart(b)
		if err != nil || !more {
			return err
		}
	}
	return nil
}

func siblings(p phrase) ([]*branch, error) {
	r := branchReader{rest: p}
	return r.items()
}

// completes reports whether the one item after a label is the rest of the same node, as in `B: 3`, `B = min(3, 5)` or `MAX: A`.
func completes(head, item *branch) bool {
	isChild := item.hasChance || head.marker.isArrow() && item.isLeaf()
	return !isChild && (item.name == "" || head.name == "" && item.kind == 0)
}

// tidyItems reads D(3) as a leaf, and refuses a line such as `B: 3 12 C: 2 4`.
func tidyItems(head *branch) error {
	var named *branch
	for _, item := range head.children {
		if item.name != "" && item.opener == "(" && len(item.children) == 1 && item.children[0].isLeaf() && item.children[0].isBare() {
			item.merge(item.children[0])
		}
		if item.kind == scene.Leaf && item.name != "" {
			named = item
		} else if item.isLeaf() && named != nil {
			return item.at.errorf("cannot tell whether %s is a leaf or has the numbers after it as children; give each node a line of its own", named.name)
		}
	}
	return nil
}
