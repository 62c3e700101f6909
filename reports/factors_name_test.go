package reports

import "testing"

func TestAProgramKeepsWhatFollowsItsColon(t *testing.T) {
	for _, spec := range []string{`C:\work\bfs.py`, `C:\work\bfs.py:opt=1`, "team:OtherPlayer"} {
		if got := (request{}).without(agentFactor, spec, nil); got != spec {
			t.Errorf("%s is named %s", spec, got)
		}
	}
}
