package textbook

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
