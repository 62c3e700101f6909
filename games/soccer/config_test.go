package soccer

import (
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
)

func TestAConfigOfTheOriginalSetsTheMatch(t *testing.T) {
	path := gametest.WriteFiles(t, "config.yaml", "\ufeff"+strings.Join([]string{
		"team1_name: Lions", "team2_name: 'Night Owls'", "play_timeout: 2", "MAX_CYCLE: 640 # longer", "cycle_delay: 0.1",
		"additional_delay: False", "graphical_output: no", "print_decision_errors: false",
	}, "\r\n"))
	setup := games.Setup{Agents: []string{strikerTeam, idleTeam}, Layout: path}
	at, result := begin(t, setup), gametest.Run(t, Game{}, setup)
	want := config{names: [2]string{"Lions", "Night Owls"}, cycles: 640, timeout: 2 * time.Second, pace: 10}
	if at.rules.config != want || result.Steps != 640 || result.Players[Red].Outcome != games.Win {
		t.Errorf("%+v gave %+v", at.rules.config, result)
	}
	if remarks := at.Play([]games.Action{[]Decision{kickBy(1, 0, 60)}, nil}, seeded(1)); len(remarks) != 1 || !remarks[0].Quiet || len(at.notes) > 0 {
		t.Errorf("errors are not to be printed, yet %v", remarks)
	}
}

func TestAConfigMayPlaceThePlayers(t *testing.T) {
	c, err := parseConfig("c.yaml", "start:\n  blue: [[1,2],[3,4],[5,6],[7,8],[9,10],[11,12]]\n  ball: Blue 2\n")
	if err != nil {
		t.Fatal(err)
	}
	if s := c.start; s.Players[Red] != Start().Players[Red] || s.Ball != (Ball{X: 5, Y: 6, Owned: true, Side: Blue, Number: 2}) {
		t.Errorf("%+v", s)
	}
}

func TestABadConfigIsRefusedByLine(t *testing.T) {
	for text, want := range map[string]string{
		"max_cycles: 5":                 "max_cycle",
		"max_cycle: many":               "many",
		"max_cycle: 0":                  "max_cycle",
		"play_timeout: .nan":            "play_timeout",
		"play_timeout: NaN":             "play_timeout",
		"team2_name: b":                 "set twice",
		"team1_name: [a]":               "must be a name",
		"start: 3":                      "keys with values",
		"start: {red: [[0, 0]]}":        "must list 6 places",
		"start: {ball: [500, 0]}":       "inside ±500",
		"start: {ball: red 6}":          "its owner",
		"max_cycle: 5: 6":               "not YAML",
		"start: &a {ball: *a, red: *a}": "must list 6 places",
	} {
		_, err := parseConfig("c.yaml", "team2_name: a\n"+text)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "c.yaml:2") {
			t.Errorf("%q: got %v, want line 2 and %q", text, err, want)
		}
	}
}
