package watched

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

// outcome is what one watched run has left.
type outcome struct {
	*lens.Watch
	output, failure string
}

// watchCommand runs the test's Python with the words after it.
func watchCommand(ctx context.Context, t testing.TB, p *Program, watch *lens.Watch, words ...string) outcome {
	t.Helper()
	var output bytes.Buffer
	p.Output = &output
	fixture, err := p.Prepare(append([]string{os.Getenv(external.PythonVariable)}, words...))
	if err != nil {
		t.Fatal(err)
	}
	match, err := fixture.Start(games.Conduct{})
	if err != nil {
		t.Fatal(err)
	}
	defer match.Close()
	_ = match.Step(ctx, games.StepInput{Watch: watch})
	return outcome{watch, output.String(), match.Result().Players[0].Note}
}

// watchSource runs a program's text as prog.py.
func watchSource(t testing.TB, watch *lens.Watch, source string, arguments ...string) outcome {
	t.Helper()
	path := gametest.WriteFiles(t, "prog.py", strings.TrimPrefix(source, "\n"))
	t.Chdir(filepath.Dir(path))
	return watchCommand(t.Context(), t, &Program{Input: strings.NewReader("")}, watch, append([]string{"prog.py"}, arguments...)...)
}

// step is a line of a trace.
type step struct {
	lens.Line
	fields map[string]any
}

func stepsOf(r lens.Recording) (steps []step) {
	for i := 1; i <= r.StepAt(r.Len()); i++ {
		s := step{Line: r.Line(r.End(i), false), fields: map[string]any{}}
		for _, f := range s.Fields {
			s.fields[f.Name] = f.Value
		}
		steps = append(steps, s)
	}
	return steps
}

func countKinds(steps []step) map[string]int {
	counts := map[string]int{}
	for _, s := range steps {
		if s.fields["derived"] == nil {
			counts[s.Kind]++
		}
	}
	return counts
}

func mistakesOf(r lens.Recording) (mistakes []lens.Anomaly) {
	for _, a := range r.Observation().Anomalies {
		if a.Kind != lens.ExpandedAgain {
			mistakes = append(mistakes, a)
		}
	}
	return mistakes
}
