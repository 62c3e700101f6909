package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"github.com/frontier/frontier/reports"
)

const gutter = "  "

// terminalWidth returns 0 if w is no terminal, or will not say.
func terminalWidth(w io.Writer) int {
	if file, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil {
			return width
		}
	}
	return 0
}

// setColumn is a column's heading and the cells that are shown, with the width of the widest.
type setColumn struct {
	cells   []string
	width   int
	numeric bool
}

// tableText sets a table in a width, or in any if that is 0. The columns that
// do not fit follow beneath, behind those that name a row.
func tableText(columns []reports.Column, mostRows, width int) string {
	const leastRoom = 16 // below which the pieces are harder to read than long lines
	var set []setColumn
	naming := 0
	for i, column := range columns {
		c := setColumn{cells: append([]string{column.Name}, column.Cells[:min(len(column.Cells), mostRows)]...), numeric: column.Numeric}
		for _, cell := range c.cells {
			c.width = max(c.width, uniseg.StringWidth(cell))
		}
		if set = append(set, c); slices.Contains([]string{"Agent", "Opponent", "Seat", "Minus"}, column.Name) {
			naming = i + 1
		}
	}
	var blocks []string
	names, rest := set[:naming], set[naming:]
	room := width - span(names)
	if room < leastRoom {
		room = span(rest)
	}
	for len(rest) > 0 {
		n := 1
		for n < len(rest) && span(rest[:n])+rest[n].width <= room {
			n++
		}
		rest[0].width = min(rest[0].width, room)
		blocks, rest = append(blocks, block(slices.Concat(names, rest[:n]))), rest[n:]
	}
	text := strings.Join(blocks, "\n")
	if more := len(columns[0].Cells) - mostRows; more > 0 {
		text += fmt.Sprintf("and %d more rows in the report\n", more)
	}
	return text
}

// span is the width of some columns, each with the gutter after it.
func span(columns []setColumn) (width int) {
	for _, c := range columns {
		width += c.width + len(gutter)
	}
	return width
}

// block sets columns side by side. Only the last may be narrower than its cells, which then wrap.
func block(columns []setColumn) string {
	var text strings.Builder
	for row := range columns[0].cells {
		var cells []string
		for i, c := range columns {
			cell := c.cells[row]
			switch spare := c.width - uniseg.StringWidth(cell); {
			case spare < 0:
				cell = strings.ReplaceAll(ansi.Wrap(cell, c.width, ""), "\n", "\n"+strings.Repeat(" ", span(columns[:i])))
			case c.numeric:
				cell = strings.Repeat(" ", spare) + cell
			default:
				cell += strings.Repeat(" ", spare)
			}
			cells = append(cells, cell)
		}
		text.WriteString(strings.TrimRight(strings.Join(cells, gutter), " ") + "\n")
	}
	return text.String()
}
