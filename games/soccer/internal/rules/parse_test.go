package rules

import (
	"strings"
	"testing"
)

func TestAConfigMayPlaceThePlayers(t *testing.T) {
	c, err := ParseConfig("c.yaml", "start:\n  blue: [[1,2],[3,4],[5,6],[7,8],[9,10],[11,12]]\n  ball: Blue 2\n")
	if err != nil {
		t.Fatal(err)
	}
	if s := c.Start; s.Players[Red] != Start().Players[Red] || s.Ball != (Ball{X: 5, Y: 6, Owned: true, Side: Blue, Number: 2}) {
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
		_, err := ParseConfig("c.yaml", "team2_name: a\n"+text)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "c.yaml:2") {
			t.Errorf("%q: got %v, want line 2 and %q", text, err, want)
		}
	}
}
