package pacman

import (
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// The most values in a curve and the most heat maps, which keep a result small.
const (
	longestCurve = 500
	mostMaps     = 24
)

// brierCurve names the curve of the Brier score.
const brierCurve = "brier"

// beliefMeasures is the referee's measure of a filter against the truth. An agent gets a
// turn's readings at the start of the next, so the last turn's go unmeasured.
type beliefMeasures struct {
	turns    int // played so far
	halvings int // how often the curves have dropped every other value
	entropy  []float64
	errors   []float64
	brier    []float64
	kept     []beliefSnapshot
	last     beliefSnapshot
}

// beliefSnapshot is a belief, averaged over the ghosts, and where they were.
type beliefSnapshot struct {
	turn   int
	model  *agents.CellSpace
	total  []float64 // over the ghosts
	ghosts []rules.GhostState
}

func (g beliefMeasures) clone() beliefMeasures {
	g.entropy = slices.Clone(g.entropy)
	g.errors = slices.Clone(g.errors)
	g.brier = slices.Clone(g.brier)
	g.kept = slices.Clone(g.kept)
	return g
}

// measure takes an agent's beliefs about the turns so far.
func (g *beliefMeasures) measure(e agents.BeliefAction, ghosts []rules.GhostState, mapEvery int) {
	if g.turns == 0 {
		return
	}
	if e.Problem == "" {
		g.last = beliefSnapshot{g.turns, e.Model, e.Model.Sum(e.Beliefs), ghosts}
		chosen := mapEvery > 0 && g.turns%mapEvery == 0 || mapEvery == 0 && slices.Contains([]int{1, 5, 20}, g.turns)
		if chosen && len(g.kept) < mostMaps-1 {
			g.kept = append(g.kept, g.last)
		}
	}
	entropy, distance := entropyAndError(e, ghosts)
	brier := brierScore(e, ghosts)
	// A turn that the agent lost to a fault is given the next value that there is.
	for n := float64(len(ghosts)); (len(g.entropy)+1)<<g.halvings <= g.turns; {
		g.entropy = append(g.entropy, rounded(entropy/n))
		g.errors = append(g.errors, rounded(distance/n))
		g.brier = append(g.brier, rounded(brier/n))
		if len(g.entropy) == longestCurve {
			g.entropy = everyOther(g.entropy)
			g.errors = everyOther(g.errors)
			g.brier = everyOther(g.brier)
			g.halvings++
		}
	}
}

// entropyAndError returns the entropy and the error, summed over the ghosts. What is no belief
// gets the most of each that a belief could have.
func entropyAndError(e agents.BeliefAction, ghosts []rules.GhostState) (entropy, distance float64) {
	for i, g := range ghosts {
		if e.Problem != "" {
			m := e.Model.Maze
			c := g.Cell()
			entropy += math.Log2(float64(m.Width() * m.Height()))
			distance += float64(max(c.X, m.Width()-1-c.X) + max(c.Y, m.Height()-1-c.Y))
			continue
		}
		entropy += belief.Entropy(e.Beliefs[i])
		for state, p := range e.Beliefs[i] {
			distance += p * float64(rules.Manhattan(e.Model.Cells[state], g.Cell()))
		}
	}
	return entropy, distance
}

// worstBrier is the Brier score of a belief that is sure of a wrong cell.
const worstBrier = 2

// brierScore returns the squared distance from each belief to certainty of the true cell, summed over the ghosts.
// It is a proper scoring rule: no belief has a lower expected score than the exact one. The error is
// not, as a filter lowers that by putting all its probability on one central cell.
func brierScore(e agents.BeliefAction, ghosts []rules.GhostState) (score float64) {
	if e.Problem != "" {
		return worstBrier * float64(len(ghosts))
	}
	for i, g := range ghosts {
		onTruth := 0.0
		for state, p := range e.Beliefs[i] {
			if e.Model.Cells[state] == g.Cell() {
				onTruth = p
			} else {
				score += p * p
			}
		}
		score += (1 - onTruth) * (1 - onTruth)
	}
	return score
}

func rounded(x float64) float64 { return math.Round(x*1e4) / 1e4 }

func everyOther(values []float64) (kept []float64) {
	for i := 1; i < len(values); i += 2 {
		kept = append(kept, values[i])
	}
	return kept
}

// Measures is as for games.Measurer.
func (g *beliefMeasures) Measures(int) (curves []games.Curve, maps []games.HeatMap) {
	if len(g.entropy) > 0 {
		curves = []games.Curve{
			{Name: "entropy", Unit: "bits", Every: 1 << g.halvings, Values: slices.Clip(g.entropy)},
			{Name: "error", Unit: "cells", Every: 1 << g.halvings, Values: slices.Clip(g.errors)},
			{Name: brierCurve, Unit: "0 to 2", Every: 1 << g.halvings, Values: slices.Clip(g.brier)},
		}
	}
	for _, p := range g.kept {
		if p.turn != g.last.turn {
			maps = append(maps, p.heatMap())
		}
	}
	if g.last.turn > 0 {
		maps = append(maps, g.last.heatMap())
	}
	return curves, maps
}

// heatMap marks a wall as one unless the filter believes that a ghost may be in it.
func (p beliefSnapshot) heatMap() games.HeatMap {
	m := p.model.Maze
	out := games.HeatMap{Name: "belief", Step: p.turn, Rows: make([][]float64, m.Height())}
	for row := range out.Rows {
		out.Rows[row] = make([]float64, m.Width())
		for x := range m.Width() {
			at := m.Spot(rules.Cell{X: x, Y: m.Height() - 1 - row})
			value := 0.0
			if state := p.model.States[at]; state >= 0 {
				value = rounded(p.total[state] / float64(len(p.ghosts)))
			}
			if value == 0 && m.IsWall[at] {
				value = -1
			}
			out.Rows[row][x] = value
		}
	}
	for _, g := range p.ghosts {
		out.Truth = append(out.Truth, [2]int{g.Cell().X, m.Height() - 1 - g.Cell().Y})
	}
	return out
}
