package arena

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/agents"
	"github.com/frontier/frontier/games/arena/internal/course"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/internal/searchagent"
)

// refereeRules is a layout with its seats, as the referee sees them.
type refereeRules struct {
	layout *rules.Layout // nil for the course's set-up
	seats  int
}

var _ games.Playable = (*refereeRules)(nil)

func (r *refereeRules) Traits() games.Traits {
	return games.Traits{Scoring: scoring, Job: r.job()}
}

func (r *refereeRules) Start(world *rand.Rand) games.State {
	return &refereeState{state: rules.Start(r.layout, r.seats, world)}
}

func (r *refereeRules) Resume(data json.RawMessage) (games.State, error) {
	var w rules.World
	if err := json.Unmarshal(data, &w); err != nil {
		return nil, err
	}
	if len(w.Snakes) != r.seats {
		return nil, fmt.Errorf("there are %d snakes for %d players", len(w.Snakes), r.seats)
	}
	s, err := rules.FromWorld(w)
	return &refereeState{state: s}, err
}

func (r *refereeRules) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Process != nil {
		return course.NewAgent(Game{}.Info(), seat)
	}
	if options, plans := searchagent.Options(seat); plans {
		return agents.NewSearch(options, seat.Options[agents.HeuristicOption.Name]), nil
	}
	if method, looksAhead := agents.TreeDefaults.Method(seat); looksAhead {
		return agents.NewTree(method), nil
	}
	switch seat.Agent {
	case "reader":
		return agents.NewBelief(seat, r.seats), nil
	case "champion":
		return agents.NewChampion(), nil
	}
	return agents.NewRandom(seat.Random), nil
}

// job is what a working agent must do.
func (*refereeRules) job() games.Job {
	return games.Job{Steps: rules.Ticks, Tasks: []games.Task{
		{
			Does: "turns", Cause: "never-steers",
			Advice: "Its choice does not reach the snake, or never changes. A bot steers by setting mySnake.direction to a Direction.",
			Done: func(before, after games.State, seat int) bool {
				return after.(*refereeState).moves[seat] != before.(*refereeState).state.Snakes[seat].Direction
			},
		},
		{
			Does: "takes a fruit", Cause: "never-scores", Times: 5, // fruit also appears in the way of a snake that circles
			Advice: "It does not steer toward the bonuses. Choose one, and turn to the free cell that is nearest to its position.",
			Done: func(before, after games.State, seat int) bool {
				return after.(*refereeState).state.Snakes[seat].Score > before.(*refereeState).state.Snakes[seat].Score
			},
		},
	}}
}
