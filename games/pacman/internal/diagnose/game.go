package diagnose

import (
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// What the diagnosis asks of the referee's types, beyond package games.
type (
	// Rules are the rules of any of the three modes.
	Rules interface {
		Configuration() rules.Config
	}

	// Match is a game in progress, in any mode but the filter project.
	Match interface {
		// Position returns the position, and the move that Pacman last played.
		Position() (rules.State, rules.Move)
	}

	// FilterMatch is a game of the filter project in progress.
	FilterMatch interface {
		Position() rules.FilterState
	}
)

func configOf(r games.Rules) rules.Config { return r.(Rules).Configuration() }

func position(m *games.Match) (rules.State, rules.Move) { return m.State().(Match).Position() }
