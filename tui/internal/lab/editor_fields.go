package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/ui"
)

// rows returns the editor's form. Its last row runs the experiment.
func (e *editor) rows() []ui.Row {
	s := &e.spec
	rows := append(e.gameRows(), e.listRow("Agents", "The agents to compare. Each gets a bar in every figure.", s.Agents, e.agentList))
	rows = append(rows, e.agentOptionRows()...)
	if game, err := e.catalog.Find(e.info.Name); err == nil && experiments.HasTournaments(game) {
		rows = append(rows, e.matchRows()...)
	}
	rows = append(rows, e.listRow("Layouts", "Where they play. Each layout gets its own figures.", s.Layouts, e.layoutList))
	if s.GamesPerPair == 0 {
		rows = append(rows, e.typedRow("Seeds", "How many times to play each combination, with other luck each time. With two or more, the bars get 95% intervals.",
			strconv.Itoa(max(1, len(s.Seeds))), "", e.setSeeds))
	}
	return append(rows,
		e.stepLimitRow(),
		e.limitRow("Node limit", "A decision that expands more nodes ends its game, which is marked as limit.", &s.MaxNodes, e.info.MaxNodes),
		e.typedRow("Time limit", "The processor time allowed for one decision, such as 500ms or 2s. Leave it empty for none.",
			unlessZero(s.TimeLimit), "none", e.setTimeLimit),
		e.typedRow("Name", "Names the report and, unless you choose another, the folder.", s.Name, "", func(text string) error {
			s.Name = cmp.Or(text, starter(e.info).Name)
			return nil
		}),
		e.typedRow("Folder", "Where the results and the report go. Runs that are there already are not played again.",
			e.dir, e.folder(), func(text string) error {
				e.dir = ui.TypedPath(text)
				return nil
			}),
		ui.Row{Label: "Run it", Value: e.explainSize(), Help: "Plays on every core, and writes the report to " + e.folder() + ".", Choose: e.run},
	)
}

// gameRows are the game and its options.
func (e *editor) gameRows() []ui.Row {
	game := ui.Row{Label: "Game", Value: e.info.Title, Help: sentence(e.info.Summary), Change: e.changeGame, Choose: func() tea.Cmd { return e.changeGame(1) }}
	options := xslices.Map(e.info.Options, func(o games.Option) ui.Row { return e.optionRow(o, e.spec.Options) })
	return append([]ui.Row{game}, e.fold("  its options", "figures", options)...)
}

// fold keeps the rows of options that are set, and has one row that unfolds the rest.
func (e *editor) fold(label, gain string, options []ui.Row) (rows []ui.Row) {
	var folded []string
	for _, r := range options {
		if r.Quiet && !e.unfolded[label] {
			folded = append(folded, strings.TrimSpace(r.Label))
		} else {
			rows = append(rows, r)
		}
	}
	if folded == nil {
		return rows
	}
	return append(rows, ui.Row{
		Label: label, Value: strings.Join(folded, ", "), Quiet: true,
		Help: "Press enter to list them. Each value that you tick gets " + gain + " of its own.",
		Choose: func() tea.Cmd {
			e.unfolded[label] = true
			return nil
		},
	})
}

// changeGame turns to the catalog's next game or the one before, and keeps this one's spec.
func (e *editor) changeGame(by int) tea.Cmd {
	at := slices.IndexFunc(e.catalog, func(g games.Game) bool { return g.Info().Name == e.info.Name })
	next := e.catalog[(at+by+len(e.catalog))%len(e.catalog)]
	e.drafts[e.info.Name], e.info = e.spec, next.Info()
	draft, started := e.drafts[e.info.Name]
	if !started {
		draft = clone(starter(e.info))
	}
	if !started && e.spec.GamesPerPair > 0 && experiments.HasTournaments(next) {
		draft = clone(starterTournament(e.info))
	}
	e.spec = draft
	return e.check()
}

func (e *editor) listRow(label, help string, ticked []string, open func() *checklist) ui.Row {
	return ui.Row{Label: label, Value: cmp.Or(strings.Join(ticked, ", "), "none"), Help: help, Choose: func() tea.Cmd {
		e.checklist = open()
		return nil
	}}
}

func (e *editor) optionRow(option games.Option, axes map[string][]string) ui.Row {
	help := sentence(option.Help) + " Tick several values to compare them."
	r := e.listRow("  "+option.Name, help, axes[option.Name], func() *checklist { return e.optionList(option, axes, help) })
	if len(axes[option.Name]) == 0 {
		r.Value, r.Quiet = option.Default, true
	}
	return r
}

// typedRow is a row whose value is typed. While that is empty it shows the fallback.
func (e *editor) typedRow(label, help, value, fallback string, set func(string) error) ui.Row {
	return ui.Row{Label: label, Value: cmp.Or(value, fallback), Quiet: value == "", Help: help, Choose: func() tea.Cmd {
		e.ask(label, help, value, set)
		return nil
	}}
}

func (e *editor) ask(title, hint, initial string, set func(string) error) {
	e.prompt.Ask(title, hint, initial, func(text string) (tea.Cmd, error) {
		if err := set(text); err != nil {
			return nil, err
		}
		return e.check(), nil
	})
}

func (e *editor) stepLimitRow() ui.Row {
	const backstop = 1_000_000 // a default so high is there only for a game that its rules fail to end
	r := e.limitRow(text.Capital(e.info.Step)+" limit", "A game that lasts longer is ended, and marked as limit.", &e.spec.MaxSteps, e.info.MaxSteps)
	if r.Quiet && e.info.MaxSteps >= backstop {
		r.Value = "the rules' own"
	}
	return r
}

func (e *editor) limitRow(label, help string, limit *int, fallback int) ui.Row {
	help += " Leave it empty for " + text.Count(fallback) + "."
	return e.typedRow(label, help, unlessZero(*limit), text.Count(fallback), func(text string) error {
		if text == "" {
			*limit = 0
			return nil
		}
		n, err := parseCount(text)
		if err == nil {
			*limit = n
		}
		return err
	})
}

func (e *editor) setSeeds(text string) error {
	count, err := parseCount(text)
	if err != nil || count == len(e.spec.Seeds) {
		return err
	}
	first := int64(1)
	if len(e.spec.Seeds) > 0 {
		first = e.spec.Seeds[0]
	}
	seeds, err := experiments.Seeds(first, count)
	if err == nil {
		e.spec.Seeds = seeds
	}
	return err
}

func (e *editor) setTimeLimit(text string) error {
	if text == "" || text == "none" {
		text = "0"
	}
	limit, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil || limit < 0 {
		return fmt.Errorf("%q is no length of time; give a number and a unit, such as 500ms or 2s", text)
	}
	e.spec.TimeLimit = limit
	return nil
}

// parseCount reads a number also as the form shows it, with its thousands grouped.
func parseCount(text string) (int, error) {
	n, err := strconv.Atoi(strings.NewReplacer(",", "", "_", "").Replace(text))
	if err != nil || n < 1 {
		return 0, fmt.Errorf("%q is not a whole number of 1 or more", text)
	}
	return n, nil
}

func unlessZero[N int | time.Duration](n N) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(n)
}

// sentence gives a phrase its capital and its full stop.
func sentence(phrase string) string {
	if phrase == "" {
		return ""
	}
	return text.Capital(strings.TrimSuffix(phrase, ".")) + "."
}
