package diagnose

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/xslices"
)

// mazeText is a small maze as --layout takes it: a slash between the rows, and _ for floor.
type mazeText string

// Bordered returns the maze of some rows with a border round them.
func Bordered(inside string) mazeText {
	rows := strings.Split(inside, "/")
	border := strings.Repeat("%", len(rows[0])+2)
	return mazeText(border + "/%" + strings.Join(rows, "%/%") + "%/" + border)
}

// mazeTextOf draws a first position.
func mazeTextOf(s rules.State) mazeText {
	m := s.Maze()
	rows := make([][]byte, m.Height())
	for y := range rows {
		rows[y] = m.WallRow(y, '_')
	}
	put := func(symbol byte, cells ...rules.Cell) {
		for _, c := range cells {
			rows[c.Y][c.X] = symbol
		}
	}
	put('.', s.Dots()...)
	put('o', s.Capsules()...)
	put('P', s.Pacman())
	put('G', xslices.Map(s.GhostStates, rules.GhostState.Cell)...)
	slices.Reverse(rows)
	return joinRows(rows)
}

func joinRows(rows [][]byte) mazeText { return mazeText(bytes.Join(rows, []byte{'/'})) }

func (k mazeText) rows() [][]byte        { return bytes.Split([]byte(k), []byte{'/'}) }
func (k mazeText) count(mark string) int { return strings.Count(string(k), mark) }
func (k mazeText) floor() int            { return len(k) - k.count("%") - k.count("/") }

// Text is the maze as a .lay file.
func (k mazeText) Text() string {
	return strings.NewReplacer("/", "\n", "_", " ").Replace(string(k)) + "\n"
}

// start returns the first position with every ghost, and whether the text is a maze.
func (k mazeText) start() (rules.State, bool) {
	m, err := rules.ParseMaze("", k.Text())
	if err != nil {
		return rules.State{}, false
	}
	return m.Start(rules.MaxGhosts), true
}

func bySize(a, b mazeText) int {
	return cmp.Or(cmp.Compare(a.floor(), b.floor()), cmp.Compare(len(a), len(b)), cmp.Compare(a.count("."), b.count(".")))
}

// tidy walls up what neither Pacman nor a ghost can reach, and trims the spare walls.
// It reports whether that is a maze.
func (k mazeText) tidy() (mazeText, bool) {
	s, ok := k.start()
	if !ok {
		return k, false
	}
	m := s.Maze()
	rows := k.rows()
	distances := xslices.Map(append([]rules.Spot{s.At}, m.GhostStarts...), m.DistancesFrom)
	low, high := rules.Cell{X: m.Width(), Y: m.Height()}, rules.Cell{}
	for y, row := range rows {
		for x := range row {
			at := m.Spot(rules.Cell{X: x, Y: m.Height() - 1 - y})
			if !slices.ContainsFunc(distances, func(d []int32) bool { return d[at] != rules.Unreached }) {
				row[x] = '%'
				continue
			}
			low, high = rules.Cell{X: min(low.X, x), Y: min(low.Y, y)}, rules.Cell{X: max(high.X, x), Y: max(high.Y, y)}
		}
	}
	rows = rows[low.Y-1 : high.Y+2]
	for y := range rows {
		rows[y] = rows[y][low.X-1 : high.X+2]
	}
	return joinRows(rows), true
}

// traits is what a simpler maze must keep, lest it show another bug: whether
// it has a dot, a ghost, a Pacman who can move, and a ghost that cannot.
func (k mazeText) traits() [4]bool {
	s, _ := k.start()
	stuck := func(at rules.Spot) bool { return s.Maze().Exits[at] == 0 }
	return [4]bool{s.DotsLeft > 0, len(s.GhostStates) > 0, stuck(s.At), slices.ContainsFunc(s.Maze().GhostStarts, stuck)}
}

// simpler returns the mazes that lack one row, column, dot or floor cell of this one, the smallest first.
func (k mazeText) simpler() (mazes []mazeText) {
	traits := k.traits()
	try := func(change func(rows [][]byte) [][]byte) {
		next, ok := joinRows(change(k.rows())).tidy()
		if ok && bySize(next, k) < 0 && next.traits() == traits && !slices.Contains(mazes, next) {
			mazes = append(mazes, next)
		}
	}
	whole := k.rows()
	for x := 1; x < len(whole[0])-1; x++ {
		try(func(rows [][]byte) [][]byte {
			for y := range rows {
				rows[y] = slices.Delete(rows[y], x, x+1)
			}
			return rows
		})
	}
	for y := 1; y < len(whole)-1; y++ {
		try(func(rows [][]byte) [][]byte { return slices.Delete(rows, y, y+1) })
		for x, mark := range whole[y] {
			for _, instead := range map[byte][]byte{'_': {'%'}, '.': {'%', '_'}, 'o': {'_'}, 'G': {'_'}}[mark] {
				try(func(rows [][]byte) [][]byte {
					rows[y][x] = instead
					return rows
				})
			}
		}
	}
	slices.SortStableFunc(mazes, bySize)
	return mazes
}

// randomMaze scatters walls over a room, and then some marks over what is left. Not every try makes a maze.
func randomMaze(random *rand.Rand, width, height, wallPercent int, marks string) (mazeText, bool) {
	cells := bytes.Repeat([]byte{'_'}, width*height)
	for i := range cells {
		if random.IntN(100) < wallPercent {
			cells[i] = '%'
		}
	}
	if len(marks) > len(cells) {
		return "", false
	}
	for i, at := range random.Perm(len(cells))[:len(marks)] {
		cells[at] = marks[i]
	}
	return Bordered(string(joinRows(slices.Collect(slices.Chunk(cells, width))))).tidy()
}

// collect returns the given mazes and so many more from a maker, the smallest first.
func collect(given []string, more int, maker func() (mazeText, bool)) []mazeText {
	mazes := xslices.Map(given, Bordered)
	for len(mazes) < len(given)+more {
		if k, ok := maker(); ok && !slices.Contains(mazes, k) {
			mazes = append(mazes, k)
		}
	}
	slices.SortStableFunc(mazes, bySize)
	return mazes
}
