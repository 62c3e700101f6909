package info8006

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"path/filepath"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
	"github.com/frontier/frontier/layouts/xslices"
)

// filterStateJSON is a position of the filter project in the protocol.
type filterStateJSON struct {
	wire.StateJSON
	Distances []int  `json:"distances"`
	Eaten     []bool `json:"eaten"`

	// Only the stand-in gets these. The course's state tells where the ghosts are.
	Hidden  []hiddenGhostJSON `json:"hidden,omitempty"`
	Beliefs [][]float64       `json:"beliefs,omitempty"` // in place of the agent's own
}

type hiddenGhostJSON struct {
	At      [2]int     `json:"at"`
	Heading rules.Move `json:"heading"`
	Edible  int        `json:"edible"`
}

// filterHost is the referee's side of a program in the filter project. It runs a right
// filter on the same readings, to show beside the program's beliefs or to give to it.
type filterHost struct {
	agents.DistanceTracker
	models *agents.DistanceModels
	python bool
	given  bool     // the program moves on our beliefs
	news   []string // of the turn in progress
}

// HostFilter starts a program in the filter project of 2022 onward.
func HostFilter(r *agents.DistanceModels, seat games.Seat) (games.Agent, error) {
	m := r.Initial.Maze()
	name, given := strings.CutPrefix(seat.Process.Settings, FilterSetting)
	model := r.ModelOver(agents.NewCellSpace(m, m.Outside), m.Wall, agents.HandoutModel) // with the walls, for a belief that leaks into them
	g := &filterHost{
		DistanceTracker: agents.NewDistanceTracker(games.Seat{Agent: beliefagent.Bayes}, model, len(r.Initial.GhostStates)),
		models:          r, python: seat.Process.Path != "", given: given,
	}
	g.Recorder.Title = filepath.Base(seat.Process.Path) + " and a right filter"
	if given {
		model.Assumptions = givenFilters[name]
		g.Recorder.Title = "The " + name + " filter, for " + filepath.Base(seat.Process.Path)
		seat.Process = new(*seat.Process)
		seat.Process.Settings = "" // the stand-in would take them for a file
	}
	d := Dialect(r.Config, seat)
	d.Entry = "frontier_filter"
	d.View = g.view
	d.Action = g.action
	return external.New(seat, d)
}

// update takes in the turn's readings. The work is not the agent's.
func (g *filterHost) update(turn *games.Turn) {
	ours := games.Turn{Watch: turn.Watch, Effort: &games.Effort{}}
	g.news, _ = g.Follow(context.Background(), &ours, turn.View.(rules.FilterProgramView).Distances)
}

func (g *filterHost) view(turn *games.Turn) any {
	view := turn.View.(rules.FilterProgramView)
	p := filterStateJSON{StateJSON: wire.EncodeState(view.Known), Distances: append([]int{}, view.Readings...), Eaten: view.Eaten}
	if g.python {
		p.Hidden = xslices.Map(view.Hidden, func(g rules.EdibleGhost) hiddenGhostJSON {
			return hiddenGhostJSON{wire.PairOf(g.At), g.Heading, g.Edible}
		})
	}
	if g.given {
		g.update(turn)
		p.Beliefs = g.Beliefs()
	}
	return p
}

func (g *filterHost) action(turn *games.Turn, data json.RawMessage) (games.Action, error) {
	if !g.python {
		return wire.ReadMove(turn, data)
	}
	view := turn.View.(rules.FilterProgramView)
	answer, err := ReadBeliefs(data, g.models.Initial)
	if err != nil {
		return nil, err
	}
	a := agents.FilterAction{BeliefAction: agents.BeliefAction{Model: g.Model.CellSpace}, Notices: answer.Notices}
	var say string
	if g.given {
		a.Beliefs = agents.OfGhostsLeft(g.Beliefs(), view.Eaten)
	} else {
		a.Beliefs, a.Problem = answer.normalised(view.Eaten)
		g.adoptAssumptions(view.Distances, answer.Beliefs)
		g.update(turn)
		say = g.compare(turn, answer, view.Eaten)
	}
	move, err := wire.ReadMove(&games.Turn{}, answer.Move)
	if err == nil {
		a.Move = move.(rules.Move)
		say += " Pacman plays " + a.Move.String() + "."
	} else {
		a.Answer = strings.Trim(string(answer.Move), `"`)
		say += " The agent " + err.Error() + "."
	}
	turn.Watch.Decide(func() lens.Verdict {
		return lens.Verdict{Sentence: strings.Join(append(g.news, strings.TrimSpace(say)), " ")}
	})
	if a.Problem != "" {
		err = errors.New(a.Problem)
	}
	if err != nil {
		return nil, beliefFault{err, a}
	}
	return a, nil
}

// adoptAssumptions makes our filter the right one that gives the agent's beliefs, if one does.
func (g *filterHost) adoptAssumptions(view rules.Distances, theirs [][]float64) {
	if theirs == nil || view.Readings == nil {
		return
	}
	trial := *g.Model
	trial.Pacman = view.Known.Pacman()
	trial.Moves = nil
	filter := belief.NewExact(&trial)
	before := g.Beliefs()
	least := Tolerance
	for _, trial.Assumptions = range agents.RightModels {
		gap := 0.0
		for ghost, reading := range view.Readings {
			if !view.Eaten[ghost] {
				filter.Set(before[ghost])
				filter.Update(reading, nil)
				gap = max(gap, floats.Distance(filter.Belief(), theirs[ghost], math.Inf(1)))
			}
		}
		if gap < least {
			least = gap
			g.Model.Assumptions = trial.Assumptions
		}
	}
}

// compare returns a sentence on how the agent's beliefs differ from ours in a watched turn.
func (g *filterHost) compare(turn *games.Turn, a BeliefAnswer, eaten []bool) string {
	if turn.Watch == nil {
		return ""
	}
	recording, shown := turn.Watch.Recording().(*lens.BeliefRecording)
	switch {
	case a.Problem != "":
		return "The agent " + a.Problem + "."
	case a.Beliefs == nil || !shown:
		return ""
	}
	return a.describeDifference(recording, "a right filter's", g.Beliefs(), g.Model.Cells, eaten)
}
