package catalog_test

import (
	"slices"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/games/internal/gametest"
)

// withOption is a game that has gained an option.
type withOption struct{ games.Game }

func (g withOption) Info() games.Info {
	info := g.Game.Info()
	info.Options = slices.Insert(slices.Clone(info.Options), 0, games.Option{Name: "added", Type: games.Switch, Default: "false", Added: true})
	return info
}

func (g withOption) Complete(s games.Setup) (games.Setup, error) {
	value, set := s.Options["added"]
	delete(s.Options, "added")
	s, err := g.Game.Complete(s)
	if set && err == nil {
		s.Options["added"] = value
	}
	return s, err
}

// The keys are from folders that Frontier 0.1.0 stored.
func TestStoredKeysOutliveNewOptions(t *testing.T) {
	for _, c := range []struct {
		game, layout, key string
		agents            []string
	}{
		{"pacman", "medium", "d6be58bd099725d70dbb9d4b", []string{"astar"}},
		{"ropasci", "empty", "c23b75f50a6491d8ba8f377c", []string{"champion", "greedy"}},
		{"snake", "classic", "5e4b4143235d2d4c6f6bf04e", []string{"astar"}},
		{"arena", "classic", "b62318495ea39b130f722c16", []string{"astar", "bfs"}},
		{"soccer", "standard", "03ccd301d0b874de47b2aba4", []string{"astar", "striker"}},
		{"textbook", "romania", "3adc01291d1396978bcecace", []string{"astar"}},
	} {
		game, err := catalog.All().Find(c.game)
		if err != nil {
			t.Fatal(err)
		}
		setup := games.Setup{Layout: c.layout, Agents: c.agents, Seed: 1, MaxSteps: 3}
		for _, version := range []games.Game{game, withOption{game}} {
			if key := gametest.Prepare(t, version, setup).Key(); key != c.key {
				t.Errorf("%s as %T has the key %s, and its stored results have %s", c.game, version, key, c.key)
			}
		}
		setup.Options = map[string]string{"added": "true"}
		if gametest.Prepare(t, withOption{game}, setup).Key() == c.key {
			t.Errorf("%s: setting the new option leaves the key as it was", c.game)
		}
	}
}

func TestAResultIsNotKeptOnceAnotherCurveRanksIt(t *testing.T) {
	game, err := catalog.All().Find("pacman")
	if err != nil {
		t.Fatal(err)
	}
	fixture := gametest.Prepare(t, game, games.Setup{Agents: []string{"bayes"}, Seed: 1})
	key := fixture.Key()
	fixture.Traits.Scoring.RankedBy = "error"
	if fixture.Key() == key {
		t.Error("the key does not depend on the curve that ranks the result")
	}
}
