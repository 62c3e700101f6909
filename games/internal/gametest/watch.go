package gametest

import (
	"reflect"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
)

// CheckWatching plays a setup watched, as `frontier trace` does, and fails the test unless that gives the positions
// and the scores of an unwatched game. It returns the sentences of the first seat's steps, by their lens.
func CheckWatching(t *testing.T, game games.Game, setup games.Setup) map[lens.Kind]string {
	t.Helper()
	plain := Host(t, game, setup)
	plain.CheckNoFaults(t)
	match, err := Prepare(t, game, setup).Start(games.Conduct{Record: true, Watched: true})
	if err != nil {
		t.Fatal(err)
	}
	defer match.Close()
	sentences := map[lens.Kind]string{}
	for !match.Over() {
		watch := &lens.Watch{}
		if err := match.Step(t.Context(), games.StepInput{Watch: watch}); err != nil {
			t.Fatal(err)
		}
		if r := watch.Recording(); r != nil {
			sentences[r.Lens()] += sentencesOf(r)
		}
	}
	result := match.Result()
	if result.Steps != plain.Steps || result.Steps == 0 {
		t.Fatalf("watched it takes %d steps, and unwatched %d: %+v", result.Steps, plain.Steps, result.Players)
	}
	for step := range result.Steps + 1 {
		if got, want := match.Record().At(step).Frame(), plain.Record.At(step).Frame(); !reflect.DeepEqual(got, want) {
			t.Fatalf("step %d is %+v watched, and %+v unwatched", step, got, want)
		}
	}
	for seat, p := range result.Players {
		if want := plain.Players[seat]; p.Score != want.Score || p.Outcome != want.Outcome || p.Faults != want.Faults {
			t.Errorf("watched it comes to %+v, and unwatched to %+v", p, want)
		}
	}
	return sentences
}

func sentencesOf(r lens.Recording) string {
	var b strings.Builder
	for step := 1; step <= r.StepAt(r.Len()); step++ {
		b.WriteString(r.Line(r.End(step), false).Sentence + "\n")
	}
	return b.String()
}

// ReadRecordings asks of a watched program's recordings all that the stepper may, and fails the test if a step says nothing.
func ReadRecordings(t *testing.T, watch *lens.Watch) {
	t.Helper()
	for _, r := range watch.Recordings() {
		o := r.Observation()
		for position := 1; position <= r.Len(); position++ {
			if r.Line(position, true).Sentence == "" || r.Line(position, false).Sentence == "" {
				t.Errorf("position %d of the %s lens says nothing", position, r.Lens())
			}
			viewAt(r, position)
			if o != nil && o.Execution != nil {
				moment := o.MomentAt(position)
				o.Execution.Frame(moment)
				o.Execution.NextLine(moment, true)
				o.Execution.Printed(0, moment)
			}
		}
	}
}

func viewAt(r lens.Recording, position int) {
	const rows = 5
	switch r := r.(type) {
	case *lens.SearchRecording:
		r.View(lens.SearchQuery{Position: position, Rows: rows, Selected: 1})
	case *lens.TreeRecording:
		r.View(lens.TreeQuery{Position: position, Rows: rows, Selected: -1})
	case *lens.BeliefRecording:
		r.View(position, 0)
	case lens.CallsRecording:
		r.View(position, rows)
	}
}
