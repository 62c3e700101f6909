package lab

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/frontier/frontier/experiments"
)

// resultsFolder is where experiments are kept unless told otherwise, as by frontier batch.
const resultsFolder = "results"

func defaultFolder(name string) string { return filepath.Join(resultsFolder, name) }

func specIn(dir string) string { return filepath.Join(dir, "spec.toml") }

// saved is a folder that an experiment has been run in.
type saved struct {
	dir     string
	spec    experiments.Spec
	changed time.Time
}

// savedFolders returns the experiments under the results folder, the latest first.
func savedFolders() (found []saved) {
	entries, _ := os.ReadDir(resultsFolder) // there is none before the first experiment
	for _, entry := range entries {
		dir := defaultFolder(entry.Name())
		spec, specErr := experiments.ReadSpec(specIn(dir))
		if info, err := os.Stat(dir); err == nil && specErr == nil {
			found = append(found, saved{dir, spec, info.ModTime()})
		}
	}
	slices.SortStableFunc(found, func(a, b saved) int { return b.changed.Compare(a.changed) })
	return found
}

// spareFolder returns a folder to use in place of one that was refused: a free one,
// or the one that this experiment moved to the last time. It returns "" if the
// results folder is of no use either.
func spareFolder(refused string, spec experiments.Spec) string {
	const most = 1000
	for n := 1; n <= most; n++ {
		dir := defaultFolder(spec.Name)
		if n > 1 {
			dir += "-" + strconv.Itoa(n)
		}
		_, err := os.Lstat(dir)
		switch {
		case dir == filepath.Clean(refused):
		case os.IsNotExist(err):
			return dir
		case err != nil:
			return ""
		case !isNumbered(refused, spec.Name) && holds(dir, spec):
			return dir
		}
	}
	return ""
}

// isNumbered reports whether dir is itself a spare folder. Once one is refused only
// a free one is offered, so that two folders are never offered in turn for ever.
func isNumbered(dir, name string) bool { return strings.HasPrefix(dir, defaultFolder(name)+"-") }

func holds(dir string, spec experiments.Spec) bool {
	stored, err := experiments.ReadSpec(specIn(dir))
	return err == nil && stored.TOML() == spec.TOML()
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
