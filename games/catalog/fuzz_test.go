package catalog

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/ropasci"
	"github.com/frontier/frontier/games/snake"
	"github.com/frontier/frontier/games/soccer"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// refused reports whether there is an error, and fails unless it is one of bad input.
func refused(t *testing.T, err error) bool {
	t.Helper()
	if _, bad := errors.AsType[*input.Error](err); err != nil && !bad {
		t.Fatalf("not refused as bad input: %v", err)
	}
	return err != nil
}

// brief plays a few steps, each of which must be drawn and recorded, without a built-in agent's failure.
func brief(t *testing.T, game games.Game, s games.Setup) {
	s.MaxSteps, s.MaxNodes = 3, 200
	fixture, err := games.Prepare(game, s)
	if refused(t, err) {
		return
	}
	match, err := fixture.Start(games.Conduct{Record: true})
	if refused(t, err) {
		return
	}
	defer match.Close()
	if refused(t, match.Finish(t.Context())) {
		return
	}
	match.State().Scene()
	for _, p := range match.Result().Players {
		if strings.Contains(p.Note, "panicked") {
			t.Fatal(p.Note)
		}
	}
	if _, err := json.Marshal([]any{match.Result(), match.State().Frame()}); err != nil {
		t.Fatal(err)
	}
}

// typed is a game whose layout is a given text, which saves writing a file.
type typed struct {
	games.Game
	text string
}

func (g typed) Layout(games.Setup) (layouts.File, error) {
	text, err := input.Decode("typed", []byte(g.text))
	return layouts.File{Name: "typed", Source: layouts.Inline, Text: text}, err
}

// fuzzLayout holds that any text is refused as bad input, or else can be played.
func fuzzLayout(f *testing.F, game games.Game, agent string, names ...string) {
	for _, name := range names {
		f.Add(gametest.Prepare(f, game, games.Setup{Layout: name}).Layout.Text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		brief(t, typed{game, text}, games.Setup{Layout: names[0], Agents: []string{agent}})
	})
}

func FuzzBoard(f *testing.F)        { fuzzLayout(f, ropasci.Game{}, "dfs", "chase", "leapfrog") }
func FuzzSnakeLayout(f *testing.F)  { fuzzLayout(f, snake.Game{}, "astar", "hook", "pocket") }
func FuzzArenaLayout(f *testing.F)  { fuzzLayout(f, arena.Game{}, "astar", "duel", "rooms") }
func FuzzSoccerConfig(f *testing.F) { fuzzLayout(f, soccer.Game{}, "striker", "standard", "break") }

func FuzzSolution(f *testing.F) {
	fixture := gametest.Prepare(f, ropasci.Game{}, games.Setup{Layout: "leapfrog", Agents: []string{"astar"}})
	lines, err := fixture.Solve(f.Context(), func(string) {})
	if err != nil {
		f.Fatal(err)
	}
	f.Add(strings.Join(lines, "\n"))
	f.Add("# a comment\n" + lines[0])
	f.Fuzz(func(t *testing.T, text string) {
		v := fixture.Rules.(games.Puzzle).Verify(text)
		record, err := fixture.RecordSolution(t.Context(), "mine", v)
		if err != nil {
			t.Fatal(err)
		}
		if won := record.Result().Players[0].Outcome == games.Win; won != (v.Fault == nil) {
			t.Fatalf("the fault is %+v, but playing it gives %+v", v.Fault, record.Result())
		}
	})
}

// FuzzSettings tries what follows the colon after each agent and each generator of layouts.
func FuzzSettings(f *testing.F) {
	type target struct {
		game          games.Game
		agent, layout string
	}
	var targets []target
	add := func(to target, options []games.Option) {
		for _, o := range options {
			f.Add(uint8(len(targets)), o.Name+"="+o.Default)
		}
		if len(options) > 0 {
			targets = append(targets, to)
		}
	}
	for _, game := range All() {
		for _, a := range game.Info().Agents {
			add(target{game: game, agent: a.Name}, a.Options)
		}
		for _, l := range game.Info().Layouts {
			add(target{game: game, layout: l.Name}, l.Options)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, settings string) {
		to := targets[int(which)%len(targets)]
		if to.layout != "" {
			_, err := games.Prepare(to.game, games.Setup{Layout: to.layout + ":" + settings})
			refused(t, err)
			return
		}
		info := to.game.Info()
		agent, values, err := info.Agent(to.agent + ":" + settings)
		if refused(t, err) {
			return
		}
		standard := values.Spec(agent.Name, agent.Options)
		if _, again, err := info.Agent(standard); err != nil || again.Spec(agent.Name, agent.Options) != standard {
			t.Fatalf("the standard spelling %s reads as %v, %v", standard, again, err)
		}
	})
}
