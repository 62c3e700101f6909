package grading

import (
	"fmt"
	"testing"

	"github.com/frontier/frontier/games"
)

func TestPointsAreInProportionBetweenTheThresholds(t *testing.T) {
	for _, test := range []struct {
		value, full, zero float64
		isLowerBetter     bool
		want              float64
	}{
		{900, 900, 500, false, 1}, {700, 900, 500, false, 0.5}, {400, 900, 500, false, 0},
		{50, 100, 500, true, 1}, {200, 100, 500, true, 0.75}, {500, 100, 500, true, 0},
		{7, 7, 7, true, 1}, {8, 7, 7, true, 0}, {6, 7, 7, false, 0},
	} {
		if got := between(test.value, test.full, test.zero, test.isLowerBetter); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestACriterionMayCountSomeChecksAlone(t *testing.T) {
	faulty := verdict{Passed: []string{"observation"}, Faults: []fault{{Finding: games.Finding{Check: "transition"}}, {Finding: games.Finding{Check: "hunter"}}}}
	slow := verdict{Passed: []string{"value"}, Undecided: "too slow"}
	for _, test := range []struct {
		v           verdict
		check, want string
	}{
		{faulty, "observation", "0 "}, {faulty, "transition", "1 "}, {faulty, "update", "2 "},
		{slow, "value", "0 "}, {slow, "job", "0 too slow"}, {verdict{}, "valeu", "0 the check valeu was not made"},
	} {
		v := test.v.on([]string{test.check})
		if got := fmt.Sprint(len(v.Faults), " ", v.Undecided); got != test.want {
			t.Errorf("%s: got %q, want %q", test.check, got, test.want)
		}
	}
}
