// Package sheet writes the files that a teacher may edit, so that nothing typed into one is lost.
//
// Beside such a file, the hidden folder ".written" remembers what Frontier put in it. Whatever
// differs from that was typed.
package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io/fs"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/frontier/frontier/layouts/input"
)

// ByteOrderMark begins every CSV file of ours. Without it, Excel does not read the file as UTF-8.
const ByteOrderMark = "\ufeff"

const maxSize = 64 << 20

// Sheet is a table under a header. Every row is as long as the header.
type Sheet struct {
	Header []string
	Rows   [][]string
	// Comma separates the cells. It is ',' if 0. With ';', numbers are written with a decimal comma.
	Comma rune
	// Titles is how many of the last rows stood above the header.
	Titles int
}

// Column returns the index of the column with a name, in any case, or -1.
func (s *Sheet) Column(name string) int {
	return slices.IndexFunc(s.Header, func(h string) bool { return strings.EqualFold(strings.TrimSpace(h), name) })
}

// Cell returns a row's text in the named column, or "" if there is no such column.
func (s *Sheet) Cell(row []string, name string) string {
	column := s.Column(name)
	if column < 0 {
		return ""
	}
	return unescape(strings.TrimSpace(row[column]))
}

// Set changes a cell, and adds its column if need be.
func (s *Sheet) Set(row int, name, cell string) {
	if s.Column(name) < 0 {
		s.Header = append(s.Header, name)
		for i := range s.Rows {
			s.Rows[i] = append(s.Rows[i], "")
		}
	}
	s.Rows[row][s.Column(name)] = cell
}

var separatorLine = regexp.MustCompile(`(?i)\Asep=.\n`)

// Read reads a CSV file as a spreadsheet saves it. Its header is the first row that has one of the given
// names. It returns nil if there is no file, or an empty one.
func Read(path string, names ...string) (*Sheet, error) {
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	text, err := input.ReadFile(path, maxSize)
	if err != nil || strings.TrimSpace(text) == "" {
		return nil, err
	}
	text = separatorLine.ReplaceAllString(text, "")
	for _, comma := range ",;\t" {
		s := parse(text, comma, names)
		if s != nil {
			return s, nil
		}
	}
	return nil, input.At(path, 0, "this file has no column %q, so it is not Frontier's and is left alone; move it, or write elsewhere (--out)", names[0])
}

// parse returns nil if no row is a header. Rows above the header, such as a title, are moved to the end.
func parse(text string, comma rune, names []string) *Sheet {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = comma
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = comma != '\t'
	rows, _ := reader.ReadAll() // with those settings, any text is CSV
	rows = slices.DeleteFunc(rows, isBlank)
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	for i, row := range rows {
		rows[i] = append(row, make([]string, width-len(row))...)
	}
	for i, row := range rows {
		s := &Sheet{Header: row, Comma: comma, Titles: i}
		if slices.ContainsFunc(names, func(name string) bool { return s.Column(name) >= 0 }) {
			s.Rows = slices.Concat(rows[i+1:], rows[:i])
			return s
		}
	}
	return nil
}

func isBlank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }

// bytes returns the sheet as a CSV file.
func (s *Sheet) bytes(crlf bool) []byte {
	data := bytes.NewBufferString(ByteOrderMark)
	w := csv.NewWriter(data)
	w.UseCRLF = crlf
	if s.Comma != 0 {
		w.Comma = s.Comma
	}
	_ = w.WriteAll(append([][]string{s.Header}, s.Rows...)) // a buffer takes anything
	return data.Bytes()
}

// Escape keeps a spreadsheet from reading a user's text as a formula.
func Escape(text string) string {
	start := strings.TrimSpace(text)
	_, isNumber := number(text)
	if start == "" || start == "-" || isNumber || !strings.ContainsAny(start[:1], "=+-@") {
		return text
	}
	return "'" + text
}

func unescape(cell string) string {
	rest, quoted := strings.CutPrefix(cell, "'")
	if quoted && Escape(rest) != rest {
		return rest
	}
	return cell
}

var numeral = regexp.MustCompile(`^[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?$`)

func number(cell string) (value float64, isNumber bool) {
	if !numeral.MatchString(cell) {
		return 0, false
	}
	value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return value, err == nil
}

// Normal returns a cell in a form that a spreadsheet's saving does not change: 007 and 7,0 are both 7,
// and an accent is the same whether it is joined to its letter or, as macOS writes it, follows it.
func Normal(cell string) string {
	cell = unescape(strings.TrimSpace(cell))
	value, isNumber := number(cell)
	switch {
	case !isNumber:
		return norm.NFC.String(cell)
	case strings.Trim(cell, "0123456789") == "": // perhaps an ID, all of whose digits count
		return cmp.Or(strings.TrimLeft(cell, "0"), "0")
	case value == math.Trunc(value):
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return strconv.FormatFloat(value, 'g', 10, 64) // Excel saves the digits that it shows
}

// isSavedAs reports whether a spreadsheet could have made one cell of another. It saves 202312345678 as 2.02312E+11.
func isSavedAs(ours, saved string) bool {
	if Normal(ours) == Normal(saved) {
		return true
	}
	exact, isNumber := number(ours)
	rounded, isRounded := number(strings.TrimSpace(saved))
	return isNumber && isRounded && strings.Contains(saved, "E+") && math.Abs(exact-rounded) <= 1e-5*math.Abs(exact)
}
