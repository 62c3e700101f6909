package pacman

import (
	"context"
	"encoding/json"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/diagnose"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// plainRules are the rules when the agent sees the ghosts. The two belief modes build on them.
type plainRules struct {
	rules.Config
	hidden bool // the ghosts are not drawn until the game is over
}

// Configuration is as for diagnose.Rules.
func (r *plainRules) Configuration() rules.Config { return r.Config }

func (r *plainRules) Traits() games.Traits {
	return games.Traits{Scoring: scoring, Edition: r.Years, Warnings: r.Initial.Maze().Warnings}
}

func (r *plainRules) Controls(int) games.Controls { return controls{} }

// Needs is for games.Fixture.Unused.
func (r *plainRules) Needs(option string, _ []games.Seat) string {
	switch {
	case option == rules.WidthOption.Name:
		return "the sonar: choose a filter such as bayes, or play with hiddenghosts"
	case option == rules.MapsOption.Name:
		return needsFilter
	case option == rules.VisibleOption.Name:
		return "the hidden ghosts of the filter project: add --edibleghosts"
	case option == rules.SonarOption.Name, option == rules.EdibleOption.Name:
	case len(r.Initial.Maze().GhostStarts) == 0:
		return "a maze with a ghost, such as medium_adv"
	case option != "nghosts" && len(r.Initial.GhostStates) == 0:
		return "a ghost: raise nghosts"
	case option == "p" && !r.Policy.Random():
		return "the ghostagent " + rules.Rightrandy + " or " + rules.Eastrandy
	}
	return ""
}

func (r *plainRules) Start(*rand.Rand) games.State {
	return &refereeState{rules: r, state: r.Initial, played: frame{Pacman: rules.Stop}}
}

func (r *plainRules) Resume(data json.RawMessage) (games.State, error) {
	return r.Start(nil), json.Unmarshal(data, &frame{})
}

// Announce gives the lines that the course's own command prints.
func (r *plainRules) Announce(result games.Result) []string {
	return info8006.Announce(r.Edition, result)
}

func (r *plainRules) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Process != nil {
		d := info8006.Dialect(r.Config, seat)
		d.Observer = wire.Observer
		return external.New(seat, d)
	}
	options, plans := searchagent.Options(seat)
	method, searchesTree := agents.TreeDefaults.Method(seat)
	switch isOracle := seat.Agent == agents.OracleInfo.Name; {
	case r.Initial.DotsLeft == 0 && (plans || searchesTree || isOracle):
		return nil, input.At(r.MazeName, 0, "the maze has no dots, so %s has nothing to search for; add a dot or choose another layout", seat.Agent)
	case plans:
		return agents.NewSearchAgent(options, seat.Options), nil
	case searchesTree:
		return agents.NewTreeAgent(r.Initial.Maze(), method, seat.Options), nil
	case isOracle && r.Policy.Random() && len(r.Initial.GhostStates) > 0:
		return nil, input.Errorf("oracle must know every move of the ghosts, and %s moves at random; choose another --ghostagent", r.Policy.Name)
	case isOracle:
		return agents.NewOracle(r.Policy), nil
	}
	return agents.NewRandomAgent(seat.Random), nil
}

// AuditFunction is as for games.FunctionAuditor.
func (r *plainRules) AuditFunction(ctx context.Context, function games.Program, a *games.Audit) error {
	return info8006.AuditFunction(ctx, r.Config, sharedInfo().Options, function, a)
}

// checkSize refuses more hidden ghosts than a filter has the memory for.
func (r *plainRules) checkSize(sensor string) error {
	const mostHypotheses = 2_000_000 // the cells of a maze times its ghosts
	most := mostHypotheses / len(r.Initial.Maze().IsWall)
	if len(r.Initial.GhostStates) > most {
		return input.At(r.MazeName, 0, "the %s can follow at most %s in a maze of this size; lower --nghosts", sensor, text.Plural(most, "ghost"))
	}
	return nil
}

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
