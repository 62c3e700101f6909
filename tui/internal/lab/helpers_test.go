package lab

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

// testLab moves to an empty working directory, and returns a lab with no browser.
func testLab(t *testing.T, catalog ...games.Game) lab {
	t.Chdir(t.TempDir())
	if catalog == nil {
		catalog = games.Catalog{pacman.Game{}}
	}
	return lab{catalog: catalog, browse: func(string) error { return errors.New("no browser") }, copies: new(copies)}
}

func start(t *testing.T, s ui.Screen) *uitest.Driver { return uitest.Start(t, uitest.Plain(), s) }

// quick returns a spec on the small maze whose runs are not repeated.
func quick(agents ...string) experiments.Spec {
	return experiments.Spec{Name: "quick", Game: "pacman", Agents: agents, Layouts: []string{"small"}, MinTime: -1}
}

func runIn(t *testing.T, l lab, dir string, spec experiments.Spec) {
	t.Helper()
	batch, err := experiments.Prepare(l.catalog, spec)
	if err == nil {
		_, err = batch.Run(t.Context(), dir, experiments.Settings{})
	}
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, dir string) *experiments.Results {
	t.Helper()
	results, err := experiments.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// choose moves down to the row with a label, and presses enter on it. It leaves the
// terminal tall enough for every row, however many presets and options there are.
func choose(t *testing.T, d *uitest.Driver, label string) {
	t.Helper()
	d.Resize(100, 70)
	d.See(label)
	for seen := map[string]bool{}; ; d.Press("down") {
		screen := d.Text()
		if strings.Contains(strings.Join(strings.Fields(screen), " "), "▸ "+label) {
			d.Press("enter")
			return
		}
		if seen[screen] { // the cursor has gone all round
			t.Fatalf("no row is labelled %q:\n%s", label, screen)
		}
		seen[screen] = true
	}
}

// answer replaces the text of the open prompt, and accepts it.
func answer(d *uitest.Driver, text string) { d.Press("ctrl+u", text, "enter") }

// gated is Pacman with a bfs that waits for a gate to open, which holds a batch
// at a known point.
type gated struct {
	pacman.Game
	gate chan struct{}
	open func()
}

func newGated() gated {
	gate := make(chan struct{})
	return gated{gate: gate, open: sync.OnceFunc(func() { close(gate) })}
}

func (g gated) Load(layout layouts.File, options games.Values, seats int) (games.Rules, error) {
	rules, err := g.Game.Load(layout, options, seats)
	return gatedRules{rules, g.gate}, err
}

type gatedRules struct {
	games.Rules
	gate chan struct{}
}

func (r gatedRules) Agent(seat games.Seat) (games.Agent, error) {
	agent, err := r.Rules.Agent(seat)
	if err != nil || seat.Agent != "bfs" {
		return agent, err
	}
	return games.AgentFunc(func(ctx context.Context, turn *games.Turn) (games.Action, error) {
		select {
		case <-r.gate:
			return agent.Act(ctx, turn)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}), nil
}
