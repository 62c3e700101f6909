package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// Settings say how a batch is run. None of them changes a result.
type Settings struct {
	// Jobs is how many runs are played at once; 0 means one for each core.
	Jobs int
	// Prune accepts a folder whose experiment has agents or layouts that this one
	// lacks. Their results are set aside.
	Prune bool
	// Shard is the part of the batch to play. The results name the rest as missing.
	Shard Shard
	// Retry plays again the runs in which an agent had a fault or an error. Without it,
	// that is done only for errors that are not a submission's own.
	Retry bool
	// Command is the command line that runs this batch, for its report to show.
	Command []string
	// Progress, if set, is called once the folder has been read, and then for each
	// run once it is on disk, always on the goroutine that called Run.
	Progress func(Progress)
}

// Progress is how far a batch has come.
type Progress struct {
	Done, Total int           // of the shard, if there is one
	Resumed     int           // how many of Done were in the folder already
	Left        time.Duration // an estimate; 0 while there is none
	Latest      *Run          // nil in the first call; not to be changed
}

// Run plays the runs that the folder dir lacks, saving each as it ends, and
// returns all the batch's results. Results in the folder that are no longer
// asked for are set aside, and taken back when they are asked for again.
//
// A folder that holds another experiment is refused with an *input.Error. If ctx
// ends first, Run returns the results so far along with the error of ctx.
func (b *Batch) Run(ctx context.Context, dir string, settings Settings) (*Results, error) {
	if err := settings.Shard.check(); err != nil {
		return nil, err
	}
	if !b.begin(dir, settings.Command) {
		return nil, errors.New("this batch is running already")
	}
	defer b.end()
	unlock, err := Lock(dir)
	if errors.Is(err, errBusy) && settings.Shard.Count > 0 {
		return nil, fmt.Errorf("%w in %s; give each shard a folder of its own, such as %s", errBusy, dir, filepath.Join(dir, settings.Shard.Folder()))
	}
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := b.readClassIn(dir); err != nil {
		return nil, err
	}
	if b.inputs, err = b.openInputs(ctx, dir); err != nil {
		return nil, err
	}
	inOrder, err := b.resume(dir, settings)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, resultsFile)
	appended, err := b.playMissing(ctx, path, settings)
	if err == nil && (appended || !inOrder) {
		// The finished file has one order, however the runs were spread over cores.
		err = writeRuns(path, b.runs)
	}
	if appended {
		changed := b.changedDuringBatch()
		b.mu.Lock()
		b.notes = append(b.notes, changed...)
		b.mu.Unlock()
	}
	return b.Results(), err
}

// readClassIn prepares a class's batch again if it was prepared for another folder, as the roster there may say otherwise.
func (b *Batch) readClassIn(dir string) error {
	if b.class == nil || b.home == homeOf(dir) {
		return nil
	}
	again, err := PrepareIn(b.catalog, b.asked, dir, nil)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.prepared = again.prepared
	return nil
}

func (b *Batch) begin(dir string, command []string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.running {
		return false
	}
	b.running = true
	b.dir = dir
	b.command = command
	return true
}

func (b *Batch) end() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.running = false
}

// finishedRun is a run on its way to the disk. Its slot counts through the cells
// for each seed in turn, so a batch cut short has about as much of every cell.
type finishedRun struct {
	slot int
	run  *Run
	took time.Duration
}

// playMissing plays the missing runs and appends them to the file at path.
func (b *Batch) playMissing(ctx context.Context, path string, settings Settings) (appended bool, err error) {
	missing := b.shardSlots(settings.Shard)
	total := len(missing)
	missing = slices.DeleteFunc(missing, func(slot int) bool { return b.runs[slot] != nil })
	report := settings.Progress
	if report == nil {
		report = func(Progress) {}
	}
	progress := Progress{Done: total - len(missing), Total: total, Resumed: total - len(missing)}
	report(progress)
	if len(missing) == 0 {
		return false, nil
	}
	file, err := input.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return false, fileError("write", path, err)
	}
	defer func() { _ = file.Close() }() // every write has been synced

	jobs := min(cmp.Or(max(settings.Jobs, 0), runtime.GOMAXPROCS(0)), len(missing))
	working, stop := context.WithCancel(ctx)
	arrivals := b.startWorkers(working, missing, jobs)
	defer func() {
		stop()
		for open := true; open; { // wait for the workers to end
			_, open = <-arrivals
		}
	}()
	eta := newETAEstimator(len(b.cells), missing, jobs)
	log := runLog{file: file}
	common := interner{texts: map[string]string{}}
	for group := nextGroup(arrivals); len(group) > 0; group = nextGroup(arrivals) {
		if err := b.inputs.store.Save(); err != nil { // first, so that no stored run lacks its inputs
			return true, fileError("write", filepath.Join(filepath.Dir(path), inputsFile), err)
		}
		if err := log.save(group); err != nil {
			return true, err
		}
		progress.Left = eta.update(group)
		for _, f := range group {
			common.internRun(f.run)
			b.mu.Lock()
			b.runs[f.slot] = f.run
			b.mu.Unlock()
			progress.Done++
			progress.Latest = f.run
			report(progress)
		}
	}
	if progress.Done < progress.Total {
		return true, ctx.Err()
	}
	return true, nil
}

