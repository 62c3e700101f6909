package paint

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// drawGraph returns a scene's drawing without colour, and what finds the places on it.
func drawGraph(s *scene.Scene, w, h int, ascii bool) (string, func(x, y int) (scene.Point, bool)) {
	c := ui.NewCanvas(ui.NewTheme(termenv.Ascii, false, ascii), w, h)
	locate := graph{}.draw(c, s)
	return c.String(), locate
}

func roadScene() *scene.Scene {
	a, b, c := scene.At(0, 0), scene.At(2, 1), scene.At(4, 0)
	return &scene.Scene{
		Board: scene.Graph, YUp: true,
		Network: scene.Network{
			Nodes: []scene.Node{{At: a, Name: "Home", Kind: scene.Start}, {At: b, Name: "Hill", Note: "h=7"}, {At: c, Name: "Lake", Kind: scene.Goal}},
			Edges: []scene.Edge{{From: 0, To: 1, Label: "11"}, {From: 1, To: 2, Label: "22"}, {From: 0, To: 2, Label: "44", Directed: true}},
		},
		Pieces: []scene.Piece{{At: b, Role: scene.Player}},
		Shades: []scene.Shade{{At: a, Role: scene.Explored}, {At: c, Role: scene.Frontier}},
		Paths:  []scene.Path{{Role: scene.Route, Points: []scene.Point{a, b}}},
	}
}

func TestGraphsShowEverythingWithoutColour(t *testing.T) {
	tree := &scene.Scene{Pieces: []scene.Piece{{At: scene.At(0, 1), Role: scene.Player}}, Network: scene.Network{
		Tiered: true,
		Nodes: []scene.Node{
			{At: scene.At(1, 0), Name: "C", Kind: scene.Min, Note: "≤2"},
			{At: scene.At(0, 1), Kind: scene.Leaf, Note: "2"}, {At: scene.At(2, 1), Kind: scene.Leaf, Note: "46", State: scene.Skipped},
		},
		Edges: []scene.Edge{{From: 0, To: 1}, {From: 0, To: 2, State: scene.Skipped}},
	}}
	states := &scene.Scene{Network: scene.Network{
		Bars: true, Caption: "yes [no]",
		Nodes: []scene.Node{{At: scene.At(0, 0), Name: "rain", Share: 0.75, Note: "0.75"}, {At: scene.At(1, 0), Name: "dry", Share: 0.25, Note: "0.25"}},
		Edges: []scene.Edge{{Label: "0.9", Directed: true}, {To: 1, Label: "0.1", Directed: true}, {From: 1, Label: "0.4", Directed: true}},
	}}
	for _, c := range []struct {
		scene *scene.Scene
		ascii bool
		want  []string
	}{
		{roadScene(), false, []string{"»Home", "Hill", "h=7", "★Lake", "11", "22", "44", "◉", "●", "+", "→"}},
		{roadScene(), true, []string{">Home", "!Lake", "11", "22", "44", "@", "#", "+", "*", "->"}},
		{tree, false, []string{"C ▼ ≤2", "[2]", "46", "×"}},
		{tree, true, []string{"C v <=2", "[2]", "46", "x"}},
		{states, false, []string{"yes [no]", "rain    0.75", "█████████░░░", "███░░░░░░░░░", "↻ 0.9", "0.1", "0.4", "→", "←"}},
		{states, true, []string{"#########...", "stay 0.9", "0.1", "0.4", "->", "<-"}},
	} {
		got, _ := drawGraph(c.scene, 40, 15, c.ascii)
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("%q is missing from\n%s", want, got)
			}
		}
	}
}

func TestAClickOnANodeFindsIt(t *testing.T) {
	for _, caption := range []string{"", "a caption"} {
		s := roadScene()
		s.Network.Caption = caption
		got, locate := drawGraph(s, 60, 20, true)
		lines := strings.Split(got, "\n")
		for i, glyph := range []string{"#", "@", "+"} {
			y := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, glyph) })
			if at, found := locate(strings.Index(lines[y], glyph), y); !found || at != s.Network.Nodes[i].At {
				t.Errorf("a click on %s finds %v in\n%s", glyph, at, got)
			}
		}
		if at, found := locate(0, 0); found {
			t.Errorf("a click in the corner finds %v", at)
		}
	}
}

func TestAnyGraphStaysOnItsCanvasWithItsFocusInSight(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		s, count := &scene.Scene{}, 1+random.IntN(1<<random.IntN(8))
		net := &s.Network
		net.Tiered, net.Bars = random.IntN(3) == 0, random.IntN(3) == 0
		for i, cell := range random.Perm(12 * 12)[:count] {
			name := strings.Repeat([]string{"n", "迷"}[random.IntN(2)], random.IntN(20))
			net.Nodes = append(net.Nodes, scene.Node{At: scene.At(cell%12, cell/12), Name: name, Note: fmt.Sprint(i), Share: random.Float64()})
			net.Edges = append(net.Edges, scene.Edge{From: i, To: random.IntN(count), Label: "1", Directed: random.IntN(2) == 0})
		}
		s.Focus = net.Nodes[0].At
		s.Pieces = []scene.Piece{{At: s.Focus, Role: scene.Player}}
		w, h, ascii := 1+random.IntN(100), 1+random.IntN(40), random.IntN(2) == 0
		got, _ := drawGraph(s, w, h, ascii)
		for line := range strings.SplitSeq(got, "\n") {
			if ansi.StringWidth(line) > w || ascii && strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII }) {
				t.Fatalf("this does not suit a canvas of %d by %d:\n%s", w, h, got)
			}
		}
		if !net.Tiered && !net.Bars && w >= 20 && h >= 8 && !strings.ContainsAny(got, "◉@") {
			t.Fatalf("the focus is out of sight in\n%s", got)
		}
	}
}
