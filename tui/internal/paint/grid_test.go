package paint

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func gridLines(theme *ui.Theme, s *scene.Scene, w, h int) (lines [][]rune, locate func(x, y int) (scene.Point, bool)) {
	c := ui.NewCanvas(theme, w, h)
	locate = grid{}.draw(c, s)
	for line := range strings.SplitSeq(ansi.Strip(c.String()), "\n") {
		lines = append(lines, []rune(line))
	}
	return lines, locate
}

func findRune(lines [][]rune, wanted rune) (x, y int, found bool) {
	for y, line := range lines {
		for x, r := range line {
			if r == wanted {
				return x, y, true
			}
		}
	}
	return 0, 0, false
}

// numberAt reads the number that has a digit within reach of a column.
func numberAt(line []rune, x, reach int) (int, bool) {
	for _, span := range regexp.MustCompile(`\d+`).FindAllStringIndex(string(line), -1) {
		if span[0] <= x+reach && span[1] > x-reach {
			n, _ := strconv.Atoi(string(line)[span[0]:span[1]])
			return n, true
		}
	}
	return 0, false
}

// A reader finds a head's letter, and reads its coordinates off the axes. A click there must agree.
func TestAxesAndClicksNameTheCellThatIsDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	read := 0
	for range 2000 {
		s := scene.Scene{Board: scene.Grid, Width: 3 + random.IntN(28), Height: 3 + random.IntN(28), YUp: random.IntN(2) == 0, Wraps: random.IntN(2) == 0}
		s.Focus = scene.At(random.IntN(s.Width), random.IntN(s.Height))
		s.Pieces = []scene.Piece{{At: s.Focus, Role: scene.TeamHead, Facing: scene.Up}}
		if random.IntN(2) == 0 {
			s.Action = []scene.Point{scene.At(random.IntN(s.Width), random.IntN(s.Height))}
		}
		theme := []*ui.Theme{uitest.Colorful(), uitest.Plain()}[random.IntN(2)]
		w, h := 20+random.IntN(120), 8+random.IntN(32)
		window := windowFor(&s, theme, w, h)
		if window.side == 1 { // a letter is larger than a cell
			continue
		}
		lines, locate := gridLines(theme, &s, w, h)
		x, y, found := findRune(lines, 'A')
		at, onBoard := locate(x, y)
		if !found || !onBoard || at != s.Focus {
			t.Fatalf("%+v in %d by %d: the head is drawn (%v) where a click gives %v", s, w, h, found, at)
		}
		if window.side < readableSide {
			continue
		}
		read++
		row, _ := numberAt(lines[y][:x], 0, x)
		column := -1
		for _, line := range lines[:y] {
			if strings.TrimSpace(string(line)) != "" {
				column, _ = numberAt(line, x, 1)
				break
			}
		}
		if scene.At(column, row) != s.Focus {
			t.Fatalf("%+v in %d by %d: the axes say %d,%d", s, w, h, column, row)
		}
	}
	if read < 200 {
		t.Errorf("only %d axes were read", read)
	}
}

func TestAGridGrowsWithItsRoom(t *testing.T) {
	s := scene.Scene{Board: scene.Grid, Width: 7, Height: 5}
	for _, theme := range []*ui.Theme{uitest.Colorful(), uitest.Plain()} {
		for _, room := range [][2]int{{38, 14}, {60, 20}} {
			width, height, _ := grid{}.size(&s, theme, room[0], room[1])
			if 10*width < 7*room[0] && 10*height < 7*room[1] {
				t.Errorf("in %v the board takes %d by %d", room, width, height)
			}
		}
	}
}

func TestTheActionIsShownCloseUpAcrossAnEdge(t *testing.T) {
	s := scene.Scene{
		Board: scene.Grid, Width: 30, Height: 30, Wraps: true, Focus: scene.At(29, 1), Action: []scene.Point{scene.At(1, 28)}, LabelName: "f",
		Shades: []scene.Shade{{At: scene.At(0, 1), Role: scene.Frontier}, {At: scene.At(1, 29), Role: scene.Frontier}},
		Labels: []scene.Label{{At: scene.At(0, 1), Value: 77, Parent: scene.At(29, 1)}, {At: scene.At(1, 29), Value: 88, Parent: scene.At(1, 0)}},
	}
	lines, locate := gridLines(uitest.Colorful(), &s, 60, 30)
	for arrow, want := range map[rune]scene.Point{'←': scene.At(0, 1), '↓': scene.At(1, 29)} {
		x, y, _ := findRune(lines, arrow)
		at, _ := locate(x, y)
		if at != want {
			t.Errorf("%c is at %v, want %v", arrow, at, want)
		}
	}
	if !regexp.MustCompile(`28 +29 +0 +1 `).MatchString(string(lines[0]) + string(lines[1]) + string(lines[2])) {
		t.Errorf("the columns do not run on across the edge:\n%s", string(lines[0]))
	}
}

func TestAPathLiesOverABody(t *testing.T) {
	s := scene.Scene{Board: scene.Grid, Width: 4, Height: 1, Unnumbered: true, Paths: []scene.Path{{Role: scene.Route}}}
	for x := range 4 {
		s.Pieces = append(s.Pieces, scene.Piece{At: scene.At(x, 0), Role: scene.SnakeBody, Facing: scene.Right})
	}
	s.Pieces[3].Role = scene.SnakeHead
	s.Paths[0].Points = []scene.Point{scene.At(1, 0), scene.At(2, 0), scene.At(3, 0)}
	lines, _ := gridLines(uitest.Plain(), &s, 8, 1)
	if got := string(lines[0]); got != "→→╺━━━@▶" {
		t.Errorf("the snake is %q", got)
	}
}

