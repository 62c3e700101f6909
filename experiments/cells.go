package experiments

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// seatedAgent is an agent in a seat, with the spec's agent options applied.
type seatedAgent struct {
	spec     string
	options  map[string]string
	opponent string // one of the spec's Versus, a tournament's other player, or empty
	seat     int
	short    bool // it is not played under the last seed
}

// openAxes returns the agent options that apply to one agent.
func (b *Batch) openAxes(spec string) map[string][]string {
	agent, _, _ := b.info.Agent(spec)
	axes := map[string][]string{}
	for _, option := range agent.Options {
		if values, ok := b.spec.AgentOptions[option.Name]; ok {
			axes[option.Name] = values
		}
	}
	_, settings, _ := strings.Cut(spec, ":")
	for setting := range strings.SplitSeq(settings, ",") {
		name, _, _ := strings.Cut(setting, "=")
		delete(axes, strings.ToLower(strings.TrimSpace(name)))
	}
	return axes
}

func (b *Batch) seatedAgents() (list []seatedAgent) {
	seen := map[string]bool{}
	for _, spec := range b.agents {
		agent, values, _ := b.info.Agent(spec)
		for _, options := range product(b.openAxes(spec)) {
			maps.Copy(values, options)
			full := spec
			if b.builtIn(spec) {
				full = values.Spec(agent.Name, agent.Options)
			}
			if !seen[full] {
				seen[full] = true
				list = append(list, seatedAgent{spec: full, options: options})
			}
		}
	}
	if b.spec.GamesPerPair > 0 {
		return b.tournamentPairings(list)
	}
	return b.pairings(list)
}

// checkSize refuses too large a batch before any cell is built.
func (b *Batch) checkSize() error {
	s := b.spec
	agents := xslices.Sum(b.agents, func(spec string) float64 { return countCombinations(b.openAxes(spec)) })
	each := float64(len(s.seats())) * float64(max(len(b.versus), 1))
	if s.GamesPerPair > 0 && len(b.versus) > 0 {
		each *= 2
	} else if s.GamesPerPair > 0 {
		each = agents - 1
	}
	cells := agents * each * float64(max(len(s.Layouts), 1)) * countCombinations(s.Options)
	switch runs := cells * float64(len(s.Seeds)); {
	case s.GamesPerPair > 0 && (cells > mostCells || runs > mostRuns):
		return input.Errorf("this tournament has %.0f pairs and %.0f games, and the limits are %d and %d; play fewer games, or a gauntlet against a few opponents",
			cells/2, cells/2*float64(s.GamesPerPair), mostCells/2, mostRuns)
	case cells > mostCells:
		return input.Errorf("this batch has %.0f combinations of agent, layout and options, and the limit is %d; split it", cells, mostCells)
	case runs > mostRuns:
		return input.Errorf("this batch has %.0f runs, and the limit is %d; use fewer seeds, or split it", runs, mostRuns)
	}
	return nil
}

// buildCells prepares a fixture for every cell: by layout, then options, then agent, opponent and seat.
func (b *Batch) buildCells() error {
	if err := b.checkSize(); err != nil {
		return err
	}
	refs := orDefault(b.spec.Layouts)
	agents := b.seatedAgents()
	variants := product(b.spec.Options)
	if len(agents) == 0 {
		lines := append([]string{"a tournament needs two different agents, and has only " + b.label(b.agents[0]) + "; name another"}, b.warnings...)
		return b.spec.source.atKey("agents", input.Errorf("%s", strings.Join(lines, "\n  ")))
	}
	b.spec.Layouts = nil
	ids := map[string]int{}
	resolved := map[string]bool{}
	for _, ref := range refs {
		ref, kept, err := b.resolveLayout(ref, agents[0], variants[0])
		if err != nil {
			return err
		}
		name := strings.TrimPrefix(ref, layouts.BuiltInPrefix)
		if resolved[name] {
			continue
		}
		resolved[name] = true
		b.spec.Layouts = append(b.spec.Layouts, kept)
		for _, options := range variants {
			for _, e := range agents {
				f, err := b.prepare(b.setup(ref, e, options))
				if err != nil {
					return err
				}
				b.addCell(f, ref, options, e, ids)
			}
		}
	}
	b.warnings = xslices.Unique(append(b.warnings, unusedByAll(b.fixtures)...))
	labelLayouts(b.cells)
	return nil
}

// orDefault returns the names or, if there are none, the empty name, which stands for the game's default.
func orDefault(names []string) []string {
	if len(names) == 0 {
		return []string{""}
	}
	return names
}

func (b *Batch) prepare(s games.Setup) (*games.Fixture, error) {
	if len(b.fixtures) == 0 {
		return games.Prepare(b.game, s)
	}
	return b.fixtures[len(b.fixtures)-1].Another(s)
}

// setup asks for a cell under seed 1, whatever the batch's seeds, so that the
// cell's identity does not depend on them.
func (b *Batch) setup(layout string, e seatedAgent, options map[string]string) games.Setup {
	s := b.spec
	return games.Setup{
		Layout: layout, Agents: b.lineUp(e), Options: options, Seed: 1,
		MaxSteps: s.MaxSteps, MaxNodes: s.MaxNodes, TimeLimit: s.TimeLimit,
	}
}

// unusedByAll returns the warnings on what has no effect in any cell. An option may well be meant for only some.
func unusedByAll(fixtures []*games.Fixture) []string {
	return xslices.Filter(fixtures[0].Unused(), func(warning string) bool {
		return xslices.All(fixtures, func(f *games.Fixture) bool { return slices.Contains(f.Unused(), warning) })
	})
}

func (b *Batch) addCell(f *games.Fixture, layout string, options map[string]string, e seatedAgent, ids map[string]int) {
	c := plannedCell{
		ID: f.KeyWith(b.identities), Agent: b.label(e.spec), Opponent: b.label(e.opponent), Seat: e.seat, Short: e.short, AgentOptions: e.options, Options: options,
		Scoring:    f.Traits.Scoring,
		LayoutName: f.Layout.Name, LayoutSource: f.Layout.Source, LayoutDigest: digest(f.Layout.Text),
		Asked: cellSetup{layout, f.Setup.Agents, f.Lens()},
	}
	if b.spec.GamesPerPair == 0 || len(b.spec.Figures) > 0 { // they would be most of a tournament's plan
		c.Values = b.values(f, e.seat)
	}
	if f.Layout.Seeded {
		// One seed's maze does not tell generators apart, so their settings count too.
		c.ID = digest(c.ID + f.Layout.Name)
	}
	if e.seat > 0 { // an agent that plays itself has the same line-up in every seat
		c.ID = digest(fmt.Sprint(c.ID, " ", e.seat))
	}
	ids[c.ID]++
	if ids[c.ID] > 1 { // such as two files with the same maze
		c.ID = fmt.Sprintf("%s-%d", c.ID, ids[c.ID])
	}
	b.cells = append(b.cells, c)
	b.fixtures = append(b.fixtures, f)
	b.total += len(c.seeds(b.spec.Seeds))
	b.warnings = append(b.warnings, f.Warnings()...)
}
