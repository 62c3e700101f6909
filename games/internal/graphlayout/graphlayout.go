// Package graphlayout finds places for the nodes of a graph that has none.
package graphlayout

import (
	"math"
	"math/rand/v2"

	"github.com/frontier/frontier/games/scene"
)

// Arrange finds positions for the nodes of a graph, always the same, by stress
// majorization: nodes lie about as far apart as there are edges between them. The
// drawing is wider than it is high, with the node first on its left.
func Arrange(count int, edges []scene.Edge, first int) []scene.Point {
	const effort = 8_000_000 // pairs of nodes looked at, in all
	hops := hopTable(count, edges)
	random := rand.New(rand.NewPCG(1, 1))
	rounds := max(15, min(150, effort/(count*count)))
	var best []scene.Point
	least := math.Inf(1)
	for range max(1, min(12, effort/(count*count*rounds))) {
		// Distances from two far nodes give a start that is seldom folded.
		across := hops[random.IntN(count)]
		at := make([]scene.Point, count)
		for i := range at {
			at[i] = scene.Point{X: hops[first][i] + random.Float64(), Y: across[i] + random.Float64()}
		}
		stress := 0.0
		for range rounds {
			stress = relax(at, hops)
		}
		if best == nil || stress < least {
			best, least = at, stress
		}
	}
	rotateToHorizontal(best, first)
	return best
}

// hopTable returns the fewest edges between any two nodes, in either direction.
// Nodes with no way between them count as a little further than any others.
func hopTable(count int, edges []scene.Edge) [][]float64 {
	around := make([][]int, count)
	hops := make([][]float64, count)
	longest := 0.0
	for _, e := range edges {
		around[e.From], around[e.To] = append(around[e.From], e.To), append(around[e.To], e.From)
	}
	for from := range hops {
		row := make([]float64, count)
		for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
			for _, next := range around[queue[0]] {
				if row[next] == 0 && next != from {
					row[next] = row[queue[0]] + 1
					queue = append(queue, next)
					longest = max(longest, row[next])
				}
			}
		}
		hops[from] = row
	}
	for i, row := range hops {
		for j := range row {
			if row[j] == 0 && i != j {
				row[j] = longest/2 + 1
			}
		}
	}
	return hops
}

// relax moves each node to where the others would have it, and returns the stress that it met.
func relax(at []scene.Point, hops [][]float64) (stress float64) {
	for i := range at {
		var x, y, total float64
		for j, want := range hops[i] {
			if i == j {
				continue
			}
			dx, dy := at[i].X-at[j].X, at[i].Y-at[j].Y
			apart, weight := math.Sqrt(dx*dx+dy*dy)+1e-9, 1/(want*want)
			x += weight * (at[j].X + want*dx/apart)
			y += weight * (at[j].Y + want*dy/apart)
			total += weight
			stress += weight * (apart - want) * (apart - want)
		}
		if total > 0 {
			at[i] = scene.Point{X: x / total, Y: y / total}
		}
	}
	return stress
}

// rotateToHorizontal turns a drawing so that its long axis is horizontal and a node is on the left.
func rotateToHorizontal(at []scene.Point, left int) {
	var mid scene.Point
	for _, p := range at {
		mid.X += p.X / float64(len(at))
		mid.Y += p.Y / float64(len(at))
	}
	var xx, xy, yy float64
	for _, p := range at {
		x, y := p.X-mid.X, p.Y-mid.Y
		xx, xy, yy = xx+x*x, xy+x*y, yy+y*y
	}
	sin, cos := math.Sincos(math.Atan2(2*xy, xx-yy) / 2)
	if (at[left].X-mid.X)*cos+(at[left].Y-mid.Y)*sin > 0 {
		sin, cos = -sin, -cos
	}
	for i, p := range at {
		x, y := p.X-mid.X, p.Y-mid.Y
		at[i] = scene.Point{X: x*cos + y*sin, Y: y*cos - x*sin}
	}
}
