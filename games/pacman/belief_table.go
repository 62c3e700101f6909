package pacman

import "github.com/frontier/frontier/games/pacman/internal/rules"

func pairsOf(cells []rules.Cell) (pairs [][2]int) {
	for _, c := range cells {
		pairs = append(pairs, [2]int{c.X, c.Y})
	}
	return pairs
}

func cellsOf(pairs [][2]int) (cells []rules.Cell) {
	for _, p := range pairs {
		cells = append(cells, rules.Cell{X: p[0], Y: p[1]})
	}
	return cells
}
