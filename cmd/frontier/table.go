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

	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/reports"
)

const gutter = "  "

// terminalWidth returns 0 if w is not a terminal, or its size is unknown.
func terminalWidth(w io.Writer) int {
	if file, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil {
			return width
		}
	}
	return 0
}

// textColumn is a column's heading and the cells that are shown, with the width of the widest.
type textColumn struct {
	cells   []string
	width   int
	numeric bool
}

// tableText formats a table within a width, which is unlimited if 0. Columns that do not
// fit go in further blocks below, each of which repeats the columns that name a row.
func tableText(columns []reports.Column, mostRows, width int) string {
	const leastRoom = 16 // below which the pieces are harder to read than long lines
	var set []textColumn
	naming := 0
	for i, column := range columns {
		c := textColumn{cells: append([]string{column.Name}, column.Cells[:min(len(column.Cells), mostRows)]...), numeric: column.Numeric}
		c.width = xslices.Max(c.cells, uniseg.StringWidth)
		set = append(set, c)
		if column.NamesRow {
			naming = i + 1
		}
	}
	var blocks []string
	names, rest := set[:naming], set[naming:]
	room := width - totalWidth(names)
	if room < leastRoom {
		room = totalWidth(rest)
	}
	for len(rest) > 0 {
		n := 1
		for n < len(rest) && totalWidth(rest[:n])+rest[n].width <= room {
			n++
		}
		rest[0].width = min(rest[0].width, room)
		blocks = append(blocks, joinColumns(slices.Concat(names, rest[:n])))
		rest = rest[n:]
	}
	text := strings.Join(blocks, "\n")
	if more := len(columns[0].Cells) - mostRows; more > 0 {
		text += fmt.Sprintf("and %d more rows in the report\n", more)
	}
	return text
}

// totalWidth is the width of some columns, each with the gutter after it.
func totalWidth(columns []textColumn) int {
	return xslices.Sum(columns, func(c textColumn) int { return c.width + len(gutter) })
}

// joinColumns prints columns side by side. Only the last may be narrower than its cells, which then wrap.
func joinColumns(columns []textColumn) string {
	var text strings.Builder
	for row := range columns[0].cells {
		var cells []string
		for i, c := range columns {
			cell := c.cells[row]
			switch spare := c.width - uniseg.StringWidth(cell); {
			case spare < 0:
				cell = strings.ReplaceAll(ansi.Wrap(cell, c.width, ""), "\n", "\n"+strings.Repeat(" ", totalWidth(columns[:i])))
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
