package ropasci

import (
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/ropasci/internal/agents"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts/input"
)

// generator is the puzzle that is made from a seed.
var generator = games.LayoutInfo{
	Name: "generated", Summary: "A new puzzle for every seed", Lenses: []lens.Kind{lens.Search},
	Options: []games.Option{
		{Name: "upper", Type: games.Whole, Default: "2", Min: 1, Max: rules.NumCells - 1, Choices: []string{"1", "2", "3", "4"}, Help: "Upper tokens"},
		{Name: "lower", Type: games.Whole, Default: "4", Min: 1, Max: rules.NumCells - 1, Choices: []string{"1", "2", "4", "6", "9"}, Help: "Lower tokens"},
		{Name: "blocks", Type: games.Whole, Default: "8", Max: rules.NumCells - 2, Choices: []string{"0", "8", "16", "24"}, Help: "blocks"},
		{Name: "seed", Type: games.Whole, Default: "0", Max: 1 << 53, Choices: []string{"0", "1", "2", "3"}, Help: "fixes the board; 0 takes the game's seed"},
	},
}

// generate returns the text of a board that can be won. Hexes and Upper's symbols
// are drawn uniformly, and each Lower token is the prey of a random Upper one. The
// blocks never cut the board in two.
func generate(v games.Values, seed int64) (string, error) {
	upper := v.Int("upper")
	lower := v.Int("lower")
	blocks := v.Int("blocks")
	if upper+lower+blocks > rules.NumCells {
		return "", input.Errorf("the board has %d hexes, too few for %d tokens and %d blocks; ask for fewer", rules.NumCells, upper+lower, blocks)
	}
	random := rand.New(rand.NewPCG(uint64(seed), 0x726f7061))
	const draws = 100
	for range draws {
		text := rules.RandomBoard(upper, lower, blocks, random)
		p, err := ParseBoard(generator.Name, text)
		if err != nil {
			return "", err
		}
		if agents.WinsByRollout(p, random) {
			return text, nil
		}
	}
	return "", input.Errorf("none of %d boards with %d tokens and %d blocks could be won; ask for a less crowded one", draws, upper+lower, blocks)
}
