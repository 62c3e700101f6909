// Package agents is the built-in agents of RoPaSci 360: searches for the puzzle, and players
// for the two-player game.
package agents

import (
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts/input"
)

// The agents of the two-player game.
const (
	Random      = "random"
	Greedy      = "greedy"
	AlphaBeta   = treeagent.AlphaBeta
	Equilibrium = "equilibrium"
	Reader      = "reader"
	Champion    = "champion"
)

// Infos describes the built-in agents, those of the puzzle first.
func Infos() []games.AgentInfo {
	return append(puzzleAgents(),
		games.AgentInfo{Name: Random, Summary: "Any legal action, at random"},
		games.AgentInfo{Name: AlphaBeta, Lens: lens.Tree, Options: alphabetaOptions, Summary: "Alpha-beta as if the opponent saw its move before replying, which makes it too cautious"},
		games.AgentInfo{Name: Equilibrium, Lens: lens.Tree, Options: matrixOptions, Summary: "Solves each turn as a matrix game, and draws its move from the equilibrium"},
		games.AgentInfo{Name: Reader, Lens: lens.Belief, Options: matrixOptions, Summary: "Infers whether the opponent plays at random, greedily, cautiously or by the equilibrium, and replies to that"},
		games.AgentInfo{Name: Champion, Lens: lens.Tree, Options: championOptions, Summary: "The strongest: solves deeper matrix games, and chases an opponent whose moves it can predict"},
		games.AgentInfo{Name: games.Human, Summary: "You, at the keyboard"},
	)
}

// OnlySolves reports whether a built-in agent solves the puzzle, and cannot play the two-player game.
func OnlySolves(name string) bool {
	return name != Greedy && slices.ContainsFunc(puzzleAgents(), func(a games.AgentInfo) bool { return a.Name == name })
}

// NewPlayer returns a seat's built-in agent for the two-player game.
func NewPlayer(seat games.Seat) (games.Agent, error) {
	p := player{rules.Side(seat.Index), seat.Random}
	switch seat.Agent {
	case Random:
		return games.AgentFunc(p.playRandomly), nil
	case Greedy:
		return games.AgentFunc(p.playGreedily), nil
	case AlphaBeta:
		return newTreeAgent(p, seat.Options), nil
	case Equilibrium:
		return newMatrixAgent(p, seat.Options), nil
	case Reader:
		return &beliefAgent{newMatrixAgent(p, seat.Options), newStyleTracker(p.side.Other(), numStyles)}, nil
	case Champion:
		return newChampion(p, seat.Options), nil
	default:
		return nil, input.Errorf("%s cannot play the two-player game", seat.Agent)
	}
}

// NewSolver returns a seat's built-in agent for the puzzle.
func NewSolver(seat games.Seat) games.Agent {
	if s, searches := solverFor(seat); searches {
		return &searchAgent{solver: s}
	}
	return games.AgentFunc(player{rules.Upper, seat.Random}.solveRandomly)
}

// player is what all built-in agents of the two-player game have.
type player struct {
	side   rules.Side
	random *rand.Rand
}
