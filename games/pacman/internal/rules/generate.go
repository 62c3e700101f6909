package rules

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// Generator is the layout that is made from a seed.
var Generator = games.LayoutInfo{
	Name: "generated", Summary: "A new maze for every seed",
	Options: []games.Option{
		{Name: "width", Type: games.Whole, Default: "19", Min: 5, Max: MaxSide, Choices: []string{"9", "13", "19", "31"}, Help: "columns, with the border"},
		{Name: "height", Type: games.Whole, Default: "11", Min: 5, Max: MaxSide, Choices: []string{"7", "11", "15"}, Help: "rows, with the border"},
		{Name: "dots", Type: games.Whole, Default: "6", Max: MaxSide * MaxSide, Choices: []string{"1", "3", "6", "12", "20"}, Help: "dots to eat"},
		{Name: "ghosts", Type: games.Whole, Default: "0", Max: MaxGhosts, Choices: []string{"0", "1", "2", "4"}, Help: "ghosts' starting cells"},
		{Name: "capsules", Type: games.Whole, Default: "0", Max: MaxSide, Choices: []string{"0", "1", "2"}, Help: "capsules"},
		{Name: "loops", Type: games.Whole, Default: "20", Max: 100, Choices: []string{"0", "20", "50", "100"}, Help: "the percentage of inner walls knocked through; 0 leaves one way to each cell"},
		{Name: "open", Type: games.Whole, Default: "0", Max: 100, Choices: []string{"0", "50", "100"}, Help: "the percentage of free-standing pillars taken away, which makes open rooms"},
		{Name: "seed", Type: games.Whole, Default: "0", Max: 1 << 53, Choices: []string{"0", "1", "2", "3"}, Help: "fixes the maze; 0 takes the game's seed"},
	},
}

// generate returns the text of a maze in which every cell can be reached.
func generate(v games.Values, seed int64) (string, error) {
	random := rand.New(rand.NewPCG(uint64(seed), 0x6d617a65))
	rows := carve((v.Int("width")-1)|1, (v.Int("height")-1)|1, v.Int("loops"), random)
	if open := v.Int("open"); open > 0 {
		clearPillars(rows, open, random)
	}
	// Corridors need odd sides. An even one repeats the first line between them.
	if len(rows) < v.Int("height") {
		rows = slices.Insert(rows, 2, slices.Clone(rows[2]))
	}
	var floor []*byte
	for y := range rows {
		if len(rows[y]) < v.Int("width") {
			rows[y] = slices.Insert(rows[y], 2, rows[y][2])
		}
		for x := range rows[y] {
			if rows[y][x] == ' ' {
				floor = append(floor, &rows[y][x])
			}
		}
	}
	things := slices.Concat([]byte{'P'}, bytes.Repeat([]byte{'.'}, v.Int("dots")),
		bytes.Repeat([]byte{'o'}, v.Int("capsules")), bytes.Repeat([]byte{'G'}, v.Int("ghosts")))
	if len(things) > len(floor) {
		return "", input.Errorf("the generated maze has %d floor cells, too few for Pacman and %d dots, capsules and ghosts; ask for fewer, or for a larger maze", len(floor), len(things)-1)
	}
	random.Shuffle(len(floor), func(i, j int) { floor[i], floor[j] = floor[j], floor[i] })
	for i, thing := range things {
		*floor[i] = thing
	}
	return joinRows(rows), nil
}

// carve digs corridors by a random depth-first walk, and then knocks through some
// of the walls left between them. Both sides are odd.
func carve(width, height, loops int, random *rand.Rand) [][]byte {
	rows := make([][]byte, height)
	for y := range rows {
		rows[y] = bytes.Repeat([]byte{'%'}, width)
	}
	rows[1][1] = ' '
	for path := []Cell{{1, 1}}; len(path) > 0; {
		at := path[len(path)-1]
		var ways []Cell
		for _, d := range Offsets[:Stop] {
			if x, y := at.X+2*d.X, at.Y+2*d.Y; x > 0 && y > 0 && x < width && y < height && rows[y][x] == '%' {
				ways = append(ways, Cell{x, y})
			}
		}
		if len(ways) == 0 {
			path = path[:len(path)-1]
			continue
		}
		to := ways[random.IntN(len(ways))]
		rows[to.Y][to.X] = ' '
		rows[(at.Y+to.Y)/2][(at.X+to.X)/2] = ' '
		path = append(path, to)
	}
	for y := 1; y < height-1; y++ {
		for x := 1 + y%2; x < width-1; x += 2 {
			if random.IntN(100) < loops {
				rows[y][x] = ' '
			}
		}
	}
	return rows
}

// clearPillars takes away a percentage of the wall cells that touch no other wall.
func clearPillars(rows [][]byte, percent int, random *rand.Rand) {
	for y := 2; y < len(rows)-1; y += 2 {
		for x := 2; x < len(rows[y])-1; x += 2 {
			alone := !slices.ContainsFunc(Offsets[:Stop], func(d Cell) bool { return rows[y+d.Y][x+d.X] == '%' })
			if alone && random.IntN(100) < percent {
				rows[y][x] = ' '
			}
		}
	}
}
