package ropasci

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
	random      = "random"
	greedy      = "greedy"
	alphabeta   = treeagent.AlphaBeta
	equilibrium = "equilibrium"
	reader      = "reader"
	champion    = "champion"
)

// agentInfos describes the built-in agents, those of the puzzle first.
func agentInfos() []games.AgentInfo {
	return append(puzzleAgents(),
		games.AgentInfo{Name: random, Summary: "Any legal action, at random"},
		games.AgentInfo{Name: alphabeta, Lens: lens.Tree, Options: alphabetaOptions, Summary: "Alpha-beta as if it had to show its move first: safe, and too timid"},
		games.AgentInfo{Name: equilibrium, Lens: lens.Tree, Options: mixerOptions, Summary: "Solves each turn as a matrix game, and draws its move from the equilibrium"},
		games.AgentInfo{Name: reader, Lens: lens.Belief, Options: mixerOptions, Summary: "Infers the opponent's style from its moves, and answers that style"},
		games.AgentInfo{Name: champion, Lens: lens.Tree, Options: championOptions, Summary: "The strongest: deeper matrix games, and a hunt of any opponent whose moves it can foresee"},
		games.AgentInfo{Name: games.Human, Summary: "You, at the keyboard"},
	)
}

// onlySolves reports whether a built-in agent solves the puzzle, and cannot play the two-player game.
func onlySolves(name string) bool {
	return name != greedy && slices.ContainsFunc(puzzleAgents(), func(a games.AgentInfo) bool { return a.Name == name })
}

// newPlayer returns a seat's built-in agent for the two-player game.
func newPlayer(seat games.Seat) (games.Agent, error) {
	p := player{rules.Side(seat.Index), seat.Random}
	switch seat.Agent {
	case random:
		return games.AgentFunc(p.playRandomly), nil
	case greedy:
		return games.AgentFunc(p.playGreedily), nil
	case alphabeta:
		return newCommitter(p, seat.Options), nil
	case equilibrium:
		return newMixer(p, seat.Options), nil
	case reader:
		return &styleReader{newMixer(p, seat.Options), newProfiler(p.side.Other(), styles)}, nil
	case champion:
		return newChampion(p, seat.Options), nil
	default:
		return nil, input.Errorf("%s cannot play the two-player game", seat.Agent)
	}
}

// newSolver returns a seat's built-in agent for the puzzle.
func newSolver(seat games.Seat) games.Agent {
	if s, searches := solverFor(seat); searches {
		return &planner{solver: s}
	}
	return games.AgentFunc(player{rules.Upper, seat.Random}.solveRandomly)
}

// player is what all built-in agents of the two-player game have.
type player struct {
	side   rules.Side
	random *rand.Rand
}
