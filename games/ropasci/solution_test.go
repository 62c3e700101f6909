package ropasci

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

// trio has an Upper token of each symbol round (0,0), and a Lower paper next to the rock.
const trio = `{"upper": [["r",0,-1], ["s",1,0], ["p",-1,1]], "lower": [["p",0,-2], ["s",4,0]], "block": []}`

// plan writes turns such as "0,0>0,1 1,0>1,1" as a solution. A move over two hexes is a swing.
func plan(turns ...string) string {
	var text strings.Builder
	for i, turn := range turns {
		for move := range strings.FieldsSeq(turn) {
			a := Action{Verb: Slide}
			_, _ = fmt.Sscanf(move, "%d,%d>%d,%d", &a.From.R, &a.From.Q, &a.To.R, &a.To.Q)
			if a.From.Distance(a.To) == 2 {
				a.Verb = Swing
			}
			fmt.Fprintf(&text, "Turn %d: %v\n", i+1, a)
		}
	}
	return text.String()
}

var invalidPlans = map[string]struct {
	board, text      string
	legalTurns       int
	rule, cause, why string
}{
	"all three meet": {trio, plan("0,-1>0,0 1,0>0,0 -1,1>0,0", "0,0>0,1"), 1, "no-token", rules.ByFriend,
		"turn 2: the token that is to move from (0,0) is gone: in turn 1 Upper's rock, paper and scissors met at (0,0), and with all three symbols on that hex they captured each other"},
	"two friends meet": {trio, plan("0,-1>0,0 1,0>0,0 -1,1>-2,2", "0,0>0,1 0,0>1,0 -2,2>-1,1"), 1, "no-token", rules.ByFriend,
		"in turn 1 Upper's rock and scissors met at (0,0), where the rock captured the scissors"},
	"it walks into its predator": {trio, plan("0,-1>0,-2 1,0>2,0 -1,1>-2,2", "0,-2>0,-3"), 1, "no-token", rules.ByLower,
		"in turn 1 Upper's rock moved to (0,-2) and was captured by Lower's paper"},
	"the pivot is captured": {`{"upper": [["r",0,0], ["s",1,0]], "lower": [["p",0,1]], "block": []}`, plan("0,0>0,1 1,0>1,1", "1,1>-1,1 0,1>0,2"), 1, "no-pivot", rules.ByLower,
		"the token that the swing from (1,1) to (-1,1) goes over is gone: in turn 1 Upper's rock moved to (0,1)"},
	"it plays on when all is lost": {trio, plan("0,-1>0,0 1,0>0,0 -1,1>-2,2", "0,0>0,1 -2,2>-1,1", "0,1>0,2 -1,1>-2,2"), 3, "not-won", rules.ByFriend,
		"where the rock captured the scissors, and since then Upper has no scissors to beat the paper at (0,-2)"},
	"it moves from an old hex": {twoSlides, plan("0,0>0,1", "0,0>0,1"), 1, "no-token", "no-token",
		"the one that stood there moved to (0,1) in turn 1"},
	"it goes on after the win": {twoSlides, plan("0,0>0,1", "0,1>0,2", "0,2>0,3"), 2, "after-win", "after-win",
		"the last Lower token was captured in turn 2"},
	"it prints after the win": {twoSlides, plan("0,0>0,1", "0,1>0,2") + "Done", 2, "syntax", "syntax", `"Done" is no action`},
	"it prints first":         {twoSlides, "Go\n" + plan("0,0>0,1", "0,1>0,2"), 0, "syntax", "syntax", `"Go" is no action`},
}

func TestAnInvalidPlanIsExplainedByWhatHappened(t *testing.T) {
	for name, c := range invalidPlans {
		j := rules.Verify(parse(t, c.board), c.text)
		if j.Fault == nil || j.Fault.Rule != c.rule || j.Cause != c.cause || len(j.Actions) != c.legalTurns || !strings.Contains(j.Fault.Why, c.why) {
			t.Errorf("%s: %d turns, the cause %q and %+v", name, len(j.Actions), j.Cause, j.Fault)
		}
	}
}

// lostAfter checks that a record, also once it is stored, has so many turns and then a loss for a reason.
func lostAfter(t *testing.T, record *games.Record, turns int, why string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.jsonl")
	if err := record.Save(path); err != nil {
		t.Fatal(err)
	}
	stored, err := games.OpenRecord(path, games.Catalog{Game{}})
	if err != nil {
		t.Fatal(err)
	}
	if p := stored.Result().Players[0]; stored.Steps() != turns || p.Outcome != games.Loss || !strings.Contains(p.Note, why) {
		t.Errorf("after %d turns: %+v", stored.Steps(), p)
	}
	if _, outcome := stored.At(turns).Standing(0); outcome == games.Win {
		t.Error("the last position counts as a win")
	}
}

func TestAWrittenPlanIsShownAsFarAsItIsValid(t *testing.T) {
	for name, c := range invalidPlans {
		t.Run(name, func(t *testing.T) {
			f := gametest.Prepare(t, Game{}, games.Setup{Layout: gametest.WriteFiles(t, "board.json", c.board)})
			record, err := f.RecordSolution(t.Context(), "plan", f.Rules.(games.Puzzle).Verify(c.text))
			if err != nil {
				t.Fatal(err)
			}
			lostAfter(t, record, c.legalTurns, c.why)
		})
	}
}

func TestAProgramsPlanIsPlayedAsFarAsItIsValid(t *testing.T) {
	gametest.NeedPython(t)
	for name, c := range invalidPlans {
		t.Run(name, func(t *testing.T) {
			h := host(t, games.Setup{Agents: []string{packageOf(t, fmt.Sprintf("print(%q)", c.text))}, Layout: gametest.WriteFiles(t, "board.json", c.board)})
			lostAfter(t, h.Record, c.legalTurns, c.why)
		})
	}
}
