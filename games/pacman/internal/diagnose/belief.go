package diagnose

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/xslices"
)

const (
	beliefSteps = 12

	// sampling is how much of a belief may be misplaced on average by a filter that draws samples.
	sampling = 0.06
)

// beliefMazes wall Pacman in, so that no game ends. The square ones let swapped axes get as far as an answer.
var beliefMazes = []string{"P%G_", "P%G____", "P%G/%%_/___", "G___/____/%%__/P%__", "P%G__/%%_%_/_____/_%%__/___%_", "P%G___G_/%%_%%_%_/________"}

var (
	axesSwapped   = guess{"axes-swapped", "x and y are swapped somewhere. A matrix is indexed [x][y], a reading is (x, y), and East is x+1."}
	noPrediction  = "no-prediction"
	badTransition = "wrong-transition"
	badSensor     = "wrong-sensor"
)

// wrongFilters are wrong filters. One that gives the agent's numbers at every update names its bug.
var wrongFilters = []struct {
	guess
	filter func(u update) []float64
}{
	{guess{noPrediction, "It skips the prediction: its numbers are those of a ghost that never moves. Spread the belief by the transition model before weighing the reading."},
		func(u update) []float64 { return u.sensed(u.before) }},
	{guess{"no-memory", "It forgets its belief: its numbers follow from the latest reading alone. Start each update from the last one's result."},
		func(u update) []float64 { return u.sensed(slices.Repeat([]float64{1}, len(u.before))) }},
	{guess{"no-memory", "It starts each update from the prior. Keep the result, and start the next update from that."},
		func(u update) []float64 {
			return u.sensed(u.predict(slices.Repeat([]float64{1}, len(u.before)), u.eastward, false))
		}},
	{guess{"no-correction", "It never weighs the reading: its numbers are those of the prediction alone."}, update.predicted},
	{guess{"predicts-last", "It weighs the reading and then predicts. The ghost moves before it is sensed, so predict first."},
		func(u update) []float64 { return u.predict(u.sensed(u.before), u.eastward, false) }},
	{axesSwapped, func(u update) []float64 {
		return u.correct(u.predicted(), rules.Cell{X: u.reading.Y, Y: u.reading.X}, u.w, u.w)
	}},
	{axesSwapped, func(u update) []float64 { return u.favouring(rules.North) }},
	{axesSwapped, func(u update) []float64 { return u.sensed(u.transposed(u.predicted())) }},
	{guess{badTransition, "Its ghost prefers West. East is x+1."}, func(u update) []float64 { return u.favouring(rules.West) }},
	{guess{badTransition, "Its ghost has no preference for East: args.p is not used."}, func(u update) []float64 { return u.favouring(rules.Stop) }},
	{guess{badTransition, "It takes p to be 0.5, whatever args.p says."}, func(u update) []float64 { u.p = 0.5; return u.exact() }},
	{guess{badTransition, "It uses the transition table the wrong way round: P(from | to) for P(to | from)."},
		func(u update) []float64 { return u.sensed(u.predict(u.before, u.eastward, true)) }},
	{guess{badSensor, "Its square around the reading is a row and a column short. range(x - w, x + w + 1) reaches x + w."},
		func(u update) []float64 { return u.correct(u.predicted(), u.reading, u.w, u.w-1) }},
	{guess{badSensor, "Its square around the reading is too small: a ghost can be w cells away, so compare with <=."},
		func(u update) []float64 { return u.correct(u.predicted(), u.reading, u.w-1, u.w-1) }},
}

// atUpdate makes a symptom of what may be wrong with one update.
func atUpdate(fact func(u update) string) symptom {
	return func(t *trial) *occurrence {
		for _, u := range t.updates() {
			if text := fact(u); text != "" {
				return &occurrence{moment{u.turn, endOfTurn}, fmt.Sprintf("returns at turn %d a belief about ghost %d that %s", u.turn+1, u.ghost+1, text)}
			}
		}
		return nil
	}
}

