package catalog

import (
	"context"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
)

// firstRecording returns the first few hundred steps of a setup's first thinking.
func firstRecording(t *testing.T, game games.Game, s games.Setup) lens.Recording {
	t.Helper()
	fixture, err := games.Prepare(game, s)
	if err != nil {
		t.Fatal(err)
	}
	match, err := fixture.Start(games.Conduct{Watched: true})
	if err != nil {
		t.Fatal(err)
	}
	defer match.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for !match.Over() {
		watch := &lens.Watch{MaxSteps: 300, Full: cancel}
		_ = match.Step(ctx, games.StepInput{Watch: watch}) // a full recording cancels it
		if r := watch.Recording(); r != nil {
			return r
		}
	}
	t.Fatalf("%v never thinks", s.Agents)
	return nil
}

func TestEveryBuiltInAgentWithALensHasPseudocode(t *testing.T) {
	const widest = 45 // characters, which the pane shows without wrapping
	for _, game := range All() {
		for _, agent := range game.Info().Agents {
			if agent.Lens == "" || agent.Program != nil {
				continue
			}
			r := firstRecording(t, game, games.Setup{Agents: []string{agent.Name}, Example: true, Seed: 1})
			script := lens.ScriptOf(r)
			for position := 1; position <= min(r.Len(), 600); position++ {
				for _, fine := range []bool{false, true} {
					if script.Pseudocode(position, fine).Line == 0 || len(script.Variables(position, fine)) == 0 {
						t.Fatalf("%s's %s has no line or no variable for: %s", game.Info().Name, agent.Name, r.Line(position, fine).Sentence)
					}
				}
			}
			for _, line := range script.Pseudocode(1, false).Source {
				if len([]rune(line)) > widest || strings.Contains(line, "'") {
					t.Errorf("%s: %q would wrap, or be coloured as a string", agent.Name, line)
				}
			}
		}
	}
}

func TestEveryGameTreeOpensOnOneThatCanBeFollowed(t *testing.T) {
	for _, game := range All() {
		r := firstRecording(t, game, games.Setup{Lens: lens.Tree, Seed: 1})
		if steps := r.StepAt(r.Len()); steps > 40 || r.Line(r.Len(), false).Kind != "decide" {
			t.Errorf("%s opens on %s, which takes %d steps", game.Info().Name, r.Title(), steps)
		}
	}
}
