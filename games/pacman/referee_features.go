package pacman

import "github.com/frontier/frontier/games"

// The optional features of the three modes.
var (
	_ games.Playable        = (*rules)(nil)
	_ games.Announcer       = (*rules)(nil)
	_ games.OptionChecker   = (*rules)(nil)
	_ games.FunctionAuditor = (*rules)(nil)
	_ refereeRules          = (*rules)(nil)
	_ refereeGame           = (*table)(nil)

	_ games.Playable      = (*sonarRules)(nil)
	_ games.Announcer     = (*sonarRules)(nil)
	_ games.OptionChecker = (*sonarRules)(nil)
	_ games.Measurer      = (*sonarTable)(nil)
	_ games.Revealer      = (*sonarTable)(nil)
	_ games.ProgramViewer = (*sonarTable)(nil)
	_ refereeGame         = (*sonarTable)(nil)

	_ games.Playable      = (*filterRules)(nil)
	_ games.Announcer     = (*filterRules)(nil)
	_ games.OptionChecker = (*filterRules)(nil)
	_ games.Measurer      = (*filterTable)(nil)
	_ games.Revealer      = (*filterTable)(nil)
	_ games.ProgramViewer = (*filterTable)(nil)
	_ refereeHunt         = (*filterTable)(nil)
)
