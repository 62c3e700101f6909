package experiments

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments/internal/inputs"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// inputLog keeps track of the files that a batch's programs use, during one call of Batch.Run.
type inputLog struct {
	store    *inputs.Store
	disk     inputs.Disk
	runtimes map[string]string // what runs each program now, by its identity
}

func (b *Batch) openInputs(ctx context.Context, dir string) (*inputLog, error) {
	log := &inputLog{runtimes: map[string]string{}}
	var python *string // all Python agents have the same
	for _, agent := range b.programs() {
		if agent.Program.Path == "" {
			log.runtimes[b.identity(agent.Name)] = external.Runtime(ctx, *agent.Program)
			continue
		}
		if python == nil {
			python = new(external.Runtime(ctx, *agent.Program))
		}
		log.runtimes[b.identity(agent.Name)] = *python
	}
	if python != nil && ctx.Err() != nil { // the query of Python's version was cut short, so every result would look stale
		return nil, ctx.Err()
	}
	path := filepath.Join(dir, inputsFile)
	var err error
	log.store, err = inputs.Open(path)
	switch {
	case err == nil || len(log.runtimes) == 0:
		return log, nil
	case errors.Is(err, inputs.ErrForeign):
		return nil, input.At(path, 0, "this file is damaged or is not Frontier's; move it away, or use another folder")
	}
	return nil, fileError("read", path, err)
}

// programs returns each agent of the batch that is a program of its own.
func (b *Batch) programs() (programs []games.AgentInfo) {
	seen := map[string]bool{}
	for _, f := range b.fixtures {
		for _, spec := range f.Setup.Agents {
			if seen[spec] || !f.HasPrograms() {
				continue
			}
			seen[spec] = true
			if agent, _, err := b.info.Agent(spec); err == nil && agent.Program != nil {
				agent.Name = spec
				programs = append(programs, agent)
			}
		}
	}
	return programs
}

// playTraced plays a game, and returns its result with the ID of each program's set of inputs.
func (b *Batch) playTraced(ctx context.Context, f *games.Fixture, c games.Conduct) (result games.Result, ids []string, err error) {
	if !f.HasPrograms() {
		result, err = f.Run(ctx, c)
		return result, nil, err
	}
	uses := make([][]games.FileUse, len(f.Setup.Agents))
	traced := f.Traced(func(seat int, use games.FileUse) { uses[seat] = append(uses[seat], use) })
	result, err = b.runPrivately(ctx, traced, c)
	if err != nil {
		return result, nil, err
	}
	for seat, agent := range f.Setup.Agents {
		if uses[seat] == nil {
			continue
		}
		l := b.inputs
		set := inputs.Set{Agent: b.identity(agent), Runtime: l.runtimes[b.identity(agent)]}
		if set.Agent == agent {
			set.Program = uses[seat][0].Path
		}
		own, libraries := l.disk.Summarize(set, outsideCopies(uses[seat]))
		l.store.Add(libraries)
		l.store.Add(own)
		ids = append(ids, own.ID)
	}
	return result, ids, nil
}

// isCurrent reports whether a stored run of programs would be played with the same files now.
func (l *inputLog) isCurrent(run *Run, checker *inputs.Checker) bool {
	for _, id := range run.Inputs {
		set := l.store.Set(id)
		if set == nil || set.Runtime != l.runtimes[set.Agent] || checker.Changed(set) != "" {
			return false
		}
	}
	return len(run.Inputs) > 0
}

// setsOf returns the sets that some runs rest on, each once and in order. Missing ones are left out.
func setsOf(runs []*Run, store *inputs.Store) (sets []*inputs.Set) {
	seen := map[string]bool{}
	for _, run := range runs {
		if run == nil {
			continue
		}
		for _, id := range run.Inputs {
			if seen[id] {
				continue
			}
			seen[id] = true
			if set := store.Set(id); set != nil {
				sets = append(sets, set)
			}
		}
	}
	return sets
}

// changedAgents returns a changed file for each agent that has one, by the agent's identity.
func changedAgents(sets []*inputs.Set, checker *inputs.Checker) map[string]string {
	changed := map[string]string{}
	for _, set := range sets {
		if changed[set.Agent] != "" {
			continue
		}
		if path := checker.Changed(set); path != "" {
			changed[set.Agent] = path
		}
	}
	return changed
}

