package snake

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/snake/internal/agents"
	"github.com/frontier/frontier/games/snake/internal/course"
	"github.com/frontier/frontier/games/snake/internal/rules"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// refereeRules is a layout with its options, as the referee sees them.
type refereeRules struct {
	start   *rules.State
	hostile bool
	sensor  *rules.Sensor // nil unless the food is hidden
}

var (
	_ games.Playable      = (*refereeRules)(nil)
	_ games.Announcer     = (*refereeRules)(nil)
	_ games.OptionChecker = (*refereeRules)(nil)
	_ games.Exporter      = (*refereeRules)(nil)
)

func (r *refereeRules) Traits() games.Traits {
	return games.Traits{Scoring: scoring, Job: r.job()}
}

// Needs is as for games.OptionChecker.
func (r *refereeRules) Needs(option string, _ []games.Seat) string {
	if option == noiseOption.Name && r.sensor == nil {
		return "hidden food: turn hidden on, or choose bayes or particle"
	}
	return ""
}

func (r *refereeRules) Start(world *rand.Rand) games.State {
	t := &refereeState{rules: r, state: r.start.Clone(), placed: true}
	if t.state.FoodSpot == rules.Nowhere {
		t.state.FoodSpot = r.placeFood(t.state, world)
	}
	t.sense(world)
	return t
}

func (r *refereeRules) Resume(data json.RawMessage) (games.State, error) {
	f, err := readFrame(data)
	if err != nil {
		return nil, err
	}
	t := &refereeState{rules: r, state: r.start.Clone(), placed: true}
	return t, t.redoChance(f)
}

// Announce ends in the line that the course prints after a round.
func (r *refereeRules) Announce(result games.Result) []string {
	p := result.Players[0]
	ending := map[games.Outcome]string{games.Win: "filled the board", games.Loss: "died"}[p.Outcome]
	summary := fmt.Sprintf("%s %s, after %.3f s of thought", p.Agent, cmp.Or(ending, "was stopped"), p.Seconds)
	if p.Expanded != nil && *p.Expanded > 0 {
		summary += " and " + text.Plural(*p.Expanded, "node") + " expanded"
	}
	return []string{summary, fmt.Sprintf("Score: %.0f", p.Score)}
}

func (r *refereeRules) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Process != nil {
		return course.NewAgent(seat, r.start.Board, r.Start)
	}
	if options, plans := searchagent.Options(seat); plans {
		return agents.NewSearch(options, seat.Options[agents.KeyOption.Name]), nil
	}
	if method, looks := agents.TreeDefaults.Method(seat); looks {
		return agents.NewTree(method, seat.Options.Int(agents.SpotsOption.Name)), nil
	}
	switch b := r.start.Board; {
	case beliefagent.Asked(seat):
		return agents.NewBelief(seat, r.start, *r.sensor), nil
	case seat.Agent == "random":
		return agents.NewRandom(seat.Random), nil
	case b.Width%2 != 0 || b.Height%2 != 0:
		return nil, input.Errorf("%s needs a board whose sides are even, not %d by %d", seat.Agent, b.Width, b.Height)
	case seat.Agent == "champion":
		return agents.NewChampion(b), nil
	}
	return agents.NewCycle(), nil
}

// placeFood chooses the cell of a new food.
func (r *refereeRules) placeFood(s *rules.State, world *rand.Rand) rules.Spot {
	if r.hostile {
		return s.FarthestFree(world)
	}
	return s.RandomFree(world)
}

// ExportForm is as for games.Exporter.
func (r *refereeRules) ExportForm() (extension, signature string) {
	return ".pickle", course.PickleSignature
}

// Export writes the course's record.
func (r *refereeRules) Export(w io.Writer, positions iter.Seq[games.State]) error {
	return course.WritePickle(w, func(yield func(*rules.State, games.Action) bool) {
		for position := range positions {
			if t := position.(*refereeState); !yield(t.state, t.answer) {
				return
			}
		}
	})
}

