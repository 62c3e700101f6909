package scene

import "slices"

// Span is a run of columns or rows. On a board that wraps it may go on past the last one, to the first.
type Span struct{ First, Count int }

// Region returns the smallest part of a Grid board that holds its Action and its Focus.
func (s *Scene) Region() (columns, rows Span) {
	xs, ys := []int{int(s.Focus.X)}, []int{int(s.Focus.Y)}
	for _, at := range s.Action {
		xs = append(xs, int(at.X))
		ys = append(ys, int(at.Y))
	}
	return s.span(xs, s.Width), s.span(ys, s.Height)
}

// span leaves out the widest gap between the coordinates, which on a board that does not wrap is the one round its edge.
func (s *Scene) span(coordinates []int, length int) Span {
	slices.Sort(coordinates)
	first, last := coordinates[0], coordinates[len(coordinates)-1]
	best := Span{first, last - first + 1}
	for i := 1; s.Wraps && i < len(coordinates); i++ {
		count := length - (coordinates[i] - coordinates[i-1]) + 1
		if count < best.Count {
			best = Span{coordinates[i], count}
		}
	}
	return best
}

// Toward returns the way on the screen from a cell of a Grid board to another, or Nowhere unless they are neighbours.
func (s *Scene) Toward(from, to Point) Facing {
	dx, dy := int(to.X-from.X), int(to.Y-from.Y)
	if s.Wraps {
		dx = (dx+s.Width+1)%s.Width - 1
		dy = (dy+s.Height+1)%s.Height - 1
	}
	if s.YUp {
		dy = -dy
	}
	return facings[At(dx, dy)]
}

var facings = map[Point]Facing{{0, -1}: Up, {0, 1}: Down, {-1, 0}: Left, {1, 0}: Right}
