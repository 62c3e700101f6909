package adversarial

import "slices"

// simplex finds an equilibrium of a zero-sum game in which MAX picks a row and MIN a column,
// both at once, and MAX wins the finite payoff there. It is a linear program. With the payoffs A scaled to lie
// from 1 to 2, MIN's program is to maximise Σy where Ay ≤ 1, and MAX's is its dual.
type simplex struct {
	tableau         []float64 // a row for each constraint and one for the objective
	width           int
	basic, nonbasic []int // the variable of each row and column: MIN's first, then the slacks
}

const tolerance = 1e-11

// solve fills in the two strategies for payoffs given row by row, and returns the value.
func (s *simplex) solve(payoffs, rows, columns []float64) float64 {
	m, n := len(rows), len(columns)
	clear(rows)
	clear(columns)
	least, most := slices.Min(payoffs), slices.Max(payoffs)
	if least == most {
		rows[0], columns[0] = 1, 1
		return least
	}
	s.width = n + 1
	s.tableau = s.tableau[:0]
	s.basic = s.basic[:0]
	s.nonbasic = s.nonbasic[:0]
	for i := range m {
		for _, payoff := range payoffs[i*n:][:n] {
			s.tableau = append(s.tableau, 1+(payoff-least)/(most-least))
		}
		s.tableau = append(s.tableau, 1)
		s.basic = append(s.basic, n+i)
	}
	for j := range n {
		s.tableau = append(s.tableau, -1)
		s.nonbasic = append(s.nonbasic, j)
	}
	s.tableau = append(s.tableau, 0)
	for pivots := range 100 * (m + n) { // Bland's rule ends long before that
		column := s.entering(pivots > 2*(m+n))
		if column < 0 {
			break
		}
		s.pivot(s.leaving(column), column)
	}
	for i, variable := range s.basic {
		if variable < n {
			columns[variable] = s.row(i)[n]
		}
	}
	for j, variable := range s.nonbasic {
		if variable >= n {
			rows[variable-n] = s.row(m)[j]
		}
	}
	normalise(rows)
	normalise(columns)
	value := 0.0
	for i, p := range rows {
		for j, q := range columns {
			value += p * q * payoffs[i*n+j]
		}
	}
	return value
}

func (s *simplex) row(i int) []float64 { return s.tableau[i*s.width:][:s.width] }

// entering returns the column that improves the objective fastest, or -1 if none
// does. By Bland's rule, which cannot cycle, it is the lowest variable that does.
func (s *simplex) entering(bland bool) int {
	objective := s.row(len(s.basic))
	best := -1
	for j, gain := range objective[:len(s.nonbasic)] {
		if gain < -tolerance && (best < 0 || bland && s.nonbasic[j] < s.nonbasic[best] || !bland && gain < objective[best]) {
			best = j
		}
	}
	return best
}

// leaving returns the row whose constraint binds first.
func (s *simplex) leaving(column int) int {
	best, least := -1, 0.0
	for i := range s.basic {
		if row := s.row(i); row[column] > tolerance {
			ratio := row[s.width-1] / row[column]
			if best < 0 || ratio < least-tolerance || ratio < least+tolerance && s.basic[i] < s.basic[best] {
				best, least = i, ratio
			}
		}
	}
	return max(best, 0)
}

func (s *simplex) pivot(at, column int) {
	chosen := s.row(at)
	scale := 1 / chosen[column]
	chosen[column] = 1
	for j := range chosen {
		chosen[j] *= scale
	}
	for i := range len(s.basic) + 1 {
		if row := s.row(i); i != at && row[column] != 0 {
			factor := row[column]
			row[column] = 0
			for j, x := range chosen {
				row[j] -= factor * x
			}
		}
	}
	s.basic[at], s.nonbasic[column] = s.nonbasic[column], s.basic[at]
}

// normalise makes weights into probabilities, and sets to 0 those that are only rounding errors.
func normalise(weights []float64) {
	total := 0.0
	for i, w := range weights {
		if w < 1e-9 {
			weights[i] = 0
		}
		total += weights[i]
	}
	for i := range weights {
		weights[i] /= total
	}
}
