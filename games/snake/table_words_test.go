package snake

import (
	"fmt"
	"testing"

	"github.com/frontier/frontier/games/internal/snakegrid"
)

func TestAFrameTellsAllThatItHolds(t *testing.T) {
	for want, f := range map[string]fmt.Stringer{
		"the snake goes LEFT": bareMove(snakegrid.Left),
		"the snake goes UP, and food falls at (1,2), and the sensor reads 7": frame{Move: new(uint8(snakegrid.Up)), Food: &Cell{X: 1, Y: 2}, Reading: 7},
		`the agent answers "up"`: frame{Said: new("up")},
	} {
		if got := f.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
