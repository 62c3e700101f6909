package agents

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// HeuristicOption chooses the heuristic of an informed search.
var HeuristicOption = games.Option{
	Name: "heuristic", Type: games.Choice, Default: "mst", Choices: []string{"zero", "farthest", "mst", "sum"},
	Aliases: map[string]string{"null": "zero", "manhattan": "farthest"},
	Help: "farthest is the Manhattan distance to the farthest dot; mst is the way to the nearest dot plus a minimum spanning tree of the dots; " +
		"sum adds up the distances to all dots, which overestimates",
}

var heuristicTitles = map[string]string{"zero": "h = 0", "farthest": "farthest dot", "mst": "spanning tree", "sum": "sum of distances"}

// fewDots is the most dots for which it pays to keep the distances from each.
// With more, a sweep of the maze is quicker and needs no table.
const fewDots = 24

// mazeDistances measures distances to dots through the maze, for one agent.
type mazeDistances struct {
	maze  *rules.Maze
	rows  [][]int32 // by item, the distances from it, once asked for
	built int

	items    []int32 // the rest is scratch space
	queue    []rules.Spot
	distance []int32
	owner    []int32
	bridges  []bridge
}

// heuristic returns the named estimate of the steps left. All but sum are consistent.
func (d *mazeDistances) heuristic(name string) func(rules.Spot, *dotSet) int32 {
	switch name {
	case "farthest":
		return d.farthest
	case "mst":
		return d.nearestPlusTree
	case "sum":
		return d.sum
	}
	return func(rules.Spot, *dotSet) int32 { return 0 }
}

func (d *mazeDistances) bytes() int64 { return int64(d.built) * int64(len(d.maze.IsWall)) * 4 }

// list returns the items of a set. The next call reuses the slice.
func (d *mazeDistances) list(set rules.ItemSet) []int32 {
	d.items = d.items[:0]
	for i := range len(set) {
		for rest := set[i]; rest != 0; rest &= rest - 1 {
			d.items = append(d.items, int32(8*i+bits.TrailingZeros8(rest)))
		}
	}
	return d.items
}

// from returns the distance from an item to every cell.
func (d *mazeDistances) from(item int32) []int32 {
	if d.rows == nil {
		d.rows = make([][]int32, len(d.maze.Items))
	}
	if d.rows[item] == nil {
		d.rows[item] = d.maze.DistancesFrom(d.maze.Items[item])
		d.built++
	}
	return d.rows[item]
}

func (d *mazeDistances) farthest(from rules.Spot, set *dotSet) int32 {
	here := d.maze.Cell(from)
	most := 0
	for _, item := range d.list(set.items) {
		most = max(most, rules.Manhattan(here, d.maze.Cell(d.maze.Items[item])))
	}
	return int32(most)
}

// sum is the mistake to learn from. Each distance is a lower bound, but their sum is
// none: one step can bring Pacman nearer to many dots.
func (d *mazeDistances) sum(from rules.Spot, set *dotSet) int32 {
	here := d.maze.Cell(from)
	total := 0
	for _, item := range d.list(set.items) {
		total += rules.Manhattan(here, d.maze.Cell(d.maze.Items[item]))
	}
	return int32(total)
}

// nearestPlusTree is a lower bound because Pacman must walk to some dot, and from
// there his way joins all the dots, which no way does in less than their minimum
// spanning tree.
func (d *mazeDistances) nearestPlusTree(from rules.Spot, set *dotSet) int32 {
	if set.tree < 0 && set.Count > fewDots {
		set.tree = d.treeBySweep(d.list(set.items))
	} else if set.tree < 0 {
		set.tree = d.treeByPrim(d.list(set.items))
	}
	return d.nearest(from, set) + set.tree
}

