package stepper

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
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
		text = cmp.Or(ui.TypedPath(text), suggested)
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

const (
	// measuredSteps is how much of a program's first decision is watched to find its depth.
	measuredSteps = 20_000
	// A program that skips repeated positions can look far deeper than a plain search. In the first decision,
	// that may take fewNodes expansions or, beside a program that takes more than measuredSteps, manyNodes.
	fewNodes  = 20_000
	manyNodes = 200_000
)

// plainSettings switch off all that a textbook's search does not have. An agent gets those that it knows.
var plainSettings = []string{"deepen=false", "table=false", "order=false", "eval=score", "revisit=0", "wait=0"}

// plainName returns a short name for a plain search, or "" for any other agent.
func plainName(f *games.Fixture) string {
	agent, values, _ := f.Info.Agent(f.Setup.Agents[0]) // the fixture has checked it
	switch {
	case agent.Program != nil || values["deepen"] != "false" || values.Bool("table") || values.Bool("order"):
		return ""
	case agent.Name != "hminimax":
		return "plain " + agent.Name
	case values.Bool("prune"):
		return "plain alphabeta"
	}
	return "plain minimax"
}

// plainRival returns the fixture in which a built-in search of the game tree stands beside a program: one round
// without a table, as deep as the program's tree. The options in the name that was asked for are kept.
// Any other rival is returned as it is.
func plainRival(program, rival *games.Fixture, asked string) (*games.Fixture, error) {
	name, given, _ := strings.Cut(asked, ":")
	agent, values, _ := rival.Info.Agent(rival.Setup.Agents[0]) // the fixture has checked it
	if !live.IsProgram(program) || agent.Program != nil || values["table"] == "" {
		return rival, nil
	}
	tree := firstTree(program, &lens.Watch{MaxSteps: measuredSteps})
	if tree == nil {
		return rival, nil
	}
	wanted := slices.Clone(plainSettings)
	switch {
	case values.Int("depth") == 0: // it has no depth, and reaches the end of the game by deepening
		wanted = slices.Insert(wanted, 0, "prune="+strconv.FormatBool(agent.Name != "minimax"))
		name = "hminimax"
	case agent.Name == "hminimax":
		wanted = slices.Insert(wanted, 0, "prune="+strconv.FormatBool(prunes(tree)))
	}
	_, known, err := rival.Info.Agent(name)
	if err != nil {
		return rival, nil //nolint:nilerr // the game has no search that stops at a depth
	}
	settings := strings.FieldsFunc(given, func(r rune) bool { return r == ',' })
	isSet := func(option string) bool {
		return slices.ContainsFunc(settings, func(setting string) bool {
			key, _, _ := strings.Cut(setting, "=")
			return strings.EqualFold(strings.TrimSpace(key), option)
		})
	}
	for _, setting := range wanted {
		option, _, _ := strings.Cut(setting, "=")
		if known[option] != "" && !isSet(option) && acceptsSetting(rival.Info, name, setting) {
			settings = append(settings, setting)
		}
	}
	spec := name + ":" + strings.Join(settings, ",")
	if isSet("depth") {
		return withAgent(rival, spec)
	}
	return asDeepAs(tree, rival, spec)
}

func acceptsSetting(info games.Info, agent, setting string) bool {
	_, _, err := info.Agent(agent + ":" + setting)
	return err == nil
}

func withAgent(f *games.Fixture, agent string) (*games.Fixture, error) {
	s := f.Setup
	s.Agents = append([]string{agent}, s.Agents[1:]...)
	return f.Another(s)
}

// asDeepAs gives an agent the depth of a tree, or the greatest that it can search within its budget.
func asDeepAs(tree *lens.TreeRecording, rival *games.Fixture, spec string) (*games.Fixture, error) {
	atDepth := func(depth int) (*games.Fixture, error) { return withAgent(rival, spec+",depth="+strconv.Itoa(depth)) }
	deepest, err := atDepth(1)
	if err != nil {
		return nil, err
	}
	own := firstTree(deepest, &lens.Watch{})
	if own == nil {
		return deepest, nil
	}
	budget := fewNodes
	if tree.Event(tree.Len()).Kind != trace.Decide || tree.StepAt(tree.Len()) > measuredSteps {
		budget = manyNodes
	}
	ctx, cancel := context.WithTimeout(context.Background(), loadTimeout)
	defer cancel()
	for depth, most := 2, depthOf(tree, searchOf(own).InTurns); depth <= most; depth++ {
		next, err := atDepth(depth)
		if err != nil || !decidesInBudget(ctx, *next, budget) {
			break
		}
		deepest = next
	}
	return deepest, nil
}

func decidesInBudget(ctx context.Context, f games.Fixture, nodes int) bool {
	f.Setup.MaxNodes = min(f.Setup.MaxNodes, nodes)
	f.Setup.MaxSteps = 1
	result, err := f.Run(ctx, games.Conduct{})
	return err == nil && !result.Players[0].Quit
}

// firstTree returns as much of a fixture's first game tree as comes in a few seconds, or nil if there is none.
func firstTree(f *games.Fixture, watch *lens.Watch) *lens.TreeRecording {
	ctx, cancel := context.WithTimeout(context.Background(), loadTimeout)
	defer cancel()
	match, err := f.Start(games.Conduct{Watched: true})
	if err != nil {
		return nil
	}
	defer match.Close()
	watch.Full = cancel
	_ = match.Step(ctx, games.StepInput{Watch: watch}) // what was recorded is still good
	tree, _ := watch.Recording().(*lens.TreeRecording)
	return tree
}

func searchOf(tree *lens.TreeRecording) lens.TreeSearch {
	return tree.View(lens.TreeQuery{Position: 1, Selected: trace.None}).Search
}

// prunes reports whether a program's search has bounds or makes a cut.
func prunes(tree *lens.TreeRecording) bool {
	tally := tree.Tally(tree.Len())
	return searchOf(tree).Prunes || tally.Count(trace.Cut) > 0
}

// depthOf returns the most moves on a path of a tree or, if inTurns, the most moves of MAX.
func depthOf(tree *lens.TreeRecording, inTurns bool) (deepest int) {
	var depths []int // by node
	for position := 1; position <= tree.Len(); position++ {
		e := tree.Event(position)
		if e.Kind != trace.Child {
			continue
		}
		depth := 0
		if e.Parent != trace.None {
			depth = depths[e.Parent]
			if !inTurns || tree.Node(e.Parent).Player == adversarial.Max {
				depth++
			}
		}
		depths = append(depths, depth)
		deepest = max(deepest, depth)
	}
	return deepest
}
