package observe

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games/lens"
)

func TestStatesThatNoGameKnowsAreShownByTheirLabels(t *testing.T) {
	for _, kind := range []lens.Kind{lens.Search, lens.Tree} {
		watch := new(lens.Watch)
		o := New(watch, Subject{Title: "jugs", Lens: kind})
		for _, event := range []string{
			`{"kind":"expand","node":0,"successors":["3 and 0","0 and 5"]}`,
			`{"kind":"expand","node":2,"successors":["3 and 2"],"where":"jugs.py:7"}`,
		} {
			if err := o.Event([]byte(event)); err != nil {
				t.Fatal(err)
			}
		}
		if err := o.Event([]byte(`{"kind":"expand","node":4}`)); err == nil {
			t.Error("a node that was never made is accepted")
		}
		o.Finish(true)
		var said string
		for recording, position := watch.Recording(), 1; position <= recording.Len(); position++ {
			said += recording.Line(position, true).Sentence + "\n"
		}
		if !strings.Contains(said, "0 and 5") || !strings.Contains(said, "jugs.py:7") {
			t.Errorf("the %s lens says:\n%s", kind, said)
		}
	}
}

// told returns what a program's events show, with a line for each step.
func told(t *testing.T, events string) (lens.Recording, string) {
	t.Helper()
	watch := new(lens.Watch)
	o := New(watch, Subject{Lens: lens.Calls})
	for event := range strings.SplitSeq(strings.TrimSpace(events), "\n") {
		if err := o.Event([]byte(event)); err != nil {
			t.Fatal(err)
		}
	}
	o.Finish(true)
	r := watch.Recording()
	var steps []string
	for step := 1; step <= r.StepAt(r.Len()); step++ {
		line := r.Line(r.End(step), false)
		text := line.Kind
		for _, f := range line.Fields {
			if slices.Contains([]string{"g", "h", "f", "value", "alpha", "anomaly", "where"}, f.Name) && f.Value != nil {
				text += fmt.Sprint(" ", f.Name, "=", f.Value)
			}
		}
		steps = append(steps, text)
	}
	return r, strings.Join(steps, "; ")
}

func TestAProgramCanTellOfItsSearch(t *testing.T) {
	r, got := told(t, `
{"kind":"push","node":0,"order":"priority","g":0,"h":5}
{"kind":"pop","node":0}
{"kind":"expand","node":0,"successors":["A","B"],"where":"Main.java:12"}
{"kind":"push","node":1,"order":"priority","g":1,"h":6}
{"kind":"push","node":2,"order":"priority","g":2,"h":3,"priority":[5,3]}
{"kind":"pop","node":1}
{"kind":"expand","node":1}`)
	if want := "expand g=0 h=5 f=5 where=Main.java:12; expand g=1 h=6 f=7 anomaly=out-of-order"; got != want || r.Lens() != lens.Search {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAProgramCanTellOfItsGameTree(t *testing.T) {
	r, got := told(t, `
{"kind":"expand","node":0,"successors":["B","C"],"player":"max"}
{"kind":"leaf","node":1,"value":3}
{"kind":"expand","node":2,"successors":["c1","c2"],"player":"min","alpha":3}
{"kind":"leaf","node":3,"value":2}
{"kind":"cut","node":2}
{"kind":"return","node":2,"value":2}
{"kind":"return","node":0,"value":3}
{"kind":"decide","node":0,"value":3}`)
	want := "expand; leaf value=3; expand alpha=3; leaf value=2; cut value=2 alpha=3; return value=2 alpha=3; return value=3; decide value=3"
	if got != want || r.Lens() != lens.Tree {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPartTextAgreesWithParsing(t *testing.T) {
	const text = `(3, Node(state=[[1, 2], [3, 4]], parent=Node(…), name='a, b)', seen={'x': (1,), 'y': "'"}), […40, (5, 6)], #7)`
	for _, p := range []path{{"0"}, {"1", "state", "1"}, {"1", "name"}, {"1", "seen", "y"}, {"2", lastItem, "1"}, {"3"}, {"4"}, {"0", "0"}, {"1", "name", "0"}} {
		if got, want := partText(text, p), parseValue(text).at(p).text; got != want {
			t.Errorf("at %v: %q, but parsed it is %q", p, got, want)
		}
	}
	if got := knownIn(text); got != 7 {
		t.Errorf("the known state is %d", got)
	}
}
