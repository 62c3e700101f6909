package main

import (
	"cmp"
	"fmt"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
)

// reviewedResult is a result as `run --moments --json` prints it.
type reviewedResult struct {
	games.Result
	Moments []games.Moment `json:"moments"`
}

// momentLines lists a game's key moments, and sums them up for each seat.
func momentLines(fixture *games.Fixture, r games.Result, moments []games.Moment) []string {
	if len(moments) == 0 {
		return []string{"", "No key moments."}
	}
	width, kindWidth := len(text.Count(r.Steps)), 0
	for _, m := range moments {
		kindWidth = max(kindWidth, len(m.Kind.Name))
	}
	lines := []string{"", "Key moments:"}
	counted := map[int]bool{} // the seats whose summary is more than the list again
	for _, m := range moments {
		lines = append(lines, fmt.Sprintf("%s %*s  %-*s  %s", fixture.Info.Step, width, text.Count(m.Step), kindWidth, m.Kind.Name, m.Say))
		counted[m.Seat] = counted[m.Seat] || m.Kind.One != ""
	}
	for seat, p := range r.Players {
		switch {
		case len(r.Players) > 1:
			lines = append(lines, fmt.Sprintf("%s (%s): %s", p.Agent, games.SeatName(fixture.Rules, seat), cmp.Or(games.SumUp(moments, seat), "no key moments.")))
		case counted[seat]:
			lines = append(lines, "In sum: "+games.SumUp(moments, seat))
		}
	}
	return lines
}
