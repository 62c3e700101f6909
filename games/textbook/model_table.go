package textbook

import (
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/text"
)

var (
	// cornerWords may stand above the rows' names, in the corner of a table.
	cornerWords = setOf("from to state states hidden today current previous now x p obs observation reading next tomorrow")
	// laterWords show, at the start of a corner, that the rows are the later states.
	laterWords = setOf("to next tomorrow")
)

// tableRow is the numbers of a row, with the names of their columns if the row gives them.
type tableRow struct {
	at      token
	values  []token
	columns []phrase
}

// read adds a phrase that is numbers alone, or a name before each number. Where commas that part
// numbers would make more of them than width, they are decimal commas.
func (row *tableRow) read(p phrase, width int, names *nameList) error {
	p = p.withPoints()
	if joined := p.joinCommas().withPoints(); len(p.texts()) != width && len(joined.texts()) == width || p.has(oneOf(";")) && p.has(token.isWord) {
		p = joined
	}
	if link := slices.IndexFunc(p, token.isLink); link >= 0 {
		return p[link].errorf("%q has no place in this row; write it as in `rain 0.7 0.3` or `rain -> dry 0.3`", p[link].text)
	}
	if !slices.ContainsFunc(p, token.isWord) && !slices.ContainsFunc(p, oneOf(":=")) {
		row.values = append(row.values, p.texts()...)
		return nil
	}
	for words := spacedTexts(p); len(words) > 0; {
		length := max(1, leadingName(words[:len(words)-1], names.has))
		for words.at(length).isWord() {
			length++
		}
		if length == len(words) {
			if words[0].number {
				return words.errorf("%s has no name before it, though others have; name all or none, and write decimals with a point", words.brief())
			}
			return words.errorf("%q has no probability; write a row as in `rain 0.7 0.3`, and start a comment with #", words.brief())
		}
		row.columns = append(row.columns, words[:length])
		row.values = append(row.values, words[length])
		words = words[length+1:]
	}
	return nil
}

// spacedTexts returns a phrase's words and numbers, with a space between each two.
func spacedTexts(p phrase) phrase {
	words := p.texts()
	for i := range words {
		words[i].gap = oneSpace
	}
	return words
}

// probabilities returns the row in the order of some names. Numbers without names are in the order of the header, if there is one.
func (row *tableRow) probabilities(what, noun string, names *nameList, header []int) ([]float64, error) {
	count := len(names.names)
	if row.columns == nil && len(row.values) != count {
		return nil, row.at.errorf("%s has %s but needs %d, one for each of %s; add or remove some, and write decimals with a point",
			what, text.Plural(len(row.values), "number"), count, brief(strings.Join(names.names, ", ")))
	}
	if row.columns != nil && len(row.columns) != len(row.values) {
		return nil, row.at.errorf("%s must name every %s once, or none; check its names", what, noun)
	}
	probabilities := make([]float64, count)
	given := make([]bool, count)
	for i, value := range row.values {
		column := i
		var err error
		if row.columns != nil {
			if column, err = names.find(row.columns[i], noun, "use one of "+brief(strings.Join(names.names, ", "))); err != nil {
				return nil, err
			}
		} else if header != nil {
			column = header[i]
		}
		if given[column] {
			return nil, value.errorf("%s gives %s twice; keep one", what, names.names[column])
		}
		given[column] = true
		if probabilities[column], err = value.probability(); err != nil {
			return nil, err
		}
	}
	if left := slices.Index(given, false); left >= 0 && !sumsToOne(probabilities) {
		return nil, row.at.errorf("%s gives nothing for %s, and the rest sum to %s; add its probability", what, names.names[left], text.Number(total(probabilities)))
	}
	return probabilities, nil
}

// table is the lines of a table, before their names are looked up.
type table struct {
	*part
	header  phrase // nil if there is none
	ownLine bool   // the header is not on the heading's line
	rows    []phrase
}

