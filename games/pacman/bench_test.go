package pacman

import (
	"testing"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// handWrittenBFS is the baseline: breadth-first search as one would write it for
// this one problem, with the dots in a machine word and a Go map of the states seen.
func handWrittenBFS(m *rules.Maze) (path []rules.Move, expanded int) {
	type state struct {
		at   rules.Spot
		dots uint32
	}
	type node struct {
		state
		parent int32
		move   rules.Move
	}
	queue := []node{{state: state{m.PacmanStart, 1<<m.DotCount - 1}}}
	seen := map[state]bool{queue[0].state: true}
	for i := 0; ; i++ {
		n := queue[i]
		if n.dots == 0 {
			for ; i != 0; i = int(queue[i].parent) {
				path = append(path, queue[i].move)
			}
			return path, expanded
		}
		expanded++
		for move := range rules.Stop {
			next := state{n.at + m.Strides[move], n.dots}
			if m.IsWall[next.at] {
				continue
			}
			if item := m.ItemAt[next.at]; item >= 0 {
				next.dots &^= 1 << item
			}
			if !seen[next] {
				seen[next] = true
				queue = append(queue, node{next, int32(i), move})
			}
		}
	}
}

// BenchmarkSearch runs on the course's medium maze, where BFS expands 16,688 nodes.
func BenchmarkSearch(b *testing.B) {
	start := openGame(b, courseMaze(b, "medium"), nil).state
	measure := func(name string, solve func() (steps, expanded int)) {
		b.Run(name, func(b *testing.B) {
			total := 0
			for b.Loop() {
				steps, expanded := solve()
				if total += expanded; steps != 60 {
					b.Fatalf("the plan has %d steps", steps)
				}
			}
			b.ReportMetric(float64(total)/b.Elapsed().Seconds(), "expansions/s")
		})
	}
	measure("baseline-bfs", func() (int, int) {
		path, expanded := handWrittenBFS(start.Maze())
		return len(path), expanded
	})
	for i, name := range []string{search.BFS: "bfs", search.UCS: "ucs", search.AStar: "astar"} {
		if name == "" {
			continue
		}
		measure(name, func() (int, int) {
			r := search.Solve(b.Context(), agents.NewDotProblem(start, "mst", false), search.Options{Algorithm: search.Algorithm(i)}, nil)
			return len(r.Path), r.Expanded
		})
	}
}
