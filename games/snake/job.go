package snake

import "github.com/frontier/frontier/games"

// Job is as for games.Assigner. A snake that follows a cycle through every cell has time to eat.
func (r *rules) job() games.Job {
	return games.Job{Steps: 2 * len(r.start.cells), Tasks: []games.Task{
		{
			Does: "turns", Cause: "never-steers",
			Advice: `Its answers do not reach the snake, or never change. Return "UP", "DOWN", "LEFT" or "RIGHT" from update: None and "NONE" go straight on.`,
			Done: func(before, after games.State, _ int) bool {
				return after.(*table).state.heading != before.(*table).state.heading
			},
		},
		{
			Does: "eats a food", Cause: "never-scores",
			Advice: `It does not steer toward the food. Compare "food" with "snake_head": y grows downward, and a cell is 10 wide.`,
			Done: func(before, after games.State, _ int) bool {
				return after.(*table).state.Score() > before.(*table).state.Score()
			},
		},
	}}
}
