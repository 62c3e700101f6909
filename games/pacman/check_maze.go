package pacman

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
)

// sketch is a small maze as --layout takes it: a slash between the rows, and _ for floor.
type sketch string

// framed returns the sketch of some rows with a border round them.
func framed(inside string) sketch {
	rows := strings.Split(inside, "/")
	border := strings.Repeat("%", len(rows[0])+2)
	return sketch(border + "/%" + strings.Join(rows, "%/%") + "%/" + border)
}

// sketchOf draws a first position.
func sketchOf(s State) sketch {
	m := s.maze
	rows := make([][]byte, m.height)
	for y := range rows {
		rows[y] = m.wallRow(y, '_')
	}
	put := func(symbol byte, cells ...Cell) {
		for _, c := range cells {
			rows[c.Y][c.X] = symbol
		}
	}
	put('.', s.Dots()...)
	put('o', s.Capsules()...)
	put('P', s.Pacman())
	for _, g := range s.ghosts {
		put('G', g.cell())
	}
	slices.Reverse(rows)
	return sketchFrom(rows)
}

func sketchFrom(rows [][]byte) sketch { return sketch(bytes.Join(rows, []byte{'/'})) }

func (k sketch) rows() [][]byte        { return bytes.Split([]byte(k), []byte{'/'}) }
func (k sketch) count(mark string) int { return strings.Count(string(k), mark) }
func (k sketch) floor() int            { return len(k) - k.count("%") - k.count("/") }

// text is the maze as a .lay file.
func (k sketch) text() string {
	return strings.NewReplacer("/", "\n", "_", " ").Replace(string(k)) + "\n"
}

// start returns the first position with every ghost, and whether the sketch is a maze.
func (k sketch) start() (State, bool) {
	m, err := ParseMaze("", k.text())
	if err != nil {
		return State{}, false
	}
	return m.Start(maxGhosts), true
}

func bySize(a, b sketch) int {
	return cmp.Or(cmp.Compare(a.floor(), b.floor()), cmp.Compare(len(a), len(b)), cmp.Compare(a.count("."), b.count(".")))
}

// tidy walls up what neither Pacman nor a ghost can reach, and trims the spare walls.
// It reports whether that is a maze.
func (k sketch) tidy() (sketch, bool) {
	s, ok := k.start()
	if !ok {
		return k, false
	}
	m, rows := s.maze, k.rows()
	var distances [][]int32
	for _, from := range append([]spot{s.pacman}, m.ghosts...) {
		distances = append(distances, m.distancesFrom(from))
	}
	low, high := Cell{m.width, m.height}, Cell{}
	for y, row := range rows {
		for x := range row {
			at := m.spot(Cell{x, m.height - 1 - y})
			if !slices.ContainsFunc(distances, func(d []int32) bool { return d[at] != unreached }) {
				row[x] = '%'
				continue
			}
			low, high = Cell{min(low.X, x), min(low.Y, y)}, Cell{max(high.X, x), max(high.Y, y)}
		}
	}
	rows = rows[low.Y-1 : high.Y+2]
	for y := range rows {
		rows[y] = rows[y][low.X-1 : high.X+2]
	}
	return sketchFrom(rows), true
}

// character is what a simpler maze must keep, lest it show another bug: whether
// it has a dot, a ghost, a Pacman who can move, and a ghost that cannot.
func (k sketch) character() [4]bool {
	s, _ := k.start()
	stuck := func(at spot) bool { return s.maze.exits[at] == 0 }
	return [4]bool{s.dots > 0, len(s.ghosts) > 0, stuck(s.pacman), slices.ContainsFunc(s.maze.ghosts, stuck)}
}

// simpler returns the mazes that lack one row, column, dot or floor cell of this one, the smallest first.
func (k sketch) simpler() (mazes []sketch) {
	character := k.character()
	try := func(change func(rows [][]byte) [][]byte) {
		next, ok := sketchFrom(change(k.rows())).tidy()
		if ok && bySize(next, k) < 0 && next.character() == character && !slices.Contains(mazes, next) {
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

// randomSketch scatters walls over a room, and then some marks over what is left. Not every try makes a maze.
func randomSketch(random *rand.Rand, width, height, wallPercent int, marks string) (sketch, bool) {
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
	return framed(string(sketchFrom(slices.Collect(slices.Chunk(cells, width))))).tidy()
}

// collect returns the given mazes and so many more from a maker, the smallest first.
func collect(given []string, more int, maker func() (sketch, bool)) (mazes []sketch) {
	for _, inside := range given {
		mazes = append(mazes, framed(inside))
	}
	for len(mazes) < len(given)+more {
		if k, ok := maker(); ok && !slices.Contains(mazes, k) {
			mazes = append(mazes, k)
		}
	}
	slices.SortStableFunc(mazes, bySize)
	return mazes
}
