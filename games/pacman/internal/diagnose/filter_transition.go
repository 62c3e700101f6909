package diagnose

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/xslices"
)

// The harmless ways in which a matrix may differ from the handout's.
var (
	noteScaled = guess{"scaled", "Its entries are all off by one factor, which changes no belief; the course may compare the entries themselves."}
	noteEaten  = guess{"rules-out-pacman", "It rules out Pacman's own cell, where a ghost would have been eaten. That is true, but the handout does not ask for it, and the course may compare that cell too."}
	noteWalls  = guess{"wall-entries", "It has entries in walls that would spoil a belief if update let them in."}
)

// transitionTable is a student's transition matrix, read in one order.
type transitionTable struct {
	*filterCall
	matrix []float64 // in the order fromFirst
}

func (t transitionTable) row(matrix []float64, from rules.Cell) []float64 {
	return matrix[t.index(from)*t.size():][:t.size()]
}

// scale returns the factor by which the whole matrix may be off, from a row whose cell is not next to Pacman.
func (t transitionTable) scale() float64 {
	for _, from := range t.models.Floor.Cells {
		if total := floats.Sum(t.onFloor(t.row(t.matrix, from))); rules.Manhattan(from, t.pacman) > 1 && total > 0 {
			return total
		}
	}
	return 1
}

// compare returns the cells whose rows are wrong, and notes on the others. A move onto Pacman
// may weigh what the handout says or what the engine does.
func (t transitionTable) compare() (wrong []rules.Cell, notes []guess) {
	rights := [][]float64{t.transitions(agents.HandoutModel), t.transitions(agents.Assumptions{OntoIsAway: true})}
	scale := t.scale()
	pacman := t.index(t.pacman)
	if math.Abs(scale-1) > info8006.Tolerance {
		notes = append(notes, noteScaled)
	}
	if slices.ContainsFunc(t.matrix, math.IsNaN) {
		notes = append(notes, noteWalls) // or else a row is wrong
	}
	for _, from := range t.models.Floor.Cells {
		got := t.onFloor(t.row(t.matrix, from))
		if !agree(t.row(t.matrix, from), got) {
			notes = append(notes, noteWalls)
		}
		floats.Scale(1/scale, got)
		isRight := func(right []float64) bool { return agree(got, t.row(right, from)) }
		rulesOutPacman := func(right []float64) bool {
			want := slices.Clone(t.row(right, from))
			want[pacman] = 0
			if from == t.pacman { // the ghost is gone, or stays to be ruled out
				clear(want)
				want[pacman] = math.Round(min(1, got[pacman]))
			}
			return agree(got, want)
		}
		switch {
		case slices.ContainsFunc(rights, isRight):
		case slices.ContainsFunc(rights, rulesOutPacman):
			notes = append(notes, noteEaten)
		default:
			wrong = append(wrong, from)
		}
	}
	return wrong, notes
}

// checkTransitions returns the finding on calls that each gave a matrix. The order is known, or is only the one that fits.
func checkTransitions(calls []*filterCall, order indexOrder, known bool) games.Finding {
	var notes []guess
	for i, c := range calls {
		t := transitionTable{c, order.arrange(c.got, c.size())}
		wrong, more := t.compare()
		if wrong != nil {
			return t.fault(wrong, order, t.explain(wrong, order, calls[:i]))
		}
		notes = append(notes, more...)
	}
	claim := "transition_matrix gives every move of each temperament its right chance"
	if order == toFirst {
		claim += ", indexed [to][from] as in the template of 2022,"
		if !known {
			notes = append(notes, guess{"order-of-2022", "Since 2023 the course asks for [from][to]: check your template's docstring."})
		}
	}
	return rightIn(calls, claim, notes)
}

// fault names the entry that is furthest off, in a row that the engine's quirk does not affect if there is one.
func (t transitionTable) fault(wrong []rules.Cell, order indexOrder, why guess) games.Finding {
	apart := xslices.Filter(wrong, func(c rules.Cell) bool { return rules.Manhattan(c, t.pacman) > 1 })
	if len(apart) > 0 {
		wrong = apart
	}
	right := t.transitions(agents.HandoutModel)
	var from, to rules.Cell
	most := -1.0
	for _, c := range wrong {
		if worst, gap := worstEntry(t.row(t.matrix, c), t.row(right, c)); gap > most {
			from = c
			to = t.cell(worst)
			most = gap
		}
	}
	first, second := from, to
	if order == toFirst {
		first, second = to, from
	}
	got, want := t.row(t.matrix, from)[t.index(to)], entry(t.row(right, from)[t.index(to)])
	if quirk := entry(t.row(t.transitions(agents.Assumptions{OntoIsAway: true}), from)[t.index(to)]); quirk != want {
		want += " by the handout, or " + quirk + " as the engine plays it"
	}
	return t.filterCall.fault(why, &from, fmt.Sprintf("has %s at [%d, %d, %d, %d], the chance that a ghost at %v is next at %v. That should be %s",
		entry(got), first.X, first.Y, second.X, second.Y, from, to, want))
}

