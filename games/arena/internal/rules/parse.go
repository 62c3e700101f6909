package rules

import (
	"strings"

	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/layouts/input"
)

// minEmpty is how many cells a layout must leave empty, so that whatever it does not draw has room.
const minEmpty = 200

// ParseLayout reads a layout.
func ParseLayout(name, text string) (*Layout, error) {
	picture, err := snakegrid.ReadPicture(name, text, ".#"+portalSymbols+BonusSymbols+"@"+snakegrid.Arrows)
	if err != nil {
		return nil, err
	}
	if picture.Width != Side || picture.Height != Side {
		return nil, input.At(name, 0, "the board is %d by %d; it must be %d by %[3]d", picture.Width, picture.Height, Side)
	}
	if empty := len(picture.Find(".")); empty < minEmpty {
		return nil, input.At(name, 0, "only %d cells are empty; leave at least %d", empty, minEmpty)
	}
	p := &Layout{terrain: newTerrain()}
	for _, c := range picture.Find("#") {
		p.terrain.addObstacle(SpotOf(c))
	}
	for digit := range strings.SplitSeq(portalSymbols, "") {
		if ends := picture.Find(digit); len(ends) == 2 {
			p.terrain.addPortal([2]Spot{SpotOf(ends[0]), SpotOf(ends[1])})
		} else if len(ends) > 0 {
			return nil, picture.Errorf(ends[len(ends)-1], "portal %s must have 2 ends, not %d", digit, len(ends))
		}
	}
	for kind := range KindCount {
		switch found := picture.Find(BonusSymbols[kind : kind+1]); len(found) {
		case 0:
			p.bonuses[kind] = Nowhere
		case 1:
			p.bonuses[kind] = SpotOf(found[0])
		default:
			return nil, picture.Errorf(found[1], "this is a second %v; keep one", kind)
		}
	}
	p.snakes, err = picture.Snakes()
	return p, err
}
