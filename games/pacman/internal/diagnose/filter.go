package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// smallMaze is the most cells of a maze in which a slow function must be looping.
const smallMaze = 100

// filterMazes have a dead end, open floor, and a wall that makes the way longer than the
// Manhattan distance. The square one lets swapped axes get as far as an answer.
var filterMazes = []string{"_P__/_%%_/_%G_/____", "P__%__/___%_%/G_____"}

// filterDiagnosis is the diagnosis of a bayesfilter.py in progress.
type filterDiagnosis struct {
	fixture *games.Fixture
	caller  *caller
	random  *rand.Rand
	calls   map[string][]*filterCall // of the two matrices, by function
	updates map[indexOrder][]*filterCall
	used    []string      // those of our matrices that update asked for
	own     []*filterCall // of update, with the student's own matrices

	unwritten []string // the functions that are still the template's
}

// checkFilter tests the three functions one by one, and then the hunter on right beliefs,
// so that no part is blamed for another's mistake.
func checkFilter(ctx context.Context, f *games.Fixture, random *rand.Rand) []games.Finding {
	x := newFilterDiagnosis(f, random)
	if x.caller.seat.Process.Path == "" { // a command has no functions to call
		return []games.Finding{checkHunter(ctx, f, "", false)}
	}
	findings := x.checkFunctions(ctx)
	return append(findings, checkHunter(ctx, f, x.filterForHunter(), slices.Contains(x.unwritten, hunterFunction)))
}

func newFilterDiagnosis(f *games.Fixture, random *rand.Rand) *filterDiagnosis {
	return &filterDiagnosis{fixture: f, caller: newCaller(f), random: random, calls: map[string][]*filterCall{}, updates: map[indexOrder][]*filterCall{}}
}

func (x *filterDiagnosis) checkFunctions(ctx context.Context) []games.Finding {
	defer x.caller.close()
	file, _ := x.caller.ask(ctx, callQuestion{}) // the calls that follow tell of a failure
	x.unwritten = file.Unwritten
	orders := x.orders()
	for _, inside := range filterMazes {
		x.callAll(ctx, Bordered(inside).Text(), orders)
	}
	large := x.fixture.Setup
	large.Layout = info8006.FilterWallsLayout
	if layout, err := x.fixture.Game.Layout(large); err == nil {
		limited, cancel := searchagent.WithPartOfTime(ctx, 0.3)
		x.callAll(limited, layout.Text, orders)
		cancel()
	}
	return x.functionFindings(orders)
}

// checkOf returns the name of the check of a function.
func checkOf(function string) string { return strings.TrimSuffix(function, "_matrix") }

var (
	saysFromFirst = regexp.MustCompile(`from\s+\(i,\s*j\)\s+to\s+\(k,\s*l\)`)
	saysToFirst   = regexp.MustCompile(`from\s+\(k,\s*l\)\s+to\s+\(i,\s*j\)`)
)

// orders returns the order in which the course wants the transition matrix, or both if nothing tells.
// The folders of 2022 and 2023 differ only in the template's docstring, which the student's file keeps.
func (x *filterDiagnosis) orders() []indexOrder {
	if year, err := strconv.Atoi(x.fixture.Edition()); err == nil && year > int(rules.Edition2022) {
		return []indexOrder{fromFirst}
	}
	source := info8006.ReadText(x.caller.seat.Process.Path)
	from, to := saysFromFirst.MatchString(source), saysToFirst.MatchString(source)
	switch {
	case from && !to:
		return []indexOrder{fromFirst}
	case to && !from:
		return []indexOrder{toFirst}
	}
	return []indexOrder{fromFirst, toFirst}
}

