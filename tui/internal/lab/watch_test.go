package lab

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/ropasci"
)

func TestAReplayNamesASubmissionByItsLabel(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs python3")
	}
	l := testLab(t, ropasci.Game{})
	if err := os.MkdirAll("class/ada", 0o700); err != nil {
		t.Fatal(err)
	}
	write(t, "class/ada/mine.py", "class Player: pass")
	runIn(t, l, "out", experiments.Spec{Game: "ropasci", Agents: []string{"class", "random"}, GamesPerPair: 2})
	d := start(t, newRunList(l, "ada", load(t, "out").Cells[0].Runs))
	d.Resize(200, 40)
	d.Press("enter")
	d.See("ada/mine.py v random")
	d.Press("end")
	d.See("ada/mine.py lost")
	if text := d.Text(); strings.Contains(text, "class/ada/mine.py lost") || strings.Contains(text, "class/ada/mine.py v") {
		t.Errorf("the path is shown:\n%s", text)
	}
}

func TestRunsAreToldApartByTheOptionsThatDiffer(t *testing.T) {
	var runs []*experiments.Run
	for _, options := range []map[string]string{{"w": "3"}, {"w": "3", "ghostagent": "dumby"}} {
		runs = append(runs, &experiments.Run{Result: games.Result{Game: "pacman", Layout: "small", Seed: 1, Options: options, Players: []games.Player{{}}}})
	}
	start(t, newRunList(testLab(t), "bfs", runs)).See("on small, seed 1, ghostagent=greedy", "on small, seed 1, ghostagent=dumby")
}