// differs is the symptom of an update that is further than some share from the exact one.
func differs(share float64) symptom {
	return atUpdate(func(u update) string {
		if gap, known := u.gap(update.exact); !known || gap <= share {
			return ""
		}
		ours := u.onFloor(u.exact())
		theirs := u.onFloor(u.after)
		if theirs == nil {
			theirs = make([]float64, len(ours))
		}
		worst := floats.MaxIdx(xslices.Map(floats.SubTo(make([]float64, len(ours)), ours, theirs), math.Abs))
		return fmt.Sprintf("gives %v a share of %s. From its own last belief and the reading %v, with w = %d and p = %v, that should be %s",
			u.cell(worst), lens.Probability(theirs[worst]), u.reading, u.w, u.p, lens.Probability(ours[worst]))
	})
}

var unnormalised = atUpdate(func(u update) string {
	if math.Abs(u.total-1) <= info8006.Tolerance {
		return ""
	}
	return "sums to " + strconv.FormatFloat(u.total, 'g', 4, 64)
})

var leaks = atUpdate(func(u update) string {
	inWalls := u.total
	for i, p := range u.after {
		if !u.maze.Wall(u.cell(i)) {
			inWalls -= p
		}
	}
	if inWalls <= info8006.Tolerance*u.total {
		return ""
	}
	return "puts " + lens.Probability(inWalls/u.total) + " of its probability inside walls"
})

// firstMalformed returns the first turn whose answer was no belief, or -1.
func (t *trial) firstMalformed() int {
	return slices.IndexFunc(t.turns, func(d *decision) bool { return d.belief.Problem != "" })
}

// malformed is the symptom of an answer that is no belief, or of a game that failed.
func malformed(t *trial) *occurrence {
	turn := t.firstMalformed()
	if turn < 0 {
		return failsToPlay(t)
	}
	return &occurrence{moment{turn, endOfTurn}, fmt.Sprintf("fails at turn %d: it %s", turn+1, t.turns[turn].belief.Problem)}
}

// swapsAxes is malformed for beliefs whose shape has the height first.
func swapsAxes(t *trial) *occurrence {
	if turn := t.firstMalformed(); turn >= 0 && t.turns[turn].belief.Swapped {
		return malformed(t)
	}
	return nil
}

// explains reports whether a filter gives the agent's numbers wherever it gives any, and the mean gap.
func (x *diagnosis) explains(filter func(update) []float64, ghosts int) (all bool, mean float64) {
	count := 0
	most := 0.0
	for _, t := range x.trials {
		for _, u := range t.updates() {
			if gap, known := u.gap(filter); known && t.maze.count("G") <= ghosts {
				count++
				most = max(most, gap)
				mean += gap
			}
		}
	}
	return count > 0 && most <= info8006.Tolerance, mean / float64(max(1, count))
}

// explainsWithoutWalls reports whether a filter gives the agent's numbers once it ignores the walls, as the handout asks.
func (x *diagnosis) explainsWithoutWalls(filter func(update) []float64) bool {
	return slices.ContainsFunc(handoutWalls, func(walls wallModel) bool {
		all, _ := x.explains(under(walls, filter), rules.MaxGhosts)
		return all
	})
}

