package cpuclock

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// machine simulates a thread that shares a processor, and Windows' clocks of it.
type machine struct {
	rivals    int // threads that each run for a slice whenever ours has
	wall, cpu time.Duration
}

const (
	slice = 3 * time.Millisecond
	hertz = 2.6e9
)

func (m *machine) work(d time.Duration) {
	slicesEnded := (m.cpu+d)/slice - m.cpu/slice
	m.cpu += d
	m.wall += d + slicesEnded*slice*time.Duration(m.rivals)
}

func (m *machine) ticks() time.Duration { return m.cpu.Truncate(tick) }

// decide works for a time, and returns what an estimator charges for that.
func (m *machine) decide(e *estimator, d time.Duration) time.Duration {
	wall, ticks := m.wall, m.ticks()
	m.work(d)
	return e.charge(m.wall-wall, m.ticks()-ticks)
}

func TestTheCycleRateIsFoundDespiteInterruptions(t *testing.T) {
	for head := time.Duration(0); head < slice; head += 100 * time.Microsecond {
		m := &machine{rivals: 3}
		m.work(head)
		now := func() time.Duration {
			m.work(100 * time.Nanosecond)
			return m.wall
		}
		rate := cycleRate(now, func() uint64 { return uint64(m.cpu.Seconds() * hertz) })
		if rate > hertz || rate < 0.995*hertz {
			t.Errorf("%v into a slice, the rate is %g", head, rate)
		}
		if rate := cycleRate(now, func() uint64 { return 0 }); rate != 0 {
			t.Errorf("without cycles, the rate is %g", rate)
		}
	}
}

func TestAFineClockLeavesOutOnlyWaiting(t *testing.T) {
	const µs = time.Microsecond
	for _, c := range []struct{ wall, cpu, want time.Duration }{{5 * µs, 7 * µs, 5 * µs}, {50 * µs, 49 * µs, 50 * µs}, {3050 * µs, 50 * µs, 50 * µs}} {
		if got := chargeFinely(c.wall, c.cpu); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestEstimatesAddUpToTheWorkHoweverBusyTheMachineIs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rivals := range []int{0, 1, 4} {
		for _, work := range []time.Duration{20 * time.Microsecond, 700 * time.Microsecond, 4 * time.Millisecond, 20 * time.Millisecond, time.Second} {
			m := &machine{rivals: rivals}
			var e estimator
			var charged, worked time.Duration
			for worked < 10*time.Second {
				m.work(time.Duration(random.Int64N(int64(slice)))) // the referee's turn
				got := m.decide(&e, work)
				if got <= 0 || got > work+2*tick {
					t.Fatalf("with %d rivals, %v of work was charged %v", rivals, work, got)
				}
				charged += got
				worked += work
			}
			if ratio := float64(charged) / float64(worked); math.Abs(ratio-1) > 0.2 {
				t.Errorf("with %d rivals, decisions of %v were charged %.2f times their work", rivals, work, ratio)
			}
		}
	}
}

func TestEstimatesFollowAChangeOfLoad(t *testing.T) {
	const work = 6 * time.Millisecond
	m := &machine{}
	var e estimator
	for _, m.rivals = range []int{4, 0, 2} {
		for began := m.wall; m.wall-began < 5*time.Second; {
			m.decide(&e, work)
		}
		if got := m.decide(&e, work); (got - work).Abs() > work/5 {
			t.Errorf("with %d rivals, %v of work was charged %v", m.rivals, work, got)
		}
	}
}
