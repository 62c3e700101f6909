package grading

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

const (
	verdictsFile  = "verdicts.jsonl"
	verdictFormat = 1
)

// task is a check of one file, or the autograder on one question.
type task struct {
	key string // a digest of all that determines its verdict
	run func(context.Context) verdict
}

// verdict is the outcome of a task, and one line of verdicts.jsonl.
type verdict struct {
	Format int      `json:"format"`
	Key    string   `json:"key"`
	Points float64  `json:"points,omitempty"` // an autograder's
	Passed []string `json:"passed,omitempty"` // the names of the checks that found no fault
	Faults []fault  `json:"faults,omitempty"`
	// Undecided says why there is no verdict, if there is none.
	Undecided string `json:"undecided,omitempty"`

	isTransient bool // its cause may pass, so it is not stored
}

// fault is a finding, with what opens it in the stepper.
type fault struct {
	games.Finding
	Setup *games.Setup `json:"setup,omitempty"` // whose first agent is left empty
	At    int          `json:"step,omitempty"`
	Words []string     `json:"words,omitempty"` // of a command in the project's folder
}

func (j *Job) taskKey(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", append(parts, games.Version, j.runtime, j.Rubric.Game, j.Rubric.Edition)))
	return fmt.Sprintf("%x", sum[:12])
}

// tasksOf returns a student's tasks for a criterion. There are none if a file is lacking.
func (j *Job) tasksOf(s *roster.Student, c experiments.Criterion) (tasks []task) {
	switch {
	case c.Measure == experiments.ByCheck && j.agentFor(s, c.File).Status == roster.Entered:
		return []task{j.checkTask(s, c)}
	case c.Measure == experiments.ByAutograder && s.Status() == roster.Entered:
		for _, question := range c.Questions {
			tasks = append(tasks, j.autograderTask(s, c, question))
		}
	}
	return tasks
}

// runTasks gives every task of the shard a verdict. Each is on disk before the next is reported.
func (j *Job) runTasks(ctx context.Context, settings Settings) error {
	var tasks []task
	seen := map[string]bool{}
	for _, s := range j.class.Students {
		for _, c := range j.Rubric.Criteria {
			for _, t := range j.tasksOf(s, c) {
				isOurs := settings.Shard.Count == 0 || len(seen)%settings.Shard.Count == settings.Shard.Index-1
				if isOurs && !seen[t.key] {
					tasks = append(tasks, t)
				}
				seen[t.key] = true
			}
		}
	}
	if tasks == nil {
		return nil
	}
	path := filepath.Join(within(j.folder, settings.Shard), verdictsFile)
	j.readVerdicts(settings.Retry)
	err := j.storeVerdicts(path, tasks)
	if err != nil {
		return err
	}
	missing := slices.DeleteFunc(slices.Clone(tasks), func(t task) bool { return j.verdicts[t.key].Key != "" })
	name := "checks"
	if j.project != nil {
		name = "autograder"
	}
	report := settings.Stage(name)
	progress := experiments.Progress{Done: len(tasks) - len(missing), Total: len(tasks), Resumed: len(tasks) - len(missing)}
	report(progress)
	file, err := input.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	began := time.Now()
	var mu sync.Mutex
	workers, working := errgroup.WithContext(ctx)
	// A task stops by the clock, so more of them than cores could change a verdict.
	workers.SetLimit(min(cmp.Or(settings.Jobs, runtime.GOMAXPROCS(0)), runtime.GOMAXPROCS(0)))
	for _, t := range missing {
		workers.Go(func() error {
			if working.Err() != nil {
				return working.Err()
			}
			v := t.run(working)
			if working.Err() != nil {
				return working.Err()
			}
			v.Format = verdictFormat
			v.Key = t.key
			mu.Lock()
			defer mu.Unlock()
			j.verdicts[t.key] = v
			_, err := file.Write(v.line())
			progress.Done++
			progress.Left = time.Since(began) / time.Duration(progress.Done-progress.Resumed) * time.Duration(progress.Total-progress.Done)
			err = errors.Join(err, file.Sync())
			report(progress)
			return err
		})
	}
	return cmp.Or(workers.Wait(), file.Close())
}

func (v verdict) line() []byte {
	if v.isTransient || v.Key == "" {
		return nil
	}
	data, _ := json.Marshal(v) // it holds only texts and finite numbers
	return append(data, '\n')
}

// readVerdicts reads the folder's verdicts, and its shards'. With retry it takes only those without a fault.
func (j *Job) readVerdicts(retry bool) {
	j.verdicts = map[string]verdict{}
	entries, _ := os.ReadDir(j.folder)
	paths := []string{filepath.Join(j.folder, verdictsFile)}
	for _, entry := range entries {
		if experiments.IsShardFolder(entry.Name()) {
			paths = append(paths, filepath.Join(j.folder, entry.Name(), verdictsFile))
		}
	}
	for _, path := range slices.Backward(paths) {
		data, _ := os.ReadFile(path) // what cannot be read is worked out again
		for line := range bytes.Lines(data) {
			var v verdict
			isGood := json.Unmarshal(line, &v) == nil && v.Format == verdictFormat
			if isGood && (!retry || v.Faults == nil && v.Undecided == "") {
				j.verdicts[v.Key] = v
			}
		}
	}
}

// storeVerdicts leaves in a file the known verdicts of some tasks, and nothing else.
func (j *Job) storeVerdicts(path string, tasks []task) error {
	var data []byte
	for _, t := range tasks {
		data = append(data, j.verdicts[t.key].line()...)
	}
	old, _ := os.ReadFile(path)
	start := []byte(`{"format":`)
	switch {
	case bytes.Equal(old, data):
		return nil
	case !bytes.HasPrefix(old, start) && !bytes.HasPrefix(start, old):
		return input.At(path, 0, "this file is not Frontier's, so it is left alone; move it, or use another folder (--out)")
	}
	return input.ReplaceFile(path, data)
}
