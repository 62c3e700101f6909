package cs188

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/cs188test"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/lens"
)

// FuzzWatchedLog holds that every step of any log of the course's engine can be shown, and held against a test.
func FuzzWatchedLog(f *testing.F) {
	tests := []*Test{nil}
	for _, c := range [][2]string{{"search", "q2/graph_diamond"}, {"multiagent", "q2/1-tree"}} {
		test, err := Recognise(cs188test.Folder(f, c[0])).ReadTest("test_cases/" + c[1])
		if err != nil {
			f.Fatal(err)
		}
		tests = append(tests, &test)
	}
	logs, err := txtar.ParseFile("testdata/logs.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for _, log := range logs.Files {
		for i := range tests {
			f.Add(uint8(i), string(log.Data)+"W\t0\t1\t*** FAIL\\nStudent generated nodes: a b\\n\n")
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, log string) {
		watch := new(lens.Watch)
		o := observe.WithModel(watch, observe.Subject{}, state{}, model(tests[int(which)%len(tests)]))
		o.Records(log)
		o.Finish(true)
		gametest.ReadRecordings(t, watch)
	})
}

// FuzzAnswers holds that any answer to a job of the check comes to a finding that says something.
func FuzzAnswers(f *testing.F) {
	const failed = `"failure":{"kind":"%s","error":"KeyError","text":"1","function":"f","maze":"m","place":{"file":"search.py","line":3}}`
	const test = `"name":"test_cases/q2/graph_diamond","class":"GraphSearchTest","messages":["graph:","student solution: ['a']"]`
	for _, kind := range []string{crash, unwritten, fallsThrough, endless, late, unknownName} {
		failure := strings.Replace(failed, "%s", kind, 1)
		f.Add(`{` + failure + `}`)
		f.Add(`{"marks":{"got":0,"most":3},"tests":[{` + test + `,` + failure + `}]}`)
	}
	f.Add(`{"tests":[{` + test + `,"passed":false}]}`)
	f.Add(`{"tests":[{` + test + `,"failure":{"kind":"unwritten","place":null}}]}`)
	f.Add(`{"mazes":[{"name":"m","states":9,"complete":true}],"informed":true,"inconsistent":{"maze":"m","h":3,"next":1,"cost":1,"count":2}}`)
	f.Add(`{"mazes":["m"],"flaw":{"kind":"false-goal","maze":"m","plan":["North"],"number":1}}`)
	c := checker{Folder: Recognise(cs188test.Folder(f, "search"))}
	mazes := c.mazesFor(cornersSubject)
	ended, end := context.WithCancel(f.Context())
	end() // so that no test is run again
	f.Fuzz(func(t *testing.T, answer string) {
		var findings []finding
		var g grading
		if json.Unmarshal([]byte(answer), &g) == nil {
			findings = append(findings, c.judgeGrading(ended, "q2", time.Second, g).finding)
			if result, err := c.autograded("q2", time.Second, g); err == nil && result.Why.Verdict != games.Passed {
				findings = append(findings, finding{Finding: result.Why})
			}
		}
		var a heuristicAudit
		if json.Unmarshal([]byte(answer), &a) == nil {
			findings = append(findings, c.judgeAudit(cornersSubject, mazes, a))
		}
		var r replay
		if json.Unmarshal([]byte(answer), &r) == nil {
			findings = append(findings, r.judge(mazes))
		}
		for _, found := range findings {
			c.blame(&found, nil)
			if found.Fact == "" || found.Verdict == "" {
				t.Errorf("it comes to %+v", found.Finding)
			}
		}
	})
}

// FuzzArguments holds that a script is told once to open no window, and that only a test that is named is read.
func FuzzArguments(f *testing.F) {
	f.Add("-t test_cases/q2/graph_diamond --no-graphics")
	f.Add("--test=test_cases/q2/graph_diamond  -q")
	f.Add("-l tinyMaze -p SearchAgent --textGraphics -t")
	folder := Recognise(cs188test.Folder(f, "search"))
	f.Fuzz(func(t *testing.T, line string) {
		arguments := strings.Split(line, " ")
		for _, script := range []string{"pacman.py", "autograder.py"} {
			complete := slices.Concat(arguments, folder.withoutWindow(script, arguments))
			if more := folder.withoutWindow(script, complete); more != nil {
				t.Errorf("%s %q also gets %q", script, complete, more)
			}
			if test := folder.testIn(script, arguments); test != nil && !strings.Contains(line, test.Name) {
				t.Errorf("%s %q runs %s", script, arguments, test.Name)
			}
		}
	})
}
