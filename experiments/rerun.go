package experiments

import (
	"slices"
	"strconv"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// cellSetup is what a cell adds to its spec's limits to make a games.Setup.
type cellSetup struct {
	Layout string    `json:"layout,omitempty"`
	Agents []string  `json:"agents,omitempty"`
	Lens   lens.Kind `json:"lens,omitempty"` // that shows the first seat's thinking
}

// Setup returns what plays the run's game again. Its Lens is set if the agent under
// test has thinking for the stepper to show. It reports false if the run's folder
// has no plan to tell it from.
func (r *Run) Setup() (games.Setup, bool) {
	c := r.cell
	if c == nil || len(c.Asked.Agents) == 0 {
		return games.Setup{}, false
	}
	s := games.Setup{
		Layout: c.Asked.Layout, Agents: c.Asked.Agents, Options: c.Options, Seed: r.Seed,
		MaxSteps: c.spec.MaxSteps, MaxNodes: c.spec.MaxNodes, TimeLimit: c.spec.TimeLimit,
	}
	if c.bareBuiltIn() {
		s.Layout = layouts.BuiltInPrefix + s.Layout
	}
	if r.Seat == 0 && c.Asked.Lens != lens.Calls { // which is any program's, and cannot be asked for
		s.Lens = c.Asked.Lens
	}
	return s, true
}

// Command returns the command line that shows the run's game, in the stepper if it
// can. It is nil if there is no [Run.Setup].
func (r *Run) Command() []string {
	s, known := r.Setup()
	if !known {
		return nil
	}
	if folder, words := r.EngineCommand(); words != nil {
		command := []string{"frontier", "step", "--folder", folder}
		if s.Seed != 1 { // under the first, the command has the engine's own fixed seed
			command = append(command, "--seed", strconv.FormatInt(s.Seed, 10))
		}
		return slices.Concat(command, []string{"--"}, words)
	}
	verb := "play"
	if s.Lens != "" {
		verb = "step"
	}
	s.Agents, s.Layout = r.cell.spec.speller.spell(r.cell)
	asked := games.Fixture{Info: games.Info{Name: r.Game}, Setup: s}
	return append([]string{"frontier", verb}, asked.Args()...)
}

// CommandLine returns [Run.Command] as a line for a shell.
func (r *Run) CommandLine() string { return input.ShellLine(r.Command()) }
