package textbook

import "github.com/frontier/frontier/games/scene"

// branchReader reads nodes by recursive descent. A node is a label, and then a value, a list or neither.
type branchReader struct {
	rest         phrase
	labelsInside bool // a label is the first thing inside its node's brackets
	wordsApart   bool // each word is a name of its own, as in `A: B C D`
}

func (r *branchReader) take(count int) token {
	first := r.rest.at(0)
	r.rest = r.rest[count:]
	return first
}

// atEnd reports whether token i ends an item of a list.
func (r *branchReader) atEnd(i int) bool { return i >= len(r.rest) || r.rest[i].is(closers+",;") }

func (r *branchReader) node() (*branch, error) {
	b := &branch{at: r.rest.at(0)}
	if err := r.label(b); err != nil {
		return nil, err
	}
	next := r.rest.at(0)
	switch {
	case next.is(openers):
		return b, r.list(b)
	case next.isDash() && r.rest.at(1).number && (b.name == "" || b.marker.text != ""):
		r.take(1)
		value := r.take(1)
		return b, r.leaf(b, value.withText("-"+value.text))
	case next.isDash() && r.rest.at(1).number:
		return nil, next.errorf("the dash after %s could be a minus sign or not; write `%[1]s: %s` or `%[1]s: -%[2]s`", b.name, r.rest[1].text)
	case next.isText() && !next.isWord():
		return b, r.leaf(b, r.take(1))
	case b.marker.text != "" && b.name != "" && next.isWord():
		return nil, next.errorf("the value of %s must be a number or a list in brackets, not %q", b.name, brief(next.text))
	case !r.atEnd(0) && !next.isWord():
		return nil, next.errorf("%q has no place in a tree; %s", brief(next.text), treeForm)
	case b.name == "" && b.kind == 0:
		return nil, b.at.errorf("a value is missing before %q; %s", next.text, treeForm)
	}
	return b, nil
}

func (r *branchReader) leaf(b *branch, value token) (err error) {
	if b.typedKind() != 0 || b.hasEstimate {
		return value.errorf("the leaf %s has a player or an estimate; those go before a list in brackets", brief(value.text))
	}
	if value.isWhole() && len(value.text) == 3 && value.text[0] == '0' {
		return value.errorf("%s looks like the end of a larger number; write numbers without spaces or commas in them", value.text)
	}
	b.kind = scene.Leaf
	b.kindFromName = false
	if b.value, err = value.value("a leaf"); err != nil {
		return err
	}
	if r.rest.at(0).is("(") && isChanceMark(r.rest[1:]) && r.rest.at(4).is(")") && !b.hasChance { // 3 (p=0.5)
		b.chance, err = r.rest[3].probability()
		b.hasChance = true
		r.take(5)
	}
	return err
}

// list reads a node's children, in brackets.
func (r *branchReader) list(b *branch) (err error) {
	opener := r.take(1)
	b.opener = opener.text
	if r.labelsInside {
		if err := r.label(b); err != nil {
			return err
		}
		if r.rest.at(0).is(",") {
			r.take(1)
		}
	}
	apart := r.wordsApart
	r.wordsApart = false
	b.children, err = r.items()
	r.wordsApart = apart
	if err != nil {
		return err
	}
	closer := r.take(1)
	if len(b.children) == 0 {
		return opener.errorf("%s%s is a node without children; put values in it, or remove it", opener.text, closer.text)
	}
	if only := b.children[0]; r.labelsInside && len(b.children) == 1 && only.isBare() { // [3], (D, 3) or (B, [3, 5])
		b.merge(only)
	}
	return nil
}

// items reads nodes up to a closing bracket or the end.
func (r *branchReader) items() (items []*branch, err error) {
	var between separation
	for len(r.rest) > 0 && !r.rest[0].is(closers) {
		before := r.rest
		item, err := r.node()
		if err != nil {
			return nil, err
		}
		items = append(items, item)
		if err := between.note(item, before[len(before)-len(r.rest)-1:]); err != nil {
			return nil, err
		}
		if r.rest.at(0).is(",;") {
			r.take(1)
		}
	}
	return items, between.check(len(items))
}

