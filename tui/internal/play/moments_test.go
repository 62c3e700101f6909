package play

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/ropasci"
	"github.com/frontier/frontier/games/snake"
	"github.com/frontier/frontier/games/soccer"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func finishedGame(t testing.TB, game games.Game, setup games.Setup, agents map[int]games.Agent) *games.Record {
	fixture, err := games.Prepare(game, setup)
	if err != nil {
		t.Fatal(err)
	}
	match, err := fixture.Start(games.Conduct{Record: true, Agents: agents})
	if err != nil {
		t.Fatal(err)
	}
	defer match.Close()
	if err := match.Finish(t.Context()); err != nil {
		t.Fatal(err)
	}
	return match.Record()
}

// straightOn is a snake that goes down from (4,4) into the wall, at frame 26.
func straightOn(t *testing.T) *games.Record {
	down := games.AgentFunc(func(context.Context, *games.Turn) (games.Action, error) { return "DOWN", nil })
	return finishedGame(t, snake.Game{}, games.Setup{Agents: []string{"random"}}, map[int]games.Agent{0: down})
}

func TestKeysAndClicksGoFromMomentToMoment(t *testing.T) {
	d := uitest.Start(t, uitest.Colorful(), Replay(straightOn(t)))
	d.Press("home")
	d.See("frame 0 / 26", "[/] moment", "▼")
	d.Press("]")
	d.See("frame 25 / 26", "LEFT or RIGHT would have survived")
	d.Press("}")
	d.See("frame 26  game over", "Key moments (2)", "a ask an agent", "t take over")
	d.Press("]")
	d.See("There is no later moment.")
	d.Click("Last chance")
	d.See("frame 25 / 26")
	d.Press("end")
	d.See("Key moments")
	d.Press("m")
	if screen := d.See("game over", "Last chance"); strings.Contains(screen, "Key moments") {
		t.Errorf("the list is still there:\n%s", screen)
	}
}

func TestTheEndSumsUpEachSide(t *testing.T) {
	record := finishedGame(t, soccer.Game{}, games.Setup{Agents: []string{"idle", "chaser"}}, nil)
	goals := fmt.Sprintf("%.0f goals", record.Result().Players[1].Score)
	for _, width := range []int{60, 80, 140} {
		d := uitest.Start(t, uitest.Plain(), Replay(record))
		d.Resize(width, 30)
		d.Press("end")
		d.See("idle (red):", "chaser (blue):", goals)
	}
}

func TestAnAgentIsAskedAboutTheFatalMove(t *testing.T) {
	d := uitest.Start(t, uitest.Colorful(), Replay(straightOn(t)))
	d.Press("end", "a")
	d.See("After frame 25", "random played DOWN", "alphabeta would play", "Alpha-beta", "frame 26  step")
	d.Press("o", "v", "a")
	d.See("astar would play", "Frontier (", "(4,29)")
	d.Press("esc")
	d.See("frame 26  game over")
}

func TestAnAgentIsAskedForTheSecondSeat(t *testing.T) {
	d := uitest.Start(t, uitest.Colorful(), Replay(finishedGame(t, arena.Game{}, games.Setup{Agents: []string{"random", "astar"}, MaxSteps: 9}, nil)))
	d.Press("home", "right", "tab")
	d.See("the side of astar (snake B)")
	d.Press("a")
	d.See("After tick 1", "astar played")
	d.Press("a")
	d.See("astar would do the same", "Frontier (")
}

func TestTakingOverLeavesTheRecordAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	const maze = "%%%%%%/%.P G%/%%%%%%"
	east := games.AgentFunc(func(context.Context, *games.Turn) (games.Action, error) { return pacman.East, nil })
	const name = "pacman-game.jsonl"
	if err := finishedGame(t, pacman.Game{}, games.Setup{Agents: []string{"random"}, Layout: maze}, map[int]games.Agent{0: east}).Save(name); err != nil {
		t.Fatal(err)
	}
	stored, _ := os.ReadFile(name)
	record, _ := games.OpenRecord(name, catalog.All())
	d := uitest.Start(t, uitest.Plain(), Replay(record))
	d.Press("end")
	d.See("game over", "random lost")
	d.Press("t")
	d.See("You take over at turn 0")
	d.Press("left")
	d.See("You won")
	d.Press("w", "enter")
	d.See("that file is there already")
	d.Press("esc", "r")
	d.See("You take over at turn 0")
	d.Press("esc")
	d.See("random lost")
	if now, _ := os.ReadFile(name); string(now) != string(stored) {
		t.Error("the record has changed")
	}
}

func TestReviewingSurvivesAMonkey(t *testing.T) {
	records := []*games.Record{
		straightOn(t),
		finishedGame(t, soccer.Game{}, games.Setup{Agents: []string{"random", "chaser"}, MaxSteps: 150}, nil),
		finishedGame(t, arena.Game{}, games.Setup{Agents: []string{"random"}, MaxSteps: 150, Options: map[string]string{"snakes": "8"}}, nil),
		finishedGame(t, ropasci.Game{}, games.Setup{Agents: []string{"random", "greedy"}}, nil),
		finishedGame(t, pacman.Game{}, games.Setup{Agents: []string{"random"}, Layout: "medium_adv"}, nil),
	}
	stored, _ := filepath.Glob("../../../cmd/frontier/testdata/stored/records/[^t]*.jsonl")
	for _, path := range stored {
		record, err := games.OpenRecord(path, catalog.All())
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, record)
	}
	for i, record := range records {
		d := uitest.Start(t, []*ui.Theme{uitest.Colorful(), uitest.Plain()}[i%2], Replay(record))
		d.Press("end")
		d.See("game over")
		d.Monkey(uint64(i), 80, "[", "]", "{", "}", "m", "tab", "up", "down", "end", "home")
		d.Monkey(uint64(i), 150, "[", "]", "m", "tab", "a", "t", "esc", "esc", "up", "left", "right", ",", "o", "e", "enter", "r")
	}
}

// BenchmarkMomentToFrame times a jump to a moment and its frame, at 140 by 40 with the list shown.
func BenchmarkMomentToFrame(b *testing.B) {
	d := uitest.Start(b, uitest.Colorful(), Replay(finishedGame(b, soccer.Game{}, games.Setup{Agents: []string{"chaser", "striker"}}, nil)))
	d.Resize(140, 40)
	d.Press("end")
	d.See("Key moments", "Goal for")
	for i := 0; b.Loop(); i++ {
		d.Press([]string{"[", "]"}[i%2])
		d.App.View()
	}
}

func TestAdviceAtALossInMidGameIsOnTheMoveThatCausedIt(t *testing.T) {
	record := finishedGame(t, ropasci.Game{}, games.Setup{Agents: []string{"random", "greedy"}, Seed: 1}, nil)
	moments, _ := record.Moments(t.Context())
	var losses []games.Moment
	for _, m := range moments {
		if m.Kind.Name == "capture" && m.Seat == 1 || m.Kind.Name == "death" && m.Seat == 0 {
			losses = append(losses, m)
		}
	}
	if summary := games.SumUp(moments, 0); len(losses) < 2 || !strings.Contains(summary, fmt.Sprint(len(losses), " tokens lost")) {
		t.Fatalf("Upper has lost %d tokens, and its summary is %q", len(losses), summary)
	}
	d := uitest.Start(t, uitest.Plain(), Replay(record))
	d.Press("home")
	d.See("[/] moment")
	for range losses[0].Step {
		d.Press("right")
	}
	d.Press("a")
	d.See(fmt.Sprint("After turn ", losses[0].Step-1, " "))
}
