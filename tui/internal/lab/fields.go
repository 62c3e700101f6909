package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/ui"
)

// rows returns the composer's form. Its last row runs the experiment.
func (c *composer) rows() []row {
	s := &c.spec
	rows := append(c.gameRows(), c.listRow("Agents", "The agents to compare. Each gets a bar in every figure.", s.Agents, c.agentList))
	rows = append(rows, c.agentOptionRows()...)
	if game, err := c.catalog.Find(c.info.Name); err == nil && experiments.HasTournaments(game) {
		rows = append(rows, c.matchRows()...)
	}
	rows = append(rows, c.listRow("Layouts", "Where they play. Each layout gets its own figures.", s.Layouts, c.layoutList))
	if s.GamesPerPair == 0 {
		rows = append(rows, c.typedRow("Seeds", "How many times to play each combination, with other luck each time. With two or more, the bars get 95% intervals.",
			strconv.Itoa(max(1, len(s.Seeds))), "", c.setSeeds))
	}
	return append(rows,
		c.stepLimitRow(),
		c.limitRow("Node limit", "A decision that expands more nodes ends its game, which is marked as limit.", &s.MaxNodes, c.info.MaxNodes),
		c.typedRow("Time limit", "The processor time allowed for one decision, such as 500ms or 2s. Leave it empty for none.",
			unlessZero(s.TimeLimit), "none", c.setTimeLimit),
		c.typedRow("Name", "Names the report and, unless you choose another, the folder.", s.Name, "", func(text string) error {
			s.Name = cmp.Or(text, starter(c.info).Name)
			return nil
		}),
		c.typedRow("Folder", "Where the results and the report go. Runs that are there already are not played again.",
			c.dir, c.folder(), func(text string) error {
				c.dir = ui.TypedPath(text)
				return nil
			}),
		row{label: "Run it", value: c.sum(), help: "Plays on every core, and writes the report to " + c.folder() + ".", choose: c.run},
	)
}

// gameRows are the game and its options.
func (c *composer) gameRows() []row {
	game := row{label: "Game", value: c.info.Title, help: sentence(c.info.Summary), turn: c.turnGame, choose: func() tea.Cmd { return c.turnGame(1) }}
	var options []row
	for _, option := range c.info.Options {
		options = append(options, c.optionRow(option, c.spec.Options))
	}
	return append([]row{game}, c.fold("  its options", "figures", options)...)
}

// fold keeps the rows of options that are set, and has one row that unfolds the rest.
func (c *composer) fold(label, gain string, options []row) (rows []row) {
	var folded []string
	for _, r := range options {
		if r.quiet && !c.unfolded[label] {
			folded = append(folded, strings.TrimSpace(r.label))
		} else {
			rows = append(rows, r)
		}
	}
	if folded == nil {
		return rows
	}
	return append(rows, row{
		label: label, value: strings.Join(folded, ", "), quiet: true,
		help: "Press enter to list them. Each value that you tick gets " + gain + " of its own.",
		choose: func() tea.Cmd {
			c.unfolded[label] = true
			return nil
		},
	})
}

// turnGame turns to the catalog's next game or the one before, and keeps this one's spec.
func (c *composer) turnGame(by int) tea.Cmd {
	at := slices.IndexFunc(c.catalog, func(g games.Game) bool { return g.Info().Name == c.info.Name })
	next := c.catalog[(at+by+len(c.catalog))%len(c.catalog)]
	c.drafts[c.info.Name], c.info = c.spec, next.Info()
	draft, started := c.drafts[c.info.Name]
	if !started {
		draft = clone(starter(c.info))
	}
	if !started && c.spec.GamesPerPair > 0 && experiments.HasTournaments(next) {
		draft = clone(starterTournament(c.info))
	}
	c.spec = draft
	return c.check()
}

func (c *composer) listRow(label, help string, ticked []string, open func() *checklist) row {
	return row{label: label, value: cmp.Or(strings.Join(ticked, ", "), "none"), help: help, choose: func() tea.Cmd {
		c.ticking = open()
		return nil
	}}
}

func (c *composer) optionRow(option games.Option, axes map[string][]string) row {
	help := sentence(option.Help) + " Tick several values to compare them."
	r := c.listRow("  "+option.Name, help, axes[option.Name], func() *checklist { return c.optionList(option, axes, help) })
	if len(axes[option.Name]) == 0 {
		r.value, r.quiet = option.Default, true
	}
	return r
}

// typedRow is a row whose value is typed. While that is empty it shows the fallback.
func (c *composer) typedRow(label, help, value, fallback string, set func(string) error) row {
	return row{label: label, value: cmp.Or(value, fallback), quiet: value == "", help: help, choose: func() tea.Cmd {
		c.ask(label, help, value, set)
		return nil
	}}
}

func (c *composer) ask(title, hint, initial string, set func(string) error) {
	c.prompt.Ask(title, hint, initial, func(text string) (tea.Cmd, error) {
		if err := set(text); err != nil {
			return nil, err
		}
		return c.check(), nil
	})
}

func (c *composer) stepLimitRow() row {
	const backstop = 1_000_000 // a default so high is there only for a game that its rules fail to end
	r := c.limitRow(capital(c.info.Step)+" limit", "A game that lasts longer is ended, and marked as limit.", &c.spec.MaxSteps, c.info.MaxSteps)
	if r.quiet && c.info.MaxSteps >= backstop {
		r.value = "the rules' own"
	}
	return r
}

func (c *composer) limitRow(label, help string, limit *int, fallback int) row {
	help += " Leave it empty for " + lens.Count(fallback) + "."
	return c.typedRow(label, help, unlessZero(*limit), lens.Count(fallback), func(text string) error {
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

func (c *composer) setSeeds(text string) error {
	count, err := parseCount(text)
	if err != nil || count == len(c.spec.Seeds) {
		return err
	}
	first := int64(1)
	if len(c.spec.Seeds) > 0 {
		first = c.spec.Seeds[0]
	}
	seeds, err := experiments.Seeds(first, count)
	if err == nil {
		c.spec.Seeds = seeds
	}
	return err
}

func (c *composer) setTimeLimit(text string) error {
	if text == "" || text == "none" {
		text = "0"
	}
	limit, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil || limit < 0 {
		return fmt.Errorf("%q is no length of time; give a number and a unit, such as 500ms or 2s", text)
	}
	c.spec.TimeLimit = limit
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
	return capital(strings.TrimSuffix(phrase, ".")) + "."
}

func capital(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}
