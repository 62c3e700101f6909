package rules

// View is what an agent sees: everything.
type View struct {
	*State
	Seat int
}

// AimedMove is the action of a built-in agent that can say which bonus it is after. The
// belief lens shows that as the truth, and no agent sees it.
type AimedMove struct {
	Move   Direction
	Target Kind // NoBonus for none
}
