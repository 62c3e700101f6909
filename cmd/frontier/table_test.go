package main

import (
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/frontier/frontier/reports"
)

func TestATableFitsItsTerminal(t *testing.T) {
	columns := []reports.Column{
		{Name: "Rank", Numeric: true, Cells: []string{"1", "2", "3"}},
		{Name: "Agent", NamesRow: true, Cells: []string{"ada.py", "李.py", "cy.py"}},
		{Name: "Score", Numeric: true, Cells: []string{"513 ± 4", "7", "0"}},
		{Name: "Time", Numeric: true, Cells: []string{"9 ms", "12 ms", "1 s"}},
		{Name: "Expanded", Numeric: true, Cells: []string{"148", "21", "0"}},
		{Name: "Verdict", Cells: []string{"these seeds cannot tell them apart", "worse", ""}},
	}
	const whole = `Rank  Agent     Score   Time  Expanded  Verdict
   1  ada.py  513 ± 4   9 ms       148  these seeds cannot tell them apart
   2  李.py         7  12 ms        21  worse
and 1 more rows in the report
`
	const narrow = `Rank  Agent     Score   Time
   1  ada.py  513 ± 4   9 ms
   2  李.py         7  12 ms

Rank  Agent   Expanded
   1  ada.py       148
   2  李.py         21

Rank  Agent   Verdict
   1  ada.py  these seeds cannot
              tell them apart
   2  李.py   worse
and 1 more rows in the report
`
	for width, want := range map[int]string{0: whole, 20: whole, 32: narrow, 74: whole} {
		if got := tableText(columns, 2, width); got != want {
			t.Errorf("in %d columns:\n%s\nwant:\n%s", width, got, want)
		}
	}
	for width := 30; width < 80; width++ {
		for line := range strings.SplitSeq(tableText(columns, 3, width), "\n") {
			if uniseg.StringWidth(line) > width {
				t.Errorf("wider than %d: %q", width, line)
			}
		}
	}
}
