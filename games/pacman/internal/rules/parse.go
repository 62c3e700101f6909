package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// MaxSide is the most rows, and the most columns, that a maze may have.
const MaxSide = 500

// row is a line of a maze file.
type row struct {
	line    int
	symbols []rune
}

// ParseMaze reads the text of a .lay file, which errors call name. There is a line
// for each row, the top one first: % is a wall, . a dot, o a capsule, P Pacman, G or
// a digit from 1 to 4 a ghost, and anything else floor.
func ParseMaze(name, text string) (*Maze, error) {
	text, err := input.Decode(name, []byte(text))
	if err != nil {
		return nil, err
	}
	if !strings.Contains(text, "P") { // a maze typed all in lower case
		text = strings.NewReplacer("p", "P", "g", "G").Replace(text)
	}
	m := &Maze{}
	rows, err := m.readRows(name, text)
	if err != nil {
		return nil, err
	}
	if err := m.place(name, rows); err != nil {
		return nil, err
	}
	m.buildTables()
	distance := m.DistancesFrom(m.PacmanStart)
	for _, dot := range m.Items[:m.DotCount] {
		c := m.Cell(dot)
		if distance[dot] == Unreached {
			return nil, input.At(name, rows[m.height-1-c.Y].line,
				"the dot in column %d, at %v, is unreachable, so the game cannot be won; open a way to it or remove it", c.X+1, c)
		}
	}
	return m, nil
}

// readRows splits the text into rows of one width, with wall all round.
func (m *Maze) readRows(name, text string) ([]row, error) {
	var rows []row
	line := 0
	for raw := range strings.Lines(text) {
		line++
		raw = strings.TrimSpace(raw)
		if raw == "" {
			continue
		}
		r := row{line, []rune(raw)}
		if len(rows) == 0 {
			m.width = len(r.symbols)
		}
		switch n := len(r.symbols); {
		case m.width > MaxSide || len(rows) == MaxSide:
			return nil, input.At(name, line, "the maze is too large: the limit is %d rows and %d columns", MaxSide, MaxSide)
		case len(rows) == 0 && !strings.Contains(raw, "%"):
			return nil, input.At(name, line, "this is not a maze: its first line must be the top border, a row of %% walls")
		case n < m.width && (r.symbols[0] != '%' || r.symbols[n-1] != '%'):
			return nil, input.At(name, line, "the border is open, or the maze ragged: each row must start and end with %% and be %d wide like the first", m.width)
		case n < m.width, n > m.width && r.symbols[m.width-1] != '%':
			return nil, input.At(name, line, "the maze is ragged: this row is %d wide and the first is %d; make all rows the same width", n, m.width)
		case n > m.width: // the course's engine plays such mazes
			m.Warnings = append(m.Warnings, input.At(name, line, "the maze is ragged: this row is %d wide, and is cut to the first row's %d", n, m.width).Error())
		}
		r.symbols = r.symbols[:m.width]
		rows = append(rows, r)
	}
	m.height = len(rows)
	if m.height == 0 {
		return nil, input.At(name, 0, "the maze is empty; draw one with %% for walls, . for dots and P for Pacman")
	}
	for i, r := range rows {
		for x, symbol := range r.symbols {
			if symbol != '%' && (i == 0 || i == m.height-1 || x == 0 || x == m.width-1) {
				return nil, input.At(name, r.line, "the border is open in column %d; put a %% there, as there is no wrap-around", x+1)
			}
		}
	}
	return rows, nil
}

// place finds the walls, the items and the players.
func (m *Maze) place(name string, rows []row) error {
	type ghost struct {
		rank rune
		Cell
	}
	var ghosts []ghost
	var capsules []Spot
	pacmanLine := 0
	m.IsWall = make([]bool, m.width*m.height)
	for x := range m.width { // items are numbered by x, then y, as the course lists them
		for y := range m.height {
			r := rows[m.height-1-y]
			c := Cell{x, y}
			switch symbol := r.symbols[x]; symbol {
			case '%':
				m.IsWall[m.Spot(c)] = true
			case '.':
				m.Items = append(m.Items, m.Spot(c))
			case 'o', 'O':
				capsules = append(capsules, m.Spot(c))
			case 'G':
				ghosts = append(ghosts, ghost{'1', c})
			case '1', '2', '3', '4':
				ghosts = append(ghosts, ghost{symbol, c})
			case 'P':
				if pacmanLine != 0 {
					return input.At(name, max(r.line, pacmanLine), "there is a second Pacman (the other is on line %d); keep one P", min(r.line, pacmanLine))
				}
				m.PacmanStart = m.Spot(c)
				pacmanLine = r.line
			}
		}
	}
	if pacmanLine == 0 {
		return input.At(name, 0, "the maze has no Pacman; put a P on a floor cell")
	}
	m.DotCount = len(m.Items)
	m.Items = append(m.Items, capsules...)
	slices.SortStableFunc(ghosts, func(a, b ghost) int { return cmp.Compare(a.rank, b.rank) })
	m.GhostStarts = xslices.Map(ghosts, func(g ghost) Spot { return m.Spot(g.Cell) })
	return nil
}

// typedMaze is a maze given in place of a name, with a slash between its rows.
// Its walls may be typed as #, since no quotes keep cmd from expanding what stands between two percent signs.
var typedMaze = regexp.MustCompile(`^(%%%+|###+)/`)

// ReadLayout returns a maze that is typed, generated, or found by its name in one of the folders or among ours.
func ReadLayout(layout string, folders []string, seed int64) (layouts.File, error) {
	if typedMaze.MatchString(layout) {
		if layout[0] == '#' {
			layout = strings.ReplaceAll(layout, "#", "%")
		}
		return layouts.File{Name: TypedName, Source: layouts.Inline, Text: strings.ReplaceAll(layout, "/", "\n") + "\n"}, nil
	}
	name, settings, _ := strings.Cut(layout, ":")
	if !strings.EqualFold(name, Generator.Name) {
		return layouts.Shelf{Game: "pacman", Extension: ".lay", Folders: folders, Others: []string{Generator.Name}}.Find(layout)
	}
	return Generator.Generate(settings, seed, generate)
}
