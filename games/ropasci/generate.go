package ropasci

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

// generator is the puzzle that is made from a seed.
var generator = games.LayoutInfo{
	Name: "generated", Summary: "A new puzzle for every seed", Lenses: []lens.Kind{lens.Search},
	Options: []games.Option{
		{Name: "upper", Type: games.Whole, Default: "2", Min: 1, Max: cells - 1, Choices: []string{"1", "2", "3", "4"}, Help: "Upper tokens"},
		{Name: "lower", Type: games.Whole, Default: "4", Min: 1, Max: cells - 1, Choices: []string{"1", "2", "4", "6", "9"}, Help: "Lower tokens"},
		{Name: "blocks", Type: games.Whole, Default: "8", Max: cells - 2, Choices: []string{"0", "8", "16", "24"}, Help: "blocks"},
		{Name: "seed", Type: games.Whole, Default: "0", Max: 1 << 53, Choices: []string{"0", "1", "2", "3"}, Help: "fixes the board; 0 takes the game's seed"},
	},
}

// generate returns the text of a board that can be won. Hexes and Upper's symbols
// are drawn uniformly, and each Lower token is the prey of a random Upper one. The
// blocks never cut the board in two.
func generate(v games.Values, seed int64) (string, error) {
	upper, lower, blocks := v.Int("upper"), v.Int("lower"), v.Int("blocks")
	if upper+lower+blocks > cells {
		return "", input.Errorf("the board has %d hexes, too few for %d tokens and %d blocks; ask for fewer", cells, upper+lower, blocks)
	}
	random := rand.New(rand.NewPCG(uint64(seed), 0x726f7061))
	const draws = 100
	for range draws {
		text := drawBoard(upper, lower, blocks, random)
		p, err := ParseBoard(generator.Name, text)
		if err != nil {
			return "", err
		}
		im := improviser{random: random, ways: map[way]*[64]uint8{}}
		for range 5 {
			if im.attempt(p, longestRollout) != nil {
				return text, nil
			}
		}
	}
	return "", input.Errorf("none of %d boards with %d tokens and %d blocks could be won; ask for a less crowded one", draws, upper+lower, blocks)
}

func drawBoard(upper, lower, blocks int, random *rand.Rand) string {
	var lists [3][]string
	open := everywhere
	add := func(list int, letter string, c cell) {
		lists[list] = append(lists[list], fmt.Sprintf("[%q, %d, %d]", letter, c.hex().R, c.hex().Q))
		open &^= c.set()
	}
	pick := func() cell {
		rest := open
		for range random.IntN(open.size()) {
			rest &= rest - 1
		}
		return rest.first()
	}
	for len(lists[2]) < blocks {
		if c := pick(); connected(open &^ c.set()) {
			add(2, "", c)
		}
	}
	hunters := make([]Symbol, upper)
	for i := range hunters {
		hunters[i] = Symbol(random.IntN(int(symbols)))
		add(0, hunters[i].String(), pick())
	}
	for range lower {
		add(1, hunters[random.IntN(upper)].prey().String(), pick())
	}
	lines := make([]string, len(lists))
	for i, list := range lists {
		lines[i] = fmt.Sprintf("  %q: [%s]", boardKeys[i], strings.Join(list, ", "))
	}
	return "{\n" + strings.Join(lines, ",\n") + "\n}\n"
}

func connected(s set) bool {
	reached := s & -s
	for grown := set(0); grown != reached; {
		grown, reached = reached, reached|around(reached)&s
	}
	return reached == s
}