// changedDuringBatch warns of the programs whose results are out of date as soon as the batch has ended.
func (b *Batch) changedDuringBatch() (warnings []string) {
	store := b.inputs.store
	changed := changedAgents(setsOf(b.runs, store), inputs.NewChecker(store, &b.inputs.disk))
	for _, s := range b.submissions {
		path := changed[b.identity(s.Agent)]
		if path == "" {
			continue
		}
		warnings = append(warnings, fmt.Sprintf("%s changed while it played: it used %s, which it has rewritten or which was edited. "+
			"Its results may depend on the order of its games, and the next batch plays those that are out of date again", s.Label, path))
	}
	return warnings
}

// untracedWarnings warns of the programs whose stored results are kept though not all their files are known.
func (b *Batch) untracedWarnings(runs []*Run) (warnings []string) {
	seen := map[string]bool{} // whether the agent's files were traced in any game
	for _, set := range setsOf(runs, b.inputs.store) {
		seen[set.Agent] = seen[set.Agent] || !set.Opaque
	}
	for _, agent := range slices.Sorted(maps.Keys(seen)) {
		if !seen[agent] && strings.HasPrefix(agent, games.ExecPrefix) {
			warnings = append(warnings, "the stored results of "+agent+" are kept, as the files and folders in its command are unchanged; "+
				"if it depends on others, add them to the command as arguments")
		}
	}
	return warnings
}

// lacksInputs reports whether one of the labelled submissions played in a run whose files are not on record.
func lacksInputs(run *Run, labels map[string]bool, store *inputs.Store) bool {
	if len(run.Inputs) > 0 {
		return slices.ContainsFunc(run.Inputs, func(id string) bool { return store.Set(id) == nil })
	}
	return run.Repeats > 0 && slices.ContainsFunc(run.Players, func(p games.Player) bool { return labels[p.Agent] })
}

func labelsOf(submissions []Submission) map[string]bool {
	labels := map[string]bool{}
	for _, s := range submissions {
		labels[s.Label] = true
	}
	return labels
}

// storedInputs compares the files on which the runs of some folders rest with those on disk, and with each other's.
type storedInputs struct {
	disk     inputs.Disk
	folders  []folderInputs
	warnings []string
}

type folderInputs struct {
	dir      string
	versions inputs.Versions
}

// add takes in the runs of one more folder. It refuses one in which an agent had other files than in an earlier folder.
func (s *storedInputs) add(dir string, submissions []Submission, runs []*Run) error {
	if len(submissions) == 0 {
		return nil
	}
	store, _ := inputs.Open(filepath.Join(dir, inputsFile)) // without it, the runs are warned of below
	sets := setsOf(runs, store)
	versions := inputs.VersionsOf(sets)
	for _, earlier := range s.folders {
		if path := earlier.versions.Conflict(versions); path != "" {
			return input.Errorf("%s and %s were played with different versions of %s; run the older one again, or report on each alone", earlier.dir, dir, path)
		}
	}
	s.folders = append(s.folders, folderInputs{dir, versions})
	s.warnOfChanges(sets, store, submissions)

	labels := labelsOf(submissions)
	unlisted := xslices.Count(runs, func(run *Run) bool { return lacksInputs(run, labels, store) })
	if unlisted > 0 {
		s.warnings = append(s.warnings, fmt.Sprintf("%s has %s with no list of the files that the agents used, which may have changed since; run the batch again to be sure",
			dir, text.Plural(unlisted, "run")))
	}
	return nil
}

func (s *storedInputs) warnOfChanges(sets []*inputs.Set, store *inputs.Store, submissions []Submission) {
	here := slices.DeleteFunc(sets, func(set *inputs.Set) bool {
		return !input.Exists(set.Program) // the folder may have come from another machine
	})
	changed := changedAgents(here, inputs.NewChecker(store, &s.disk))
	for _, agent := range slices.Sorted(maps.Keys(changed)) {
		label := agent
		if i := slices.IndexFunc(submissions, func(sub Submission) bool { return sub.Agent == agent }); i >= 0 {
			label = submissions[i].Label
		}
		s.warnings = append(s.warnings, label+" has changed since these runs, in "+changed[agent]+"; run the batch again to bring them up to date")
	}
}
