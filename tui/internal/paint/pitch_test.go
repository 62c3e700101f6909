package paint

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/muesli/termenv"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

func drawPitch(s *scene.Scene, w, h int, ascii bool) (string, func(x, y int) (scene.Point, bool)) {
	c := ui.NewCanvas(ui.NewTheme(termenv.Ascii, false, ascii), w, h)
	locate := pitch{}.draw(c, s)
	return c.String(), locate
}

func emptyPitch() *scene.Scene {
	return &scene.Scene{Board: scene.Pitch, Width: 1000, Height: 650, YUp: true, Field: scene.Field{
		CentreCircle: 92, PenaltyArea: scene.At(300, 163), Net: scene.At(476, 98),
	}}
}

func TestAPitchShowsEverythingWithoutColour(t *testing.T) {
	s := emptyPitch()
	f := &s.Field
	f.Teams, f.Clock, f.Logged = [2]scene.Team{{Name: "Lions", Score: 2}, {Name: "Owls", Score: 1}}, "120/500", true
	f.Players = []scene.PitchPlayer{
		{At: scene.At(-200, 100), Number: 3, Owner: true, Controlled: true}, {At: scene.At(200, -100), Team: 1, Number: 4},
		{At: scene.At(0, 335), Team: 1, Number: 2, Out: 13}, {At: scene.At(0, 335), Team: 1, Number: 5, Out: 7},
	}
	f.Log = []scene.LogLine{{Step: 118, Role: scene.Refusal, Text: "red 3's kick"}}
	for ascii, marks := range map[bool][]string{false: {"(3)●", "▼", "2 – 1"}, true: {"(3)@", "v", "2 - 1"}} {
		got, _ := drawPitch(s, 78, 18, ascii)
		for _, want := range append(marks, "(Lions)", "[Owls]", "120/500", "[4]", "[2]out 13", "[5]out 7", "118 red 3's kick") {
			if !strings.Contains(got, want) {
				t.Errorf("%q is missing from\n%s", want, got)
			}
		}
		if ascii && strings.ContainsFunc(got, func(r rune) bool { return r > unicode.MaxASCII }) {
			t.Errorf("not ASCII:\n%s", got)
		}
	}
}

func TestTheBallMovesByLessThanACharacter(t *testing.T) {
	for _, way := range []scene.Point{{X: 1}, {Y: 1}} {
		drawings, cells := map[string]bool{}, map[[2]int]bool{}
		for d := range 200 {
			s, at := emptyPitch(), scene.Point{X: 50 + way.X*float64(d), Y: way.Y * float64(d)}
			s.Pieces = []scene.Piece{{At: at, Role: scene.Ball}}
			c := ui.NewCanvas(ui.NewTheme(termenv.Ascii, false, false), 52, 17)
			v := newPitchView(c, s)
			v.draw()
			x, y := v.cell(at)
			drawings[c.String()], cells[[2]int{x, y}] = true, true
		}
		if len(drawings) < 2*len(cells)-2 {
			t.Errorf("along %v the ball has %d places in %d characters", way, len(drawings), len(cells))
		}
	}
}

func TestNoPlayerHidesAnother(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		s := emptyPitch()
		s.Field.Banner = "FULL TIME"
		x, y := 500*(random.IntN(3)-1), random.IntN(600)-300 // in a huddle, also at either end
		for n := range 6 {
			s.Field.Players = append(s.Field.Players, scene.PitchPlayer{At: scene.At(max(-499, min(499, x+random.IntN(40)-20)), y+random.IntN(20)), Team: n % 2, Number: n + 1})
		}
		got, _ := drawPitch(s, 40+random.IntN(60), 14+random.IntN(20), true)
		for _, number := range "123456" {
			if strings.Count(got, string(number)) != 1 || !strings.Contains(got, "FULL TIME") {
				t.Fatalf("player %c or the banner is not shown once:\n%s", number, got)
			}
		}
		drawPitch(s, random.IntN(8), random.IntN(4), false) // nor does a tiny canvas panic
	}
}

func TestAClickOnAPlayerFindsHisPlace(t *testing.T) {
	s, want := emptyPitch(), scene.At(-220, 130)
	s.Field.Players = []scene.PitchPlayer{{At: want, Number: 7}}
	got, locate := drawPitch(s, 100, 26, true)
	for y, row := range strings.Split(got, "\n") {
		if x := strings.Index(row, "7"); x >= 0 {
			if at, inside := locate(x, y); !inside || math.Abs(at.X-want.X) > 13 || math.Abs(at.Y-want.Y) > 26 {
				t.Errorf("the click is at %v", at)
			}
			return
		}
	}
	t.Errorf("he is missing from\n%s", got)
}
