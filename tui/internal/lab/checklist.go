package lab

import (
	"errors"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	tickKey = ui.Bind("enter", "tick", "enter")
	typeKey = ui.Bind("e", "type a value", "e")
	doneKey = ui.Bind("esc", "back", "esc")
)

// firstChoice is the row of a checklist's first choice. Above it, where it cannot be missed, a value is typed.
const firstChoice = 1

// choice is something that can be ticked.
type choice struct {
	value, summary string
	help           string
	options        []games.Option // what may follow it after a colon
	typed          bool           // it is the user's own, so editing replaces it
}

// checklist edits one of a spec's lists. Each tick takes effect at once, so
// leaving it loses nothing.
type checklist struct {
	owner       *editor
	title, hint string
	others      string // what may be typed, in a few words
	choices     []choice
	ticked      []string
	// parse checks a typed value and returns its standard spelling.
	parse func(text string) (string, error)
	store func(ticked []string)
	list  ui.List
}

func (e *editor) agentList() *checklist {
	return e.playerList("Agents", e.spec.Agents, func(ticked []string) {
		e.spec.Agents = ticked
		e.dropUnusedOptions()
	})
}

// playerList offers the game's agents, and takes the user's own.
func (e *editor) playerList(title string, ticked []string, store func([]string)) *checklist {
	l := &checklist{
		owner: e, title: title, hint: "An agent's name, with any options after a colon (name:option=value), or the path of a Python agent or of a folder of them.",
		store: store, others: "a Python agent, or a folder of submissions",
		parse: func(text string) (string, error) {
			path := ui.TypedPath(text)
			agent, values, err := e.info.Agent(text)
			if input.Exists(path) && (err != nil || path != agent.Name) || strings.ContainsAny(text, "*/") {
				return path, nil // the editor's check reads it
			}
			if err != nil {
				return "", err
			}
			if agent.Name == games.Human {
				return "", errors.New("a person cannot play in an experiment; name one of the other agents")
			}
			return values.Spec(agent.Name, agent.Options), nil
		},
	}
	for _, agent := range e.info.Agents {
		if agent.Name != games.Human && e.canPlay(agent.Name, title == opponentsTitle) {
			l.choices = append(l.choices, named(agent.Name, agent.Summary, agent.Options))
		}
	}
	return l.with(ticked)
}

// canPlay reports whether an agent is fit for the spec's games of two, if it has such.
func (e *editor) canPlay(agent string, opposing bool) bool {
	game, err := e.catalog.Find(e.info.Name)
	if err == nil && (opposing || e.spec.GamesPerPair+len(e.spec.Versus) > 0) {
		_, err = game.Complete(games.Setup{Agents: []string{agent, e.info.DefaultOpponent}, Options: map[string]string{}})
	}
	return err == nil
}

func (e *editor) layoutList() *checklist {
	l := &checklist{
		owner: e, title: "Layouts", others: "a layout file", hint: "The path of a layout file, or a generator's name with options after a colon.",
		store: func(ticked []string) { e.spec.Layouts = ticked },
		parse: func(text string) (string, error) { return ui.TypedPath(text), nil }, // the editor's check reads it
	}
	l.choices = xslices.Map(e.info.Layouts, func(layout games.LayoutInfo) choice { return named(layout.Name, layout.Summary, layout.Options) })
	return l.with(e.spec.Layouts)
}

func (e *editor) optionList(option games.Option, axes map[string][]string, help string) *checklist {
	l := &checklist{owner: e, title: option.Name, hint: sentence(option.Help), parse: option.Parse, store: func(ticked []string) {
		axes[option.Name] = ticked
		if len(ticked) == 0 {
			delete(axes, option.Name)
		}
	}}
	values := option.Choices
	if option.Type == games.Switch {
		values = []string{"false", "true"}
	}
	if !slices.Contains(values, option.Default) {
		values = append([]string{option.Default}, values...)
	}
	for _, value := range values {
		item := choice{value: value, help: help}
		if value == option.Default {
			item.summary = "the default, used if nothing is ticked"
		}
		l.choices = append(l.choices, item)
	}
	return l.with(axes[option.Name])
}