// hasLabelsInside reports whether a tree in one pair of brackets is typed as Lisp and LaTeX do, as in [A [B 3 5] [C 2 9]].
func hasLabelsInside(p phrase) (bool, error) {
	labelled := 0
	plain := 0
	commas := false
	listed := false
	for i, t := range p {
		before := p.at(i - 1)
		switch {
		case t.kind == signToken && t.is(":="), !t.number && t.isWord() && !before.is(openers) && (!before.isWord() || before.kind == quotedToken):
			return false, nil
		case t.is(",") && before.isWord():
			listed = true
		case t.is(","):
			commas = commas || !before.number || !p.at(i+1).number
		case !t.is(openers):
		case p.at(i + 1).isWord():
			labelled++
		case before.is(",") && p.at(i-2).isWord(): // the children in (B, [3, 5])
		case i > 0 && !p.at(i+2).is(closers) && !p.at(i+1).isDash():
			plain++
		}
	}
	switch {
	case labelled == 0:
		return false, checkInnerValues(p)
	case listed:
		return plain == 0 && labelled > 1 || p[1].isWord() && p.at(3).is(openers), nil
	case commas:
		return false, nil
	case plain == 0:
		return labelled > 1 || p.at(2).is(openers), nil
	case p[1].isWord() && p.at(2).is(openers) && p.after(2) < len(p)-1:
		return false, p.errorf("%s could name the whole tree or its first child; put it before the first bracket, or put commas between the children", p[1].text)
	}
	return false, nil
}

// checkInnerValues refuses a tree such as [3 [3] [12]], which LaTeX would draw with a value in the inner node.
func checkInnerValues(p phrase) error {
	var inner token
	for i, t := range p {
		if t.is(",;") || t.number && !p.at(i-1).is(openers) {
			return nil
		}
		if t.number && p.at(i+1).is(openers) {
			inner = t
		}
	}
	if inner.text == "" {
		return nil
	}
	return inner.errorf("%s could be a leaf or the value of the node above its brackets; put commas between children, and give values to leaves only", inner.text)
}

// separation is what stands between the items of one list. Two kinds in one list may group its items, or be part of its numbers.
type separation struct {
	comma, semicolon, space token
	inNumber                int   // the commas with a digit close on each side
	chained                 bool  // two of those follow each other
	thousands               token // a number before one of those and three digits
	previous, loose         bool  // the last comma was one of those; some comma was not
}

// note takes in what follows an item. The phrase starts with the item's last token.
func (s *separation) note(item *branch, p phrase) error {
	next := p.at(1)
	inNumber := p.commaInNumber(1)
	s.chained = s.chained || inNumber && s.previous
	s.previous = inNumber
	switch {
	case len(p) == 1, next.is(closers), next.is(",;") && (len(p) == 2 || p[2].is(closers)):
	case inNumber:
		s.comma = next
		s.inNumber++
		if len(p[0].text) <= 3 && len(p[2].text) == 3 && p[0].text != "0" {
			s.thousands = p[0].withText(p[0].text + "," + p[2].text)
		}
	case next.is(","):
		s.comma, s.loose = next, true
	case next.is(";"):
		s.semicolon = next
	case next.gap == lineBreak:
	case next.isDash():
		return next.errorf("the dash after %s could be a minus sign or not; put a comma before a negative number", p[0].text)
	case item.isLeaf() && next.is("(") && p.at(2).number && p.at(3).is(")"):
		return next.errorf("cannot tell what (%s) says of the leaf %s; if it is a probability, %s", p[2].text, p[0].text, chanceForm)
	case item.isLeaf() || next.number:
		s.space = p[0]
	}
	return nil
}

func (s *separation) check(items int) error {
	switch {
	case s.comma.text != "" && s.semicolon.text != "":
		return s.semicolon.errorf("this list has both commas and semicolons, so a comma could part two leaves or mark decimals; write decimals with a point, and each node in brackets of its own, as in [[3.5, 1], [2, 4]]")
	case s.comma.text != "" && s.space.text != "":
		return s.space.errorf("no comma follows %s, though this list has others; put one between all its children, a colon after a probability, and no space or comma in a number", brief(s.space.text))
	case s.loose && !s.chained && s.thousands.text != "":
		return s.thousands.errorf("%s could be one number or two; write a number without commas, and a space after each comma of a list", s.thousands.text)
	case s.loose && !s.chained && s.inNumber > 1 && 2*s.inNumber == items:
		return s.comma.errorf("the commas without a space in this list could part leaves or mark decimals; write decimals with a point, and a space after each comma")
	}
	return nil
}
