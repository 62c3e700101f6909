// Package gametest is what the tests of all games share.
package gametest

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
)

// checkout is the project's folder. A test starts in its package's folder, which is under games.
var checkout = func() string {
	dir, _ := os.Getwd()
	return dir[:max(0, strings.LastIndex(dir, string(filepath.Separator)+"games"))]
}()

// Conformance returns the path of a file among the recordings of the courses'
// engines, which are kept beside the checkout. It skips the test if they are not.
func Conformance(t testing.TB, elements ...string) string {
	t.Helper()
	dir := filepath.Join(checkout, "..", "shared", "conformance")
	if _, err := os.Stat(dir); err != nil {
		t.Skip("the recordings of the courses' engines are not in ../shared/conformance")
	}
	return filepath.Join(append([]string{dir}, elements...)...)
}

// ReadJSON decodes each JSON value of a file, such as each line of JSON Lines.
func ReadJSON[T any](t testing.TB, path string) []T {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var values []T
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var value T
		if err := decoder.Decode(&value); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		values = append(values, value)
	}
	if len(values) == 0 {
		t.Fatalf("%s is empty", path)
	}
	return values
}

// Prepare is games.Prepare for a setup that must be good.
func Prepare(t testing.TB, game games.Game, setup games.Setup) *games.Fixture {
	t.Helper()
	fixture, err := games.Prepare(game, setup)
	if err != nil {
		t.Fatal(err)
	}
	return fixture
}

// Run plays a setup to its end.
func Run(t testing.TB, game games.Game, setup games.Setup) games.Result {
	t.Helper()
	result, err := Prepare(t, game, setup).Run(t.Context(), games.Conduct{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// CheckContract tests what the contract promises, on one setup: the same
// seed gives the same game, and a saved record shows every position as it was.
func CheckContract(t *testing.T, game games.Game, setup games.Setup) {
	t.Helper()
	match, err := Prepare(t, game, setup).Start(games.Conduct{Record: true})
	if err != nil {
		t.Fatal(err)
	}
	defer match.Close()
	positions := []games.State{match.State().Clone()}
	for !match.Over() {
		if err := match.Step(t.Context(), games.StepInput{}); err != nil {
			t.Fatal(err)
		}
		positions = append(positions, match.State().Clone())
	}
	first, second := match.Result(), Run(t, game, setup)
	for i, p := range first.Players {
		if p.Outcome == games.Failed || p.Faults > 0 {
			t.Errorf("%s: %s", p.Agent, p.Note)
		}
		second.Players[i].Seconds = p.Seconds
	}
	if !reflect.DeepEqual(first, second) {
		t.Errorf("one seed gave two games:\n%+v\n%+v", first, second)
	}

	path := filepath.Join(t.TempDir(), "record.jsonl")
	if err := match.Record().Save(path); err != nil {
		t.Fatal(err)
	}
	record, err := games.OpenRecord(path, games.Catalog{game})
	if err != nil {
		t.Fatal(err)
	}
	for step := first.Steps; step >= 0; step -= 1 + first.Steps/100 {
		if got, want := record.At(step).Scene(), positions[step].Scene(); !reflect.DeepEqual(got, want) {
			t.Fatalf("after step %d the record shows\n%+v\nbut the game showed\n%+v", step, got, want)
		}
	}
}
