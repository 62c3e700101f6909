package agents

import (
	"testing"

	"github.com/frontier/frontier/games/soccer/internal/rules"
)

func TestAFlightForetellsTheBall(t *testing.T) {
	random := seeded(1)
	for range 5000 {
		b := rules.Ball{X: (2*random.Float64() - 1) * 460, Y: (2*random.Float64() - 1) * rules.SideWall, Speed: rules.MaxPower * random.Float64(), Direction: 360 * random.Float64(), Directed: true}
		var f flight
		f.follow(&b)
		for cycle := 1; cycle <= f.last; cycle++ {
			if b.Roll(); b.At().Distance(f.at[cycle]) > 1e-9 {
				t.Fatalf("cycle %d: the ball is at %v, not %v", cycle, b.At(), f.at[cycle])
			}
		}
		if _, scored := rules.Scores(b.At()); scored != (f.goal != 0) || !scored && b.Speed > 0 {
			t.Fatalf("%+v ends as %+v", f, b)
		}
	}
}
