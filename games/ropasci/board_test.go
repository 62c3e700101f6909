package ropasci

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/ropasci/internal/agents"
)

func TestCapitalsReadAsSmallLetters(t *testing.T) {
	got := parse(t, `{"Upper": [["R", 0, 0]], "LOWER": [["S", 1.0, 1]], "block": []}`).Tokens()
	if want := []Token{{Side: Upper, Symbol: Rock, At: Hex{R: 0, Q: 0}}, {Side: Lower, Symbol: Scissors, At: Hex{R: 1, Q: 1}}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestGeneratedBoardsAreAsAskedAndFollowTheSeed(t *testing.T) {
	seen := map[string]bool{}
	for seed := range int64(8) {
		s := games.Setup{Layout: "generated:upper=3,lower=7,blocks=20", Seed: seed}
		text := gametest.Prepare(t, Game{}, s).Layout.Text
		if p := parse(t, text); len(p.Upper) != 3 || p.Lower.Size() != 7 || len(p.Blocks()) != 20 || seen[text] || gametest.Prepare(t, Game{}, s).Layout.Text != text {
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
		if p := parse(t, gametest.Prepare(t, Game{}, s).Layout.Text); len(p.Upper) != upper || p.Lower.Size() > 9 {
			t.Errorf("%s has the tokens %v", name, p.Tokens())
		}
		gametest.CheckContract(t, Game{}, s)
	}
}

func TestTheLayoutAndTheAgentsChooseTheGame(t *testing.T) {
	for want, s := range map[string]games.Setup{
		"empty [champion greedy]":              {},
		"detour [astar:heuristic=farthest]":    {Example: true},
		"leapfrog [bfs]":                       {Agents: []string{"bfs"}},
		"relay [shortest]":                     {Layout: "relay"},
		"empty [greedy greedy]":                {Agents: []string{agents.Greedy}},
		"endgame [equilibrium:depth=1 greedy]": {Lens: "tree"},
		"standoff [reader greedy]":             {Lens: "belief"},
		"a layout means the puzzle":            {Layout: "relay", Agents: []string{agents.Champion}},
		"bfs solves the puzzle":                {Agents: []string{"bfs", agents.Random}},
		"has two seats":                        {Agents: []string{agents.Random, agents.Random, agents.Random}},
		"only one can be played":               {Agents: []string{games.Human, games.Human}},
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
