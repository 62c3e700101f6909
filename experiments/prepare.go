package experiments

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// Batch is a checked Spec with its layouts loaded, ready to run.
type Batch struct {
	prepared

	inputs *inputLog // while it runs

	mu      sync.Mutex
	running bool
	dir     string
	command []string
	notes   []string // what was found amiss in the folder
}

// prepared is what a spec comes to.
type prepared struct {
	catalog  games.Catalog
	asked    Spec // as given
	spec     Spec // complete, in standard spelling, with absolute paths
	game     games.Game
	info     games.Info
	cells    []plannedCell
	fixtures []*games.Fixture        // one for each cell
	declared map[string]games.Option // the cells' options, by their names as factors
	warnings []string
	total    int

	// The spec's lists, with the submissions in place of their folders and patterns.
	agents, versus, opponents []string
	submissions               []Submission
	submitted                 map[string]int    // the index of each in submissions
	identities                map[string]string // of those that play in copies
	tops                      map[string]string // the folder of each that was named by its path

	class     *roster.Class // nil if no folder, archive or pattern is named
	classRefs []string      // those that are
	leftOut   []LeftOut

	home            string // the experiment's folder, which holds the roster and what is unpacked
	homeIsTemporary bool

	runs []*Run // by slot, nil while missing
}

// Prepare checks every combination that a spec asks for, and leaves nothing on disk.
// What is wrong with the spec comes back as an *input.Error.
func Prepare(catalog games.Catalog, spec Spec) (*Batch, error) {
	temporary := filepath.Join(os.TempDir(), "frontier-class-"+rand.Text()) // made only if something is unpacked
	defer func() { _ = os.RemoveAll(temporary) }()
	return prepare(prepared{catalog: catalog, asked: spec, home: temporary, homeIsTemporary: true}, nil)
}

// PrepareIn is Prepare for a batch that is to run in the folder dir. It reads a class's roster there, and unpacks its archives.
// The entered submissions, which may be nil, come before the spec's agents.
func PrepareIn(catalog games.Catalog, spec Spec, dir string, entered []Submission) (*Batch, error) {
	agents := xslices.Map(entered, func(s Submission) string { return s.Agent })
	spec.Agents = append(agents, spec.Agents...)
	return prepare(prepared{catalog: catalog, asked: spec, home: homeOf(dir)}, entered)
}

func prepare(p prepared, entered []Submission) (*Batch, error) {
	spec := p.asked
	catalog := p.catalog
	if spec.Game == "" {
		return nil, spec.source.atKey("game", input.Errorf(`the spec names no game; add a line such as game = "%s"`, someGame(catalog)))
	}
	game, err := catalog.FindForBatch(spec.Game)
	if err != nil {
		return nil, spec.source.atKey("game", err)
	}
	p.spec = spec
	p.game = game
	p.info = game.Info()
	p.declared = map[string]games.Option{}
	p.submitted = map[string]int{}
	p.identities = map[string]string{}
	p.tops = map[string]string{}
	b := &Batch{prepared: p}
	for _, s := range entered {
		b.enter(s)
	}
	steps := []func() error{
		b.checkNames, b.resolveNames, b.checkTournament, b.checkAgents, b.findOwnFiles, b.checkSeats, b.checkOptions, b.resolveEdition, b.buildCells, b.checkFigures,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	final := b.spec // a copy, so that results do not keep the batch and its fixtures alive
	final.submissions = b.submissions
	for i := range b.cells {
		b.cells[i].spec = &final
	}
	b.runs = make([]*Run, len(b.cells)*len(b.spec.Seeds))
	return b, nil
}

// Total returns the number of runs in the batch.
func (b *Batch) Total() int { return b.total }

// DefaultFolder returns the folder in which an experiment is kept if none is named.
func (s Spec) DefaultFolder() string {
	return filepath.Join("results", cmp.Or(s.Name, strings.ToLower(s.Game)))
}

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
	s.Game = b.info.Name
	s.Name = cmp.Or(s.Name, b.info.Name)
	if !namesFolder(s.Name, runtime.GOOS) {
		return s.source.atKey("name", input.Errorf("the name %q cannot name a folder; use letters, digits and dashes, and put the rest in the title", s.Name))
	}
	s.Seeds = xslices.Unique(s.Seeds)
	if len(s.Seeds) == 0 {
		s.Seeds = []int64{1}
	}
	if s.FixedLength && s.MaxSteps == 0 {
		return s.source.atKey("fixed_length", input.Errorf("fixed_length needs the length; add a line such as max_steps = 50"))
	}
	return nil
}

func (b *Batch) checkAgents() (err error) {
	s := &b.spec
	if len(s.Agents) == 0 {
		return s.source.atKey("agents", input.Errorf(`the spec lists no agents; add a line such as agents = ["%s"]`, b.info.DefaultAgent))
	}
	for _, lists := range [][2]*[]string{{&s.Agents, &b.agents}, {&s.Versus, &b.versus}, {&s.Opponents, &b.opponents}} {
		if *lists[1], err = b.expandAgents(lists[0]); err != nil {
			return err
		}
	}
	b.listLeftOut()
	b.labelSubmissions()
	for _, spec := range slices.Concat(b.agents, b.versus, b.opponents) {
		agent, _, err := b.info.Agent(spec)
		if err == nil && agent.Name == games.Human {
			err = input.Errorf("%s needs a keyboard and cannot play in a batch; use `frontier play %s`", games.Human, s.Game)
		}
		if err != nil {
			return s.source.atValue(spec, err)
		}
	}
	s.Agents, b.agents = xslices.Unique(s.Agents), xslices.Unique(b.agents)
	for _, list := range []*[]string{&s.Versus, &b.versus} {
		for i, spec := range *list {
			(*list)[i] = b.standard(spec)
		}
		*list = xslices.Unique(*list)
	}
	return nil
}

func (b *Batch) checkOptions() (err error) {
	s := &b.spec
	var ofAgents []games.Option
	for _, spec := range b.agents {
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
	names := xslices.Map(options, func(option games.Option) string { return option.Name })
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
			err = input.Unknown(what, key, xslices.Unique(names))
		case checked[name] != nil:
			err = input.Errorf("%s is set twice; keep one", name)
		case len(axes[key]) == 0:
			err = input.Errorf("%s has no values; give one or remove it", name)
		default:
			checked[name], err = parseAll(options[i], axes[key])
		}
		if err != nil {
			return nil, s.source.atKey(key, err)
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
	return xslices.Unique(parsed), nil
}

// standard returns the standard spelling of an agent, if the game knows it.
func (b *Batch) standard(spec string) string {
	if agent, values, err := b.info.Agent(spec); err == nil && b.builtIn(spec) {
		return values.Spec(agent.Name, agent.Options)
	}
	return b.resolveAgent(spec)
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

func countCombinations(axes map[string][]string) float64 {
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
