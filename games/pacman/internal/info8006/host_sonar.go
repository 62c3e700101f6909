package info8006

import (
	"context"
	"encoding/json"
	"errors"
	"path/filepath"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
)

// sonarHost is the referee's side of a BeliefStateAgent. It runs the exact filter on the
// agent's own readings, to show beside its matrices.
type sonarHost struct{ *agents.BeliefAgent }

// HostSonar starts a BeliefStateAgent. The course's interface hands it the true
// position, from which it draws its own readings.
func HostSonar(models *agents.SonarModels, seat games.Seat) (games.Agent, error) {
	b := sonarHost{agents.BeliefAgentWith(models, games.Seat{Agent: beliefagent.Bayes}, models.Walled().WithWalls(models.Policy.EastBias))}
	b.Tracker.Recorder.Title = filepath.Base(seat.Process.Path) + " and the exact filter"
	d := Dialect(models.Config, seat)
	d.Action = b.action
	return external.New(seat, d)
}

func (b sonarHost) action(turn *games.Turn, data json.RawMessage) (games.Action, error) {
	known := turn.View.(rules.State)
	a, err := ReadBeliefs(data, known)
	if err != nil {
		return nil, err
	}
	e := agents.BeliefAction{Move: rules.Stop, Model: b.Model.CellSpace}
	known.GhostStates = nil
	if len(a.Readings) != len(b.Tracker.Filters) {
		a.Readings = nil
	}
	say := b.compare(turn, a, known)
	e.Beliefs, e.Problem = a.normalised(nil)
	if e.Beliefs == nil && e.Problem == "" { // the first turn, before any reading
		e.Beliefs = b.Tracker.Beliefs()
	}
	if a.Move != nil {
		move, err := wire.ReadMove(turn, a.Move)
		if err == nil {
			e.Move = move.(rules.Move)
		} else if e.Problem == "" {
			return nil, err
		}
	} else if known.Maze().Exits[known.At] != 0 && e.Problem == "" {
		e.Move, _ = b.Choose(known, e.Beliefs)
	}
	turn.Watch.Decide(func() lens.Verdict { return lens.Verdict{Sentence: say} })
	if e.Problem != "" {
		return nil, beliefFault{errors.New(e.Problem), e}
	}
	return e, nil
}

// compare records a watched turn, and returns a sentence on how the agent's beliefs differ from the exact ones.
func (b sonarHost) compare(turn *games.Turn, a BeliefAnswer, known rules.State) string {
	if turn.Watch == nil {
		return ""
	}
	ours := games.Turn{Watch: turn.Watch, Effort: &games.Effort{}} // the work is not the agent's
	b.Tracker.Update(context.Background(), &ours, wire.CellsOf(a.Readings), known.Scene)
	recording, shown := turn.Watch.Recording().(*lens.BeliefRecording)
	switch {
	case a.Problem != "":
		return "The agent " + a.Problem + "."
	case a.Beliefs != nil && a.Readings == nil:
		return "The agent's readings could not be seen, as it did not pass them to self.updateAndGetBeliefStates."
	case a.Beliefs == nil || !shown:
		return ""
	}
	return a.describeDifference(recording, "the exact filter's", b.Tracker.Beliefs(), b.Model.Cells, nil)
}
