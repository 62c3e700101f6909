package rules

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestAMazesTextReadsAsTheSameMaze(t *testing.T) {
	m, err := ParseMaze("maze", "%%%%%%%\n%4_o3.%\n%2%/%P%\n%G 1 .%\n%%%%%%%")
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		again, err := ParseMaze("text", m.Text())
		if err != nil || !slices.Equal(again.IsWall, m.IsWall) || !slices.Equal(again.Items, m.Items) || again.DotCount != m.DotCount ||
			!slices.Equal(again.GhostStarts, m.GhostStarts) || again.PacmanStart != m.PacmanStart {
			t.Fatalf("%v:\n%s", err, m.Text())
		}
		edited, err := m.With(Cell{random.IntN(7), random.IntN(5)}, "% .oPG"[random.IntN(6)])
		if err == nil {
			m = edited
		}
	}
}

func TestAnEditChangesOneCellOrIsRefused(t *testing.T) {
	m, _ := ParseMaze("maze", "%%%%%%\n%P .G%\n%%%%%%")
	for _, c := range []struct {
		x      int
		symbol byte
		want   string
	}{
		{2, 'o', "%Po.G%"}, {3, '.', "%P  G%"}, {4, 'G', "%P . %"}, {2, 'G', "%PG.G%"}, {4, '%', "%P .%%"}, {3, 'P', "%  PG%"},
		{2, '%', "out of Pacman's reach"}, {1, '%', "Pacman's cell"}, {0, ' ', "border"}, {9, ' ', "border"},
	} {
		edited, err := m.With(Cell{c.x, 1}, c.symbol)
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && strings.Split(edited.Text(), "\n")[1] != c.want {
			t.Errorf("%q at %d: %v, want %s", c.symbol, c.x, err, c.want)
		}
	}
}
