package experiments

import (
	"path/filepath"

	"github.com/frontier/frontier/experiments/internal/inputs"
)

// homeOf returns the experiment's folder, of which dir may be a shard's.
func homeOf(dir string) string {
	if IsShardFolder(filepath.Base(absolute(dir))) {
		return filepath.Dir(absolute(dir))
	}
	return absolute(dir)
}

// latestPlans returns, for each class's folder, the one among it and its shards' that was run last.
// That one says who is in the class.
func latestPlans(dirs []string) map[string]string {
	latest := map[string]string{}
	times := map[string]int64{}
	for _, dir := range dirs {
		home := homeOf(dir)
		written := readPlanHead(dir).Written
		if written > times[home] {
			times[home] = written
			latest[home] = dir
		}
	}
	return latest
}

// adoptShards takes the runs that are still missing from the shards inside a folder, and returns their number.
func (s *sorter) adoptShards(dir string) (taken int, err error) {
	own := s.batch.inputs.store
	for _, shard := range shardsIn(dir) {
		theirs, _ := inputs.Open(filepath.Join(shard, inputsFile)) // without it, the runs of programs are played again
		_, err := readRuns(filepath.Join(shard, resultsFile), func(run *Run, _ []byte, _ int) error {
			if run == nil {
				return nil
			}
			cell, slot, asked := s.place(run)
			if !asked || s.runs[slot] != nil || run.Game != s.batch.spec.Game {
				return nil
			}
			for _, id := range run.Inputs {
				own.Take(theirs, id)
			}
			if !s.isStale(run, cell) && !s.batch.worthRetrying(run, cell, s.retry) {
				s.batch.labelRun(run, cell)
				s.runs[slot] = run
				taken++
			}
			return nil
		})
		if err != nil {
			return 0, err
		}
	}
	return taken, own.Save()
}
