package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// typedSuffix ends the name of the column that takes what was typed over one of ours.
const typedSuffix = " (typed)"

// identityColumn is remembered, and not shown. See [Options].
const identityColumn = "(identity)"

// Table is a CSV file of ours, as it is now and as we wrote it.
type Table struct {
	Path string
	// Now is nil if there is no file.
	Now *Sheet

	keys    []string
	written []keyedSheet // the last that was written, and one that may have been when we were killed
}

// keyedSheet is a sheet with its rows by their keys.
type keyedSheet struct {
	*Sheet
	rows map[string][]string
}

// Open reads a table whose rows are told apart by some of its columns. It refuses a file that has none of those, nor of the others.
func Open(path string, keys []string, others ...string) (*Table, error) {
	now, err := Read(path, slices.Concat(keys, others)...)
	if err != nil {
		return nil, err
	}
	t := &Table{Path: path, Now: now, keys: keys}
	for _, memo := range []string{memoOf(path), memoOf(path) + nextSuffix} {
		written, _ := Read(memo, keys...) // without it, less is known
		if written != nil {
			t.written = append(t.written, t.index(written))
		}
	}
	return t, nil
}

// IsOurs reports whether the file is absent, or is remembered as written by us.
func (t *Table) IsOurs() bool { return t.Now == nil || t.written != nil }

func (t *Table) key(s *Sheet, row []string) string {
	parts := xslices.Map(t.keys, func(name string) string { return Normal(s.Cell(row, name)) })
	return strings.Join(parts, "\n")
}

func (t *Table) index(s *Sheet) keyedSheet {
	rows := make(map[string][]string, len(s.Rows))
	for _, row := range s.Rows {
		rows[t.key(s, row)] = row
	}
	return keyedSheet{s, rows}
}

// WroteRow reports whether we wrote a row that has these cells in the key columns.
func (t *Table) WroteRow(keys ...string) bool {
	key := t.key(&Sheet{Header: t.keys}, keys)
	return slices.ContainsFunc(t.written, func(w keyedSheet) bool { return w.rows[key] != nil })
}

// WroteCell reports whether a cell of one of Now's rows is as we wrote it.
func (t *Table) WroteCell(row []string, column string) bool {
	return slices.ContainsFunc(t.written, func(w keyedSheet) bool {
		ours := t.asWritten(w, row)
		return ours != nil && w.Column(column) >= 0 && isSavedAs(w.Cell(ours, column), t.Now.Cell(row, column))
	})
}

// asWritten returns one of Now's rows as we wrote it, or nil if that cannot be told.
func (t *Table) asWritten(w keyedSheet, row []string) []string {
	key := t.key(t.Now, row)
	if w.rows[key] != nil || !strings.Contains(strings.Join(row, ""), "E+") {
		return w.rows[key]
	}
	like := xslices.Filter(w.Rows, func(ours []string) bool {
		return xslices.All(t.keys, func(name string) bool { return isSavedAs(w.Cell(ours, name), t.Now.Cell(row, name)) })
	})
	if len(like) != 1 {
		return nil
	}
	return like[0]
}

// identityOf returns what one of Now's rows was written for, or "".
func (t *Table) identityOf(row []string) string {
	for _, w := range t.written {
		ours := t.asWritten(w, row)
		if ours != nil {
			return w.Cell(ours, identityColumn)
		}
	}
	return ""
}

func (t *Table) wroteColumn(name string) bool {
	return slices.ContainsFunc(t.written, func(w keyedSheet) bool { return w.Column(name) >= 0 })
}

// Options say how a table is saved.
type Options struct {
	CRLF bool // lines end as on Windows
	// Found, if set, is the sheet that would have been written had nothing been typed. The fresh one then has the typed
	// values of the columns in Adopted already, and its rows come in the same order.
	Found   *Sheet
	Adopted []string
	// Identities, if set, says what each fresh row stands for. What was typed stays with a row whose keys have changed.
	Identities []string
}

// Save replaces our cells by those of fresh. The teacher's columns and rows stay, and a cell that was
// typed over moves to a column of its own. It returns a warning if one did.
func (t *Table) Save(fresh Sheet, o Options) (warnings []string, err error) {
	m := merger{table: t, fresh: &fresh, adopted: o.Adopted, identities: o.Identities, merged: Sheet{Header: slices.Clone(fresh.Header)}}
	m.merge()
	if m.moved > 0 {
		warnings = append(warnings, fmt.Sprintf("%s: %s that had been typed over ours moved to the columns that end in %q",
			t.Path, text.Plural(m.moved, "cell"), strings.TrimSpace(typedSuffix)))
	}
	if m.doubtful {
		kept, err := SetAside(t.Path)
		if err != nil {
			return nil, err
		}
		warnings = append(warnings, kept...)
	}
	remembered := cmp.Or(o.Found, &fresh)
	for i, identity := range o.Identities {
		remembered.Set(i, identityColumn, identity)
	}
	return warnings, write(t.Path, m.merged.bytes(o.CRLF), remembered.bytes(false))
}
