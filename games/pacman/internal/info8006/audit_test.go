package info8006_test

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/layouts/input"
)

// auditMaze has three dots, and a capsule that can be gone round.
const auditMaze = "%%%%%%%%/%P_o__.%/%____%.%/%.%____%/%%%%%%%%"

// heuristicFolder writes the files of heuristics.txtar, and returns where they are.
func heuristicFolder(t *testing.T) string {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("..", "..", "testdata", "check", "heuristics.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	last := len(archive.Files) - 1
	var pairs []string
	for _, file := range archive.Files[:last] {
		pairs = append(pairs, file.Name, strings.Replace(string(file.Data), "    # search\n", string(archive.Files[last].Data), 1))
	}
	return filepath.Dir(gametest.WriteFiles(t, pairs...))
}

func audit(t *testing.T, q check.Request) *check.Report {
	t.Helper()
	if q.Setup.Layout == "" {
		q.Setup.Layout = auditMaze
	}
	r, err := check.Run(t.Context(), pacman.Game{}, q)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// A signature changes nothing: each function must have the values of the built-in heuristic that it copies.
func TestAHeuristicIsCalledWhateverItsSignature(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		folder := heuristicFolder(t)
		dotCount := filepath.Join(folder, "classes.py:PacmanAgent.Tools.count")
		for same, functions := range map[string][]string{
			"farthest": {
				"position_and_list.py:h", "position_and_list.py:backwards", "position_and_list.py:coordinates", "position_and_list.py:unnamed",
				"position_and_list.py:with_walls", "position_and_list.py:pair", "arguments.py:emptying", "arguments.py:of_entry",
				"grids.py:enumerated", "grids.py:by_identity", "grids.py:by_length",
			},
			dotCount: {
				"classes.py:estimate", "classes.py:Node.h", "classes.py:of_node", "classes.py:of_item", "classes.py:cached",
				"classes.py:count", "classes.py:by_class", "classes.py:__private", "arguments.py:from_start", "grids.py:cells_counted",
			},
		} {
			for _, function := range functions {
				r := audit(t, check.Request{Heuristic: filepath.Join(folder, function), SecondHeuristic: same})
				if r.Faults > 0 || r.Dominance == nil || r.Dominance.Dominant != "equal" || !r.Dominance.Exhaustive {
					t.Errorf("%s: %+v", function, r.Findings)
				}
			}
		}
	})
}

func TestAHeuristicIsFaultedOnlyOnEvidence(t *testing.T) {
	gametest.NeedPython(t)
	folder := heuristicFolder(t)
	for _, c := range []struct {
		function, edition string
		faulty            bool
		check             string
		verdict           games.Verdict
		fact              string
	}{
		{"prepared.py:heuristic", "", false, "evaluates", games.Passed, "heuristic(the state), as its own search calls it"},
		{"prepared.py:unused", "", true, "admissible", games.Faulty, "h is 4 but the rest costs 1"},
		{"position_and_list.py:summed", "", true, "admissible", games.Faulty, "too high"},
		{"position_and_list.py:no_goal", "", false, "evaluates", games.Noted, "0 dots left it raised ValueError"},
		{"position_and_list.py:no_return", "", true, "evaluates", games.Faulty, "returned None, which is no number"},
		{"crashes.py:h", "", true, "evaluates", games.Faulty, "When its own search first called it, it raised TypeError"},

		{"grids.py:doubled", "", true, "admissible", games.Faulty, "h is 2 but the rest costs 1"},
		{"grids.py:endless_on_a_grid", "", false, "evaluates", games.Passed, "a list of the dots"},

		{"position_and_list.py:tenfold", "", true, "admissible", games.Faulty, "h is 10 but the rest costs 1"},
		{"position_and_list.py:tenfold", "", true, "costs", games.Noted, "It would be admissible if a step cost 10"},
		{"unseen_costs.py:h", "", false, "costs", games.Skipped, "hold only if a step costs 2"},
		{"unseen_costs.py:squared", "", true, "admissible", games.Faulty, "too high"},
		{"dear_steps.py:h", "", false, "costs", games.Noted, "a step costs 10, or 1 onto a dot"},
		{"weighted.py:h", "", true, "admissible", games.Faulty, "h is 2 but the rest costs 1"},
		{"position_and_list.py:with_capsules", "2018", false, "admissible", games.Passed, "at all"},
		{"position_and_list.py:with_capsules", "2020", true, "admissible", games.Faulty, "h is 5 but the rest costs 0"},

		{"position_and_list.py:between", "", false, "evaluates", games.Skipped, "We tried between("},
		{"position_and_list.py:with_score", "", false, "evaluates", games.Skipped, "changes with the score"},
		{"arguments.py:of_bits", "", false, "evaluates", games.Skipped, "arguments that we cannot make from one state"},
		{"waits.py:h", "", false, "evaluates", games.Skipped, "was stopped"},
	} {
		s := games.Setup{}
		if c.edition != "" {
			s.Options = map[string]string{"edition": c.edition}
		}
		if c.function == "waits.py:h" {
			s.TimeLimit = time.Second
		}
		r := audit(t, check.Request{Heuristic: filepath.Join(folder, c.function), Setup: s})
		found := slices.ContainsFunc(r.Findings, func(f games.Finding) bool {
			return f.Check == c.check && f.Verdict == c.verdict && strings.Contains(f.Fact, c.fact)
		})
		cleared := strings.HasPrefix(r.Summary(), "No fault found")
		if !found || (r.Faults > 0) != c.faulty || cleared != (!c.faulty && c.verdict != games.Skipped) {
			t.Errorf("%s: %s %+v", c.function, r.Summary(), r.Findings)
		}
	}
}

func TestAFunctionThatIsNotThereIsAMistakeInTheRequest(t *testing.T) {
	gametest.NeedPython(t)
	folder := heuristicFolder(t)
	for function, want := range map[string]string{
		"weighted.py:heuristic":      "it has: get_action, h, priority, search",
		"position_and_list.py:inner": "inner is defined inside outer",
	} {
		_, err := check.Run(t.Context(), pacman.Game{}, check.Request{Heuristic: filepath.Join(folder, function)})
		if _, refused := errors.AsType[*input.Error](err); !refused || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", function, err)
		}
	}
}

func TestOneHeuristicDominatesAnotherOrEachIsHigherSomewhere(t *testing.T) {
	for pair, want := range map[[2]string]string{{"farthest", "zero"}: "first", {"zero", "farthest"}: "second", {"zero", "zero"}: "equal"} {
		if r := audit(t, check.Request{Heuristic: pair[0], SecondHeuristic: pair[1]}); r.Dominance.Dominant != want {
			t.Errorf("%v: %+v", pair, r.Dominance)
		}
	}
	gametest.NeedPython(t)
	r := audit(t, check.Request{
		Heuristic: "farthest", SecondHeuristic: filepath.Join(heuristicFolder(t), "classes.py:count"), Setup: games.Setup{Layout: "%%%%%/%.P.%/%%%%%"},
	})
	got, err := json.Marshal(r.Dominance)
	const want = `{"dominant":"neither","exhaustive":true,"states":7,"higher":[` +
		`{"states":2,"state":"(3,1) 1 dot left","board":"%%%%%\n%. P%\n%%%%%\n","h":[2,1]},` +
		`{"states":1,"state":"(2,1) 2 dots left","board":"%%%%%\n%.P.%\n%%%%%\n","h":[1,2]}]}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