// nearest returns the distance to the nearest dot of a set, or 0 if it is empty.
func (d *mazeDistances) nearest(from rules.Spot, set *dotSet) int32 {
	switch {
	case set.Count == 0:
		return 0
	case set.Count > fewDots:
		return d.nearestBySweep(from, set)
	}
	nearest := int32(math.MaxInt32)
	for _, item := range d.list(set.items) {
		nearest = min(nearest, d.from(item)[from])
	}
	return nearest
}

// treeByPrim returns the length of the minimum spanning tree of at most fewDots
// items, which it reorders.
func (d *mazeDistances) treeByPrim(items []int32) (length int32) {
	var gap [fewDots]int32 // from the tree to each item outside it
	for i := range items {
		gap[i] = math.MaxInt32
	}
	for last := len(items) - 1; last > 0; last-- {
		row := d.from(items[last])
		best := 0 // items[last] has just joined the tree
		for i, item := range items[:last] {
			gap[i] = min(gap[i], row[d.maze.Items[item]])
			if gap[i] < gap[best] {
				best = i
			}
		}
		length += gap[best]
		items[best], items[last-1] = items[last-1], items[best]
		gap[best] = gap[last-1]
	}
	return length
}

// bridge is a way between two dots, by their places in a list.
type bridge struct{ length, a, b int32 }

// beginSweep empties the queue and forgets the distances that it reached.
func (d *mazeDistances) beginSweep() {
	if d.distance == nil {
		d.distance = slices.Repeat([]int32{rules.Unreached}, len(d.maze.IsWall))
		d.owner = make([]int32, len(d.maze.IsWall))
	}
	for _, at := range d.queue {
		d.distance[at] = rules.Unreached
	}
	d.queue = d.queue[:0]
}

// treeBySweep returns what treeByPrim does, in time that depends on the maze and
// not on the square of the dots. It spreads from all the dots at once; the tree
// needs only the ways on which the regions of two dots meet (Mehlhorn's method).
func (d *mazeDistances) treeBySweep(items []int32) (length int32) {
	m := d.maze
	d.beginSweep()
	d.bridges = d.bridges[:0]
	for i, item := range items {
		at := m.Items[item]
		d.distance[at] = 0
		d.owner[at] = int32(i)
		d.queue = append(d.queue, at)
	}
	for i := 0; i < len(d.queue); i++ {
		at := d.queue[i]
		for move := range m.Exits[at].All() {
			switch next := at + m.Strides[move]; {
			case d.distance[next] == rules.Unreached:
				d.distance[next] = d.distance[at] + 1
				d.owner[next] = d.owner[at]
				d.queue = append(d.queue, next)
			case d.owner[next] > d.owner[at]:
				d.bridges = append(d.bridges, bridge{d.distance[at] + 1 + d.distance[next], d.owner[at], d.owner[next]})
			}
		}
	}
	slices.SortFunc(d.bridges, func(a, b bridge) int { return cmp.Compare(a.length, b.length) })
	group := items // Kruskal's algorithm, in the space of the list
	for i := range group {
		group[i] = int32(i)
	}
	root := func(i int32) int32 {
		for ; group[i] != i; i = group[i] {
			group[i] = group[group[i]]
		}
		return i
	}
	for _, b := range d.bridges {
		if x, y := root(b.a), root(b.b); x != y {
			group[x] = y
			length += b.length
		}
	}
	return length
}

// nearestBySweep returns the distance to the nearest dot of a set that has one.
func (d *mazeDistances) nearestBySweep(from rules.Spot, set *dotSet) int32 {
	m := d.maze
	d.beginSweep()
	d.distance[from] = 0
	d.queue = append(d.queue, from)
	for i := 0; ; i++ {
		at := d.queue[i]
		if set.items.Has(m.ItemAt[at]) {
			return d.distance[at]
		}
		for move := range m.Exits[at].All() {
			if next := at + m.Strides[move]; d.distance[next] == rules.Unreached {
				d.distance[next] = d.distance[at] + 1
				d.queue = append(d.queue, next)
			}
		}
	}
}
