package ropasci

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/layouts/input"
)

func TestBadBoardsAreRefusedNamingTheEntry(t *testing.T) {
	board := func(upper, lower, block string) string {
		return fmt.Sprintf("{\"upper\": [%s],\n\"lower\": [%s],\n\"block\": [%s]}", upper, lower, block)
	}
	for text, want := range map[string]string{
		board(`["r",0,0],["x",1,1]`, "", ""):        `b.json:1: upper entry 2, ["x",1,1], has a bad symbol`,
		board("", `["",0,0]`, ""):                   `b.json:2: lower entry 1, ["",0,0], has a bad symbol`,
		board("", "", `["r",0,0]`):                  `b.json:3: block entry 1, ["r",0,0], has a bad symbol`,
		board("", `["s",3,2]`, ""):                  `lower entry 1, ["s",3,2], is off the board`,
		board(`["r",1e99,0]`, "", ""):               `is off the board`,
		board(`["r",0.5,0]`, "", ""):                `upper entry 1, ["r",0.5,0], needs whole numbers`,
		board(`["r",0]`, "", ""):                    `upper entry 1, ["r",0], must be a list`,
		board(`["r",0,0]`, "", `["",0,0]`):          `block entry 1, ["",0,0], shares the hex (0,0) with upper entry 1`,
		board(`["r",0,0],["r",0,0]`, "", ""):        `upper entry 2, ["r",0,0], shares the hex (0,0)`,
		board("", `["s",0,0],`, ""):                 "b.json:2: this is not valid JSON",
		`{"upper": [], "lower": []}`:                `the key "block" is missing`,
		`{"upper": [], "lower": [], "blocks": []}`:  `rename "blocks"`,
		`{"upper": [], "upper": []}`:                `the key "upper" appears twice`,
		`{"upper": null, "lower": [], "block": []}`: `"upper" must be a list`,
		`[]`:  "not a JSON object",
		" \n": "the file is empty",
	} {
		_, err := ParseBoard("b.json", text)
		if _, isInput := errors.AsType[*input.Error](err); !isInput || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v\nwant %s", text, err, want)
		}
	}
}

func TestCapitalsReadAsSmallLetters(t *testing.T) {
	got := parse(t, `{"Upper": [["R", 0, 0]], "LOWER": [["S", 1.0, 1]], "block": []}`).Tokens()
	if want := []Token{{Upper, Rock, Hex{0, 0}}, {Lower, Scissors, Hex{1, 1}}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestGeneratedBoardsAreAsAskedAndFollowTheSeed(t *testing.T) {
	seen := map[string]bool{}
	for seed := range int64(8) {
		s := games.Setup{Layout: "generated:upper=3,lower=7,blocks=20", Seed: seed}
		text := gametest.Prepare(t, Game{}, s).Layout.Text
		if p := parse(t, text); len(p.upper) != 3 || p.lower.size() != 7 || len(p.Blocks()) != 20 || seen[text] || gametest.Prepare(t, Game{}, s).Layout.Text != text {
			t.Errorf("seed %d gives\n%s", seed, text)
		}
		seen[text] = true
	}
	if _, err := games.Prepare(Game{}, games.Setup{Layout: "generated:upper=30,lower=30,blocks=2"}); err == nil || !strings.Contains(err.Error(), "61 hexes") {
		t.Errorf("a board too full gives %v", err)
	}
}

func TestOurBoardsKeepToTheCoursesLevels(t *testing.T) {
	for name, upper := range map[string]int{"chase": 1, "errands": 1, "leapfrog": 2, "crossfire": 3, "relay": 3} {
		s := games.Setup{Layout: name}
		if p := parse(t, gametest.Prepare(t, Game{}, s).Layout.Text); len(p.upper) != upper || p.lower.size() > 9 {
			t.Errorf("%s has the tokens %v", name, p.Tokens())
		}
		gametest.CheckContract(t, Game{}, s)
	}
}

func TestTheLayoutAndTheAgentsChooseTheGame(t *testing.T) {
	for want, s := range map[string]games.Setup{
		"empty [champion greedy]":       {},
		"leapfrog [astar]":              {Example: true},
		"leapfrog [bfs]":                {Agents: []string{"bfs"}},
		"relay [shortest]":              {Layout: "relay"},
		"empty [greedy greedy]":         {Agents: []string{greedy}},
		"standoff [equilibrium greedy]": {Lens: "tree"},
		"standoff [reader greedy]":      {Lens: "belief"},
		"a layout means the puzzle":     {Layout: "relay", Agents: []string{champion}},
		"bfs solves the puzzle":         {Agents: []string{"bfs", random}},
		"has two seats":                 {Agents: []string{random, random, random}},
		"only one can be played":        {Agents: []string{games.Human, games.Human}},
	} {
		f, err := games.Prepare(Game{}, s)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(f.Setup.Layout, " ", f.Setup.Agents)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%+v gives %s, want %s", s, got, want)
		}
	}
}
