package play

import (
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func open(t *testing.T, agent, layout string) *uitest.Driver {
	fixture, err := games.Prepare(pacman.Game{}, games.Setup{Layout: layout, Agents: []string{agent}})
	if err != nil {
		t.Fatal(err)
	}
	return uitest.Start(t, uitest.Plain(), New(fixture))
}

func TestPlayByKeyboardSaveAndReplay(t *testing.T) {
	t.Chdir(t.TempDir())
	d := open(t, games.Human, "small")
	d.Press("up", "right", "l", "s") // the first is into a wall
	d.See("turn 3", "score -3")
	d.Press("l", "i", "up", "l", "l", "k", "k", "k", "k", "k", "k", "j", "j", "j", "j", "j", "j", "j", "left", "i", "i")
	d.See("game over", "You won: final score 506")
	d.Press("w", "enter")
	d.See("frontier replay pacman-game.jsonl")
	d.Press("w", "enter")
	d.See("that file is there already")
	d.Press("esc", "r")
	d.See("turn 0", "dots left 3")

	record, err := games.OpenRecord("pacman-game.jsonl", games.Catalog{pacman.Game{}})
	if err != nil {
		t.Fatal(err)
	}
	d = uitest.Start(t, uitest.Plain(), Replay(record))
	d.Press("end", "left")
	d.See("turn 23 / 24", "dots left 1")
	d.Press("g", "6", "enter")
	d.See("turn 6 / 24", "score 4 ")
}

func TestWatchAnAgent(t *testing.T) {
	d := open(t, "astar", "medium")
	d.Press("+", "+", "+", "+", "+")
	d.See("game over", "astar won: final score 561")
	d.Press("home", "right")
	d.See("turn 1 / 49")
}

func TestMonkey(t *testing.T) {
	t.Chdir(t.TempDir())
	for i, agent := range []string{games.Human, "random", "bfs"} {
		open(t, agent, []string{"arcade", "small_adv", "observer"}[i]).Monkey(uint64(i), 500,
			"right", "left", "up", "down", ",", ".", ">", "home", "end", " ", "+", "g", "3", "enter", "r", "w", "?")
	}
}

func TestPlayByTheHeatMap(t *testing.T) {
	fixture, err := games.Prepare(pacman.Game{}, games.Setup{
		Layout: "observer", Agents: []string{games.Human}, Options: map[string]string{"hiddenghosts": "true", "w": "0"},
	})
	if err != nil {
		t.Fatal(err)
	}
	d := uitest.Start(t, uitest.Plain(), New(fixture))
	d.See("each cell's chance of a ghost", "<1%")
	d.Press("s")
	if screen := d.See("turn 1"); strings.Contains(screen, "MM") || strings.Count(screen, "%%") != 2 { // one cell, and the legend
		t.Errorf("with a perfect sonar the screen is\n%s", screen)
	}
}
