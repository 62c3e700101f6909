package gametest

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/frontier/frontier/games"
)

// Hosted is a finished game, with all that was said during it.
type Hosted struct {
	games.Result
	Record  *games.Record
	Printed string
	Remarks []string // each after its step and a colon
}

// Host plays a setup that has programs among its agents.
func Host(t testing.TB, game games.Game, setup games.Setup) (h Hosted) {
	t.Helper()
	var mu sync.Mutex
	var printed strings.Builder
	match, err := Prepare(t, game, setup).Start(games.Conduct{
		Record: true,
		Remark: func(step int, text string) { h.Remarks = append(h.Remarks, fmt.Sprint(step, ": ", text)) },
		Print: func(_ int, text string) {
			mu.Lock()
			defer mu.Unlock()
			printed.WriteString(text)
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer match.Close()
	if err := match.Finish(t.Context()); err != nil {
		t.Fatal(err)
	}
	h.Result, h.Record = match.Result(), match.Record()
	mu.Lock()
	defer mu.Unlock()
	h.Printed = printed.String()
	return h
}
