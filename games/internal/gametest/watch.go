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
