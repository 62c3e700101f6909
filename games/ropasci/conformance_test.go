package ropasci

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/ropasci/internal/agents"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts/input"
)

func recording(t testing.TB, elements ...string) string {
	t.Helper()
	return gametest.Conformance(t, append([]string{"ropasci"}, elements...)...)
}

func readText(t testing.TB, path string) string {
	t.Helper()
	text, err := input.ReadFile(path, input.MaxSize)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func parse(t testing.TB, text string) Puzzle {
	t.Helper()
	p, err := ParseBoard("board", text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// solved returns the length of the solution that an agent prints, which must be valid, and its comments.
func solved(t testing.TB, s games.Setup) (turns int, comments string) {
	t.Helper()
	f := gametest.Prepare(t, Game{}, s)
	lines, err := f.Solve(t.Context(), func(string) {})
	text := strings.Join(lines, "\n")
	v := f.Rules.(games.Puzzle).Verify(text)
	if err != nil || v.Fault != nil || len(v.Warnings) > 0 {
		t.Fatalf("%+v: %v, %+v, %v in\n%s", s, err, v.Fault, v.Warnings, text)
	}
	_, comments, _ = strings.Cut(text, "#")
	return len(v.Actions), "#" + comments
}

type expectation struct {
	MinTurns int `json:"min_turns"`
	BFS      int `json:"bfs_expanded"`
}

func courseBoards(t testing.TB) map[string]expectation {
	return gametest.ReadJSON[map[string]expectation](t, recording(t, "expected.json"))[0]
}

func TestTheCoursesBoardsAreSolvedInTheFewestTurns(t *testing.T) {
	boards := courseBoards(t)
	if len(boards) != 16 {
		t.Fatalf("there are %d boards", len(boards))
	}
	for name, want := range boards {
		path, specs := recording(t, "boards", name), []string{agents.Shortest, agents.Greedy}
		if want.BFS < 20_000 {
			specs = append(specs, "bfs", "ucs", "astar", "dfs")
		}
		for _, agent := range specs {
			turns, comments := solved(t, games.Setup{Layout: path, Agents: []string{agent}})
			if optimal := agent != agents.Greedy && agent != "dfs"; turns < want.MinTurns || optimal && (turns != want.MinTurns || !strings.Contains(comments, ": optimal")) {
				t.Errorf("%s takes %d turns on %s, for an optimum of %d\n%s", agent, turns, name, want.MinTurns, comments)
			}
		}
		given := rules.Verify(parse(t, readText(t, path)), readText(t, recording(t, "solutions", strings.TrimSuffix(name, ".json")+".optimal.txt")))
		if given.Fault != nil || len(given.Actions) != want.MinTurns {
			t.Errorf("the recorded solution of %s has %d turns and the fault %+v", name, len(given.Actions), given.Fault)
		}
	}
}

func TestVerdictsAreTheCheckers(t *testing.T) {
	type verdict struct {
		Board, Error string
		Turns        int
	}
	for name, want := range gametest.ReadJSON[map[string]verdict](t, recording(t, "solutions", "index.json"))[0] {
		v := rules.Verify(parse(t, readText(t, recording(t, want.Board))), readText(t, recording(t, "solutions", name)))
		got := verdict{Board: want.Board, Turns: len(v.Actions)}
		if v.Fault != nil {
			got.Error, got.Turns = v.Fault.Rule, 0
		}
		if got != want || (name == "valid-loose-numbering.txt") != (len(v.Warnings) > 0) {
			t.Errorf("%s: got %+v (%+v, %v), want %+v", name, got, v.Fault, v.Warnings, want)
		}
	}
}

func TestLegalityIsTheReferees(t *testing.T) {
	type legality struct {
		Case, Illegal string
		Before        [][2]Action
		Upper, Lower  json.RawMessage
	}
	for _, c := range gametest.ReadJSON[legality](t, recording(t, "legality.jsonl")) {
		var err error
		d := NewDuel()
		for _, turn := range c.Before {
			if d, err = d.Next(turn[0], turn[1]); err != nil {
				t.Fatalf("%s: %v", c.Case, err)
			}
		}
		var upper, lower Action // one that cannot be read stays without a verb, and so is illegal
		_, _ = json.Unmarshal(c.Upper, &upper), json.Unmarshal(c.Lower, &lower)
		_, err = d.Next(upper, lower)
		got := ""
		if b, broken := errors.AsType[*Violation](err); broken {
			got = Side(b.Action).String()
		}
		if got != c.Illegal {
			t.Errorf("%s: blamed %q (%v), want %q", c.Case, got, err, c.Illegal)
		}
	}
}

// picture writes the tokens as the traces do.
func picture(tokens []Token) string {
	var out strings.Builder
	for i, token := range tokens {
		if out.WriteString(token.Side.Letter(token.Symbol)); i == len(tokens)-1 || tokens[i+1].At != token.At {
			out.WriteString(":" + fmt.Sprintf("%d,%d ", token.At.R, token.At.Q))
		}
	}
	return strings.TrimSpace(out.String())
}

func TestGamesGoAsTheRefereesDid(t *testing.T) {
	type line struct {
		Legal          [2]int
		Upper, Lower   Action
		Throws         [2]int `json:"throws_left"`
		Tokens, Result string
		Condition      uint8
		Turns          int
	}
	files, err := os.ReadDir(recording(t, "traces"))
	if err != nil || len(files) == 0 {
		t.Fatal("there are no traces: ", err)
	}
	for _, file := range files {
		lines, d := gametest.ReadJSON[line](t, filepath.Join(recording(t, "traces"), file.Name())), NewDuel()
		for _, want := range lines[1 : len(lines)-1] {
			got := line{Legal: [2]int{len(d.Legal(Upper)), len(d.Legal(Lower))}, Upper: want.Upper, Lower: want.Lower}
			d, err = d.Next(want.Upper, want.Lower)
			if got.Throws, got.Tokens = [2]int{d.Throws(Upper), d.Throws(Lower)}, picture(d.Tokens()); err != nil || got != want {
				t.Fatalf("%s, turn %d: %v\ngot  %+v\nwant %+v", file.Name(), d.Turns(), err, got, want)
			}
		}
		if got := (line{Result: fmt.Sprint(d.Ending()), Condition: d.Ending().Condition, Turns: d.Turns()}); got != lines[len(lines)-1] {
			t.Errorf("%s ends %+v, want %+v", file.Name(), got, lines[len(lines)-1])
		}
	}
}
