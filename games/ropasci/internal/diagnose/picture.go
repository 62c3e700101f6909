package diagnose

import (
	"fmt"
	"strings"

	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

// PictureToJSON returns a board in the course's format. The picture has a letter for each hex, from
// the top row down: a capital for an Upper token, a small one for a Lower, # for a block and . for nothing.
func PictureToJSON(picture string) string {
	var upper, lower, blocks []string
	letters := strings.Fields(picture)
	for r := rules.Radius; r >= -rules.Radius; r-- {
		for q := max(-rules.Radius, -rules.Radius-r); q <= min(rules.Radius, rules.Radius-r); q++ {
			letter := letters[0]
			letters = letters[1:]
			entry := func(symbol string) string { return fmt.Sprintf("[%q,%d,%d]", symbol, r, q) }
			switch letter {
			case "R", "P", "S":
				upper = append(upper, entry(strings.ToLower(letter)))
			case "r", "p", "s":
				lower = append(lower, entry(letter))
			case "#":
				blocks = append(blocks, entry(""))
			}
		}
	}
	return fmt.Sprintf(`{"upper":[%s],"lower":[%s],"block":[%s]}`, strings.Join(upper, ","), strings.Join(lower, ","), strings.Join(blocks, ","))
}
