package search_test

import (
	"context"
	"fmt"

	"github.com/frontier/frontier/algorithms/search"
)

// doubling asks for the way from 1 to a number by adding one and doubling.
type doubling struct{ target int }

func (doubling) Start() int          { return 1 }
func (doubling) Key(n int) int       { return n }
func (d doubling) IsGoal(n int) bool { return n == d.target }

func (doubling) Successors(n int, into []search.Step[int]) []search.Step[int] {
	return append(into, search.Step[int]{State: n + 1, Cost: 1}, search.Step[int]{State: 2 * n, Cost: 1})
}

func ExampleSolve() {
	result := search.Solve(context.Background(), doubling{21}, search.Options{Algorithm: search.BFS}, nil)
	for _, step := range result.Path {
		fmt.Println(step.State)
	}
	// Output:
	// 2
	// 4
	// 5
	// 10
	// 20
	// 21
}
