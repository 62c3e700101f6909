package pacman

import (
	"maps"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

var _ games.LayoutEditor = Game{}

var (
	brushes = []games.Brush{
		{Name: "wall", Key: "w"}, {Name: "dot", Key: "d"}, {Name: "capsule", Key: "c"},
		{Name: "Pacman", Key: "p"}, {Name: "ghost", Key: "g"}, {Name: "floor", Key: "x"},
	}
	brushSymbols = map[string]byte{
		"w": rules.WallSymbol, "d": rules.DotSymbol, "c": rules.CapsuleSymbol, "p": rules.PacmanSymbol, "g": rules.GhostSymbol, "x": rules.FloorSymbol,
	}
)

// draft is a maze that is being edited.
type draft struct {
	maze *rules.Maze
	// seatsAll is set once a ghost has been added or removed. All that are drawn then take part.
	seatsAll bool
}

// Draft is as for games.LayoutEditor.
func (Game) Draft(f *games.Fixture) (games.Draft, error) {
	maze, err := rules.ParseMaze(f.Layout.Origin(), f.Layout.Text)
	if err != nil {
		return nil, err
	}
	return draft{maze: maze}, nil
}

func (draft) Brushes() []games.Brush { return brushes }

func (d draft) Paint(at scene.Point, brush games.Brush) (games.Draft, error) {
	maze, err := d.maze.With(rules.Cell{X: int(at.X), Y: int(at.Y)}, brushSymbols[brush.Key])
	if err != nil {
		return nil, err
	}
	return draft{maze, d.seatsAll || len(maze.GhostStarts) != len(d.maze.GhostStarts)}, nil
}

func (d draft) Scene() scene.Scene { return d.maze.Start(rules.MaxGhosts).Scene() }

func (d draft) Apply(s games.Setup) games.Setup {
	s.Layout = strings.ReplaceAll(strings.TrimSuffix(d.maze.Text(), "\n"), "\n", "/")
	if d.seatsAll && len(d.maze.GhostStarts) > 0 {
		options := map[string]string{}
		maps.Copy(options, s.Options)
		options["nghosts"] = strconv.Itoa(len(d.maze.GhostStarts))
		s.Options = options
	}
	return s
}

func (d draft) File() (text, extension string) { return d.maze.Text(), ".lay" }
