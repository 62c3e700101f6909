package snakegrid

import (
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

// Picture is a board as a file draws it: a character for each cell, in lower case.
type Picture struct {
	Width, Height int

	name  string
	rows  [][]rune
	lines []int // the file's line for each row
}

// ReadPicture reads rows of equal length that hold only the given symbols. It skips
// blank lines and the blanks between symbols.
func ReadPicture(name, text, symbols string) (*Picture, error) {
	p := &Picture{name: name}
	number := 0
	for line := range strings.Lines(text) {
		number++
		row := []rune(strings.ToLower(strings.Join(strings.Fields(line), "")))
		for _, r := range row {
			if !strings.ContainsRune(symbols, r) {
				return nil, input.At(name, number, "%q means nothing on this board; use one of %s", r, symbols)
			}
		}
		switch {
		case len(row) == 0:
			continue
		case len(p.rows) > 0 && len(row) != p.Width:
			return nil, input.At(name, number, "this row has %d cells and the first has %d; make them equal, with . for an empty cell", len(row), p.Width)
		}
		p.rows = append(p.rows, row)
		p.lines = append(p.lines, number)
		p.Width, p.Height = len(row), len(p.rows)
	}
	if p.Height == 0 {
		return nil, input.At(name, 0, "the file is empty; draw a row of the board on each line")
	}
	return p, nil
}

// At returns a cell's symbol, or 0 off the board.
func (p *Picture) At(c Cell) rune {
	if c.X < 0 || c.Y < 0 || c.X >= p.Width || c.Y >= p.Height {
		return 0
	}
	return p.rows[c.Y][c.X]
}

// Find returns the cells that hold any of the symbols, in reading order.
func (p *Picture) Find(symbols string) (cells []Cell) {
	for y, row := range p.rows {
		for x, r := range row {
			if strings.ContainsRune(symbols, r) {
				cells = append(cells, Cell{x, y})
			}
		}
	}
	return cells
}

// Errorf returns an error about the line that a cell is on.
func (p *Picture) Errorf(at Cell, format string, args ...any) error {
	return input.At(p.name, p.lines[at.Y], format, args...)
}

// Arrows are the symbols of a body's segments, by direction. Each points toward the head.
const Arrows = "^v<>"

// Snakes returns the cells of each snake, head (@) first, in the reading order of the heads.
func (p *Picture) Snakes() ([][]Cell, error) {
	var snakes [][]Cell
	joined := map[Cell]bool{}
	for _, head := range p.Find("@") {
		cells := []Cell{head}
		for i := 0; i < len(cells); i++ {
			for _, d := range Directions {
				if behind := cells[i].Toward(d.Opposite()); p.At(behind) == rune(Arrows[d]) {
					cells = append(cells, behind)
					joined[behind] = true
				}
			}
			if len(cells) > i+2 {
				return nil, p.Errorf(cells[i], "two segments point at %v; a snake cannot fork", cells[i])
			}
		}
		snakes = append(snakes, cells)
	}
	for _, c := range p.Find(Arrows) {
		if !joined[c] {
			return nil, p.Errorf(c, "the segment at %v leads to no head; point each arrow at the next segment, and the last at @", c)
		}
	}
	return snakes, nil
}

// Between returns the direction from a cell to its neighbour.
func Between(from, to Cell) Direction {
	for _, d := range Directions {
		if from.Toward(d) == to {
			return d
		}
	}
	return Right
}
