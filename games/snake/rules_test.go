package snake

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/snake/internal/agents"
	"github.com/frontier/frontier/games/snake/internal/course"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func sized(agent string, side int, seed int64) games.Setup {
	return games.Setup{Agents: []string{agent}, Options: map[string]string{"size": strconv.Itoa(side)}, Seed: seed}
}

// listSnake is the rules as one would first write them: a list that is copied and searched.
type listSnake struct {
	cells   []Cell
	heading Direction
}

func (l listSnake) step(d Direction, food Cell, side int) (next listSnake, alive bool) {
	if d == l.heading.Opposite() {
		d = l.heading
	}
	head := l.cells[0].Toward(d)
	cells := append([]Cell{head}, l.cells[:len(l.cells)-1]...)
	if head == food {
		cells = append(cells, cells[len(cells)-1])
	}
	return listSnake{cells, d}, min(head.X, head.Y) >= 0 && max(head.X, head.Y) < side && !slices.Contains(cells[1:], head)
}

func asList(s *State) listSnake { return listSnake{append([]Cell{s.Head()}, s.Body()...), s.Heading()} }

func TestRulesAgreeWithAPlainList(t *testing.T) {
	for seed := range uint64(300) {
		world := seeded(seed)
		s, _ := New(rules.MinSide, world)
		for list, alive := asList(s), true; alive && !s.Won(); {
			d := snakegrid.Directions[world.IntN(4)]
			if !s.Safe(d) && world.IntN(20) > 0 {
				move, _ := agents.NewCycle().Act(t.Context(), &games.Turn{View: s}) // which is safe if any is
				d = move.(Direction)
			}
			list, alive = list.step(d, s.Food(), rules.MinSide)
			if s.Step(d, world); !slices.Equal(asList(s).cells, list.cells) || s.Dead == alive {
				t.Fatalf("seed %d, frame %d: got %v, want %v", seed, s.Frame(), asList(s), list)
			}
			if !s.Over() && slices.Contains(list.cells, s.Food()) {
				t.Fatalf("seed %d: the food is on the snake", seed)
			}
		}
	}
}

func TestFoodFallsEvenlyOnTheFreeCells(t *testing.T) {
	const each = 600
	counts, world := map[Cell]int{}, seeded(1)
	for range each * (rules.MinSide*rules.MinSide - rules.StartLength) {
		s, _ := New(rules.MinSide, world)
		counts[s.Food()]++
	}
	for c, n := range counts {
		if n < each*80/100 || n > each*120/100 {
			t.Errorf("%v got %d foods, not about %d", c, n, each)
		}
	}
}

func TestContract(t *testing.T) {
	for _, agent := range (Game{}).Info().Agents {
		if agent.Name != games.Human {
			t.Run(agent.Name, func(t *testing.T) { gametest.CheckContract(t, Game{}, sized(agent.Name, 8, 3)) })
		}
	}
}

