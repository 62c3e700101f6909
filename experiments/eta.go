package experiments

import "time"

// etaEstimator estimates the time left. Cells differ in cost by orders of magnitude,
// so each is judged by its own runs, and by the others' only until it has one.
type etaEstimator struct {
	cells []cellCost
	all   cellCost
	jobs  int
}

type cellCost struct {
	left, done int
	spent      time.Duration
}

func newETAEstimator(cells int, missing []int, jobs int) *etaEstimator {
	f := &etaEstimator{cells: make([]cellCost, cells), all: cellCost{left: len(missing)}, jobs: jobs}
	for _, slot := range missing {
		f.cells[slot%cells].left++
	}
	return f
}

// update takes note of some runs, at least one, and returns the time left.
func (f *etaEstimator) update(group []finishedRun) time.Duration {
	for _, run := range group {
		for _, c := range []*cellCost{&f.cells[run.slot%len(f.cells)], &f.all} {
			c.left--
			c.done++
			c.spent += run.took
		}
	}
	var work float64
	for _, c := range f.cells {
		like := c
		if c.done == 0 {
			like = f.all
		}
		work += float64(c.left) * float64(like.spent) / float64(like.done)
	}
	return time.Duration(work / float64(max(min(f.jobs, f.all.left), 1)))
}
