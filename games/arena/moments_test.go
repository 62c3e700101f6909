package arena

import (
	"math/rand/v2"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/rules"
)

func TestACrashNamesWhatWasHit(t *testing.T) {
	row := func(y int, xs ...int) (body []Cell) {
		for _, x := range xs {
			body = append(body, Cell{X: x, Y: y})
		}
		return body
	}
	for _, c := range []struct {
		mine, theirs []Cell
		moves        []Direction
		want         string
	}{
		{row(0, 0, 1, 2), row(9, 5, 6), []Direction{Left, Left}, "into a rock"},
		{row(5, 5, 4, 3), row(9, 5, 6), []Direction{Left, Left}, "back into its own neck"},
		{append(row(5, 5, 4), row(6, 4, 5, 6)...), row(9, 5, 6), []Direction{Down, Left}, "into itself"},
		{row(5, 5, 4), row(5, 7, 8), []Direction{Right, Left}, "head-on with snake B"},
		{row(5, 5, 4), row(5, 6, 7), []Direction{Right, Left}, "head-on with snake B"},
		{row(5, 5, 4), row(5, 6, 7), []Direction{Right, Up}, "into snake B"},
		{row(5, 5, 4), row(6, 4, 5, 6), []Direction{Down, Left}, "into snake B"},
	} {
		world := rules.World{Timer: 9, Obstacles: row(0, 29), Snakes: []rules.Snake{{Body: c.mine, Score: 90}, {Body: c.theirs}}}
		for kind := range world.Bonuses {
			world.Bonuses[kind].At = Cell{X: kind, Y: 20}
		}
		s, err := rules.FromWorld(world)
		if err != nil {
			t.Fatal(err)
		}
		state := &refereeState{state: s}
		track := (&refereeRules{}).TrackMoments(func(int) games.State { return state.Clone() })
		state.Play([]games.Action{c.moves[0], c.moves[1]}, rand.New(rand.NewPCG(1, 1)))
		moments := track(1, state)
		if len(moments) == 0 || moments[0].Seat != 0 || moments[0].Cause != c.want || moments[0].Cost != 60 {
			t.Errorf("%+v gives %+v", c, moments)
		}
	}
}