func TestBadSetupsAreRefused(t *testing.T) {
	board := func(top string) games.Setup {
		return games.Setup{Layout: gametest.WriteFiles(t, "my.lay", top+"\n"+strings.Repeat("......\n", 5))}
	}
	for want, setup := range map[string]games.Setup{
		`from 6 to 60, not "5"`:         sized("bfs", 5, 1),
		`from 6 to 60, not "61"`:        sized("bfs", 61, 1),
		"1 seat, but 2 agents":          {Agents: []string{"bfs", "bfs"}},
		"champion must see the food":    {Agents: []string{"champion"}, Options: map[string]string{"hidden": "true"}},
		"sides are even, not 7 by 7":    sized("champion", 7, 1),
		"has its own size":              {Layout: "hook", Options: map[string]string{"size": "8"}},
		"there is no snake":             board("......"),
		"length is 2; it must be from":  board(">@...."),
		"my.lay:1: this is a second fo": board(">>>@**"),
		"leads to no head":              board(">>>@.>"),
		"my.lay:2: this row has 6":      board(">>>@."),
		"'x' means nothing":             board(">>>@.x"),
	} {
		fixture, err := games.Prepare(Game{}, setup)
		if err == nil {
			_, err = fixture.Run(t.Context(), games.Conduct{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDamagedFramesAreRefused(t *testing.T) {
	for _, frame := range []string{`7`, `x`, `{"move":9}`, `{"move":1,"food":[1,1]}`, `[]`} {
		game := gametest.Prepare(t, Game{}, games.Setup{Seed: 1}).Rules.Start(seeded(1))
		if game.Redo(json.RawMessage(frame)) == nil {
			t.Errorf("%s was accepted", frame)
		}
	}
}

func recordOf(t testing.TB, setup games.Setup) *games.Record {
	t.Helper()
	match, err := gametest.Prepare(t, Game{}, setup).Start(games.Conduct{Record: true})
	if err != nil {
		t.Fatal(err)
	}
	defer match.Close()
	if err := match.Finish(t.Context()); err != nil {
		t.Fatal(err)
	}
	return match.Record()
}

func TestALongRecordStaysSmall(t *testing.T) {
	record, path := recordOf(t, sized("cycle", rules.ClassicSide, 1)), filepath.Join(t.TempDir(), "cycle.jsonl")
	if err := record.Save(path); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(path); record.Steps() < 180_000 || info.Size() > 500_000 {
		t.Errorf("%d frames take %d bytes", record.Steps(), info.Size())
	}
	opened, err := games.OpenRecord(path, games.Catalog{Game{}})
	if err != nil {
		t.Fatal(err)
	}
	if score, outcome := opened.At(record.Steps()).Standing(0); score != 897 || outcome != games.Win {
		t.Errorf("the record ends in a %s with %v", outcome, score)
	}
}

func TestLogsKeepEveryRoundForPython(t *testing.T) {
	gametest.NeedPython(t)
	t.Chdir(t.TempDir())
	record := recordOf(t, sized("champion", 18, 1)) // with more tuples than a byte can number
	first, err := course.SaveLog(record, "")
	second, again := course.SaveLog(recordOf(t, sized("random", 6, 1)), "")
	if err != nil || again != nil || first == second || !strings.HasPrefix(first, filepath.Join("log", "ml_")) {
		t.Fatal(first, err, second, again)
	}
	got := loadPickle(t, first, `str([(s["frame"], s["status"], len({s["snake_head"], *s["snake_body"]})) for s in data["ml"]["scene_info"][-1:]])`)
	if want := "[(" + strconv.Itoa(record.Steps()) + ", 'GAME_OVER', 324)]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestADeathIsExplained(t *testing.T) {
	for want, moves := range map[string][]Direction{
		"The snake ran off the board":        {Left, Left, Left, Left, Left},
		"The snake ran into itself at (4,5)": {Down, Down, Right, Up, Left}, // a snake of five, after its meal
	} {
		game := &refereeState{state: rules.ClassicStart(10)}
		game.state.FoodSpot = game.state.SpotOf(Cell{X: 4, Y: 5})
		for _, d := range moves {
			if told := game.Narrate(); told != "" {
				t.Errorf("alive, and told %q", told)
			}
			if game.move(d) {
				game.state.FoodSpot = rules.Nowhere
			}
		}
		if got := game.Narrate(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFrameTellsAllThatItHolds(t *testing.T) {
	for want, f := range map[string]fmt.Stringer{
		"the snake goes LEFT": bareMove(snakegrid.Left),
		"the snake goes UP, and food falls at (1,2), and the sensor reads 7": frame{Move: new(uint8(snakegrid.Up)), Food: &Cell{X: 1, Y: 2}, Reading: 7},
		`the agent answers "up"`: frame{InvalidAnswer: new("up")},
	} {
		if got := f.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
