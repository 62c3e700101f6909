package experiments

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/frontier/frontier/experiments/internal/inputs"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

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
	unlisted := 0
	for _, run := range runs {
		if lacksInputs(run, labels, store) {
			unlisted++
		}
	}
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
