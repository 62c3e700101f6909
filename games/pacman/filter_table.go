package pacman

// filterAction is the action of an agent that keeps beliefs.
type filterAction struct {
	beliefAction          // its beliefs are those about the ghosts that are left
	answer       string   // what a program gave in place of a move, if it gave none
	notices      []string // sentences for the referee to pass on
}
