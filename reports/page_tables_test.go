package reports

import (
	"strconv"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
)

func TestAPageHasTheBestOfAVeryLongLeaderboard(t *testing.T) {
	r := &experiments.Results{}
	for i := range mostRows + 5 {
		run := &experiments.Run{Repeats: 1, Result: games.Result{Players: []games.Player{{Outcome: games.Win, Score: float64(i)}}}}
		r.Cells = append(r.Cells, experiments.Cell{Agent: strconv.Itoa(i), Runs: []*experiments.Run{run}})
	}
	var p page
	p.addLeaderboard(r, r.Standings())
	rows := p.Leaderboard.Rows
	last := rows[len(rows)-1].Cells
	if agent, lead := last[1].Text, last[len(last)-1].Text; len(rows) != mostRows || agent != "5" || lead != "1" {
		t.Errorf("%d rows, ending with the agent %q and the lead %q", len(rows), agent, lead)
	}
	if len(p.Notices) != 1 || !strings.Contains(p.Notices[0], "2,000 of 2,005") {
		t.Errorf("notices: %q", p.Notices)
	}
}
