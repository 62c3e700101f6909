package textbook

import "slices"

// readSensor reads the kinds of reading, and how likely each is in each state.
func (r *modelReader) readSensor() error {
	t := tableOf(r.parts[sensorKey], len(r.states))
	listed := r.parts[readingsKey]
	var kinds nameList
	if listed != nil {
		if err := addNames(&kinds, "reading", listed.names()); err != nil {
			return err
		}
	}
	rows, err := r.sensorRows(t, &kinds)
	if err != nil {
		return err
	}
	r.readings = r.readingNames.names
	if r.readings == nil {
		return t.heading.errorf("the sensor table does not name its columns; list the readings after the key, as in `sensor: yes no`")
	}
	if listed != nil {
		for _, name := range listed.names() {
			if _, err := r.readingNames.find(name, "reading", "give it a column in the sensor table, or call what was seen `evidence:`"); err != nil {
				return err
			}
		}
		if len(kinds.names) != len(r.readings) {
			return listed.heading.errorf("%q lists %d kinds of reading, and the sensor table has %d; list all, or call what was seen `evidence:`",
				listed.heading.brief(), len(kinds.names), len(r.readings))
		}
	}
	r.sensor, err = r.distributions(t, rows, "reading", &r.readingNames, nil)
	return err
}

// sensorRows returns each state's row. It takes the readings from the header, or else from the listed kinds, or else from the rows.
func (r *modelReader) sensorRows(t table, kinds *nameList) ([]*tableRow, error) {
	if order, _ := r.stateOrder(t.header); order != nil && len(t.rows) > 0 {
		if name, _ := cutRowName(t.rows[0], &r.stateNames, len(r.states)); name != nil && !r.stateNames.has(name) {
			return r.transposedRows(t, order)
		}
	}
	if t.header == nil {
		r.readingNames = *kinds
	} else if err := addNames(&r.readingNames, "reading", r.sensorColumns(t, kinds)); err != nil {
		return nil, err
	}
	rows, err := t.readRows("state", &r.stateNames, &r.readingNames, len(r.readingNames.names))
	if err != nil || r.readingNames.names != nil {
		return rows, err
	}
	for _, row := range rows {
		for _, name := range row.columns {
			if r.readingNames.has(name) {
				continue
			}
			if err := addNames(&r.readingNames, "reading", []phrase{name}); err != nil {
				return nil, err
			}
		}
	}
	return rows, nil
}

// sensorColumns returns the names in the sensor's header, without its corner.
func (r *modelReader) sensorColumns(t table, kinds *nameList) []phrase {
	names := listItems(t.header)
	if len(t.rows) == 0 {
		return names
	}
	rowName, rest := cutRowName(t.rows[0], &r.stateNames, len(names))
	if rowName == nil {
		rowName, rest = cutRowName(t.rows[0], &r.stateNames, len(names)-1)
	}
	width := len(rest.texts())
	if rest.has(partsCells) || len(rest.words()) > len(rest.split("", oneSpace)) && len(rest.split("", oneSpace)) > 1 {
		width = len(rest.joinCommas().texts())
	}
	for _, names := range [][]phrase{names, t.header.split("", severalSpaces), kinds.splitNames(t.header)} {
		extra := len(names) - width
		if extra == 0 {
			return names
		}
		if extra > 0 && rowName != nil && r.isCorner(slices.Concat(names[:extra]...), t.ownLine && extra == 1, kinds) {
			return names[extra:]
		}
	}
	return names
}

// isCorner reports whether what starts the sensor's header stands above the states' names, rather than being a reading.
func (r *modelReader) isCorner(start phrase, aboveNames bool, kinds *nameList) bool {
	for _, line := range r.parts[evidenceKey].lines() {
		if slices.ContainsFunc(line, func(t token) bool { return t.lower() == start[0].lower() }) {
			return false
		}
	}
	return !kinds.has(start) && !start[0].number && (aboveNames || isCornerTitle(start))
}

// transposedRows reads a sensor table that has a column for each state, and a row for each reading.
func (r *modelReader) transposedRows(t table, order []int) ([]*tableRow, error) {
	rows := make([]*tableRow, len(r.states))
	for state := range rows {
		rows[state] = &tableRow{at: t.header[0]}
	}
	for _, line := range t.rows {
		name, rest := cutRowName(line, &nameList{}, len(order))
		var row tableRow
		if err := row.read(rest, len(order), &r.stateNames); err != nil {
			return nil, err
		}
		if name == nil || row.columns != nil || len(row.values) != len(order) {
			return nil, line.errorf("the sensor table has a column for each state, so each row needs a reading's name and %d numbers; %q is not that", len(order), line.brief())
		}
		if err := addNames(&r.readingNames, "reading", []phrase{name}); err != nil {
			return nil, err
		}
		for column, state := range order {
			rows[state].values = append(rows[state].values, row.values[column])
		}
	}
	return rows, nil
}
