package rules

import (
	"errors"
	"fmt"
	"strings"
	"testing"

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
