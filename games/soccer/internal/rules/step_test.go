package rules

import (
	"math"
	"testing"
)

func TestQuickStepsAreThoseOfTheAngleForm(t *testing.T) {
	for _, speed := range []float64{10, 5, 7.5, 1, 0.5} {
		for x := -120.0; x <= 120; x++ {
			for y := -120.0; y <= 120; y++ {
				angle := math.Atan2(y, x)
				want := Player{X: int(speed * math.Cos(angle)), Y: int(speed * math.Sin(angle))}
				if math.Sqrt(x*x+y*y) < speed {
					want = Player{X: int(x), Y: int(y)}
				}
				var got Player
				if got.Run(Vec{x, y}, speed); got != want {
					t.Fatalf("toward (%v,%v) at %v: %v, want %v", x, y, speed, got, want)
				}
			}
		}
	}
}