// tableOf finds a part's header and its rows, of which it should have some number.
func tableOf(p *part, height int) table {
	t := table{part: p}
	hasFraction := func(line phrase) bool {
		return slices.ContainsFunc(line.joinCommas(), func(t token) bool { return looksNumeric(t.text) && !t.isWhole() && !commaDecimal.MatchString(t.text) })
	}
	lines := p.lines()
	if rest, _ := withoutCalls(p.rest); len(rest) > 0 && (!hasFraction(rest) || len(p.rows) == height && !rest.has(token.isWord)) && !rest.inside().has(oneOf(openers)) {
		t.header, lines = rest, p.rows
	}
	for _, line := range lines {
		t.rows = append(t.rows, rowsOf(line)...)
	}
	if t.header != nil || len(t.rows) < 2 || hasFraction(t.rows[0]) {
		return t
	}
	first, second := t.rows[0], t.rows[1]
	isSparse := first.has(token.isLink) || first.has(oneOf(":="))
	hasNumbers := first.has(func(t token) bool { return t.number }) || first.inside().at(0).number
	if !hasNumbers && !first.last().is("]}") || !isSparse && (len(t.rows) == height+1 || first[0].number && second[0].isWord()) {
		t.header = first
		t.rows = t.rows[1:]
		t.ownLine = true
	}
	return t
}

// rowsOf parts a matrix or a dictionary into its rows, and a line such as `a -> a 0.7, a -> b 0.3` into its two.
func rowsOf(line phrase) (rows []phrase) {
	line, _ = withoutCalls(line)
	if items := line.items(); every(items, func(item phrase) bool { return item.has(token.isLink) || item.isGroup() }) && len(items) > 1 {
		return items
	}
	if !line.isGroup() {
		return []phrase{line}
	}
	inner := line.inside().trim()
	if !inner.has(oneOf(openers)) {
		if parts := inner.split(";", lineBreak); len(parts) > 0 && len(parts[0].texts()) > 1 {
			return nonEmpty(parts)
		}
		return []phrase{line}
	}
	for from, i := 0, 0; i < len(inner); i = inner.after(i) {
		if end := inner.after(i); inner[i].is(openers) && !inner.at(end).is(":") || end == len(inner) {
			rows = append(rows, inner[from:end].trim())
			from = end
		}
	}
	return nonEmpty(rows)
}

// cutRowName parts a row from the name that it starts with, which is nil if it has none.
func cutRowName(line phrase, names *nameList, width int) (name, rest phrase) {
	line = line.inside().trim()
	if marker := line.index(isMarker); marker > 0 && (names.has(line[:marker]) || !line[:marker].has(oneOf(separators)) && leadingName(line[:marker], names.has) == 0) {
		return line[:marker], line[marker+1:]
	}
	length := leadingName(line, names.has)
	if line.at(0).number && len(line.texts()) != width+1 && len(line.joinCommas().texts()) != width+1 {
		length = 0
	}
	if length == 0 {
		for line.at(length).isWord() {
			length++
		}
	}
	if length == 0 {
		return nil, line
	}
	return line[:length], line[length:]
}

// readRows returns a row for each of some names. Rows without a name are in the names' order.
func (t table) readRows(noun string, names, columns *nameList, width int) ([]*tableRow, error) {
	rows := make([]*tableRow, len(names.names))
	for place, line := range t.rows {
		name, rest := cutRowName(line, names, width)
		if name != nil {
			var err error
			if place, err = names.find(name, noun, "add it to the "+noun+"s"); err != nil {
				return nil, err
			}
		}
		if place >= len(rows) {
			return nil, line.errorf("the %s table has more rows than the %d %ss; remove one, or add a %[3]s", t.key, len(rows), noun)
		}
		if rows[place] == nil {
			rows[place] = &tableRow{at: line[0]}
		} else if rows[place].columns == nil {
			return nil, line.errorf("the %s table has two rows for %s; keep one", t.key, names.names[place])
		}
		if err := rows[place].read(rest, width, columns); err != nil {
			return nil, err
		}
	}
	if missing := slices.Index(rows, nil); missing >= 0 {
		return nil, t.heading.errorf("the %s table has no row for %s; add one on a line of its own", t.key, names.names[missing])
	}
	return rows, nil
}

