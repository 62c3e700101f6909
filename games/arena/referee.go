package arena

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/agents"
	"github.com/frontier/frontier/games/arena/internal/course"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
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

// frame is one tick of a record, with a letter for each seat.
type frame struct {
	Moves  string       `json:"moves"`
	Aims   string       `json:"aims,omitempty"`
	Placed []rules.Cell `json:"placed,omitempty"` // the tails of new snakes, and then bonuses
}

// String describes the frame in clauses, for the check.
func (f frame) String() string {
	var clauses []string
	for seat, letter := range f.Moves {
		clauses = append(clauses, fmt.Sprintf("snake %c goes %v", scene.TeamLetter(seat), rules.Direction(strings.IndexRune(moveLetters, letter))))
	}
	return strings.Join(clauses, "; ")
}

const (
	moveLetters = "UDLR"
	aimLetters  = rules.BonusSymbols + "-"
	unknownAim  = '?'
)

func (t *refereeState) Frame() any {
	if t.played == 0 {
		return t.state.World()
	}
	moves := xslices.Map(t.moves[:len(t.state.Snakes)], func(d rules.Direction) byte { return moveLetters[d] })
	return frame{string(moves), strings.TrimRight(string(t.aims[:len(moves)]), string(unknownAim)), t.placed}
}

func (t *refereeState) Redo(data json.RawMessage) error {
	var f frame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	if t.Over() {
		return errors.New("the game was over already")
	}
	if len(f.Moves) != len(t.state.Snakes) || strings.Trim(f.Moves, moveLetters) != "" {
		return fmt.Errorf("there must be one of the letters %s for each snake", moveLetters)
	}
	for i := range len(f.Moves) {
		t.moves[i] = rules.Direction(strings.IndexByte(moveLetters, f.Moves[i]))
		t.aims[i] = unknownAim
		if i < len(f.Aims) {
			t.aims[i] = f.Aims[i]
		}
	}
	chance := &rules.RecordedChance{Cells: f.Placed}
	t.placed = f.Placed
	t.tick(chance)
	if !chance.Matched() {
		return errors.New("these places do not fit the crashes and the bonuses taken")
	}
	return nil
}
