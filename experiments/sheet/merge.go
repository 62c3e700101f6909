package sheet

import (
	"slices"
	"strings"
)

// merger joins a fresh sheet with what was typed into the file.
type merger struct {
	table      *Table
	fresh      *Sheet
	adopted    []string
	merged     Sheet
	theirs     map[int]int // the place in merged of each column of the file that is not ours
	identities []string
	moved      int
	// doubtful says that a cell is replaced which may have been typed, as we do not remember the file.
	doubtful bool
}

func (m *merger) merge() {
	now := m.table.Now
	places := map[string]int{}
	for i, row := range m.fresh.Rows {
		m.merged.Rows = append(m.merged.Rows, slices.Clone(row))
		places[m.table.key(m.fresh, row)] = i
	}
	if now == nil {
		return
	}
	m.merged.Comma = now.Comma
	if now.Comma == ';' {
		m.useDecimalCommas()
	}
	m.addTheirColumns()
	byIdentity := map[string]int{}
	for i, identity := range m.identities {
		byIdentity[identity] = i
	}
	taken := map[int]bool{} // a second row for one of ours is the teacher's
	for _, row := range now.Rows {
		place, isFresh := byIdentity[m.table.identityOf(row)]
		if !isFresh {
			place, isFresh = places[m.table.key(now, row)]
		}
		if isFresh && !taken[place] {
			taken[place] = true
			m.carryOver(row, place)
		} else {
			m.keepRow(row)
		}
	}
	for i, row := range m.merged.Rows {
		m.merged.Rows[i] = append(row, make([]string, len(m.merged.Header)-len(row))...)
	}
}

func (m *merger) useDecimalCommas() {
	for _, row := range m.merged.Rows {
		for i, cell := range row {
			if numeral.MatchString(cell) {
				row[i] = strings.Replace(cell, ".", ",", 1)
			}
		}
	}
}

func (m *merger) addTheirColumns() {
	now := m.table.Now
	m.theirs = map[int]int{}
	for i, name := range now.Header {
		name = strings.TrimSpace(name)
		isOurs := name != "" && now.Column(name) == i && (m.fresh.Column(name) >= 0 || m.table.wroteColumn(name))
		isUsed := name != "" || slices.ContainsFunc(now.Rows, func(row []string) bool { return strings.TrimSpace(row[i]) != "" })
		if !isOurs && isUsed {
			m.theirs[i] = len(m.merged.Header)
			m.merged.Header = append(m.merged.Header, name)
		}
	}
}

func (m *merger) set(place, column int, cell string) {
	row := m.merged.Rows[place]
	row = append(row, make([]string, max(0, column+1-len(row)))...)
	row[column] = cell
	m.merged.Rows[place] = row
}

// carryOver adds to a fresh row what was typed in the same row of the file.
func (m *merger) carryOver(row []string, place int) {
	for from, to := range m.theirs {
		m.set(place, to, row[from])
	}
	for i, name := range m.table.Now.Header {
		name = strings.TrimSpace(name)
		isAdopted := slices.ContainsFunc(m.adopted, func(adopted string) bool { return strings.EqualFold(adopted, name) })
		_, isTheirs := m.theirs[i]
		if isAdopted || isTheirs || strings.TrimSpace(row[i]) == "" || isSavedAs(m.fresh.Cell(m.fresh.Rows[place], name), row[i]) {
			continue
		}
		m.doubtful = m.doubtful || m.table.written == nil && m.adopted == nil
		if m.isTyped(row, i) {
			m.moveTyped(place, name, row[i])
		}
	}
}

// isTyped reports whether a cell in one of our columns is not as we wrote it.
func (m *merger) isTyped(row []string, column int) bool {
	_, isTheirs := m.theirs[column]
	name := strings.TrimSpace(m.table.Now.Header[column])
	return !isTheirs && m.table.written != nil && strings.TrimSpace(row[column]) != "" && !m.table.WroteCell(row, name)
}

func (m *merger) moveTyped(place int, name, cell string) {
	name += typedSuffix
	if m.merged.Column(name) < 0 {
		m.merged.Header = append(m.merged.Header, name)
	}
	column := m.merged.Column(name)
	row := m.merged.Rows[place]
	if column < len(row) && row[column] != "" && row[column] != cell {
		cell += " (before: " + row[column] + ")"
	}
	m.set(place, column, cell)
	m.moved++
}

// keepRow keeps a row that the fresh sheet lacks, if anything was typed in it. Our own figures in it are out of date, and go.
func (m *merger) keepRow(row []string) {
	now := m.table.Now
	m.doubtful = m.doubtful || m.table.written == nil
	place := len(m.merged.Rows)
	m.merged.Rows = append(m.merged.Rows, nil)
	for from, to := range m.theirs {
		m.set(place, to, row[from])
	}
	for i, name := range now.Header {
		if !m.isTyped(row, i) {
			continue
		}
		name = strings.TrimSpace(name)
		column := m.fresh.Column(name)
		if column < 0 {
			m.moveTyped(place, name, row[i])
		} else {
			m.set(place, column, row[i])
		}
	}
	if isBlank(m.merged.Rows[place]) {
		m.merged.Rows = m.merged.Rows[:place]
		return
	}
	for _, name := range slices.Concat(m.table.keys, m.adopted) {
		if now.Column(name) >= 0 {
			m.set(place, m.fresh.Column(name), row[now.Column(name)])
		}
	}
}
