package rules

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// RandomBoard returns the text of a board with so many tokens and blocks, which may have no solution.
func RandomBoard(upper, lower, blocks int, random *rand.Rand) string {
	var lists [3][]string
	open := AllCells
	add := func(list int, letter string, c Cell) {
		lists[list] = append(lists[list], fmt.Sprintf("[%q, %d, %d]", letter, c.Hex().R, c.Hex().Q))
		open &^= c.Set()
	}
	pick := func() Cell {
		rest := open
		for range random.IntN(open.Size()) {
			rest &= rest - 1
		}
		return rest.First()
	}
	for len(lists[2]) < blocks {
		if c := pick(); connected(open &^ c.Set()) {
			add(2, "", c)
		}
	}
	hunters := make([]Symbol, upper)
	for i := range hunters {
		hunters[i] = Symbol(random.IntN(int(NumSymbols)))
		add(0, hunters[i].String(), pick())
	}
	for range lower {
		add(1, hunters[random.IntN(upper)].Prey().String(), pick())
	}
	lines := make([]string, len(lists))
	for i, list := range lists {
		lines[i] = fmt.Sprintf("  %q: [%s]", boardKeys[i], strings.Join(list, ", "))
	}
	return "{\n" + strings.Join(lines, ",\n") + "\n}\n"
}

func connected(s CellSet) bool {
	reached := s & -s
	for grown := CellSet(0); grown != reached; {
		grown, reached = reached, reached|Around(reached)&s
	}
	return reached == s
}
