package textbook

import (
	"math"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

// graph is a search problem whose states are the numbers of its nodes. The action
// of a step is the node that it leads to.
type graph struct {
	names    []string
	ranks    func() []int           // of each name in alphabetical order
	steps    [][]search.Step[int32] // out of each node, in the order typed
	edges    []scene.Edge
	start    int32
	goal     []bool
	h        []float64
	informed bool          // h was given
	at       []scene.Point // nil if no positions were given
	warnings []string      // warnings of what may be a typo in the text
}

func (g *graph) name(n int32) string      { return g.names[n] }
func (g *graph) Start() int32             { return g.start }
func (g *graph) Key(n int32) uint64       { return uint64(n) }
func (g *graph) IsGoal(n int32) bool      { return g.goal[n] }
func (g *graph) Estimate(n int32) float64 { return g.h[n] }

func (g *graph) NameRank(n int32) int { return g.ranks()[n] }

// rankNames sorts as a dictionary does: case and accents count last, and N2 comes before N10.
func (g *graph) rankNames() []int {
	sorted := slices.Clone(g.names)
	collate.New(language.Und, collate.Numeric).SortStrings(sorted)
	places := make(map[string]int, len(sorted))
	for place, name := range sorted {
		places[name] = place
	}
	return xslices.Map(g.names, func(name string) int { return places[name] })
}

func (g *graph) Successors(n int32, into []search.Step[int32]) []search.Step[int32] {
	return append(into, g.steps[n]...)
}

// costsToGoal returns the true cost from each node to a goal, by Bellman and Ford.
func (g *graph) costsToGoal() []float64 {
	costs := make([]float64, len(g.names))
	for n, isGoal := range g.goal {
		if !isGoal {
			costs[n] = math.Inf(1)
		}
	}
	for changed := true; changed; {
		changed = false
		for n, steps := range g.steps {
			for _, step := range steps {
				if through := step.Cost + costs[step.State]; through < costs[n] {
					costs[n], changed = through, true
				}
			}
		}
	}
	return costs
}
