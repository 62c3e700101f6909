package external

import "time"

// clock times one answer of a program from outside.
type clock struct {
	readWall func() time.Duration
	readCPU  func() (used time.Duration, known bool)

	byCPU            bool // it is to be charged its processor time
	knowsCPU         bool
	began, cpuBefore time.Duration
}

func startClock(readWall func() time.Duration, readCPU func() (time.Duration, bool), byCPU bool) clock {
	k := clock{readWall: readWall, readCPU: readCPU, byCPU: byCPU, began: readWall()}
	if byCPU {
		k.cpuBefore, k.knowsCPU = readCPU()
	}
	return k
}

func (k clock) wall() time.Duration { return k.readWall() - k.began }

// cpu returns the processor time so far, and whether that is wanted and known.
func (k clock) cpu() (time.Duration, bool) {
	if !k.knowsCPU {
		return 0, false
	}
	now, known := k.readCPU()
	return max(0, now-k.cpuBefore), known
}

// spent returns the time to charge.
func (k clock) spent() time.Duration {
	cpu, known := k.cpu()
	if known {
		return cpu
	}
	return k.wall()
}

// isPast reports whether the program is over its limit by more than an allowance. Where its processor time
// cannot be seen, as on macOS, only the limit on the wall holds: it may just have been waiting for a busy machine.
func (k clock) isPast(limit, allowance time.Duration) bool {
	if !k.byCPU {
		return k.wall() > limit+allowance
	}
	cpu, _ := k.cpu()
	return cpu > limit+allowance || k.wall() > wallLimit(limit)+allowance
}
