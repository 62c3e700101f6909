package soccer

import (
	"testing"
)

func TestAFlightForetellsTheBall(t *testing.T) {
	random := seeded(1)
	for range 5000 {
		b := Ball{X: (2*random.Float64() - 1) * 460, Y: (2*random.Float64() - 1) * sideWall, Speed: maxPower * random.Float64(), Direction: 360 * random.Float64(), Directed: true}
		var f flight
		f.follow(&b)
		for cycle := 1; cycle <= f.last; cycle++ {
			if b.roll(); b.at().distance(f.at[cycle]) > 1e-9 {
				t.Fatalf("cycle %d: the ball is at %v, not %v", cycle, b.at(), f.at[cycle])
			}
		}
		if _, scored := scores(b.at()); scored != (f.goal != 0) || !scored && b.Speed > 0 {
			t.Fatalf("%+v ends as %+v", f, b)
		}
	}
}
