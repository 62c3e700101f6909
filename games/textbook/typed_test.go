package textbook

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// sample is a problem as somebody might type it, and what it must give.
type sample struct{ name, text, want string }

func samples(t testing.TB) (all []sample) {
	t.Helper()
	files, _ := filepath.Glob("testdata/*.txtar")
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range archive.Files {
			name, want, _ := strings.Cut(f.Name, " => ")
			all = append(all, sample{filepath.Base(file) + ": " + name, string(f.Data), want})
		}
	}
	if len(all) == 0 {
		t.Fatal("there are no samples")
	}
	return all
}

// answer solves a problem, or says why it is refused. It reports whether the answer ends in a message.
func answer(t *testing.T, source string) (string, bool) {
	rules, err := load(source)
	if refusal, ok := errors.AsType[*input.Error](err); ok {
		return strings.TrimPrefix(fmt.Sprintf("line %d: %s", refusal.Line, refusal.Cause), "line 0: "), true
	}
	var said []string
	switch r := rules.(type) {
	case *graphRules:
		said = append([]string{"no path"}, r.Traits().Warnings...)
		if cost := r.graph.costsToGoal()[r.graph.start]; !math.IsInf(cost, 1) {
			said[0] = "cost " + text.Number(cost)
		}
	case *treeRules:
		said = []string{fmt.Sprintf("value %.6g", r.values[0])}
	case *modelRules:
		beliefs := steps(t, games.Setup{Layout: source}, "correct")
		last, first := beliefs[len(beliefs)-1]["belief"].(map[string]float64), r.model.states[0]
		said = append([]string{fmt.Sprintf("%d readings, %s %.3f", len(beliefs), first, last[first])}, r.Traits().Warnings...)
	}
	return strings.Join(said, "; "), len(said) > 1
}

func TestProblemsAsStudentsTypeThem(t *testing.T) {
	for _, s := range samples(t) {
		got, endsInMessage := answer(t, s.text)
		wantsMessage := strings.Contains(s.want, ": ") || strings.HasPrefix(s.want, "the ")
		startsRight := endsInMessage && wantsMessage && strings.HasPrefix(got, s.want)
		if got != s.want && !startsRight {
			t.Errorf("%s:\n got %s\nwant %s", s.name, got, s.want)
		}
	}
}
