package pacman

import (
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/diagnose"
)

// The optional features of the game and of its three modes.
var (
	_ games.EditionFinder = Game{}
	_ games.Diagnoser     = Game{}

	_ games.Playable        = (*plainRules)(nil)
	_ games.Announcer       = (*plainRules)(nil)
	_ games.OptionChecker   = (*plainRules)(nil)
	_ games.FunctionAuditor = (*plainRules)(nil)
	_ diagnose.Rules        = (*plainRules)(nil)
	_ diagnose.Match        = (*refereeState)(nil)

	_ games.Playable      = (*sonarRules)(nil)
	_ games.Announcer     = (*sonarRules)(nil)
	_ games.OptionChecker = (*sonarRules)(nil)
	_ games.Measurer      = (*sonarRefereeState)(nil)
	_ games.Revealer      = (*sonarRefereeState)(nil)
	_ games.ProgramViewer = (*sonarRefereeState)(nil)
	_ diagnose.Match      = (*sonarRefereeState)(nil)

	_ games.Playable       = (*filterRules)(nil)
	_ games.Announcer      = (*filterRules)(nil)
	_ games.OptionChecker  = (*filterRules)(nil)
	_ games.Measurer       = (*filterRefereeState)(nil)
	_ games.Revealer       = (*filterRefereeState)(nil)
	_ games.ProgramViewer  = (*filterRefereeState)(nil)
	_ diagnose.FilterMatch = (*filterRefereeState)(nil)
)
