package exam

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// textWidth is the width of a sheet as plain text.
const textWidth = 100

// Lines sets blocks as plain text of some width, with an empty line between them.
// The last column of a table wraps, and no line has a control character.
func Lines(blocks []Block, width int) (lines []string) {
	for i, block := range blocks {
		if i > 0 {
			lines = append(lines, "")
		}
		if block.Head == nil {
			lines = append(lines, wrap(block.Text, width)...)
		} else {
			lines = append(lines, tableLines(append([][]string{block.Head}, block.Rows...), width)...)
		}
	}
	return lines
}

func tableLines(rows [][]string, width int) (lines []string) {
	const gap, leastLast = 2, 24
	last := len(rows[0]) - 1
	widths := make([]int, last)
	for _, row := range rows {
		for i := range widths {
			widths[i] = max(widths[i], uniseg.StringWidth(oneLine(row[i]))+gap)
		}
	}
	for _, row := range rows {
		var start strings.Builder
		indent := 0
		for i, room := range widths {
			cell := oneLine(row[i])
			start.WriteString(cell + strings.Repeat(" ", room-uniseg.StringWidth(cell)))
			indent += room
		}
		lead := start.String()
		for _, line := range wrap(row[last], max(width-indent, leastLast)) {
			lines = append(lines, strings.TrimRight(lead+line, " "))
			lead = strings.Repeat(" ", indent)
		}
	}
	return lines
}

var plainSpaces = strings.NewReplacer("\n", " ", "\u00a0", " ")

func oneLine(s string) string { return input.Printable(plainSpaces.Replace(s)) }

// wrap breaks a text at its spaces, but for those that do not break, into at least one line.
func wrap(s string, width int) []string {
	lines := []string{""}
	for word := range strings.SplitSeq(s, " ") {
		word = oneLine(word)
		switch line := &lines[len(lines)-1]; {
		case *line == "":
			*line = word
		case uniseg.StringWidth(*line+" "+word) <= width:
			*line += " " + word
		default:
			lines = append(lines, word)
		}
	}
	return lines
}

// Grid returns the indices of a form's fields by row and column, with -1 where there is none.
// A row that has one wide blank has only that.
func (f Form) Grid() [][]int {
	grid := make([][]int, len(f.Rows))
	for i, field := range f.Fields {
		if field.Column == Wide {
			grid[field.Row] = []int{i}
			continue
		}
		if grid[field.Row] == nil {
			grid[field.Row] = slices.Repeat([]int{-1}, len(f.Columns))
		}
		grid[field.Row][field.Column] = i
	}
	return grid
}

// blanks returns a form as blocks to be filled in by hand.
func (f Form) blanks() (blocks []Block) {
	const blank = "________"
	if f.Columns != nil {
		blocks = []Block{{Head: append([]string{""}, f.Columns...)}}
	}
	for row, fields := range f.Grid() {
		if fields[0] >= 0 && f.Fields[fields[0]].Column == Wide {
			blocks = append(blocks, Block{Text: f.Rows[row] + " " + strings.Repeat(blank, 8)})
			continue
		}
		cells := []string{f.Rows[row]}
		for _, field := range fields {
			cells = append(cells, "")
			if field >= 0 {
				cells[len(cells)-1] = blank
			}
		}
		blocks[0].Rows = append(blocks[0].Rows, cells)
	}
	return blocks
}

// sheetTitle heads a sheet. It does not give the seed, from which anyone can print the solution.
func sheetTitle(index, count int) string {
	if count == 1 {
		return "Exam"
	}
	return "Exam, sheet " + text.Count(index+1)
}

func solutionTitle(index, count int, sheet Sheet) string {
	title := strings.Replace(sheetTitle(index, count), "Exam", "Worked solution", 1)
	if sheet.Questions[0].Fixture.Layout.Seeded {
		title += " (seed " + strconv.FormatInt(sheet.Seed, 10) + ")"
	}
	return title
}

// stepCommand returns the command that opens a question's problem in the stepper.
func (q *Question) stepCommand() string {
	return oneLine(input.ShellLine(append([]string{"frontier", "step"}, q.Fixture.Args()...)))
}

// pageBreak parts the sheets of a text, and those from the solutions.
const pageBreak = "\f\n"

// sheetsText returns the sheets, or their solutions, as plain text.
func sheetsText(sheets []Sheet, solved bool) string {
	pages := make([]string, len(sheets))
	for i, sheet := range sheets {
		lines := []string{sheetTitle(i, len(sheets)) + "    Name: " + strings.Repeat("_", 40)}
		if solved {
			lines = []string{solutionTitle(i, len(sheets), sheet)}
		}
		for n, q := range sheet.Questions {
			lines = append(lines, "", fmt.Sprintf("%d. %s", n+1, q.Title), "")
			if solved {
				lines = append(append(lines, Lines(q.Solution, textWidth)...), "", q.stepCommand())
			} else {
				lines = append(lines, Lines(slices.Concat(q.Task, q.Given, q.Form.blanks()), textWidth)...)
			}
		}
		pages[i] = strings.Join(lines, "\n") + "\n"
	}
	return strings.Join(pages, pageBreak)
}

// Print writes the sheets as plain text and then, on pages of their own, their worked solutions.
func Print(w io.Writer, sheets []Sheet) error {
	_, err := io.WriteString(w, sheetsText(sheets, false)+pageBreak+sheetsText(sheets, true))
	return err
}
