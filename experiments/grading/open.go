package grading

import (
	"errors"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/watched"
)

// FailingCase is a case in which a student lost points, set up again in a private copy of the submission.
type FailingCase struct {
	Fixture *games.Fixture
	Step    int // at which to open the stepper; -1 for a game that is to be watched
	// Remove removes the copy.
	Remove func()
}

// FirstFailure returns the student's first loss that can be opened.
func (g *Grade) FirstFailure() (Loss, bool) {
	for _, m := range g.Marks {
		for _, loss := range m.Losses {
			if loss.setup != nil || loss.words != nil {
				return loss, true
			}
		}
	}
	return Loss{}, false
}

// Open sets up the student's first failing case.
func (g *Grades) Open(grade *Grade) (FailingCase, error) {
	j := g.job
	s := grade.student
	loss, fails := grade.FirstFailure()
	if !fails {
		return FailingCase{}, errors.New("there is no failing case to open")
	}
	newCopy := s.Files.NewCopy
	if loss.words != nil {
		newCopy = func() (*roster.Copy, error) { return j.copyProject(s) }
	}
	copied, err := newCopy()
	if err != nil {
		return FailingCase{}, err
	}
	opened := FailingCase{Step: loss.step, Remove: copied.Remove}
	if loss.words != nil {
		opened.Fixture, err = (&watched.Program{Catalog: j.catalog, Folder: copied.Base}).Prepare(loss.words)
	} else {
		setup := *loss.setup
		setup.Agents = slices.Clone(setup.Agents)
		setup.Agents[max(slices.Index(setup.Agents, ""), 0)] = copied.Of(s.Path(j.agentFor(s, loss.file)))
		if strings.HasPrefix(setup.Layout, ownLayoutPrefix) {
			setup.Layout = copied.Base + strings.TrimPrefix(setup.Layout, ownLayoutPrefix)
		}
		opened.Fixture, err = games.Prepare(j.game, setup)
	}
	if err != nil {
		copied.Remove()
	}
	return opened, err
}
