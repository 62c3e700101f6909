package home

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/tui/internal/filepicker"
	"github.com/frontier/frontier/tui/internal/lab"
	"github.com/frontier/frontier/tui/internal/play"
	"github.com/frontier/frontier/tui/internal/stepper"
	"github.com/frontier/frontier/tui/internal/ui"
)

var lensLabels = map[lens.Kind]string{
	lens.Search: "Step through a search", lens.Tree: "Step through a game tree", lens.Belief: "Step through a belief",
}

func gameEntries(info games.Info) (entries []*entry) {
	for _, l := range info.Lenses {
		entries = append(entries, &entry{
			label: lensLabels[l.Lens], about: l.Summary + ".", command: fmt.Sprintf("frontier step %s --lens %s", info.Name, l.Lens),
			setup:  &games.Setup{Lens: l.Lens, Seed: 1},
			screen: func(f *games.Fixture) ui.Screen { return stepper.New(f, 0) },
		})
	}
	if _, _, err := info.Agent(games.Human); err != nil {
		return entries // there is nothing to play, and so nothing to watch
	}
	entries = append(entries, &entry{
		label: "Play it yourself", about: info.Summary + ".", command: "frontier play " + info.Name,
		setup: &games.Setup{Agents: []string{games.Human}, Seed: 1}, screen: play.New,
	})
	for _, v := range info.Variants {
		entries = append(entries, variantEntry(info, v))
	}
	return append(entries, &entry{
		label: "Watch an agent play", about: "See a whole game at any speed, forward and back.",
		command: fmt.Sprintf("frontier play %s --agent %s", info.Name, info.AgentArg(info.DefaultAgent)),
		setup:   &games.Setup{Agents: []string{info.DefaultAgent}, Seed: 1}, screen: play.New,
	})
}

func variantEntry(info games.Info, v games.Variant) *entry {
	command := "frontier play " + info.Name
	if layouts.SameNamedFile(info.Name, v.Layout, ".") != "" {
		command += " --layout " + layouts.BuiltInPrefix + v.Layout
	} else if v.Layout != "" {
		command += " --layout " + v.Layout
	}
	for _, name := range slices.Sorted(maps.Keys(v.Options)) {
		command += strings.TrimSuffix(" --"+name+"="+v.Options[name], "=true")
	}
	return &entry{
		label: v.Title, about: v.Summary + ".", command: command,
		setup: &games.Setup{Agents: []string{games.Human}, Options: v.Options, Layout: v.Layout, Seed: 1}, screen: play.New,
	}
}

func (h *home) generalEntries() []*entry {
	return []*entry{{
		label: "Run an experiment", command: "frontier batch PRESET",
		about: "Compare agents in the lab: pick a ready-made experiment or compose your own, watch the bars grow, " +
			"and get a report with plots of score, time and expanded nodes.",
		open: func() tea.Cmd { return ui.Open(lab.New(h.catalog, h.catalog[h.game].Info().Name)) },
	}, {
		label: "Replay a recorded game", command: "frontier replay FILE",
		about: "Watch a game that was saved while it was played, or by `frontier run` with --record.",
		open:  func() tea.Cmd { return filepicker.Record(h.replay) },
	}}
}

func (h *home) replay(path string) tea.Cmd {
	return func() tea.Msg {
		record, err := games.OpenRecord(path, h.catalog)
		if err != nil {
			return problemMsg{err}
		}
		return ui.Open(play.Replay(record))()
	}
}
