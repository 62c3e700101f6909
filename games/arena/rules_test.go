package arena

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/internal/gametest"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// drawn returns a layout's file with the given top rows, each padded with empty cells.
func drawn(t *testing.T, rows ...string) string {
	var text strings.Builder
	for _, row := range append(rows, make([]string, rules.Side-len(rows))...) {
		text.WriteString(row + strings.Repeat(".", rules.Side-len(row)) + "\n")
	}
	return gametest.WriteFiles(t, "my.lay", text.String())
}

func TestContract(t *testing.T) {
	all := []string{"champion", "reader", "alphabeta", "astar", "greedy", "bfs", "random"}
	gametest.CheckContract(t, Game{}, games.Setup{Agents: all, Seed: 2, MaxSteps: 300})
	for _, agent := range all {
		gametest.CheckContract(t, Game{}, games.Setup{Agents: []string{agent}, Layout: "rooms", Options: map[string]string{"snakes": "1"}, MaxSteps: 100})
	}
	gametest.CheckContract(t, Game{}, games.Setup{Agents: slices.Repeat([]string{"random"}, rules.MaxSnakes)})
}

func TestABoardWithNoRoomToRespawnPlaysOn(t *testing.T) {
	layout := drawn(t, slices.Repeat([]string{strings.Repeat("###.", 7) + "##"}, rules.Side)...)
	gametest.CheckContract(t, Game{}, games.Setup{Layout: layout, Agents: []string{"champion", "reader", "alphabeta", "bfs"}})
}

func TestBadSetupsAreRefused(t *testing.T) {
	for want, setup := range map[string]games.Setup{
		`from 1 to 16, not "0"`:         {Options: map[string]string{"snakes": "0"}},
		"from 1 to 16 snakes, not 17":   {Agents: slices.Repeat([]string{"bfs"}, 17)},
		"leaves no seat for reader":     {Agents: []string{"bfs", "reader"}, Options: map[string]string{"snakes": "1"}},
		"only one seat can be human":    {Agents: []string{"human", "human"}},
		"portal 1 must have 2 ends":     {Layout: drawn(t, "1")},
		"my.lay:2: this is a second ap": {Layout: drawn(t, "a", "a")},
		"a snake cannot fork":           {Layout: drawn(t, ">@<")},
		"it must be 30 by 30":           {Layout: gametest.WriteFiles(t, "my.lay", "..\n..")},
	} {
		if _, err := games.Prepare(Game{}, setup); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDamagedFramesAreRefused(t *testing.T) {
	r := gametest.Prepare(t, Game{}, games.Setup{}).Rules
	for _, frame := range []string{`7`, `{"moves":"R"}`, `{"moves":"RX"}`, `{"moves":"LL"}`, `{"moves":"LL","placed":[[1,1],[99,1]]}`} {
		if r.Start(seeded(1)).Redo(json.RawMessage(frame)) == nil {
			t.Errorf("the tick %s was accepted", frame)
		}
	}
	for _, frame := range []string{`{}`, `{"timer":5,"snakes":[{},{}]}`, `{"timer":5,"snakes":[{"body":[[1,1]]},{"body":[[1,30]]}]}`} {
		if _, err := r.Resume(json.RawMessage(frame)); err == nil {
			t.Errorf("the start %s was accepted", frame)
		}
	}
}
