package games

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"testing"
)

// tally is a position that adds up its frames.
type tally struct {
	State
	sum    int
	redone *int
}

func (s *tally) Clone() State { return new(*s) }

func (s *tally) Redo(frame json.RawMessage) error {
	n, err := strconv.Atoi(string(frame))
	s.sum, *s.redone = s.sum+n, *s.redone+1
	return err
}

func TestALongHistoryKeepsFewPositionsAndReachesEveryStep(t *testing.T) {
	const steps = 2*maxKeyframes*blockSteps + 300
	var h history
	s := &tally{redone: new(int)}
	for step := range steps + 1 {
		s.sum += step
		h.add(strconv.AppendInt(nil, int64(step), 10), s)
	}
	if len(h.keyframes) > maxKeyframes {
		t.Errorf("%d positions are kept", len(h.keyframes))
	}
	sought := []int{0, 1, blockSteps - 1, blockSteps, steps, steps - 1, h.stride - 1, h.stride}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		step := random.IntN(steps)
		sought = append(sought, step, step+1, max(0, step-blockSteps))
	}
	for _, step := range sought {
		if got := h.at(step).(*tally).sum; got != step*(step+1)/2 {
			t.Fatalf("the sum after step %d is %d", step, got)
		}
	}
	h.at(h.stride - 2)
	*s.redone = 0
	if h.at(h.stride - 1); *s.redone > blockSteps {
		t.Errorf("the step after the one just sought redoes %d frames", *s.redone)
	}
}
