package play

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

// spelling is a game, its rules and its controls. Two seats take turns to add a letter to a
// word of four. The agent adds an x.
type spelling struct{}

func (spelling) Info() games.Info {
	return games.Info{Name: "spelling", Step: "move", MaxSteps: 4, Agents: []games.AgentInfo{{Name: games.Human}, {Name: "x"}}}
}

func (spelling) Complete(s games.Setup) (games.Setup, error)               { return s, nil }
func (spelling) Layout(games.Setup) (layouts.File, error)                  { return layouts.File{}, nil }
func (spelling) Load(layouts.File, games.Values, int) (games.Rules, error) { return spelling{}, nil }
func (spelling) Traits() games.Traits                                      { return games.Traits{} }
func (spelling) Start(*rand.Rand) games.State                              { return &word{} }
func (spelling) Resume(json.RawMessage) (games.State, error)               { return &word{}, nil }
func (spelling) Controls(int) games.Controls                               { return spelling{} }
func (spelling) Keys() []games.KeyHelp                                     { return nil }
func (spelling) Press(_ games.State, key string) (games.Action, bool)      { return key, true }
func (spelling) Agent(games.Seat) (games.Agent, error)                     { return spelling{}, nil }
func (spelling) Act(context.Context, *games.Turn) (games.Action, error)    { return "x", nil }

type word struct{ letters string }

func (w *word) ToMove() int                           { return len(w.letters) % 2 }
func (w *word) View(int) any                          { return nil }
func (w *word) Over() bool                            { return len(w.letters) >= 4 }
func (w *word) Standing(int) (float64, games.Outcome) { return 0, games.Draw }
func (w *word) Clone() games.State                    { return new(*w) }
func (w *word) Frame() any                            { return w.letters }
func (w *word) Redo(frame json.RawMessage) error      { return json.Unmarshal(frame, &w.letters) }

func (w *word) Scene() scene.Scene {
	return scene.Scene{Width: 1, Height: 1, Facts: []scene.Fact{{Name: "word", Value: w.letters + "."}}}
}

// Play adds every action that it is given, so that one out of turn would show.
func (w *word) Play(actions []games.Action, _ *rand.Rand) []games.Remark {
	for _, action := range actions {
		if action != nil {
			w.letters += fmt.Sprint(action)
		}
	}
	return nil
}

func TestOnlyThePersonsTurnWaitsForAKey(t *testing.T) {
	for _, c := range []struct {
		agents      []string
		first, last string
	}{
		{[]string{games.Human, "x"}, "word .", "word axbx."},
		{[]string{"x", games.Human}, "word x.", "word xaxb."},
	} {
		fixture, err := games.Prepare(spelling{}, games.Setup{Agents: c.agents})
		if err != nil {
			t.Fatal(err)
		}
		d := uitest.Start(t, uitest.Plain(), New(fixture))
		d.See(c.first)
		d.Press("a", "b")
		d.See(c.last, "game over")
	}
}
