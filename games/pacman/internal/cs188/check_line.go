package cs188

import (
	"context"
	"io"
	"path/filepath"
	"time"

	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/lens"
)

// watchTime is how long a failed test may take when it is run again, watched.
const watchTime = 4 * time.Second

// firstAnomaly runs a failed test again as the stepper would, and returns the step at which `--break anomaly` stops.
// It returns nil if there is none in the student's files.
func (c checker) firstAnomaly(ctx context.Context, t testRun) *lens.Anomaly {
	folder, err := filepath.Abs(c.Path)
	if err != nil {
		return nil
	}
	words := c.testCommand(t)[1:] // without an interpreter, it is the one that has run the test
	words[0] = filepath.Join(folder, words[0])
	command, err := external.ParsePythonCommand(words)
	if err != nil {
		return nil
	}
	engine, err := FindEngine(command)
	if err != nil {
		return nil
	}
	engine.Entry = "frontier_cs188.check_watch"
	engine.Settings = folder + "\n" + engine.Settings
	watch := &lens.Watch{}
	program := external.WatchedProgram{Command: command, Engine: engine, Output: io.Discard, TimeLimit: c.limit(watchTime)}
	_ = program.Run(ctx, watch) // what it did before a crash or the limit is recorded
	if watch.Recording() == nil || watch.Recording().Observation() == nil {
		return nil
	}
	for _, anomaly := range watch.Recording().Observation().Anomalies {
		if anomaly.Where.Line > 0 && c.IsStudents(anomaly.Where.Path) {
			return &anomaly
		}
	}
	return nil
}
