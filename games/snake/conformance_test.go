package snake

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

// recorded is a line of the course's traces.
type recorded struct {
	SceneInfo
	Type, Case string
	Command    any
	Score      int
}

func inCells(pixels Cell) Cell { return Cell{X: pixels.X / 10, Y: pixels.Y / 10} }

func staged(scene SceneInfo) *State {
	snake := []Cell{inCells(scene.Head)}
	for _, c := range scene.Body {
		snake = append(snake, inCells(c))
	}
	s := rules.NewState(rules.NewBoard(rules.ClassicSide, rules.ClassicSide), snake)
	s.FoodSpot = s.SpotOf(inCells(scene.Food))
	return s
}

// follow plays a command, and places any new food where the course's engine did.
func follow(t *testing.T, game *refereeState, command any, food Cell) {
	t.Helper()
	var f frame
	if answer, _ := parseAction(command); game.move(answer) {
		f.Food = new(inCells(food))
	}
	if err := game.redoChance(f); err != nil {
		t.Fatal(err)
	}
}

func TestEveryTraceReplays(t *testing.T) {
	for file, want := range map[string]int{"scenarios.jsonl": 15, "games.jsonl": 2} {
		var game *refereeState
		cases, name := 0, ""
		for _, line := range gametest.ReadJSON[recorded](t, gametest.Conformance(t, "snake", file)) {
			if line.Type == "start" {
				game, name, cases = &refereeState{rules: &refereeRules{}, state: staged(line.SceneInfo)}, line.Case, cases+1
			} else {
				follow(t, game, line.Command, line.Food)
			}
			got := game.state.SceneInfo()
			if line.Body == nil {
				got.Body = nil
			}
			if line.Type == "hang" { // where the course's engine never returns, we have a win
				if line.Status, line.Food = "GAME_OVER", got.Food; !game.state.Won() {
					t.Errorf("%s: a full board is no win", name)
				}
			}
			if !reflect.DeepEqual(got, line.SceneInfo) || game.state.Score() != line.Score {
				t.Fatalf("%s: got score %d and\n%v\nwant %d and\n%v", name, game.state.Score(), got, line.Score, line.SceneInfo)
			}
		}
		if cases != want {
			t.Errorf("%s has %d cases, not %d", file, cases, want)
		}
	}
}

func TestPythonLoadsOurPickleAsItDoesTheCourses(t *testing.T) {
	originals, _ := filepath.Glob(gametest.Conformance(t, "snake", "ml_*.pickle"))
	theirs := gametest.ReadJSON[struct {
		ML struct {
			Scenes  []SceneInfo `json:"scene_info"`
			Command []any
		}
	}](t, gametest.Conformance(t, "snake", "record.json"))[0].ML

	game, file := &refereeState{rules: &refereeRules{}, state: staged(theirs.Scenes[0])}, createFile(t, "ours.pickle")
	err := game.rules.Export(file, func(yield func(games.State) bool) {
		for i := 0; yield(game) && i+1 < len(theirs.Scenes); i++ {
			follow(t, game, theirs.Command[i], theirs.Scenes[i+1].Food)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	gametest.EachPython(t, func(t *testing.T) { // a repr shows the types and the order of keys
		if ours, theirs := loadPickle(t, file.Name(), "repr(data)"), loadPickle(t, originals[0], "repr(data)"); ours != theirs {
			t.Errorf("Python loads\n%s\nfrom ours, and\n%s\nfrom the course's", ours, theirs)
		}
	})
}

// loadPickle returns the text that a Python expression makes of a file's data.
func loadPickle(t *testing.T, path, expression string) (text string) {
	t.Helper()
	script := "import json, pickle, sys; data = pickle.load(open(sys.argv[1], 'rb')); print(json.dumps(" + expression + "))"
	out, err := exec.CommandContext(t.Context(), os.Getenv(external.PythonVariable), "-c", script, path).CombinedOutput()
	if err != nil || json.Unmarshal(out, &text) != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return text
}

func createFile(t *testing.T, name string) *os.File {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), name))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}
