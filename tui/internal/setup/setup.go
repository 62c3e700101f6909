// Package setup is the dialog in which a match's agents, layout and options are
// changed. All its fields come from what the game declares.
package setup

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/tui/internal/ui"
)

// Ready is the message that gives a screen the fixture it asked for, or the
// reason why there is none.
type Ready struct {
	For     ui.Screen
	Fixture *games.Fixture
	Err     error
}

// Prepare returns the command that prepares a setup for a screen.
func Prepare(owner ui.Screen, game games.Game, s games.Setup) tea.Cmd {
	return func() tea.Msg {
		fixture, err := games.Prepare(game, s)
		return Ready{owner, fixture, err}
	}
}

// Title names a game for a header, with the edition of its course if it has several.
func Title(game, edition string) string { return strings.TrimSpace(game + " " + edition) }

// Place names a layout for a header, with its file unless it is built in.
func Place(name, source string) string {
	if strings.ContainsAny(source, `./\`) {
		const longest = 36
		if path := []rune(source); len(path) > longest {
			return "…" + string(path[len(path)-longest:])
		}
		return source
	}
	if strings.HasPrefix(name, "generated:") { // its parameters would crowd out all else
		return "generated"
	}
	return name
}

// ownLayout names a layout that was typed or edited.
const ownLayout = "your own"

var applyKey = ui.Bind("enter", "start", "enter")

type dialog struct {
	owner    ui.Screen
	game     games.Game
	info     games.Info
	setup    games.Setup
	own      string // the layout that it was opened on, if that is typed, edited or a file
	thinking bool   // the first seat must have thinking to show
	form     ui.Form
}

// Open opens the dialog on a fixture's setup. If it is accepted, owner gets a Ready
// with the new fixture. With thinking, the first seat's choices are those of a lens.
func Open(owner ui.Screen, from *games.Fixture, thinking bool) tea.Cmd {
	d := &dialog{owner: owner, game: from.Game, info: from.Info, thinking: thinking}
	if from.Layout.OnDisk() || from.Layout.Source == layouts.Inline {
		d.own = from.Setup.Layout
	}
	d.adopt(from)
	d.form.Fields = d.fields
	return ui.Open(d)
}

func (d *dialog) adopt(f *games.Fixture) {
	d.setup = f.Setup.With(nil)
	d.setup.Lens = ""
	if f.EditionWasFound() { // another agent may have another
		delete(d.setup.Options, games.EditionOption)
	}
}

func (*dialog) Dialog()       {}
func (*dialog) Init() tea.Cmd { return nil }

func (d *dialog) Keys() ui.Keys {
	keys := d.form.Keys(applyKey)
	keys.About = "Change what you like, then press enter to start again with it. To use a file of your own, select Layout and press e."
	return keys
}

func (d *dialog) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		if cmd, handled := d.form.Press(msg); handled || !key.Matches(msg, applyKey) {
			return cmd
		}
		return Prepare(d, d.game, d.setup.With(nil))
	case Ready:
		if msg.For != d {
			return nil
		}
		d.form.Problem = msg.Err
		if msg.Err == nil {
			return tea.Batch(ui.Leave(d), ui.Send(Ready{For: d.owner, Fixture: msg.Fixture}))
		}
	}
	return nil
}

func (d *dialog) Draw(c ui.Canvas) {
	d.form.Draw(c.Popup(72, d.form.Height()+2).Box("Options").Inset(1, 0))
	d.form.Prompt.Draw(c)
}

func (d *dialog) fields() (fields []ui.Field) {
	if d.thinking && len(d.info.Lenses) > 1 {
		fields = append(fields, d.lensField())
	}
	for seat := range d.setup.Agents {
		fields = append(fields, d.agentFields(seat)...)
	}
	fields = append(fields, d.layoutFields()...)
	for _, o := range d.info.Options {
		value, set := d.setup.Options[o.Name]
		if !set {
			value = o.Default
		}
		fields = append(fields, optionField(o, value, func(v string) { d.setup.Options[o.Name] = v }))
	}
	number := func(name, help string, least, most float64, value int64, choices []string, set func(int64)) {
		o := games.Option{Name: name, Help: help, Type: games.Whole, Min: least, Max: most, Choices: choices}
		fields = append(fields, optionField(o, strconv.FormatInt(value, 10), func(v string) { set(int64(games.Values{name: v}.Float(name))) }))
	}
	seed := d.setup.Seed
	number("seed", "decides all that is random", -1<<53, 1<<53, seed,
		[]string{fmt.Sprint(seed - 1), fmt.Sprint(seed), fmt.Sprint(seed + 1)}, func(n int64) { d.setup.Seed = n })
	number("max-steps", fmt.Sprintf("the game ends after this many %ss", d.info.Step), 1, 1e8, int64(d.setup.MaxSteps),
		nil, func(n int64) { d.setup.MaxSteps = int(n) })
	number("max-nodes", "the most nodes that one decision may expand", 1, 1e9, int64(d.setup.MaxNodes),
		nil, func(n int64) { d.setup.MaxNodes = int(n) })
	return fields
}

func (d *dialog) lens() lens.Kind {
	agent, _, _ := d.info.Agent(d.setup.Agents[0]) // only checked agents are stored
	return agent.Lens
}

// lensField starts afresh from the game's own example for each lens, but keeps a layout of the user's own that suits it.
func (d *dialog) lensField() ui.Field {
	field := ui.Field{Label: "Lens", Value: string(d.lens()), Set: func(value string) error {
		asked := games.Setup{Lens: lens.Kind(value), Seed: d.setup.Seed, Layout: d.own}
		example, err := games.Prepare(d.game, asked)
		if err != nil {
			asked.Layout = ""
			example, err = games.Prepare(d.game, asked)
		}
		if err == nil {
			d.adopt(example)
		}
		return err
	}}
	for _, l := range d.info.Lenses {
		field.Choices = append(field.Choices, string(l.Lens))
		if l.Lens == d.lens() {
			field.Help = l.Summary
		}
	}
	return field
}

func (d *dialog) agentFields(seat int) []ui.Field {
	agent, values, _ := d.info.Agent(d.setup.Agents[seat]) // only checked agents are stored
	field := ui.Field{Label: "Agent", Value: agent.Name, Help: agent.Summary, Typed: d.info.Courses != nil, Set: func(name string) error {
		name = ui.TypedPath(name)
		other, _, err := d.info.Agent(name)
		if err != nil {
			return err
		}
		if d.thinking && seat == 0 && other.Lens == "" && other.Program == nil {
			return fmt.Errorf("%s has no thinking to show here; watch it play instead", name)
		}
		d.setup.Agents[seat] = SwapAgent(d.info, d.setup.Agents[seat], name)
		return nil
	}}
	if field.Typed {
		field.Help += ". Press e to type the path of your own."
	}
	if len(d.setup.Agents) > 1 {
		field.Label = fmt.Sprintf("Agent %d", seat+1)
	}
	for _, other := range d.info.Agents {
		if !d.thinking || seat == 0 && other.Lens == agent.Lens || seat > 0 && other.Name != games.Human {
			field.Choices = append(field.Choices, other.Name)
		}
	}
	return append([]ui.Field{field}, specFields(agent.Name, agent.Options, values, &d.setup.Agents[seat])...)
}

// SwapAgent returns the spec of the named built-in agent, with those options of
// the old spec that suit it too.
func SwapAgent(info games.Info, old, name string) string {
	was, had, _ := info.Agent(old)
	agent, values, _ := info.Agent(name)
	changed := had.Changed(was.Options)
	for _, o := range agent.Options {
		if value, err := o.Parse(changed[o.Name]); err == nil {
			values[o.Name] = value
		}
	}
	return values.Spec(agent.Name, agent.Options)
}

func (d *dialog) layoutFields() []ui.Field {
	if len(d.info.Layouts) == 0 {
		return nil
	}
	field := ui.Field{Label: "Layout", Value: d.setup.Layout, Typed: true, Help: "A layout's name, or the path of a file", Set: func(value string) error {
		d.setup.Layout = ui.TypedPath(value)
		if value == ownLayout {
			d.setup.Layout = d.own
		}
		return nil
	}}
	if d.own != "" && !input.Exists(d.own) && !d.info.HasLayout(d.own) { // it is a text, which only this choice brings back
		field.Choices = []string{ownLayout}
		if d.setup.Layout == d.own {
			field.Value = ownLayout
		}
	}
	var below []ui.Field
	name, settings, _ := strings.Cut(strings.TrimPrefix(d.setup.Layout, layouts.BuiltInPrefix), ":")
	for _, layout := range d.info.Layouts {
		if !d.thinking || len(layout.Lenses) == 0 || slices.Contains(layout.Lenses, d.lens()) {
			field.Choices = append(field.Choices, layout.Name)
		}
		if values, err := games.ParseSettings(name, layout.Options, settings); layout.Name == name && err == nil {
			field.Value = name
			field.Help = layout.Summary + ". Press e to type the path of your own."
			below = specFields(name, layout.Options, values, &d.setup.Layout)
		}
	}
	return append([]ui.Field{field}, below...)
}

// specFields returns a field for each option that stands after the colon of a spec.
func specFields(name string, options []games.Option, values games.Values, spec *string) []ui.Field {
	fields := make([]ui.Field, len(options))
	for i, o := range options {
		fields[i] = optionField(o, values[o.Name], func(v string) {
			values[o.Name] = v
			*spec = values.Spec(name, options)
		})
		fields[i].Indent = true
	}
	return fields
}

func optionField(o games.Option, value string, set func(string)) ui.Field {
	field := ui.Field{
		Label: o.Name, Value: value, Help: o.Help, Choices: o.Choices, Typed: o.Type == games.Whole || o.Type == games.Number,
		Set: func(text string) error {
			checked, err := o.Parse(text)
			if err == nil {
				set(checked)
			}
			return err
		},
	}
	if o.Type == games.Switch {
		field.Choices = []string{"true", "false"}
	}
	return field
}