// callAll calls the three functions in a maze, for each temperament.
func (x *filterDiagnosis) callAll(ctx context.Context, text string, orders []indexOrder) {
	m, err := rules.ParseMaze("", text)
	if err != nil || len(m.IsWall) > 10*smallMaze { // the user has another maze by that name
		return
	}
	for _, ghost := range []string{rules.Afraid, rules.Terrified, rules.Fearless} {
		r := agents.NewDistanceModels(rules.Config{Initial: m.Start(1), Policy: rules.GhostPolicy{Name: ghost}})
		if slices.ContainsFunc(r.Floor.Cells, func(c rules.Cell) bool { return m.Exits[m.Spot(c)] == 0 }) {
			return // the handout does not say what a ghost does that cannot move
		}
		positions := x.positions(r)
		transitions := xslices.Map(positions, func(at rules.Cell) *filterCall {
			return &filterCall{function: transitionFunction, models: r, pacman: at}
		})
		for _, calls := range [][]*filterCall{transitions, observationCalls(r, positions)} {
			made, _ := x.caller.call(ctx, calls, nil)
			x.calls[calls[0].function] = append(x.calls[calls[0].function], made...)
		}
		updates := x.updateCalls(r, positions)
		for _, order := range orders {
			made, used := x.caller.call(ctx, xslices.Map(updates, func(c *filterCall) *filterCall { return new(*c) }), &order)
			x.updates[order] = append(x.updates[order], made...)
			x.used = append(x.used, used...)
		}
		made, _ := x.caller.call(ctx, updates, nil)
		x.own = append(x.own, made...)
	}
}

// positions returns where Pacman is put: in a small maze at his start and elsewhere, and
// then there again, as a function may keep what it has worked out.
func (x *filterDiagnosis) positions(r *agents.DistanceModels) []rules.Cell {
	cells := r.Floor.Cells
	if len(r.Initial.Maze().IsWall) > smallMaze {
		return []rules.Cell{cells[x.random.IntN(len(cells))]}
	}
	start := r.Initial.Pacman()
	return []rules.Cell{start, r.Initial.GhostStates[0].Cell(), cells[len(cells)-1], cells[x.random.IntN(len(cells))], start}
}

// observationCalls asks for every reading that a ghost can give, the middling ones first.
func observationCalls(r *agents.DistanceModels, positions []rules.Cell) (calls []*filterCall) {
	for _, pacman := range positions {
		farthest := xslices.Max(r.Floor.Cells, func(c rules.Cell) int { return rules.Manhattan(c, pacman) })
		var readings []int
		for reading := 1 + rules.MostNoise; reading <= farthest+rules.MostNoise; reading++ {
			readings = append(readings, reading)
		}
		for _, reading := range append(readings, 2, 1, 0, -1) {
			calls = append(calls, &filterCall{function: observationFunction, models: r, pacman: pacman, evidence: reading})
		}
	}
	return calls
}

// updateCalls gives each position an uneven belief, and in a small maze the prior and a certainty too.
// Every reading is possible under its belief.
func (x *filterDiagnosis) updateCalls(r *agents.DistanceModels, positions []rules.Cell) (calls []*filterCall) {
	for _, pacman := range positions {
		c := filterCall{function: updateFunction, models: r, pacman: pacman}
		apart := xslices.Filter(r.Floor.Cells, func(at rules.Cell) bool { return rules.Manhattan(at, pacman) > 1 })
		if len(apart) == 0 {
			apart = r.Floor.Cells
		}
		ghost := apart[x.random.IntN(len(apart))]
		even := make([]float64, c.size())
		uneven := make([]float64, c.size())
		certain := make([]float64, c.size())
		for _, at := range r.Floor.Cells {
			even[c.index(at)] = 1
			uneven[c.index(at)] = float64(1 + x.random.IntN(9))
		}
		certain[c.index(ghost)] = 1
		beliefs := [][]float64{certain, even, uneven}
		if c.size() > smallMaze {
			beliefs = beliefs[2:]
		}
		for _, b := range beliefs {
			c.belief = scaledToOne(b)
			c.evidence = rules.Manhattan(ghost, pacman) + x.random.IntN(3) - 1
			calls = append(calls, new(c))
		}
	}
	return calls
}

