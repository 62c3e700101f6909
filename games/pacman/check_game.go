package pacman

import "github.com/frontier/frontier/games"

// What the diagnosis asks of the referee's types, beyond package games.
type (
	// refereeRules are the rules of any mode.
	refereeRules interface {
		Configuration() config
	}

	// refereeGame is a game in progress, in any mode but the filter project.
	refereeGame interface {
		// Position returns the position, and the move that Pacman last played.
		Position() (State, Move)
	}

	// refereeHunt is a game of the filter project in progress.
	refereeHunt interface {
		Position() filterState
	}
)

func configOf(r games.Rules) config { return r.(refereeRules).Configuration() }

func position(m *games.Match) (State, Move) { return m.State().(refereeGame).Position() }
