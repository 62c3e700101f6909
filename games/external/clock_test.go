package external

import (
	"os/exec"
	"testing"
	"time"
)

func TestAProgramIsNotKilledForABusyMachine(t *testing.T) {
	const s = time.Second // the limit, and the allowance
	for name, c := range map[string]struct {
		byCPU, known bool
		wall, cpu    time.Duration
		past         bool
	}{
		"on the wall, in time":     {false, true, 2 * s, 2 * s, false},
		"on the wall, asleep":      {false, true, 3 * s, 0, true},
		"kept waiting":             {true, true, 9 * s, s, false},
		"computing":                {true, true, 3 * s, 3 * s, true},
		"asleep":                   {true, true, 12 * s, 0, true},
		"unseen, perhaps waiting":  {true, false, 9 * s, 0, false},
		"unseen, for far too long": {true, false, 12 * s, 0, true},
	} {
		wall, cpu := time.Hour, time.Minute
		k := startClock(func() time.Duration { return wall }, func() (time.Duration, bool) { return cpu, c.known }, c.byCPU)
		wall += c.wall
		cpu += c.cpu
		if k.isPast(s, s) != c.past {
			t.Errorf("%s: want past to be %v", name, c.past)
		}
	}
}

func TestPythonsClocksForWindows(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	cmd := exec.CommandContext(t.Context(), "python3", "-B", "testdata/clocks.py")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
