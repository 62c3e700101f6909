package observe_test

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/lens"
)

// FuzzObserver sends any events, and reads all that is made of them.
func FuzzObserver(f *testing.F) {
	f.Add("E\t{\"kind\":\"expand\",\"successors\":[\"[[1,2,3],[4,5,6]]\",\"{\"]}\nE\t{\"kind\":\"cut\"}\nE\t{\"kind\":\"leaf\",\"node\":1,\"value\":1}\nE\t{\"kind\":\"decide\"}\n")
	f.Add("E\t{\"kind\":\"push\",\"order\":\"priority\",\"priority\":2}\nE\t{\"kind\":\"pop\"}\nE\t{\"kind\":\"state\",\"state\":\"x\"}\nE\t{\"kind\":\"move\",\"state\":\"y\"}\nE\t{\"kind\":\"expand\",\"node\":2}\n")
	f.Fuzz(func(t *testing.T, log string) {
		watch := new(lens.Watch)
		o := observe.New(watch, observe.Subject{})
		for record := range strings.SplitSeq(log, "\n") {
			if event, found := strings.CutPrefix(record, "E\t"); found {
				_ = o.Event([]byte(event))
			}
		}
		o.Finish(true)
		gametest.ReadRecordings(t, watch)
	})
}

// FuzzLog holds that every step of any log can be shown, since a program may write over its log or be killed anywhere.
func FuzzLog(f *testing.F) {
	logs, err := txtar.ParseFile("testdata/logs.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for _, log := range logs.Files {
		f.Add(string(log.Data), true)
	}
	f.Fuzz(func(t *testing.T, log string, complete bool) {
		watch := new(lens.Watch)
		o := observe.New(watch, observe.Subject{})
		o.Records(log)
		o.WaitsForInput()
		o.Finish(complete)
		o.Crash()
		gametest.ReadRecordings(t, watch)
	})
}
