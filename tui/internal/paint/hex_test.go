package paint

import (
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// drawHexes draws without colour a stack of both sides, a tall stack, a block and a move.
func drawHexes(w, h int) (string, func(x, y int) (scene.Point, bool)) {
	s := &scene.Scene{
		Board: scene.Hex, Width: 9, Height: 9, YUp: true, Reserves: [2]int{1, 7},
		Fixed: []scene.Piece{{At: scene.At(2, 2), Role: scene.Wall}},
		Pieces: []scene.Piece{
			{At: scene.At(0, 0), Role: scene.UpperRock}, {At: scene.At(0, 0), Role: scene.UpperRock}, {At: scene.At(0, 0), Role: scene.LowerRock},
			{At: scene.At(-2, 3), Role: scene.UpperScissors},
		},
		Paths: []scene.Path{{Role: scene.PieceMove, Points: []scene.Point{scene.At(-3, 3), scene.At(-2, 3)}}},
	}
	for range 5 {
		s.Pieces = append(s.Pieces, scene.Piece{At: scene.At(1, -3), Role: scene.LowerPaper})
	}
	c := ui.NewCanvas(ui.NewTheme(termenv.Ascii, false, false), w, h)
	locate := hexes{}.draw(c, s)
	return c.String(), locate
}

func TestHexesShowStacksMovesAndCoordinatesAtEveryScale(t *testing.T) {
	for size, coordinates := range map[[2]int]string{{76, 30}: "-4,4", {58, 28}: "-4,4", {58, 17}: "-4,4", {40, 12}: "r-4"} {
		text, locate := drawHexes(size[0], size[1])
		for _, want := range []string{"RRr", "p5", "(S)", "→", "█", "1 throw", "7 throws", coordinates} {
			if !strings.Contains(text, want) {
				t.Errorf("at %v there is no %q in\n%s", size, want, text)
			}
		}
		found := map[scene.Point]bool{}
		for y, line := range strings.Split(text, "\n") {
			for x := range size[0] {
				if p, hit := locate(x, y); hit {
					found[p] = true
				}
			}
			if before, _, has := strings.Cut(line, "(S)"); has {
				if p, _ := locate(len([]rune(before))+1, y); p != scene.At(-2, 3) {
					t.Errorf("at %v a click on the scissors finds %v", size, p)
				}
			}
		}
		if len(found) != 61 {
			t.Errorf("at %v, %d hexes can be clicked", size, len(found))
		}
	}
}

func TestThrowsStandClearOfTheAxesInEveryRoom(t *testing.T) {
	for w := 40; w <= 80; w++ {
		for h := 10; h <= 30; h++ {
			text, _ := drawHexes(w, h)
			wants := []string{"1 throw ", "7 throws"}
			if strings.Contains(text, "r-4") {
				wants = append(wants, "q-4", "q-1 ", " q0  q1  q2  q3  q4 ")
			}
			for _, want := range wants {
				if !strings.Contains(text, want) {
					t.Fatalf("in %d by %d there is no %q in\n%s", w, h, want, text)
				}
			}
		}
	}
}
