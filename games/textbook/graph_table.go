package textbook

import (
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/xslices"
)

// column is what a column of a table holds.
type column string

const (
	fromColumn       column = "from"
	toColumn         column = "to"
	costColumn       column = "cost"
	edgeColumn       column = "edge"
	nodeColumn       column = "node"
	neighboursColumn column = "neighbours"
	estimateColumn   column = "h"
	xColumn          column = "x"
	yColumn          column = "y"
)

var (
	columnNames = meanings(map[column]string{
		fromColumn:       "from, source, src, origin, start, parent, tail, u, 1, a, node1, city1, von, de, van",
		toColumn:         "to, target, destination, dest, dst, end, child, head, v, 2, b, node2, city2, nach, vers, à, naar",
		costColumn:       "cost, costs, weight, w, distance, dist, length, km, miles, time, minutes, price, kosten, coût",
		edgeColumn:       "edge, edges, arc, road, link",
		nodeColumn:       "node, nodes, state, states, city, town, vertex, name, n",
		neighboursColumn: "neighbours, neighbors, neighbour, neighbor, successors, successor, children, adjacent",
		estimateColumn:   "h, heuristic, heuristics, estimate, sld, hsld, h sld, straight line distance, heuristic h",
		xColumn:          "x",
		yColumn:          "y",
	})
	columnFillers    = setOf("node city state vertex value values edge step path")
	plainEdgeColumns = []column{fromColumn, toColumn, costColumn}
)

// headerCells parts a header at its separators or, if it has none, at its spaces.
func headerCells(p phrase) []phrase {
	if cells := p.cells(); len(cells) > 1 {
		return cells
	}
	if cells := p.split("", severalSpaces); len(cells) > 1 {
		return cells
	}
	return p.words()
}

// columnOf reads a cell of a header, such as `Cost (km)` or `h(n)`.
func columnOf(cell phrase) column {
	if open := cell.index(oneOf(openers)); open > 0 && cell[open:].isGroup() && !cell.at(open+1).number {
		cell = cell[:open]
	}
	return columnNames[headingOf(cell, columnFillers)]
}

// namedColumns returns the columns of a line that is a header by its words alone, and else nil.
// It takes two of the known words, of which one is too long for a node such as A or U.
func namedColumns(p phrase) []column {
	if p.has(oneOf(":=")) || p.has(token.isLink) || p.last().number || len(p) > longestName {
		return nil
	}
	var columns []column
	known, long := 0, false
	for _, cell := range headerCells(p) {
		c := columnOf(cell)
		if cell.isNumber() {
			return nil
		}
		if c != "" {
			known++
			long = long || len(cell.String()) > 1
		}
		columns = append(columns, c)
	}
	if known < 2 || !long || graphKeys[p[0].lower()] == startKey && len(columns) == 2 && len(p.last().text) == 1 {
		return nil
	}
	return columns
}

// readHeader reads a table's header, and returns how many statements it took: none if the first is no header.
func (r *graphReader) readHeader(statements []statement) (int, error) {
	p := statements[0].phrase
	var next phrase
	if len(statements) > 1 {
		next = statements[1].phrase
	}
	if pairs := transposedEstimates(p, next); pairs != nil {
		r.under[estimatesKey] = append(r.under[estimatesKey], pairs...)
		return 2, nil
	}
	if r.isMatrix(p, next) {
		return 0, p.errorf("this is an adjacency matrix, in which a 0 may be a cost or no edge; %s", edgeForms)
	}
	cells, columns := headerCells(p), namedColumns(p)
	if columns == nil {
		columns = r.unknownColumns(p, next)
	}
	if columns == nil {
		return 0, nil
	}
	if r.section == estimatesKey && len(columns) == 2 {
		columns = []column{nodeColumn, estimateColumn}
	}
	resolveColumns(columns)
	for i, c := range columns {
		if c == "" || slices.Index(columns, c) != i {
			return 0, p.errorf("cannot tell what the column %q holds; keep `from, to, cost` for edges, and give h a table `node, h` of its own", cells[i].brief())
		}
	}
	if !isTable(columns) {
		return 0, p.errorf("cannot read a table of %q; give edges the columns `from, to, cost`, and h a table `node, h` of its own", p.brief())
	}
	r.section, r.table = edgesKey, columns
	return 1, nil
}

// unknownColumns takes a line for a header in other words if it names no node, and the row below it ends in a number.
func (r *graphReader) unknownColumns(p, next phrase) []column {
	cells := p.cells()
	isTitle := func(cell phrase) bool {
		return cell.at(0).isWord() && !cell.has(oneOf(":=")) && !cell.has(token.isLink) && len(cell.String()) > 1 && !r.isUsed(cell.String(), p)
	}
	if len(cells) > 3 || len(cells) != len(next.cells()) || !next.last().number || p.last().number || r.table != nil && len(r.table) == len(cells) || !every(cells, isTitle) {
		return nil
	}
	switch {
	case len(cells) == 3:
		return []column{"", "", columnOf(cells[2])}
	case len(cells) == 2 && (r.section == estimatesKey || columnOf(cells[1]) == estimateColumn):
		return []column{nodeColumn, estimateColumn}
	}
	return nil
}