// functionFindings returns a finding on each function, in the order of the matrix that suits the file best.
func (x *filterDiagnosis) functionFindings(orders []indexOrder) (best []games.Finding) {
	findingOn := func(function string, calls []*filterCall, byValue func() games.Finding) games.Finding {
		if slices.Contains(x.unwritten, function) {
			return games.Finding{Check: checkOf(function), Verdict: games.Faulty, Cause: "unwritten", Fact: function + " is still the template's `pass`, and returns nothing."}
		}
		if len(calls) == 0 {
			return games.Finding{Check: checkOf(function), Verdict: games.Skipped, Fact: "The check ran out of time before it got to this."}
		}
		if i := slices.IndexFunc(calls, func(c *filterCall) bool { return c.problem != "" }); i >= 0 {
			return failedCall(calls, i)
		}
		return byValue()
	}
	transitions := x.calls[transitionFunction]
	observations := x.calls[observationFunction]
	for _, order := range orders {
		findings := []games.Finding{
			findingOn(transitionFunction, transitions, func() games.Finding { return checkTransitions(transitions, order, len(orders) == 1) }),
			findingOn(observationFunction, observations, func() games.Finding { return checkObservations(observations) }),
			findingOn(updateFunction, x.updates[order], func() games.Finding { return checkUpdates(x.updates[order], x.used) }),
		}
		if best == nil || xslices.Count(findings, games.Finding.IsFault) < xslices.Count(best, games.Finding.IsFault) {
			best = findings
		}
	}
	if !slices.ContainsFunc(best, games.Finding.IsFault) {
		best = append(best, checkTogether(x.own)...)
	}
	return best
}

// filterForHunter names the one of givenFilters that is most like the student's own, as a
// hunter may count on its filter never putting a ghost on Pacman's cell.
func (x *filterDiagnosis) filterForHunter() string {
	ruledOut := false
	for _, c := range x.own {
		at := c.index(c.pacman)
		if c.got == nil || c.posterior(agents.HandoutModel)[at] <= info8006.Tolerance {
			continue
		}
		if c.got[at] != 0 {
			return "handout"
		}
		ruledOut = true
	}
	if ruledOut {
		return "exact"
	}
	return "handout"
}

// failedCall is the finding on a call that returned no matrix of the right shape.
func failedCall(calls []*filterCall, i int) games.Finding {
	c := calls[i]
	var why guess
	onlyWhenOblong := c.maze().Width() != c.maze().Height() && calls[0].problem == "" && c.raised.BadIndex
	if c.swapped || onlyWhenOblong {
		why = filterAxesSwapped
	}
	return c.fault(why, nil, c.problem)
}

var filterAxesSwapped = guess{"axes-swapped", "x and y are swapped somewhere. walls and every matrix are indexed [x][y], with x below walls.width, and a position is (x, y)."}

// fault is the finding on a call. Its fact goes on from the call, and its board marks a cell, if there is one, with a ghost.
func (c *filterCall) fault(why guess, marked *rules.Cell, fact string) games.Finding {
	m := c.maze()
	shown := m.Start(0)
	shown.At = m.Spot(c.pacman)
	if marked != nil && !m.Wall(*marked) && *marked != c.pacman {
		shown.GhostStates = []rules.GhostState{m.GhostAt(m.Spot(*marked))}
	}
	f := games.Finding{Check: checkOf(c.function), Verdict: games.Faulty, Cause: why.cause, Guess: why.text, Board: mazeTextOf(shown).Text(), Scene: new(shown.Scene())}
	opening := "In this maze "
	if c.function != observationFunction {
		opening = fmt.Sprintf("In this maze, with the ghost %q, ", c.models.Policy.Name)
	}
	f.Fact, f.Detail = games.SplitReport(opening + c.String() + " " + fact)
	return f
}

// rightIn is the finding on a function with no fault. Its notes say where it differs harmlessly from the handout.
func rightIn(calls []*filterCall, claim string, notes []guess) games.Finding {
	f := games.Finding{Check: checkOf(calls[0].function), Verdict: games.Passed, Fact: fmt.Sprintf("%s in %s.", claim, text.Plural(len(calls), "call"))}
	for _, note := range xslices.Unique(notes) {
		f.Verdict = games.Noted
		f.Cause = cmp.Or(f.Cause, note.cause)
		f.Fact += " " + note.text
	}
	return f
}

// entry writes a number of a student's matrix.
func entry(p float64) string {
	if math.IsNaN(p) {
		return "NaN or infinity"
	}
	return strconv.FormatFloat(p, 'g', 4, 64)
}