// explain returns the likely cause of wrong rows. The earlier calls were right.
func (t transitionTable) explain(wrong []rules.Cell, order indexOrder, earlier []*filterCall) guess {
	m := t.maze()
	turned, _ := transitionTable{t.filterCall, toFirst.arrange(t.matrix, t.size())}.compare()
	byManhattan := func(c rules.Cell) int { return rules.Manhattan(c, t.pacman) }
	steps := m.DistancesFrom(m.Spot(t.pacman))
	goes := func(where func(from, to rules.Cell) bool) bool { return t.goes(wrong, where) }
	switch away := t.awayWeight(); {
	case turned == nil && order == fromFirst:
		return guess{"transposed", "It is indexed [to][from]. T[i, j, k, l] is the chance of going from (i, j) to (k, l)."}
	case turned == nil:
		return guess{"transposed", "It is indexed [from][to]. By its docstring, which is that of 2022, T[i, j, k, l] is the chance of going from (k, l) to (i, j)."}
	case repeatsEarlier(t.filterCall, earlier):
		return guess{"stale-matrix", "It returns the matrix of an earlier position. The ghost flees from where Pacman is now, so keep a matrix only for its own position."}
	case goes(func(from, to rules.Cell) bool { return from == to }):
		return guess{"ghost-stays", "Its ghost can stay where it is. A ghost always moves: ghostAgents.py takes Stop out of the legal moves."}
	case goes(func(from, to rules.Cell) bool { return rules.Manhattan(from, to) > 1 }):
		return guess{"ghost-jumps", "Its ghost can reach a cell that is not next to it. A ghost moves one cell North, South, East or West."}
	case goes(func(_, to rules.Cell) bool { return m.Wall(to) }):
		return guess{"leaks-into-walls", "Its ghost can move into a wall. Share a cell's probability among its legal moves alone, and index walls[x][y]."}
	case t.fits(t.models.Away, byManhattan) && !t.rowsSumToOne(wrong):
		return guess{"not-normalised", "The weights are right, and their sum is not 1. Divide the weights of the legal moves from each cell by their own sum."}
	case t.fits(t.models.Away, byManhattan):
		return guess{"onto-pacman", "Only the moves from Pacman's cell or next to it are wrong. A ghost may move onto Pacman, and is then eaten."}
	case t.fits(t.models.Away, func(c rules.Cell) int { return rules.Manhattan(c, rules.Cell{X: t.pacman.Y, Y: t.pacman.X}) }):
		return filterAxesSwapped
	case t.fits(t.models.Away, func(c rules.Cell) int { return int(steps[m.Spot(c)]) }):
		return guess{"maze-distance", "Its ghost measures the way through the maze. A ghost goes by the Manhattan distance."}
	case away < 1 && t.fits(away, byManhattan):
		return guess{"chases-pacman", "Its ghost prefers to near Pacman. It is the moves that do not shrink the distance that weigh 2**fear."}
	case t.fits(away, byManhattan):
		return guess{"wrong-fear", fmt.Sprintf("It weighs a move away from Pacman %s against 1 for a move toward him. For %s that is 2**fear = %s.",
			entry(away), t.models.Policy.Name, entry(t.models.Away))}
	case !t.rowsSumToOne(wrong):
		return guess{"not-normalised", "The chances of the moves from a cell do not sum to 1. Divide by the sum over where the ghost goes, not over where it comes from."}
	}
	return guess{badTransition, "Each legal move weighs 2**fear if it does not shrink the Manhattan distance to Pacman, and 1 if it does; fear is 0, 1 or 3."}
}

// repeatsEarlier reports whether a call returned what an earlier one on the same agent did for other arguments.
func repeatsEarlier(c *filterCall, earlier []*filterCall) bool {
	return slices.ContainsFunc(earlier, func(e *filterCall) bool { return e.models == c.models && slices.Equal(e.got, c.got) })
}

// goes reports whether a move of some kind has a chance from one of the cells.
func (t transitionTable) goes(cells []rules.Cell, kind func(from, to rules.Cell) bool) bool {
	for _, from := range cells {
		for to, p := range t.row(t.matrix, from) {
			if p > info8006.Tolerance && kind(from, t.cell(to)) {
				return true
			}
		}
	}
	return false
}

func (t transitionTable) rowsSumToOne(cells []rules.Cell) bool {
	return xslices.All(cells, func(from rules.Cell) bool {
		return gapBetween(floats.Sum(t.row(t.matrix, from)), 1) <= info8006.Tolerance
	})
}

// fits reports whether the moves from every cell apart from Pacman are in the proportions
// of a ghost with this weight for a move away, by this distance.
func (t transitionTable) fits(away float64, distance func(rules.Cell) int) bool {
	m := t.maze()
	for _, from := range t.models.Floor.Cells {
		if rules.Manhattan(from, t.pacman) <= 1 {
			continue
		}
		want := make([]float64, t.size())
		for move := range m.Exits[m.Spot(from)].All() {
			to := from.After(move)
			want[t.index(to)] = 1
			if distance(to) >= distance(from) {
				want[t.index(to)] = away
			}
		}
		if floats.Sum(want) > 0 && !agree(scaledToOne(t.row(t.matrix, from)), scaledToOne(want)) {
			return false
		}
	}
	return true
}

// awayWeight returns how the matrix weighs a move away against one toward Pacman, in the first row that has both.
func (t transitionTable) awayWeight() float64 {
	m := t.maze()
	for _, from := range t.models.Floor.Cells {
		away := -1.0
		toward := 0.0
		for move := range m.Exits[m.Spot(from)].All() {
			to := from.After(move)
			p := t.row(t.matrix, from)[t.index(to)]
			if rules.Manhattan(to, t.pacman) > rules.Manhattan(from, t.pacman) {
				away = p
			} else {
				toward = p
			}
		}
		if rules.Manhattan(from, t.pacman) > 1 && away >= 0 && toward > 0 {
			return away / toward
		}
	}
	return t.models.Away
}