func (x *diagnosis) belief() []games.Finding {
	if x.config().Edible {
		return checkFilter(x.ctx, x.given, x.random)
	}
	var tasks []task
	for _, inside := range beliefMazes {
		for _, setting := range [][2]string{{"1", "0.5"}, {"1", "0.8"}, {"2", "0.3"}} {
			tasks = append(tasks, task{maze: Bordered(inside), steps: beliefSteps, nodes: searchNodes, reseed: int64(len(tasks)),
				options: map[string]string{"w": setting[0], "p": setting[1], "ghostagent": rules.Rightrandy, rules.SonarOption.Name: "true"}})
		}
	}
	x.runTasks(tasks, math.MaxInt)
	right, mean := x.explains(update.exact, rules.MaxGhosts)
	ignoresWalls := !right && x.explainsWithoutWalls(update.exact)
	type suspicion struct {
		shows symptom
		guess
	}
	// One bug brings on the symptoms after its own, so only the first is told.
	suspicions := []suspicion{{swapsAxes, axesSwapped}}
	for _, wrong := range wrongFilters {
		if all, _ := x.explains(wrong.filter, rules.MaxGhosts); !right && !ignoresWalls && (all || x.explainsWithoutWalls(wrong.filter)) {
			suspicions = append(suspicions, suspicion{differs(info8006.Tolerance), wrong.guess})
		}
	}
	failing := guess{"no-belief", "Perhaps a wrong model or swapped axes make all of the probability vanish, and it divides by 0; or it returns something other than a matrix [x][y] for each ghost."}
	if failed := x.showing(malformed); len(failed) > 0 && failed[0].firstMalformed() < 0 && failed[0].raised.BadIndex &&
		!slices.ContainsFunc(failed, func(t *trial) bool { return t.end == crashed && t.last.Maze().Width() == t.last.Maze().Height() }) {
		failing = axesSwapped
	}
	if alone, _ := x.explains(update.exact, 1); alone && !right {
		suspicions = append(suspicions, suspicion{differs(info8006.Tolerance), guess{"ghosts-mixed", "It is right for one ghost and wrong for two, so they share a matrix, a reading or a sum."}})
	}
	suspicions = append(suspicions, suspicion{malformed, failing},
		suspicion{unnormalised, guess{"not-normalised", "It does not normalise. Divide each ghost's matrix by its own sum, last of all."}})
	if !ignoresWalls {
		suspicions = append(suspicions, suspicion{leaks, guess{"leaks-into-walls",
			"Its ghosts can move into walls, and not as those of a filter that ignores the walls. Share a cell's probability among its legal moves alone."}})
	}
	if !ignoresWalls && (mean > sampling || mean > 0 && !right && !x.counted()) {
		suspicions = append(suspicions, suspicion{differs(max(info8006.Tolerance, mean/2)), guess{"wrong-model",
			"Its transition or its sensor is not the game's. Of n legal moves East has p + (1-p)/n and each other (1-p)/n, or each has 1/n if East is a wall; a ghost never stays."}})
	}
	for _, s := range suspicions {
		if found := x.find("belief", games.Faulty, s.shows, s.guess); found != nil {
			return []games.Finding{*found}
		}
	}
	if ignoresWalls {
		return []games.Finding{{
			Check: "belief", Verdict: games.Noted, Cause: "ignores-walls",
			Fact: "Every belief sums to 1, and is the exact update of the one before for a ghost that passes through walls, as the handout of 2018 asks. " +
				"The game's ghosts do obey the walls, so a filter that knows them has less error: compare bayes with bayes:walls=false.",
		}}
	}
	f := x.passed("belief", "Every belief sums to 1, keeps out of the walls, and is the exact update of the one before, in #.", min(len(beliefMazes), (len(x.trials)+2)/3))
	if !right && f.Verdict == games.Passed {
		f.Verdict = games.Noted
		f.Fact = "Every belief sums to 1 and keeps out of the walls. Its readings could not be seen, as it does not pass them to self.updateAndGetBeliefStates, so nothing more was checked."
	}
	if !right && mean > 0 {
		f.Fact = fmt.Sprintf("Every belief sums to 1 and keeps out of the walls. On average an update misplaces %s of the probability.", lens.Probability(mean))
		f.Cause = "samples"
		f.Guess = "It draws samples, as a particle filter does."
	}
	return []games.Finding{f}
}

// counted reports whether every belief is made of whole multiples of one small share, as one from samples is.
func (x *diagnosis) counted() bool {
	const mostSamples = 100_000
	return !x.shows(atUpdate(func(u update) string {
		for samples := 1.0; samples <= mostSamples; samples++ {
			if !slices.ContainsFunc(u.after, func(p float64) bool { return math.Abs(p*samples-math.Round(p*samples)) > 1e-7 }) {
				return ""
			}
		}
		return "is not"
	}))
}
