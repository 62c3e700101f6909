package experiments

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// Batch is a checked Spec with its layouts loaded, ready to run.
type Batch struct {
	asked    Spec // as given
	spec     Spec // complete, in standard spelling, with absolute paths
	info     games.Info
	cells    []plannedCell
	fixtures []*games.Fixture        // one for each cell
	declared map[string]games.Option // the cells' options, by their names as factors
	warnings []string

	mu      sync.Mutex
	running bool
	dir     string
	command []string
	notes   []string // what was found amiss in the folder
	runs    []*Run   // by slot, nil while missing
}

// Prepare checks every combination that a spec asks for, and writes nothing.
// What is wrong with the spec comes back as an *input.Error.
func Prepare(catalog games.Catalog, spec Spec) (*Batch, error) {
	if spec.Game == "" {
		return nil, spec.origin.atKey("game", input.Errorf(`the spec names no game; add a line such as game = "%s"`, someGame(catalog)))
	}
	game, err := catalog.Find(spec.Game)
	if err != nil {
		return nil, spec.origin.atKey("game", err)
	}
	b := &Batch{asked: spec, spec: spec, info: game.Info(), declared: map[string]games.Option{}}
	for _, step := range []func() error{b.checkNames, b.checkAgents, b.checkSeats, b.checkOptions} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	if err := b.lay(game); err != nil {
		return nil, err
	}
	if err := b.checkFigures(); err != nil {
		return nil, err
	}
	b.runs = make([]*Run, b.Total())
	return b, nil
}

// Total returns the number of runs in the batch.
func (b *Batch) Total() int { return len(b.cells) * len(b.spec.Seeds) }

// Name returns the experiment's name, which is fit to name its folder.
func (b *Batch) Name() string { return b.spec.Name }

func someGame(catalog games.Catalog) string {
	if len(catalog) == 0 {
		return "NAME"
	}
	return catalog[0].Info().Name
}

