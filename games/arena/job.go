package arena

import "github.com/frontier/frontier/games"

// Job is as for games.Assigner.
func (*rules) job() games.Job {
	return games.Job{Steps: ticks, Tasks: []games.Task{
		{
			Does: "turns", Cause: "never-steers",
			Advice: "Its choice does not reach the snake, or never changes. A bot steers by setting mySnake.direction to a Direction.",
			Done: func(before, after games.State, seat int) bool {
				return after.(*table).moves[seat] != before.(*table).state.snakes[seat].direction
			},
		},
		{
			Does: "takes a fruit", Cause: "never-scores", Times: 5, // fruit also appears in the way of a snake that circles
			Advice: "It does not steer toward the bonuses. Choose one, and turn to the free cell that is nearest to its position.",
			Done: func(before, after games.State, seat int) bool {
				return after.(*table).state.snakes[seat].score > before.(*table).state.snakes[seat].score
			},
		},
	}}
}
