package gametest

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/frontier/frontier/games"
)

// Hosted is a finished game, with all its prints and remarks.
type Hosted struct {
	games.Result
	Record  *games.Record
	Printed string
	BySeat  []string // what each seat printed
	Remarks []string // each after its step and a colon
}

// Host plays a setup that has programs among its agents.
func Host(t testing.TB, game games.Game, setup games.Setup) Hosted {
	t.Helper()
	return HostCharging(t, game, setup, false)
}

// HostCharging is Host, by processor time if byCPU.
func HostCharging(t testing.TB, game games.Game, setup games.Setup, byCPU bool) Hosted {
	t.Helper()
	var h Hosted
	var mu sync.Mutex
	var printed strings.Builder
	fixture := Prepare(t, game, setup)
	bySeat := make([]strings.Builder, len(fixture.Setup.Agents))
	match, err := fixture.Start(games.Conduct{
		Record: true, ChargeCPU: byCPU,
		Remark: func(step int, text string) { h.Remarks = append(h.Remarks, fmt.Sprint(step, ": ", text)) },
		Print: func(seat int, text string) {
			mu.Lock()
			defer mu.Unlock()
			printed.WriteString(text)
			bySeat[seat].WriteString(text)
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer match.Close()
	if err := match.Finish(t.Context()); err != nil {
		t.Fatal(err)
	}
	h.Result = match.Result()
	h.Record = match.Record()
	mu.Lock()
	defer mu.Unlock()
	h.Printed = printed.String()
	for seat := range bySeat {
		h.BySeat = append(h.BySeat, bySeat[seat].String())
	}
	return h
}

// CheckNoFaults fails the test if any player has had a fault.
func (h Hosted) CheckNoFaults(t testing.TB) {
	t.Helper()
	for _, p := range h.Players {
		if p.Faults > 0 || p.Outcome == games.Failed {
			t.Fatalf("%s: %s", p.Agent, p.Note)
		}
	}
}
