package lab

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
)

// agentOptions returns the options of the ticked agents, each name once, and which agents have each.
func (c *composer) agentOptions() (options []games.Option, owners map[string][]string) {
	owners = map[string][]string{}
	for _, spec := range c.spec.Agents {
		name, _, _ := strings.Cut(spec, ":")
		at := slices.IndexFunc(c.info.Agents, func(a games.AgentInfo) bool { return strings.EqualFold(a.Name, name) })
		if at < 0 { // the user's own
			continue
		}
		agent := c.info.Agents[at]
		for _, option := range agent.Options {
			if owners[option.Name] == nil {
				options = append(options, option)
			}
			if !slices.Contains(owners[option.Name], agent.Name) {
				owners[option.Name] = append(owners[option.Name], agent.Name)
			}
		}
	}
	return options, owners
}

// agentOptionRows are the options of the ticked agents.
func (c *composer) agentOptionRows() (rows []row) {
	options, owners := c.agentOptions()
	idle := c.outOfTheirLens()
	for _, option := range options {
		if len(c.spec.AgentOptions[option.Name]) == 0 { // else it needs its row, to be unticked
			owners[option.Name] = slices.DeleteFunc(owners[option.Name], func(agent string) bool { return idle[agent] })
			if len(owners[option.Name]) == 0 {
				continue
			}
		}
		option.Help = "For " + strings.Join(owners[option.Name], ", ") + ": " + option.Help
		r := c.optionRow(option, c.spec.AgentOptions)
		if r.quiet && c.defaultsDiffer(option, owners[option.Name]) {
			r.value = "each agent's own"
		}
		rows = append(rows, r)
	}
	return c.fold("  their options", "a bar", rows)
}

// outOfTheirLens returns the agents whose options have no effect in a game of two, since no ticked
// layout suits their lens. RoPaSci's greedy, for example, has a search's options but does not search in a duel.
func (c *composer) outOfTheirLens() map[string]bool {
	game, err := c.catalog.Find(c.info.Name)
	if err != nil || !experiments.HasTournaments(game) || len(c.spec.Layouts) == 0 {
		return nil
	}
	out := map[string]bool{}
	for _, l := range c.info.Lenses {
		suited := slices.ContainsFunc(c.spec.Layouts, func(layout string) bool {
			_, err := game.Complete(games.Setup{Layout: layout, Lens: l.Lens, Agents: []string{l.Agent}, Options: map[string]string{}})
			return err == nil
		})
		for _, agent := range c.info.Agents {
			if agent.Lens == l.Lens {
				out[agent.Name] = !suited
			}
		}
	}
	return out
}

func (c *composer) defaultsDiffer(option games.Option, agents []string) bool {
	return slices.ContainsFunc(agents, func(name string) bool {
		_, values, _ := c.info.Agent(name)
		return values[option.Name] != option.Default
	})
}

// dropIdleAxes forgets the values of options that no ticked agent has, as they have no row to untick them in.
func (c *composer) dropIdleAxes() {
	_, owners := c.agentOptions()
	maps.DeleteFunc(c.spec.AgentOptions, func(name string, _ []string) bool { return owners[name] == nil })
}

const opponentsTitle = "Opponents"

// matchRows says who meets whom, in a game of two.
func (c *composer) matchRows() []row {
	s := &c.spec
	usual := cmp.Or(strings.Join(s.Opponents, ", "), "the game's usual")
	if s.GamesPerPair > 0 {
		usual = "each other"
	}
	opponents := c.listRow(opponentsTitle, "Whom each agent meets, one at a time. In a tournament, ticking any makes it a gauntlet against just these.",
		s.Versus, func() *checklist { return c.playerList(opponentsTitle, s.Versus, c.setVersus) })
	if len(s.Versus) == 0 {
		opponents.value, opponents.quiet = usual, true
	}
	rows := []row{opponents, c.typedRow("Tournament", "How many games each pair plays, with the seats swapped; the agents are then rated. "+
		"Leave it empty for no tournament.", unlessZero(s.GamesPerPair), "no", c.setGamesPerPair)}
	if s.GamesPerPair == 0 {
		return append(rows, c.seatsRow())
	}
	rows[1].value = lens.Plural(s.GamesPerPair, "game") + " for each pair"
	return rows
}

// setVersus puts the ticked opponents in the place of a spec's only fixed one.
func (c *composer) setVersus(ticked []string) {
	if len(c.spec.Versus) == 0 && len(c.spec.Opponents) == 1 {
		c.spec.Opponents = nil
	}
	c.spec.Versus = ticked
}

func (c *composer) seatsRow() row {
	r := row{label: "Seats", value: "the first", quiet: true, help: "Whether each agent plays from the first seat or from both, on the same seeds."}
	var next []int
	if len(c.spec.Seats) == 0 || slices.Equal(c.spec.Seats, []int{1}) {
		next = []int{1, 2}
	} else {
		seats := make([]string, len(c.spec.Seats))
		for i, seat := range c.spec.Seats {
			seats[i] = unlessZero(seat)
		}
		r.value, r.quiet = strings.Join(seats, " and "), false
	}
	r.choose = func() tea.Cmd {
		c.spec.Seats = next
		return c.check()
	}
	r.turn = func(int) tea.Cmd { return r.choose() }
	return r
}

func (c *composer) setGamesPerPair(text string) error {
	s := &c.spec
	if text == "" || text == "no" {
		s.GamesPerPair = 0
		return nil
	}
	n, err := parseCount(text)
	if err == nil {
		s.GamesPerPair = n
		s.Seats = nil
		s.Opponents = nil
		s.Figures = nil
	}
	return err
}