func TestAPortalShowsThroughASearch(t *testing.T) {
	s := searchedGrid(3, 2)
	s.Pieces, s.Unnumbered = nil, true
	s.Fixed[1].Role = scene.Portal
	for theme, want := range map[*ui.Theme]string{uitest.Colorful(): "P1", uitest.Plain(): "11"} {
		c := ui.NewCanvas(theme, 18, 6)
		grid{}.draw(c, &s)
		if screen := ansi.Strip(c.String()); !strings.Contains(screen, want) {
			t.Errorf("the portal is hidden:\n%s", screen)
		}
	}
}

func TestALegendStaysBelowItsBoard(t *testing.T) {
	s := scene.Scene{Board: scene.Grid, Width: 30, Height: 30, Focus: scene.At(3, 3)}
	for _, name := range strings.Fields("apple cherry banana diamond portal rock path frontier explored") {
		s.Legend = append(s.Legend, scene.Key{Role: scene.Frontier, Text: name})
	}
	for w := 34; w < 100; w++ {
		for h := 14; h < 40; h++ {
			c := ui.NewCanvas(uitest.Colorful(), w, h)
			Board{Scene: &s}.Draw(c)
			lines := strings.Split(ansi.Strip(c.String()), "\n")
			foot := strings.Join(lines[h-5:], "\n")
			for _, key := range s.Legend {
				if !strings.Contains(foot, key.Text) {
					t.Fatalf("in %d by %d, %s is not at the foot:\n%s", w, h, key.Text, strings.Join(lines, "\n"))
				}
			}
		}
	}
}

func TestAnyGridFitsAnyRoom(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	themes := []*ui.Theme{uitest.Colorful(), uitest.Plain(), ui.NewTheme(termenv.ANSI, true, true)}
	for range 1500 {
		s := searchedGrid(1+random.IntN(12), 1+random.IntN(12))
		s.Wraps, s.YUp = random.IntN(2) == 0, random.IntN(2) == 0
		s.Action = s.Paths[0].Points[:random.IntN(2)]
		w, h := random.IntN(1<<random.IntN(8)), 1+random.IntN(1<<random.IntN(6))
		c := ui.NewCanvas(themes[random.IntN(3)], w, h)
		Board{Scene: &s}.Draw(c)
		for line := range strings.SplitSeq(c.String(), "\n") {
			if ansi.StringWidth(line) != w {
				t.Fatalf("in %d by %d a line is %q", w, h, line)
			}
		}
	}
}

// searchedGrid returns a board on which every cell is shaded and labelled.
func searchedGrid(width, height int) scene.Scene {
	s := scene.Scene{Board: scene.Grid, Width: width, Height: height, LabelName: "f", Paths: []scene.Path{{Role: scene.Route}}}
	for i := range width * height {
		at := scene.At(i%width, i/width)
		s.Fixed = append(s.Fixed, scene.Piece{At: at, Role: scene.Ground})
		s.Shades = append(s.Shades, scene.Shade{At: at, Role: scene.Explored + scene.Role(i%2)})
		s.Labels = append(s.Labels, scene.Label{At: at, Value: float64(i) / 3, Parent: scene.At(max(0, i%width-1), i/width)})
		if i < width {
			s.Paths[0].Points = append(s.Paths[0].Points, at)
			s.Pieces = append(s.Pieces, scene.Piece{At: at, Role: []scene.Role{scene.TeamBody, scene.Apple, scene.Selected, scene.Enemy}[i%4]})
		}
	}
	s.Legend = []scene.Key{{Role: scene.Frontier, Text: "frontier"}, {Role: scene.Route, Text: "path"}}
	return s
}

// BenchmarkPainters draws each kind of board on a whole screen of 140 by 40, and encodes the frame.
func BenchmarkPainters(b *testing.B) {
	followed := searchedGrid(30, 30)
	followed.Wraps, followed.Action = true, []scene.Point{scene.At(26, 26)}
	hex := scene.Scene{Board: scene.Hex, Width: 9, Height: 9}
	field := scene.Scene{Board: scene.Pitch, Width: 1000, Height: 650}
	for i := range 12 {
		at := scene.At(80*i-450, 40*i-250)
		field.Field.Players = append(field.Field.Players, scene.PitchPlayer{At: at, Team: i % 2, Number: i / 2})
		field.Field.Discs = append(field.Field.Discs, scene.Disc{At: at, Radius: 100, Role: scene.Sight})
	}
	for name, s := range map[string]scene.Scene{
		"maze": searchedGrid(19, 9), "arena": searchedGrid(30, 30), "zoomed": followed, "largest": searchedGrid(60, 60), "hex": hex, "pitch": field,
	} {
		b.Run(name, func(b *testing.B) {
			theme := uitest.Colorful()
			for b.Loop() {
				c := ui.NewCanvas(theme, 140, 40)
				Board{Scene: &s}.Draw(c)
				_ = c.String()
			}
		})
	}
}
