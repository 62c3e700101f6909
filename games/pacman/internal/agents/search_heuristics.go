package agents

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

var HeuristicOption = games.Option{
	Name: "heuristic", Type: games.Choice, Default: "mst", Choices: []string{"zero", "farthest", "mst", "sum"},
	Aliases: map[string]string{"null": "zero", "manhattan": "farthest"},
	Help: "from weak to strong: none, the farthest dot by Manhattan distance, or the nearest dot plus a spanning tree of the dots; " +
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
func (r *mazeDistances) heuristic(name string) func(rules.Spot, *dotSet) int32 {
	switch name {
	case "farthest":
		return r.farthest
	case "mst":
		return r.nearestPlusTree
	case "sum":
		return r.sum
	}
	return func(rules.Spot, *dotSet) int32 { return 0 }
}

func (r *mazeDistances) bytes() int64 { return int64(r.built) * int64(len(r.maze.IsWall)) * 4 }

// list returns the items of a set. The next call reuses the slice.
func (r *mazeDistances) list(set rules.ItemSet) []int32 {
	r.items = r.items[:0]
	for i := range len(set) {
		for rest := set[i]; rest != 0; rest &= rest - 1 {
			r.items = append(r.items, int32(8*i+bits.TrailingZeros8(rest)))
		}
	}
	return r.items
}

// from returns the distance from an item to every cell.
func (r *mazeDistances) from(item int32) []int32 {
	if r.rows == nil {
		r.rows = make([][]int32, len(r.maze.Items))
	}
	if r.rows[item] == nil {
		r.rows[item] = r.maze.DistancesFrom(r.maze.Items[item])
		r.built++
	}
	return r.rows[item]
}

func (r *mazeDistances) farthest(from rules.Spot, set *dotSet) int32 {
	here, most := r.maze.Cell(from), 0
	for _, item := range r.list(set.items) {
		most = max(most, rules.Manhattan(here, r.maze.Cell(r.maze.Items[item])))
	}
	return int32(most)
}

// sum is the mistake to learn from. Each distance is a lower bound, but their sum is
// none: one step can bring Pacman nearer to many dots.
func (r *mazeDistances) sum(from rules.Spot, set *dotSet) int32 {
	here, total := r.maze.Cell(from), 0
	for _, item := range r.list(set.items) {
		total += rules.Manhattan(here, r.maze.Cell(r.maze.Items[item]))
	}
	return int32(total)
}

// nearestPlusTree is a lower bound because Pacman must walk to some dot, and from
// there his way joins all the dots, which no way does in less than their minimum
// spanning tree.
func (r *mazeDistances) nearestPlusTree(from rules.Spot, set *dotSet) int32 {
	if set.tree < 0 && set.Count > fewDots {
		set.tree = r.treeBySweep(r.list(set.items))
	} else if set.tree < 0 {
		set.tree = r.treeByPrim(r.list(set.items))
	}
	return r.nearest(from, set) + set.tree
}

// nearest returns the distance to the nearest dot of a set, or 0 if it is empty.
func (r *mazeDistances) nearest(from rules.Spot, set *dotSet) int32 {
	switch {
	case set.Count == 0:
		return 0
	case set.Count > fewDots:
		return r.nearestBySweep(from, set)
	}
	nearest := int32(math.MaxInt32)
	for _, item := range r.list(set.items) {
		nearest = min(nearest, r.from(item)[from])
	}
	return nearest
}

// treeByPrim returns the length of the minimum spanning tree of at most fewDots
// items, which it reorders.
func (r *mazeDistances) treeByPrim(items []int32) (length int32) {
	var gap [fewDots]int32 // from the tree to each item outside it
	for i := range items {
		gap[i] = math.MaxInt32
	}
	for last := len(items) - 1; last > 0; last-- {
		row, best := r.from(items[last]), 0 // items[last] has just joined the tree
		for i, item := range items[:last] {
			if gap[i] = min(gap[i], row[r.maze.Items[item]]); gap[i] < gap[best] {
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
func (r *mazeDistances) beginSweep() {
	if r.distance == nil {
		r.distance, r.owner = slices.Repeat([]int32{rules.Unreached}, len(r.maze.IsWall)), make([]int32, len(r.maze.IsWall))
	}
	for _, at := range r.queue {
		r.distance[at] = rules.Unreached
	}
	r.queue = r.queue[:0]
}

// treeBySweep returns what treeByPrim does, in time that depends on the maze and
// not on the square of the dots. It spreads from all the dots at once; the tree
// needs only the ways on which the regions of two dots meet (Mehlhorn's method).
func (r *mazeDistances) treeBySweep(items []int32) (length int32) {
	m := r.maze
	r.beginSweep()
	r.bridges = r.bridges[:0]
	for i, item := range items {
		at := m.Items[item]
		r.distance[at], r.owner[at], r.queue = 0, int32(i), append(r.queue, at)
	}
	for i := 0; i < len(r.queue); i++ {
		at := r.queue[i]
		for move := range m.Exits[at].All() {
			switch next := at + m.Strides[move]; {
			case r.distance[next] == rules.Unreached:
				r.distance[next], r.owner[next], r.queue = r.distance[at]+1, r.owner[at], append(r.queue, next)
			case r.owner[next] > r.owner[at]:
				r.bridges = append(r.bridges, bridge{r.distance[at] + 1 + r.distance[next], r.owner[at], r.owner[next]})
			}
		}
	}
	slices.SortFunc(r.bridges, func(a, b bridge) int { return cmp.Compare(a.length, b.length) })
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
	for _, b := range r.bridges {
		if x, y := root(b.a), root(b.b); x != y {
			group[x] = y
			length += b.length
		}
	}
	return length
}

// nearestBySweep returns the distance to the nearest dot of a set that has one.
func (r *mazeDistances) nearestBySweep(from rules.Spot, set *dotSet) int32 {
	m := r.maze
	r.beginSweep()
	r.distance[from], r.queue = 0, append(r.queue, from)
	for i := 0; ; i++ {
		at := r.queue[i]
		if set.items.Has(m.ItemAt[at]) {
			return r.distance[at]
		}
		for move := range m.Exits[at].All() {
			if next := at + m.Strides[move]; r.distance[next] == rules.Unreached {
				r.distance[next], r.queue = r.distance[at]+1, append(r.queue, next)
			}
		}
	}
}