// startWorkers plays the slots on so many goroutines. The channel closes when they end.
func (b *Batch) startWorkers(ctx context.Context, slots []int, jobs int) <-chan finishedRun {
	const backlog = 1024 // lets quick runs go on while the disk syncs
	arrivals := make(chan finishedRun, backlog)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range jobs {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(slots)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				slot := slots[i]
				began := time.Now()
				if run := b.play(ctx, slot%len(b.cells), b.spec.Seeds[slot/len(b.cells)]); run != nil {
					arrivals <- finishedRun{slot, run, time.Since(began)}
				}
			}
		})
	}
	go func() {
		workers.Wait()
		close(arrivals)
	}()
	return arrivals
}

// nextGroup waits for a run and returns it with all that are ready, so that they
// share one sync. It returns none when there are no more.
func nextGroup(arrivals <-chan finishedRun) []finishedRun {
	first, ok := <-arrivals
	if !ok {
		return nil
	}
	group := []finishedRun{first}
	for range len(arrivals) {
		group = append(group, <-arrivals)
	}
	return group
}

// runLog appends runs to a file.
type runLog struct {
	file *os.File
	text []byte // of the latest group, whose memory serves the next
}

func (l *runLog) save(group []finishedRun) (err error) {
	runs := xslices.Map(group, func(f finishedRun) *Run { return f.run })
	if l.text, err = encodeRuns(l.text, runs); err != nil {
		return err
	}
	if _, err = l.file.Write(l.text); err == nil {
		err = l.file.Sync()
	}
	if err != nil {
		return fmt.Errorf("%w; the runs before this one are saved, and the same command goes on from there", fileError("write", l.file.Name(), err))
	}
	return nil
}

// Results returns the results so far. It may be called while the batch runs.
func (b *Batch) Results() *Results {
	b.mu.Lock()
	defer b.mu.Unlock()
	r := newResults(b.spec, b.cells, b.submissions)
	r.Warnings = slices.Concat(b.warnings, b.notes)
	r.Fixed = b.fixed()
	r.LeftOut = b.leftOut
	r.Step = b.info.Step
	if b.dir != "" {
		r.Folders = []Folder{newFolder(b.dir, b.command, b.spec)}
		r.Home = b.dir
	}
	for slot, run := range b.runs {
		cell := slot % len(b.cells)
		seed := slot / len(b.cells)
		c := &r.Cells[cell]
		if run != nil {
			c.Runs = append(c.Runs, run)
		} else if seed < len(b.cells[cell].seeds(b.spec.Seeds)) {
			c.Missing = append(c.Missing, b.spec.Seeds[seed])
		}
	}
	return r
}

// etaEstimator estimates the time left. Cells differ in cost by orders of magnitude,
// so each is judged by its own runs, and by the others' only until it has one.
type etaEstimator struct {
	cells []cellCost
	all   cellCost
	jobs  int
}

type cellCost struct {
	left, done int
	spent      time.Duration
}

func newETAEstimator(cells int, missing []int, jobs int) *etaEstimator {
	f := &etaEstimator{cells: make([]cellCost, cells), all: cellCost{left: len(missing)}, jobs: jobs}
	for _, slot := range missing {
		f.cells[slot%cells].left++
	}
	return f
}

// update takes note of some runs, at least one, and returns the time left.
func (f *etaEstimator) update(group []finishedRun) time.Duration {
	for _, run := range group {
		for _, c := range []*cellCost{&f.cells[run.slot%len(f.cells)], &f.all} {
			c.left--
			c.done++
			c.spent += run.took
		}
	}
	var work float64
	for _, c := range f.cells {
		like := c
		if c.done == 0 {
			like = f.all
		}
		work += float64(c.left) * float64(like.spent) / float64(like.done)
	}
	return time.Duration(work / float64(max(min(f.jobs, f.all.left), 1)))
}
