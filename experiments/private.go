package experiments

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
)

// findOwnFiles gives the programs that were named by their paths the files that are copied for their games.
// One person's programs outside a tournament, which lie in one folder, are run where they lie.
func (b *Batch) findOwnFiles() error {
	paths := make([]string, len(b.submissions))
	folders := map[string]bool{}
	hasClass := false
	for i, s := range b.submissions {
		hasClass = hasClass || s.Files != nil
		paths[i] = b.programPath(s)
		if s.Files == nil && paths[i] != "" {
			folders[filepath.Dir(paths[i])] = true
		}
	}
	for i := range b.submissions {
		s := &b.submissions[i]
		if s.Files == nil && paths[i] != "" && (hasClass || b.spec.GamesPerPair > 0 || len(folders) > 1) {
			files, err := roster.FilesOf(paths[i], paths, b.home)
			if err != nil {
				return err
			}
			s.Files = &files
			s.Identity = filepath.Base(s.Agent) + "@" + files.Digest
		}
		if s.Files != nil {
			b.identities[s.Agent] = s.Identity
		}
	}
	return nil
}

// programPath returns the Python file or folder of a submission, or "" if it is a command.
func (b *Batch) programPath(s Submission) string {
	if s.Files != nil {
		return s.Agent
	}
	agent, _, err := b.info.Agent(s.Agent)
	if err != nil || agent.Program == nil {
		return ""
	}
	return agent.Program.Path
}

// identity returns the name by which an agent's results are known.
func (b *Batch) identity(agent string) string { return cmp.Or(b.identities[agent], agent) }

// privateFixture is a fixture whose submissions are run from throwaway copies.
type privateFixture struct {
	*games.Fixture
	copies []*roster.Copy
}

// copyPrograms copies the submissions at a fixture's seats. The caller removes the copies.
func (b *Batch) copyPrograms(f *games.Fixture) (privateFixture, error) {
	private := privateFixture{Fixture: f}
	for seat, agent := range f.Setup.Agents {
		s := b.submission(agent)
		if s == nil || s.Files == nil {
			continue
		}
		copied, err := s.Files.NewCopy()
		if err != nil {
			private.remove()
			return private, err
		}
		private.copies = append(private.copies, copied)
		private.Fixture = private.WithProgramAt(seat, copied.Of(f.Program(seat).Path))
	}
	return private, nil
}

func (p privateFixture) remove() {
	for _, copied := range p.copies {
		copied.Remove()
	}
}

// hide takes the copies' paths out of a message.
func (p privateFixture) hide(message string) string {
	for _, copied := range p.copies {
		message = copied.Hide(message)
	}
	return message
}

// runPrivately plays one game, with each submission in a copy of its own.
func (b *Batch) runPrivately(ctx context.Context, f *games.Fixture, c games.Conduct) (games.Result, error) {
	private, err := b.copyPrograms(f)
	if err != nil {
		return games.Result{}, err
	}
	defer private.remove()
	result, err := private.Run(ctx, c)
	for seat := range result.Players {
		p := &result.Players[seat]
		p.Note = private.hide(p.Note)
		p.NotCounted = private.hide(p.NotCounted)
	}
	return result, err
}

// PrivateSetup is [Run.Setup], with each submission that played in a copy in a new one. The caller removes those.
func (r *Run) PrivateSetup() (s games.Setup, remove func(), err error) {
	s, known := r.Setup()
	if !known {
		return s, nil, errors.New("its folder does not say how it was set up; run the experiment again")
	}
	var private privateFixture
	s.Agents = slices.Clone(s.Agents)
	for seat, agent := range s.Agents {
		i := slices.IndexFunc(r.cell.spec.submissions, func(s Submission) bool { return s.Agent == agent && s.Files != nil })
		if i < 0 {
			continue
		}
		files := r.cell.spec.submissions[i].Files
		copied, err := files.NewCopy()
		if err != nil {
			private.remove()
			return s, nil, err
		}
		private.copies = append(private.copies, copied)
		s.Agents[seat] = copied.Base + strings.TrimPrefix(agent, files.Base) // which keeps its settings
	}
	return s, private.remove, nil
}

// outsideCopies drops the uses of what lay in a throwaway copy. The submission's digest stands for those.
func outsideCopies(uses []games.FileUse) []games.FileUse {
	return slices.DeleteFunc(uses, func(use games.FileUse) bool { return games.Program{Path: use.Path}.PrivateFolder() != "" })
}