// distributions reads each state's row, which must sum to 1.
func (r *modelReader) distributions(t table, rows []*tableRow, noun string, columns *nameList, header []int) ([][]float64, error) {
	what := func(state int) string { return "the " + string(t.key) + " row for " + r.states[state] }
	matrix := make([][]float64, len(rows))
	for state, row := range rows {
		var err error
		if matrix[state], err = row.probabilities(what(state), noun, columns, header); err != nil {
			return nil, err
		}
	}
	if !every(matrix, sumsToOne) && every(transpose(matrix), sumsToOne) {
		return nil, t.heading.errorf("the columns of the %s table sum to 1, and its rows do not; turn it over, so that each state has a row of what follows from it", t.key)
	}
	for state, row := range rows {
		if err := row.at.normalise(what(state), matrix[state]); err != nil {
			return nil, err
		}
	}
	return matrix, nil
}

func transpose[T any](matrix [][]T) [][]T {
	turned := make([][]T, len(matrix[0]))
	for _, row := range matrix {
		for column, cell := range row {
			turned[column] = append(turned[column], cell)
		}
	}
	return turned
}

// cornerWordsOf returns the words of a corner such as from/to.
func cornerWordsOf(corner phrase) []string {
	return strings.FieldsFunc(strings.ToLower(corner.spaced()), func(r rune) bool { return strings.ContainsRune(` /\|->`, r) })
}

func isCornerTitle(p phrase) bool {
	return every(cornerWordsOf(p), func(word string) bool { return cornerWords[word] })
}

// stateOrder reads a header that names every state once, after any corner. It returns nil for any other.
func (r *modelReader) stateOrder(header phrase) (order []int, corner phrase) {
	words := spacedTexts(header)
	for skipped := range min(len(words), longestName) {
		order = nil
		for _, name := range r.stateNames.splitNames(words[skipped:]) {
			if state, ok := r.stateNames.index(name.String()); ok && !slices.Contains(order, state) {
				order = append(order, state)
			} else {
				order = nil
				break
			}
		}
		if len(order) == len(r.states) {
			return order, words[:skipped]
		}
	}
	return nil, nil
}

func (r *modelReader) readTransition() (err error) {
	t := tableOf(r.parts[transitionKey], len(r.states))
	var order []int
	titles := t.header.texts()
	listsPairs := len(titles) == 3 && titles[0].lower() == "from" && titles[1].lower() == "to" // from, to, p
	if t.header != nil && !listsPairs {
		if order, err = r.transitionOrder(t); err != nil {
			return err
		}
	}
	rows, err := t.readRows("state", &r.stateNames, &r.stateNames, len(r.states))
	if err != nil {
		return err
	}
	r.transition, err = r.distributions(t, rows, "state", &r.stateNames, order)
	return err
}

// transitionOrder returns the states in the order of the transition table's header.
func (r *modelReader) transitionOrder(t table) ([]int, error) {
	order, corner := r.stateOrder(t.header)
	words := cornerWordsOf(corner)
	if len(words) > 1 && laterWords[words[0]] {
		return nil, corner.errorf("the corner %q says that the rows are the later states; turn the table over, so that each state has a row of what follows it", corner.brief())
	}
	isCorner := len(corner) == 0 || isCornerTitle(corner) ||
		t.ownLine && !slices.ContainsFunc(corner, func(word token) bool { return word.number || r.stateNames.has(phrase{word}) })
	if order != nil && isCorner {
		return order, nil
	}
	for _, name := range listItems(t.header) {
		if isCornerTitle(name) {
			continue
		}
		if _, err := r.stateNames.find(name, "state", "put each row of the table on a line of its own, below `transition:`"); err != nil {
			return nil, err
		}
	}
	return nil, t.header.errorf("the heading of the transition table must name every state once, or none; check its names")
}
