package tui

import (
	"context"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/reports/export"
	"github.com/frontier/frontier/tui/internal/stepper"
)

// Selection says which steps are exported. Its first fields are the arguments of [StepperWatching].
type Selection struct {
	Watch, Rival string
	Step         int
	Break        string
	// Last is the number of the last step, or export.ToTheEnd, OneStep or ToTurnsEnd.
	Last int
}

// The ends of a selection that are no numbers.
const (
	OneStep    = stepper.OneStep
	ToTurnsEnd = stepper.ToTurnsEnd
)

// Steps runs the stepper without a terminal, and returns the steps that are selected. The warnings may come with an error.
func Steps(ctx context.Context, fixture *games.Fixture, s Selection) (d export.Document, warnings []string, err error) {
	fixture, opening, err := openingOf(fixture, s.Watch, s.Rival, s.Step, s.Break)
	if err != nil {
		return d, nil, err
	}
	return stepper.Record(ctx, fixture, opening, s.Last)
}
