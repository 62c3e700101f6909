package stepper

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/live"
	"github.com/frontier/frontier/tui/internal/ui"
)

// pairMsg gives a screen the two fixtures that it asked for.
type pairMsg struct {
	of       ui.Screen
	fixtures [2]*games.Fixture
	rival    string // the second agent, as it was asked for
	err      error
}

func preparePairFor(owner ui.Screen, fixture *games.Fixture, agent string) tea.Cmd {
	return func() tea.Msg {
		left, right, err := PreparePair(fixture, agent)
		return pairMsg{owner, [2]*games.Fixture{left, right}, agent, err}
	}
}

// loadTimeout is how long a comparison waits for a program to load before it opens. The screen tells of a later failure.
const loadTimeout = 3 * time.Second

// checkLoading refuses a comparison with a program that cannot be loaded.
func checkLoading(fixtures ...*games.Fixture) error {
	ctx, cancel := context.WithTimeout(context.Background(), loadTimeout)
	defer cancel()
	for _, f := range fixtures {
		if err := f.LoadFailure(ctx); err != nil {
			return fmt.Errorf("nothing can be compared: %w", err)
		}
	}
	return nil
}

// askSecondAgent asks for the agent to compare a fixture's with. The owner then gets a pairMsg.
func askSecondAgent(owner ui.Screen, prompt *ui.Prompt, fixture *games.Fixture) {
	hint, suggested := "An agent, with any options after a colon:", SuggestAgent(fixture)
	for _, agent := range fixture.Info.Agents {
		if agent.Lens == fixture.Lens() || agent.Lens != "" && fixture.Lens() == lens.Calls {
			hint += " " + agent.Name + ","
		}
	}
	if fixture.Info.Courses != nil {
		hint += " or the path of your own,"
	}
	prompt.Ask("Compare with", hint+" or just enter for "+suggested+".", "", func(text string) (tea.Cmd, error) {
		text = ui.TypedPath(text)
		if text == "" {
			text = suggested
		}
		_, _, err := fixture.Info.Agent(text)
		if err != nil {
			return nil, err
		}
		return preparePairFor(owner, fixture, text), nil
	})
}

// SuggestAgent suggests an agent to compare a fixture's with: for a program the lens's own, and
// otherwise the plainer algorithm that it improves on, if the game has it.
func SuggestAgent(fixture *games.Fixture) string {
	own, _, _ := fixture.Info.Agent(fixture.Setup.Agents[0]) // the fixture has checked it
	if fixture.Lens() == lens.Calls {
		return standIn(fixture).Agent
	}
	usual, _ := fixture.Info.Lens(fixture.Lens())
	candidates := []string{usual.Agent, "bfs", "ucs", "minimax", "particle", "expectimax", "alphabeta"}
	for _, name := range candidates {
		if agent, _, err := fixture.Info.Agent(name); err == nil && agent.Lens == fixture.Lens() && agent.Name != own.Name {
			return name
		}
	}
	return usual.Agent
}

// namesOf names two fixtures by the first thing that tells them apart.
func namesOf(fixtures [2]*games.Fixture) [2]string {
	agent := func(f *games.Fixture) string { return f.Setup.Agents[0] }
	file := func(f *games.Fixture) string {
		if info, _, _ := f.Info.Agent(agent(f)); info.Program != nil && info.Program.Path != "" {
			return filepath.Base(info.Program.Path)
		}
		if name := plainName(f); name != "" && live.IsProgram(fixtures[0]) {
			return name
		}
		return agent(f)
	}
	options := func(f *games.Fixture) string {
		var set []string
		for _, o := range f.Info.Options {
			if fixtures[0].Setup.Options[o.Name] != fixtures[1].Setup.Options[o.Name] {
				set = append(set, o.Name+"="+cmp.Or(f.Setup.Options[o.Name], o.Default))
			}
		}
		return file(f) + " with " + strings.Join(set, ", ")
	}
	layout := func(f *games.Fixture) string { return f.Layout.Name }
	for _, name := range []func(*games.Fixture) string{file, agent, options, layout} {
		if names := [2]string{name(fixtures[0]), name(fixtures[1])}; names[0] != names[1] {
			return names
		}
	}
	return [2]string{"the left " + file(fixtures[0]), "the right " + file(fixtures[1])}
}