// job is what a working agent must do. A snake that follows a cycle through every cell has time to eat.
func (r *refereeRules) job() games.Job {
	return games.Job{Steps: 2 * len(r.start.Cells), Tasks: []games.Task{
		{
			Does: "turns", Cause: "never-steers",
			Advice: `Its answers do not reach the snake, or never change. Return "UP", "DOWN", "LEFT" or "RIGHT" from update: None and "NONE" go straight on.`,
			Done: func(before, after games.State, _ int) bool {
				return after.(*refereeState).state.Heading() != before.(*refereeState).state.Heading()
			},
		},
		{
			Does: "eats a food", Cause: "never-scores",
			Advice: `It does not steer toward the food. Compare "food" with "snake_head": y grows downward, and a cell is 10 wide.`,
			Done: func(before, after games.State, _ int) bool {
				return after.(*refereeState).state.Score() > before.(*refereeState).state.Score()
			},
		},
	}}
}

// frame is one step of a record. One that has only a move is stored as the move's number.
type frame struct {
	Move          *uint8      `json:"move,omitempty"`
	InvalidAnswer *string     `json:"said,omitempty"` // an answer that is no direction
	Food          *rules.Cell `json:"food,omitempty"` // if it is new
	Reading       int         `json:"reading,omitempty"`
}

func (t *refereeState) Frame() any {
	f := frame{Reading: t.reading}
	switch answer := t.answer.(type) {
	case rules.Direction:
		if !t.placed && t.reading == 0 {
			return bareMove(answer)
		}
		f.Move = new(uint8(answer))
	case string:
		f.InvalidAnswer = &answer
	}
	if t.placed {
		f.Food = new(t.state.Food())
	}
	return f
}

// bareMove is a frame in which the snake moved and nothing else happened. It is stored as a number.
type bareMove uint8

func (m bareMove) String() string { return "the snake goes " + rules.Direction(m).String() }

// String describes the frame, for the check.
func (f frame) String() string {
	say := "the snake is given no direction"
	if f.Move != nil {
		say = bareMove(*f.Move).String()
	} else if f.InvalidAnswer != nil {
		say = fmt.Sprintf("the agent answers %q", *f.InvalidAnswer)
	}
	if f.Food != nil {
		say += fmt.Sprint(", and food falls at ", *f.Food)
	}
	if f.Reading != 0 {
		say += fmt.Sprint(", and the sensor reads ", f.Reading)
	}
	return say
}

func readFrame(data []byte) (f frame, err error) {
	if len(data) == 1 { // nearly every frame, and too many to leave to the decoder
		f.Move = new(data[0] - '0')
	} else {
		err = json.Unmarshal(data, &f)
	}
	if err == nil && f.Move != nil && rules.Direction(*f.Move) > rules.Right {
		err = errors.New("a move is a number from 0 to 3")
	}
	return f, err
}

func (t *refereeState) Redo(data json.RawMessage) error {
	f, err := readFrame(data)
	if err != nil {
		return err
	}
	if t.Over() {
		return errors.New("the game was over already")
	}
	var answer games.Action
	if f.Move != nil {
		answer = rules.Direction(*f.Move)
	} else if f.InvalidAnswer != nil {
		answer = *f.InvalidAnswer
	}
	t.move(answer)
	return t.redoChance(f)
}

// redoChance takes the new food and the reading from a frame.
func (t *refereeState) redoChance(f frame) error {
	t.reading = f.Reading
	if t.placed != (f.Food != nil) {
		return errors.New("there must be a new food at the start and after a meal, and at no other time")
	}
	if t.placed {
		at := t.state.SpotOf(*f.Food)
		if at == rules.Nowhere || !t.state.Free(at) {
			return fmt.Errorf("the food cannot be at %v", *f.Food)
		}
		t.state.FoodSpot = at
	}
	return nil
}