func named(name, summary string, options []games.Option) choice {
	item := choice{value: name, summary: summary, help: sentence(summary), options: options}
	if len(options) > 0 {
		item.help += " Press e to add one with other options: " + defaults(options)
	}
	return item
}

func defaults(options []games.Option) string {
	return strings.Join(xslices.Map(options, func(o games.Option) string { return o.Name + "=" + o.Default }), ", ")
}

// with ticks the given values, and lists those that the game does not.
func (l *checklist) with(ticked []string) *checklist {
	l.ticked, l.list.At = ticked, firstChoice
	for _, value := range ticked {
		l.offer(value)
	}
	return l
}

// offer returns the index of a value, which is added if it is new.
func (l *checklist) offer(value string) int {
	if i := slices.IndexFunc(l.choices, func(c choice) bool { return c.value == value }); i >= 0 {
		return i
	}
	l.choices = append(l.choices, choice{value: value, typed: true, help: "Press e to edit it."})
	return len(l.choices) - 1
}

func (l *checklist) tick(value string, on bool) {
	l.ticked = slices.DeleteFunc(slices.Clone(l.ticked), func(v string) bool { return v == value })
	if on {
		l.ticked = append(l.ticked, value)
	}
	l.store(l.ticked)
}

func (l *checklist) rows() []ui.Row {
	rows := []ui.Row{{Label: "Type another", Value: l.others, Quiet: true, Help: l.hint, Choose: func() tea.Cmd {
		l.ask(choice{})
		return nil
	}}}
	for _, item := range l.choices {
		on, box := slices.Contains(l.ticked, item.value), "[ ] "
		if on {
			box = "[x] "
		}
		rows = append(rows, ui.Row{Label: box + item.value, Value: item.summary, Quiet: true, Help: item.help, Choose: func() tea.Cmd {
			l.tick(item.value, !on)
			return l.owner.check()
		}})
	}
	return append(rows,
		ui.Row{Label: "Done", Help: "Back to the experiment, with what is ticked.", Choose: func() tea.Cmd {
			l.owner.checklist = nil
			return nil
		}})
}

func (l *checklist) press(k tea.KeyMsg) tea.Cmd {
	switch {
	case !key.Matches(k, typeKey):
		return l.list.Press(k, l.rows())
	case l.list.At >= firstChoice && l.list.At < firstChoice+len(l.choices):
		l.ask(l.choices[l.list.At-firstChoice])
	default:
		l.ask(choice{})
	}
	return nil
}

// ask prompts for a value, starting from one that is listed.
func (l *checklist) ask(from choice) {
	initial, hint := "", l.hint
	if from.typed {
		initial = from.value
	} else if len(from.options) > 0 {
		initial = from.value + ":"
		hint = "Type option=value, with commas between several. The defaults are " + defaults(from.options)
	}
	l.owner.ask(l.title, hint, initial, func(text string) error {
		if rest, begun := strings.CutPrefix(text, from.value+":"); begun && !from.typed && rest != "" && !strings.Contains(rest, "=") {
			if input.Exists(ui.TypedPath(rest)) || strings.ContainsAny(rest, `*/\.`) {
				text = rest // a path was typed where options were awaited
			}
		}
		if text == "" {
			return errors.New("type a value, or press esc")
		}
		value, err := l.parse(text)
		if err != nil {
			return err
		}
		if from.typed {
			l.tick(from.value, false)
			l.choices = slices.DeleteFunc(l.choices, func(c choice) bool { return c.value == from.value })
		}
		l.list.At = firstChoice + l.offer(value)
		l.tick(value, true)
		return nil
	})
}
