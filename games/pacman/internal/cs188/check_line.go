package cs188

import (
	"context"
	"io"
	"path/filepath"
	"time"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/lens"
)

// watchTime is how long a failed test may take when it is run again, watched.
const watchTime = 4 * time.Second

// firstAnomaly runs a failed test again as the stepper would, and returns the step at which `--break anomaly` stops.
// Its Where is the line at which that shows. It returns nil if there is none in the student's files.
func (c checker) firstAnomaly(ctx context.Context, t testRun, test Test, cause string) *lens.Anomaly {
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
		search, isSearch := watch.Recording().(*lens.SearchRecording)
		hasPriorities := isAmong(test.File.Get("algorithm"), []string{"uniformCostSearch", "aStarSearch"})
		if isSearch && hasPriorities && (cause == "wrong-order" || cause == "stops-early") {
			anomaly.Where = whereAdded(search, anomaly)
		}
		if anomaly.Where.Line > 0 && c.IsStudents(anomaly.Where.Path) {
			return &anomaly
		}
	}
	return nil
}

// whereAdded returns the line that gave its priority to a node which is taken out of turn.
func whereAdded(r *lens.SearchRecording, taken lens.Anomaly) lens.Where {
	event := r.Event(taken.Position)
	if taken.Kind != lens.FailsTest || event.Kind != trace.Expand && event.Kind != trace.Pop {
		return taken.Where
	}
	o := r.Observation()
	for position := taken.Position; position > 0; position-- {
		if earlier := r.Event(position); earlier.Kind == trace.Push && earlier.Node == event.Node {
			return o.Execution.Frame(o.MomentAt(position)).Where
		}
	}
	return taken.Where
}
