package lab

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/ui"
)

// agentOptions returns the options of the ticked agents, each name once, and which agents have each.
func (e *editor) agentOptions() (options []games.Option, owners map[string][]string) {
	owners = map[string][]string{}
	for _, spec := range e.spec.Agents {
		name, _, _ := strings.Cut(spec, ":")
		agent, builtIn := xslices.Find(e.info.Agents, func(a games.AgentInfo) bool { return strings.EqualFold(a.Name, name) })
		if !builtIn {
			continue
		}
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
func (e *editor) agentOptionRows() (rows []ui.Row) {
	options, owners := e.agentOptions()
	idle := e.agentsWithUnusedOptions()
	for _, option := range options {
		if len(e.spec.AgentOptions[option.Name]) == 0 { // else it needs its row, to be unticked
			owners[option.Name] = slices.DeleteFunc(owners[option.Name], func(agent string) bool { return idle[agent] })
			if len(owners[option.Name]) == 0 {
				continue
			}
		}
		option.Help = "For " + strings.Join(owners[option.Name], ", ") + ": " + option.Help
		r := e.optionRow(option, e.spec.AgentOptions)
		if r.Quiet && e.defaultsDiffer(option, owners[option.Name]) {
			r.Value = "each agent's own"
		}
		rows = append(rows, r)
	}
	return e.fold("  their options", "a bar", rows)
}

// agentsWithUnusedOptions returns the agents whose options have no effect in a game of two, since no ticked
// layout suits their lens. RoPaSci's greedy, for example, has a search's options but does not search in a duel.
func (e *editor) agentsWithUnusedOptions() map[string]bool {
	game, err := e.catalog.Find(e.info.Name)
	if err != nil || !experiments.HasTournaments(game) || len(e.spec.Layouts) == 0 {
		return nil
	}
	out := map[string]bool{}
	for _, l := range e.info.Lenses {
		suited := slices.ContainsFunc(e.spec.Layouts, func(layout string) bool {
			_, err := game.Complete(games.Setup{Layout: layout, Lens: l.Lens, Agents: []string{l.Agent}, Options: map[string]string{}})
			return err == nil
		})
		for _, agent := range e.info.Agents {
			if agent.Lens == l.Lens {
				out[agent.Name] = !suited
			}
		}
	}
	return out
}

func (e *editor) defaultsDiffer(option games.Option, agents []string) bool {
	return slices.ContainsFunc(agents, func(name string) bool {
		_, values, _ := e.info.Agent(name)
		return values[option.Name] != option.Default
	})
}

// dropUnusedOptions forgets the values of options that no ticked agent has, as they have no row to untick them in.
func (e *editor) dropUnusedOptions() {
	_, owners := e.agentOptions()
	maps.DeleteFunc(e.spec.AgentOptions, func(name string, _ []string) bool { return owners[name] == nil })
}

const opponentsTitle = "Opponents"

// matchRows says who meets whom, in a game of two.
func (e *editor) matchRows() []ui.Row {
	s := &e.spec
	usual := cmp.Or(strings.Join(s.Opponents, ", "), "the game's usual")
	if s.GamesPerPair > 0 {
		usual = "each other"
	}
	opponents := e.listRow(opponentsTitle, "Whom each agent meets, one at a time. In a tournament, ticking any makes it a gauntlet against just these.",
		s.Versus, func() *checklist { return e.playerList(opponentsTitle, s.Versus, e.setVersus) })
	if len(s.Versus) == 0 {
		opponents.Value, opponents.Quiet = usual, true
	}
	rows := []ui.Row{opponents, e.typedRow("Tournament", "How many games each pair plays, with the seats swapped; the agents are then rated. "+
		"Leave it empty for no tournament.", unlessZero(s.GamesPerPair), "no", e.setGamesPerPair)}
	if s.GamesPerPair == 0 {
		return append(rows, e.seatsRow())
	}
	rows[1].Value = text.Plural(s.GamesPerPair, "game") + " for each pair"
	return rows
}

// setVersus puts the ticked opponents in the place of a spec's only fixed one.
func (e *editor) setVersus(ticked []string) {
	if len(e.spec.Versus) == 0 && len(e.spec.Opponents) == 1 {
		e.spec.Opponents = nil
	}
	e.spec.Versus = ticked
}

func (e *editor) seatsRow() ui.Row {
	r := ui.Row{Label: "Seats", Value: "the first", Quiet: true, Help: "Whether each agent plays from the first seat or from both, on the same seeds."}
	var next []int
	if len(e.spec.Seats) == 0 || slices.Equal(e.spec.Seats, []int{1}) {
		next = []int{1, 2}
	} else {
		r.Value, r.Quiet = strings.Join(xslices.Map(e.spec.Seats, unlessZero), " and "), false
	}
	r.Choose = func() tea.Cmd {
		e.spec.Seats = next
		return e.check()
	}
	r.Change = func(int) tea.Cmd { return r.Choose() }
	return r
}

func (e *editor) setGamesPerPair(text string) error {
	s := &e.spec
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
