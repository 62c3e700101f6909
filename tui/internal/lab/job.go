package lab

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/reports"
)

// pollInterval is how often a running batch is polled. Polling after each run
// would cost more than the quick runs do.
const pollInterval = 100 * time.Millisecond

// job is an experiment to run, and where it came from.
type job struct {
	spec   experiments.Spec
	preset string // its name, if the spec is one
	file   string // if set, the spec is read from it at each start, so a correction counts
	dir    string // empty for the default
}

// command returns the command line that does the same as running the job in dir,
// or nil to leave that to the batch.
func (j job) command(name, dir string) []string {
	words, ref := []string{"frontier", "batch"}, cmp.Or(j.preset, j.file)
	switch {
	case ref == "" || ref == specIn(dir):
		if dir == filepath.Base(dir) || strings.HasPrefix(dir, "-") { // it might be taken for a preset or a flag
			return nil
		}
		return append(words, dir)
	case dir == defaultFolder(name):
		return append(words, ref)
	}
	return append(words, ref, "--out", dir)
}

// view is results with all that is drawn of them, worked out off the screen's goroutine.
type view struct {
	*experiments.Results
	figures     []reports.Figure
	notices     []string
	editions    string // of the course, if it has several
	standings   []experiments.Standing
	columns     []reports.Column // of the leaderboard
	took        time.Duration    // to work out
	done, total int
}

func newView(r *experiments.Results) *view {
	began := time.Now()
	v := &view{Results: r, figures: reports.Figures(r), notices: reports.Notices(r), standings: r.Standings()}
	v.done, v.total = r.Count()
	v.editions = strings.Join(experiments.Editions(r.Cells), ", ")
	v.columns, v.took = reports.Leaderboard(r, v.standings), time.Since(began)
	return v
}

// attempt is one start of a job. It is shared between the goroutine that runs the
// batch and those that poll it.
type attempt struct {
	began  time.Time
	stop   context.CancelFunc
	latest atomic.Pointer[progress] // nil until the folder has been accepted
}

// progress is a report of progress.
type progress struct {
	experiments.Progress
	at    time.Time
	batch *experiments.Batch
}

// pollMsg is the state of an attempt that is still running.
type pollMsg struct {
	of       *attempt
	progress *progress
	view     *view // nil if nothing is new
}

// endedMsg is an attempt that has finished, been stopped or failed.
type endedMsg struct {
	of    *attempt
	view  *view // nil if it never began
	err   error
	spare string // a folder to offer, if the job's was refused
}

func (a *attempt) run(ctx context.Context, catalog games.Catalog, j job) endedMsg {
	if j.file != "" {
		var err error
		if j.spec, err = experiments.ReadSpec(j.file); err != nil {
			return endedMsg{of: a, err: err}
		}
	}
	dir := cmp.Or(j.dir, j.spec.DefaultFolder())
	batch, err := experiments.PrepareIn(catalog, j.spec, dir, nil)
	if err != nil {
		return endedMsg{of: a, err: err}
	}
	_, err = batch.Run(ctx, dir, experiments.Settings{
		Command:  j.command(batch.Name(), dir),
		Progress: func(p experiments.Progress) { a.latest.Store(&progress{p, time.Now(), batch}) },
	})
	results := batch.Results()
	if err != nil && a.latest.Load() == nil {
		return endedMsg{of: a, err: err, spare: spareFolder(dir, results.Folders[0].Spec)}
	}
	return endedMsg{of: a, view: newView(results), err: err}
}

// poll reads the batch's progress after a pause. Last is what the previous poll read.
// The pause grows with the cost of the view, so that a large batch keeps its cores.
func (a *attempt) poll(last *progress, cost time.Duration) tea.Cmd {
	return tea.Tick(max(pollInterval, 5*cost), func(time.Time) tea.Msg {
		msg := pollMsg{of: a, progress: a.latest.Load()}
		if msg.progress != last {
			msg.view = newView(msg.progress.batch.Results())
		}
		return msg
	})
}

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