func (b *Batch) checkNames() error {
	s := &b.spec
	s.Game, s.Name = b.info.Name, cmp.Or(s.Name, b.info.Name)
	if strings.ContainsAny(s.Name, `/\`) || strings.Trim(s.Name, ".") == "" || strings.ContainsFunc(s.Name, unicode.IsControl) {
		return s.origin.atKey("name", input.Errorf("the name %q cannot name a folder; use letters, digits and dashes, and put the rest in the title", s.Name))
	}
	if s.Seeds = unique(s.Seeds); len(s.Seeds) == 0 {
		s.Seeds = []int64{1}
	}
	if s.FixedLength && s.MaxSteps == 0 {
		return s.origin.atKey("fixed_length", input.Errorf("fixed_length needs the length; add a line such as max_steps = 50"))
	}
	return nil
}

func (b *Batch) checkAgents() error {
	s := &b.spec
	if len(s.Agents) == 0 {
		return s.origin.atKey("agents", input.Errorf(`the spec lists no agents; add a line such as agents = ["%s"]`, b.info.DefaultAgent))
	}
	for _, spec := range slices.Concat(s.Agents, s.Versus, s.Opponents) {
		agent, _, err := b.info.Agent(spec)
		if err == nil && agent.Name == games.Human {
			err = input.Errorf("%s needs a keyboard and cannot play in a batch; use `frontier play %s`", games.Human, s.Game)
		}
		if err != nil {
			return s.origin.atValue(spec, err)
		}
	}
	s.Agents, s.Versus = unique(s.Agents), slices.Clone(s.Versus)
	for i, spec := range s.Versus {
		s.Versus[i] = b.standard(spec)
	}
	s.Versus = unique(s.Versus)
	return nil
}

func (b *Batch) checkOptions() (err error) {
	s := &b.spec
	var ofAgents []games.Option
	for _, spec := range s.Agents {
		agent, _, _ := b.info.Agent(spec)
		ofAgents = append(ofAgents, agent.Options...)
	}
	if s.Options, err = s.checkAxes(s.Game+" option", b.info.Options, s.Options); err != nil {
		return err
	}
	s.AgentOptions, err = s.checkAxes("option of these agents", ofAgents, s.AgentOptions)
	return err
}

// checkAxes returns the axes in standard spelling, without repeated values.
func (s *Spec) checkAxes(what string, options []games.Option, axes map[string][]string) (map[string][]string, error) {
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = option.Name
	}
	checked := map[string][]string{}
	for _, key := range slices.Sorted(maps.Keys(axes)) {
		name := strings.ToLower(key)
		i := slices.Index(names, name)
		_, misplaced := new(Spec).fields(new(seedKeys))[plainKey(key)]
		var err error
		switch {
		case i < 0 && misplaced:
			err = input.Errorf("%s is no %s; move the line above the first [table]", key, what)
		case i < 0:
			err = input.Unknown(what, key, unique(names))
		case checked[name] != nil:
			err = input.Errorf("%s is set twice; keep one", name)
		case len(axes[key]) == 0:
			err = input.Errorf("%s has no values; give one or remove it", name)
		default:
			checked[name], err = parseAll(options[i], axes[key])
		}
		if err != nil {
			return nil, s.origin.atKey(key, err)
		}
	}
	return checked, nil
}

func parseAll(option games.Option, values []string) (parsed []string, err error) {
	parsed = make([]string, len(values))
	for i, value := range values {
		if parsed[i], err = option.Parse(value); err != nil {
			return nil, err
		}
	}
	return unique(parsed), nil
}

// standard returns the standard spelling of an agent, if the game knows it.
func (b *Batch) standard(spec string) string {
	if agent, values, err := b.info.Agent(spec); err == nil {
		return values.Spec(agent.Name, agent.Options)
	}
	return spec
}

// entrant is an agent in a seat, with the spec's agent options applied.
type entrant struct {
	spec     string
	options  map[string]string
	opponent string // one of the spec's Versus, or empty
	seat     int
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

func (b *Batch) entrants() (list []entrant) {
	seen := map[string]bool{}
	for _, spec := range b.spec.Agents {
		agent, values, _ := b.info.Agent(spec)
		for _, options := range product(b.openAxes(spec)) {
			maps.Copy(values, options)
			if full := values.Spec(agent.Name, agent.Options); !seen[full] {
				seen[full] = true
				list = append(list, b.spec.pairings(entrant{spec: full, options: options})...)
			}
		}
	}
	return list
}

// checkSize refuses too large a batch before any of it is spelt out.
func (b *Batch) checkSize() error {
	s, agents := b.spec, 0.0
	for _, spec := range s.Agents {
		agents += size(b.openAxes(spec))
	}
	cells := agents * float64(len(s.seats())) * float64(max(len(s.Versus), 1)) * float64(max(len(s.Layouts), 1)) * size(s.Options)
	switch runs := cells * float64(len(s.Seeds)); {
	case cells > mostCells:
		return input.Errorf("this batch has %.0f combinations of agent, layout and options, and the limit is %d; split it", cells, mostCells)
	case runs > mostRuns:
		return input.Errorf("this batch has %.0f runs, and the limit is %d; use fewer seeds, or split it", runs, mostRuns)
	}
	return nil
}

// lay prepares a fixture for every cell: by layout, then options, then agent, opponent and seat.
func (b *Batch) lay(game games.Game) error {
	if err := b.checkSize(); err != nil {
		return err
	}
	refs, entrants, variants := b.spec.Layouts, b.entrants(), product(b.spec.Options)
	if len(refs) == 0 {
		refs = []string{""}
	}
	b.spec.Layouts = nil
	ids := map[string]int{}
	for _, ref := range refs {
		ref, err := b.settle(game, ref, entrants[0], variants[0])
		if err != nil {
			return err
		}
		if slices.Contains(b.spec.Layouts, ref) {
			continue
		}
		b.spec.Layouts = append(b.spec.Layouts, ref)
		for _, options := range variants {
			for _, e := range entrants {
				f, err := games.Prepare(game, b.setup(ref, e, options))
				if err != nil {
					return err
				}
				b.add(f, ref, options, e, ids)
			}
		}
	}
	b.warnings = unique(b.warnings)
	labelLayouts(b.cells)
	return nil
}

// setup asks for a cell under seed 1, whatever the batch's seeds, so that the
// cell's identity does not depend on them.
func (b *Batch) setup(layout string, e entrant, options map[string]string) games.Setup {
	s := b.spec
	return games.Setup{
		Layout: layout, Agents: b.lineUp(e), Options: options, Seed: 1,
		MaxSteps: s.MaxSteps, MaxNodes: s.MaxNodes, TimeLimit: s.TimeLimit,
	}
}

// settle finds a layout once, and returns a name for it that every agent and
// every working directory will read alike.
func (b *Batch) settle(game games.Game, ref string, e entrant, options map[string]string) (string, error) {
	from := b.spec.origin
	f, err := games.Prepare(game, b.setup(ref, e, options))
	if err != nil && !looksLikePath(ref) && from.lineOfValue(ref) > 0 && hasFileNamed(from.beside(ref)) {
		f, err = games.Prepare(game, b.setup(from.beside(ref), e, options))
	}
	switch {
	case err != nil && strings.Contains(err.Error(), ref):
		return "", from.atValue(ref, err)
	case err != nil:
		return "", b.blameSeats(game, ref, e, options, err)
	case f.Layout.OnDisk():
		return absolute(f.Layout.Source), nil
	}
	return f.Layout.Name, nil // of a generated layout, with its settings
}

func (b *Batch) add(f *games.Fixture, layout string, options map[string]string, e entrant, ids map[string]int) {
	c := plannedCell{
		ID: f.Key(), Agent: f.Setup.Agents[e.seat], Opponent: e.opponent, Seat: e.seat, AgentOptions: e.options, Options: options,
		Values: b.values(f, e.seat), Scoring: f.Rules.Scoring(),
		LayoutName: f.Layout.Name, LayoutSource: f.Layout.Source, LayoutDigest: digest(f.Layout.Text),
		Asked: askedSetup{layout, f.Setup.Agents, f.Lens()}, spec: &b.spec,
	}
	if f.Layout.Seeded {
		// One seed's maze does not tell generators apart, so their settings count too.
		c.ID = digest(c.ID + f.Layout.Name)
	}
	if e.seat > 0 { // an agent that plays itself has the same line-up in every seat
		c.ID = digest(fmt.Sprint(c.ID, " ", e.seat))
	}
	if ids[c.ID]++; ids[c.ID] > 1 { // such as two files with the same maze
		c.ID = fmt.Sprintf("%s-%d", c.ID, ids[c.ID])
	}
	b.cells, b.fixtures = append(b.cells, c), append(b.fixtures, f)
	b.warnings = append(b.warnings, f.Warnings()...)
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

func size(axes map[string][]string) float64 {
	n := 1.0
	for _, values := range axes {
		n *= float64(len(values))
	}
	return n
}

// product returns every way to take one value from each axis.
func product(axes map[string][]string) []map[string]string {
	all := []map[string]string{{}}
	for _, name := range slices.Sorted(maps.Keys(axes)) {
		var longer []map[string]string
		for _, start := range all {
			for _, value := range axes[name] {
				next := maps.Clone(start)
				next[name] = value
				longer = append(longer, next)
			}
		}
		all = longer
	}
	return all
}

// unique returns a copy of list with only the first of equal items.
func unique[T comparable](list []T) (kept []T) {
	seen := make(map[T]bool, len(list))
	for _, item := range list {
		if !seen[item] {
			seen[item], kept = true, append(kept, item)
		}
	}
	return kept
}
