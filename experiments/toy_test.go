package experiments_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// race is a game small enough to work out by hand. A layout is a distance, and
// an agent covers its stride at each step, expanding one node. The score is 100
// less the steps, plus the bonus, plus a throw of the dice if there are any.
type race struct {
	started atomic.Int64 // matches
	onStart func()
}

func (g *race) catalog() games.Catalog { return games.Catalog{g} }

func (*race) Info() games.Info {
	whole := func(name, value string) games.Option {
		return games.Option{Name: name, Type: games.Whole, Default: value, Max: 1e6}
	}
	return games.Info{
		Name: "race", Step: "turn", DefaultAgent: "walk", MaxSteps: 1000, MaxNodes: 1000,
		Agents: []games.AgentInfo{
			{Name: "walk"}, {Name: "leap", Options: []games.Option{whole("stride", "2")}},
			{Name: "absent"}, {Name: "wrecker"}, {Name: games.Human},
		},
		Options: []games.Option{whole("bonus", "0"), whole("dice", "0")},
	}
}

func (*race) Complete(s games.Setup) (games.Setup, error) {
	s.Layout = cmp.Or(s.Layout, "short")
	return s, nil
}

func (*race) Layout(s games.Setup) (layouts.File, error) {
	if text, ok := map[string]string{"short": "6\n", "long": "12\n"}[s.Layout]; ok {
		return layouts.File{Name: s.Layout, Source: layouts.BuiltIn, Text: text}, nil
	}
	if s.Layout == "generated" { // as long as the seed, so 0 cannot be loaded
		return layouts.File{Name: s.Layout, Source: layouts.Generated, Text: strconv.FormatInt(s.Seed, 10), Seeded: true}, nil
	}
	return layouts.Shelf{Game: "race", Extension: ".lay", Others: []string{"short", "long"}}.Find(s.Layout)
}

func (g *race) Load(layout layouts.File, options games.Values, _ int) (games.Rules, error) {
	distance, err := strconv.Atoi(strings.TrimSpace(layout.Text))
	if err != nil || distance < 1 {
		return nil, input.At(layout.Origin(), 1, "this is no distance")
	}
	return &track{game: g, left: distance, score: 100 + options.Int("bonus"), dice: options.Int("dice")}, nil
}

// track is both the rules and, once copied, a position.
type track struct {
	game              *race
	left, score, dice int
}

func (t *track) Start(world *rand.Rand) games.State {
	if t.game.started.Add(1); t.game.onStart != nil {
		t.game.onStart()
	}
	first := *t
	first.score += world.IntN(t.dice + 1)
	return &first
}

func (*track) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Agent == "absent" {
		return nil, errors.New("nobody came")
	}
	return games.AgentFunc(func(_ context.Context, turn *games.Turn) (games.Action, error) {
		if turn.Effort.Expanded++; seat.Agent == "wrecker" {
			return "an action that the rules panic on", nil
		}
		return max(seat.Options.Int("stride"), 1), nil
	}), nil
}

func (t *track) Play(actions []games.Action, _ *rand.Rand) []games.Remark {
	stride, ok := actions[0].(int)
	if !ok {
		panic("no such action")
	}
	t.left, t.score = t.left-stride, t.score-1
	return nil
}

func (*track) Traits() games.Traits {
	return games.Traits{Scoring: games.Scoring{Name: "score", Unit: "points"}}
}
func (*track) Resume(json.RawMessage) (games.State, error) { return nil, errors.ErrUnsupported }
func (*track) Redo(json.RawMessage) error                  { return errors.ErrUnsupported }
func (*track) View(int) any                                { return nil }
func (*track) Frame() any                                  { return nil }
func (*track) Scene() (none scene.Scene)                   { return none }
func (t *track) Over() bool                                { return t.left <= 0 }
func (t *track) Standing(int) (float64, games.Outcome)     { return float64(t.score), games.Win }
func (t *track) Clone() games.State                        { return new(*t) }
