package observe

import (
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