// isUsed reports whether a word stands on another line than the given one.
func (r *graphReader) isUsed(word string, except phrase) bool {
	return slices.ContainsFunc(r.statements, func(s statement) bool {
		return s.at(0).line != except[0].line && slices.ContainsFunc(s.phrase, func(t token) bool { return t.text == word })
	})
}

// resolveColumns names by their places the columns that their words leave open.
func resolveColumns(columns []column) {
	if len(columns) == 3 && (columns[2] == costColumn || columns[2] == "") {
		for i, c := range columns {
			if (c == "" || c == nodeColumn || c == neighboursColumn) && !slices.Contains(columns, plainEdgeColumns[i]) {
				columns[i] = plainEdgeColumns[i]
			}
		}
	}
}

func isTable(columns []column) bool {
	sorted := xslices.Map(slices.Sorted(slices.Values(columns)), func(c column) string { return string(c) })
	return slices.Contains([]string{
		"from to", "cost from to", "cost edge", "h node", "node x y", "h node x y", "neighbours node", "h neighbours node",
	}, strings.Join(sorted, " "))
}

// transposedEstimates pairs a row of nodes with the row of h below it. It returns nil for any other two lines.
func transposedEstimates(nodes, estimates phrase) (pairs []phrase) {
	parted := func(p phrase) []phrase {
		if title, rest, found := p.cut(":"); found {
			return append([]phrase{title}, headerCells(rest)...)
		}
		return headerCells(p)
	}
	names, values := parted(nodes), parted(estimates)
	if len(names) < 3 || len(names) != len(values) || !every(values[1:], phrase.isNumber) ||
		columnOf(names[0]) != nodeColumn || columnOf(values[0]) != estimateColumn || namedColumns(nodes) != nil && len(names) == 3 {
		return nil
	}
	for i := 1; i < len(names); i++ {
		pairs = append(pairs, slices.Concat(names[i], values[i]))
	}
	return pairs
}

// isMatrix reports whether a line lists nodes, and the next has a value for each.
func (r *graphReader) isMatrix(p, next phrase) bool {
	names, row := p.words(), next.words()
	if len(names) < 3 || len(row) < 4 || len(row)-len(names) > 1 || len(row) < len(names) || p.has(token.isLink) || p.has(oneOf(":=")) {
		return false
	}
	isValue := func(cell phrase) bool { return looksNumeric(cell[0].text) || cell[0].isDash() }
	return every(row[1:], isValue) && row[0][0].text == names[len(names)-len(row)+1].String()
}

// rowCells parts a row of the present table, or returns nil if it has another number of cells.
func (r *graphReader) rowCells(p phrase) []phrase {
	ways := [][]phrase{
		p.split("|", never), p.split(";", never), p.split("", tabGap), p.cells(), p.split("", severalSpaces), p.words(),
	}
	for _, cells := range ways {
		if len(cells) == len(r.table) {
			return cells
		}
		if len(cells) == len(r.table)-1 && r.table[len(cells)] == neighboursColumn && len(p.cells()) == len(cells) {
			return append(cells, nil)
		}
	}
	return nil
}

// fitsTable reports whether a line is meant as a row of the table above it.
func (r *graphReader) fitsTable(p phrase) bool {
	if slices.Contains(r.table, edgeColumn) || slices.Contains(r.table, neighboursColumn) {
		return r.rowCells(p) != nil
	}
	return !p.has(token.isLink) && !p.has(oneOf(":=")) || len(p.cells()) == len(r.table)
}

func (r *graphReader) readRow(p phrase) error {
	if slices.Equal(r.table, []column{nodeColumn, estimateColumn}) {
		r.under[estimatesKey] = append(r.under[estimatesKey], p)
		return nil
	}
	cells := r.rowCells(p)
	if cells == nil {
		return p.errorf("the row %q has not the %d cells of the header above it; part them with commas or tabs, and write decimals with a point", p.brief(), len(r.table))
	}
	row := map[column]phrase{}
	for i, c := range r.table {
		row[c] = cells[i].trim()
		if len(row[c]) == 0 && c != neighboursColumn {
			return p.errorf("the row %q has nothing under %q; fill it in", p.brief(), c)
		}
	}
	if row[estimateColumn] != nil {
		r.under[estimatesKey] = append(r.under[estimatesKey], slices.Concat(row[nodeColumn], row[estimateColumn]))
	}
	if row[xColumn] != nil {
		r.under[positionsKey] = append(r.under[positionsKey], slices.Concat(row[nodeColumn], row[xColumn], row[yColumn]))
	}
	switch {
	case row[fromColumn] != nil:
		return r.add(typedEdges{form: rowForm, whole: p, near: row[fromColumn], far: row[toColumn], cost: row[costColumn], ordered: true})
	case row[edgeColumn] != nil:
		return r.readEdge(slices.Concat(row[edgeColumn], phrase{{kind: signToken, text: ":", line: p[0].line}}, row[costColumn]))
	case slices.Contains(r.table, neighboursColumn):
		return r.addList(p, row[nodeColumn], row[neighboursColumn])
	}
	return nil
}
