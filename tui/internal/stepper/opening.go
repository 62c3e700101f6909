package stepper

import (
	"runtime/debug"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/tui/internal/breakpoint"
	"github.com/frontier/frontier/tui/internal/ui"
)

// Difference stands in an Opening's Break for the first real difference of a comparison.
const Difference = "difference"

// Opening says where the stepper opens.
type Opening struct {
	Versus *games.Fixture // if set, it is shown beside the first
	Rival  string         // the agent of Versus as it was asked for, if PreparePair may have changed that
	Names  [2]string      // of the two, if they are not to be named by what tells them apart
	Step   int
	End    bool   // at the end of the turn of that step
	Watch  string // the function or the container of a program to show, if the user has named one
	Break  string // if set, it runs from there to this breakpoint

	edits edits // of the stepper from which a comparison is opened
}

// Open returns the stepper for a fixture whose first seat has thinking to show, or a
// comparison of two. It refuses a breakpoint that it cannot read.
func Open(fixture *games.Fixture, o Opening) (ui.Screen, error) {
	var stop *breakpoint.Breakpoint
	switch toDifference := strings.EqualFold(strings.TrimSpace(o.Break), Difference); {
	case toDifference && o.Versus == nil:
		return nil, input.Errorf("the breakpoint %q needs a second agent to compare with", Difference)
	case !toDifference && o.Break != "":
		b, err := breakpoint.ParseFor(o.Break, fixture)
		if err != nil {
			return nil, err
		}
		stop = &b
	}
	if o.Versus != nil {
		return newComparison([2]*games.Fixture{fixture, o.Versus}, o, stop), nil
	}
	s := &stepper{seat: seat{fixture: fixture, wanted: o.Watch}}
	s.screenState = newScreenState(s, o, stop)
	return s, nil
}

// New returns the stepper, opened at a step.
func New(fixture *games.Fixture, step int) ui.Screen {
	s, _ := Open(fixture, Opening{Step: step}) // only a breakpoint can be refused
	return s
}

// PreparePair returns a fixture, and the same problem with another agent in the first seat.
// If a layout's name means the course's file to one of them, both get that file. It refuses a
// program that cannot be loaded.
func PreparePair(fixture *games.Fixture, agent string) (left, right *games.Fixture, err error) {
	if fixture, err = fixture.UnderEditionWith(agent); err != nil {
		return nil, nil, err
	}
	on := func(agent string, layout *games.Fixture) (*games.Fixture, error) {
		s := fixture.Setup
		s.Agents = append([]string{agent}, s.Agents[1:]...)
		if fixture.Lens() != lens.Calls { // which no built-in agent has
			s.Lens = fixture.Lens()
		}
		if layout != nil {
			s.Layout = layout.Layout.Source
		}
		return games.Prepare(fixture.Game, s)
	}
	if strings.TrimSpace(agent) == "" {
		return nil, nil, input.Errorf("name an agent to compare with")
	}
	left = fixture
	right, err = on(agent, nil)
	switch {
	case err == nil && right.Layout.Text == left.Layout.Text:
	case left.Layout.OnDisk():
		right, err = on(agent, left)
	case err == nil && right.Layout.OnDisk():
		left, err = on(left.Setup.Agents[0], right)
	}
	if err == nil && right.Lens() == lens.Kind("") {
		err = input.Errorf("%s has no thinking to show; compare with an agent of the %s lens", agent, left.Lens())
	}
	if err == nil {
		err = checkLoading(left, right)
	}
	if err == nil {
		right, err = plainRival(left, right, agent)
	}
	return left, right, err
}

// standIn returns the first of a game's lenses whose agent can take the seat of a program that no lens was asked of.
func standIn(fixture *games.Fixture) games.LensInfo {
	lenses := slices.Clone(fixture.Info.Lenses)
	for i := range lenses { // the options only make an example small
		lenses[i].Agent, _, _ = strings.Cut(lenses[i].Agent, ":")
	}
	for _, l := range lenses {
		s := fixture.Setup
		s.Agents = append([]string{l.Agent}, s.Agents[1:]...)
		if _, err := games.Prepare(fixture.Game, s); err == nil {
			return l
		}
	}
	return lenses[0]
}

// gcPercent keeps the garbage of drawing from doubling the memory of a long
// recording. Collecting often is cheap, as a recording holds few pointers.
const gcPercent = 20

// collectOften applies gcPercent, and returns what undoes that.
func collectOften() (undo func()) {
	before := debug.SetGCPercent(gcPercent)
	return func() { debug.SetGCPercent(before) }
}
