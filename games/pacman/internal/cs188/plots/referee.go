package plots

import (
	"context"
	"encoding/json"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/pacman/internal/cs188"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// rules are a project on one maze.
type rules struct {
	game Game
	maze layouts.File
}

func (r rules) Traits() games.Traits                        { return games.Traits{Scoring: r.game.scoring()} }
func (r rules) Start(*rand.Rand) games.State                { return &ending{} }
func (r rules) Resume(json.RawMessage) (games.State, error) { return &ending{}, nil }

// run is the question for frontier_cs188/measure.py.
type run struct {
	Command []string `json:"command"`
	Seed    int64    `json:"seed"`
	Search  bool     `json:"search"`
}

// Agent starts the Python in which the folder's engine will play.
func (r rules) Agent(seat games.Seat) (games.Agent, error) {
	p := seat.Process
	q := run{Command: r.game.command(p.Path, p.Settings, r.maze, p.Options[depthOption], p.Seed), Seed: p.Seed}
	conventions := "each call of generateSuccessor that the agent makes is one node"
	if r.game.Project == cs188.Search {
		q.Search = true
		conventions = `as the folder's engine prints them after "Search nodes expanded"`
	}
	if q.Seed < 1 {
		return nil, input.Errorf("a seed of this game must be 1 or more, not %d", p.Seed)
	}
	process, err := external.New(seat, external.Dialect{
		StandIn: cs188.PythonFiles, Entry: "frontier_cs188.measure",
		View: func(*games.Turn) any { return q },
		Action: func(turn *games.Turn, answer json.RawMessage) (games.Action, error) {
			turn.Effort.Conventions = conventions
			return decodeEnding(answer)
		},
	})
	if err != nil {
		return nil, err
	}
	return &engine{Agent: process}, nil
}

// engine has the whole game played at its first decision. It gives the same ending at every step, so that the match has as many steps as Pacman had turns.
type engine struct {
	*external.Agent
	ending games.Action
}

func (e *engine) Act(ctx context.Context, turn *games.Turn) (_ games.Action, err error) {
	if e.ending == nil {
		e.ending, err = e.Agent.Act(ctx, turn)
	}
	return e.ending, err
}

// ending is how the engine's game ended. It is both the action at each step and the state after it.
type ending struct {
	Outcome games.Outcome `json:"outcome"` // empty before the game
	Score   float64       `json:"score"`   // as printed; if the game did not end, the last that the agent was shown
	Path    string        `json:"path"`    // the engine's sentence on a search's cost
	Reason  string        `json:"reason"`  // why the game did not end
	Turns   int           `json:"turns"`
	Played  int           `json:"played"` // steps of the match so far
}

var _ games.Answerer = (*ending)(nil)

func decodeEnding(answer json.RawMessage) (games.Action, error) {
	var e ending
	err := json.Unmarshal(answer, &e)
	switch {
	case err != nil:
		return nil, &games.Quit{Outcome: games.Failed, Reason: err.Error(), Cause: err}
	case e.Reason != "":
		return nil, &games.Quit{Outcome: e.Outcome, Reason: e.Reason, Replacement: e} // played, so that the score reached counts
	}
	return e, nil
}

func (e *ending) View(int) any                          { return nil }
func (e *ending) Over() bool                            { return e.Outcome != "" && e.Played >= e.Turns }
func (e *ending) Standing(int) (float64, games.Outcome) { return e.Score, e.Outcome }
func (e *ending) Answer(int) string                     { return e.Path }
func (e *ending) Scene() scene.Scene                    { return scene.Scene{} }
func (e *ending) Clone() games.State                    { return new(*e) }
func (e *ending) Frame() any                            { return *e }
func (e *ending) Redo(frame json.RawMessage) error      { return json.Unmarshal(frame, e) }

func (e *ending) Play(actions []games.Action, _ *rand.Rand) []games.Remark {
	played := e.Played
	*e, _ = actions[0].(ending)
	e.Played = played + 1
	return nil
}
