package games

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// The largest limits that a Setup may ask for.
const (
	maxStepLimit = 100_000_000
	maxNodeLimit = 1_000_000_000
)

// Setup asks for a match. Whatever is left empty gets the game's default, apart
// from the seed, for which 0 is a seed like any other.
type Setup struct {
	Layout    string    // a name or a path
	Agents    []string  // in seat order, as for Info.Agent
	Lens      lens.Kind // asks for the defaults that suit this lens
	Example   bool      // it is to be stepped through, so a default layout should show the lens at once
	Options   map[string]string
	Seed      int64
	MaxSteps  int
	MaxNodes  int           // for one decision
	TimeLimit time.Duration // for one decision

	// SmallSearches asks a [Diagnoser] to try a search on its small layouts alone, as the caller plays the assignment's itself.
	SmallSearches bool

	// These change no result.
	Pace  int               // the steps a second at which a screen begins to play
	Saves map[string]string // the value of each Flag that is to save the game, by its name
}

// With returns a copy of the setup that has its own agents and options, and some options more.
func (s Setup) With(options map[string]string) Setup {
	own := map[string]string{}
	maps.Copy(own, s.Options)
	maps.Copy(own, options)
	s.Options = own
	s.Agents = slices.Clone(s.Agents)
	return s
}

// Fixture is a checked Setup with its layout loaded, ready to be played any
// number of times, also at once. Its fields are for reading.
type Fixture struct {
	Game   Game
	Info   Info
	Setup  Setup // complete, in standard spelling, with only the options that differ from their defaults
	Layout layouts.File
	Rules  Rules
	Traits Traits // of the Rules

	options Values
	seats   []Seat
	unused  []string
	branch  *branch // nil unless it starts from a position of a record

	editionFound bool

	digests []func() string // of the files that name each program among the agents
	known   *sync.Map       // a knownAgent by its spec, shared with the fixtures from Another
}

// Prepare checks a setup and loads its layout. What is wrong with the setup
// comes back as an *input.Error.
func Prepare(game Game, s Setup) (*Fixture, error) {
	return newFixture(game).prepare(s, nil)
}

func newFixture(game Game) *Fixture {
	return &Fixture{Game: game, Info: game.Info(), known: new(sync.Map)}
}

// Another prepares another match of the same game. A program that it has in common with f,
// or with others made from f, is not read again: in a tournament each has hundreds of matches.
func (f *Fixture) Another(s Setup) (*Fixture, error) {
	return (&Fixture{Game: f.Game, Info: f.Info, known: f.known}).prepare(s, f)
}

func (f *Fixture) prepare(s Setup, previous *Fixture) (*Fixture, error) {
	given := s
	s, err := f.complete(s)
	if err != nil {
		return nil, err
	}
	if err := s.checkLimits(); err != nil {
		return nil, err
	}
	if f.options, err = CheckOptions(f.Info.Name, f.Info.Options, s.Options); err != nil {
		return nil, err
	}
	s.Options = f.options.Changed(f.Info.Options)
	for i, spec := range s.Agents {
		agent, values, err := f.agent(spec)
		if err != nil {
			return nil, err
		}
		s.Agents[i] = values.Spec(agent.Name, agent.Options)
		seat := Seat{Index: i, Agent: agent.Name, Options: values}
		if agent.Program != nil {
			seat.Process = &Process{Program: *agent.Program, Course: agent.Course, Cache: agent.cache}
			f.digests = append(f.digests, agent.digest)
		}
		f.seats = append(f.seats, seat)
	}
	f.Setup = s
	f.Setup.MaxNodes = cmp.Or(s.MaxNodes, f.Info.MaxNodes)
	if err := f.load(previous); err != nil {
		return nil, err
	}
	if f.Layout.Source == layouts.BuiltIn && strings.HasPrefix(given.Layout, layouts.BuiltInPrefix) {
		f.Setup.Layout = given.Layout // so that it stays the built-in one if the setup is given another agent
	}
	f.noteUnused(len(given.Agents), given.Options)
	f.editionFound = cmp.Or(given.Options[EditionOption], AutoEdition) == AutoEdition
	f.Setup.MaxSteps = cmp.Or(s.MaxSteps, f.Traits.MaxSteps, f.Info.MaxSteps)
	f.Setup.TimeLimit = cmp.Or(s.TimeLimit, f.Traits.TimeLimit)
	return f, nil
}

// complete returns a copy of a setup in which the game has filled in what was left open.
func (f *Fixture) complete(s Setup) (Setup, error) {
	s = s.With(nil)
	if err := f.dropPrefixes(&s); err != nil {
		return s, err
	}
	if err := f.completeLens(&s); err != nil {
		return s, err
	}
	return f.Game.Complete(s)
}

// knownAgent is an agent with the digest of its program, if it has one.
type knownAgent struct {
	AgentInfo
	values Values
	digest func() string // reads the files when it is first called, as only a batch does
	cache  *sync.Map
}

// agent is Info.Agent, but works out each agent once. The values are shared, and for reading.
func (f *Fixture) agent(spec string) (knownAgent, Values, error) {
	if known, ok := f.known.Load(spec); ok {
		return known.(knownAgent), known.(knownAgent).values, nil
	}
	info, values, err := f.Info.Agent(spec)
	if err != nil {
		return knownAgent{}, nil, err
	}
	agent := knownAgent{AgentInfo: info, values: values}
	if info.Program != nil {
		agent.digest = sync.OnceValue(func() string { return digestFiles(info.Program.namedFiles()) })
		agent.cache = new(sync.Map)
	}
	f.known.Store(spec, agent)
	return agent, values, nil
}

func (s Setup) checkLimits() error {
	switch {
	case s.MaxSteps < 0 || s.MaxSteps > maxStepLimit:
		return input.Errorf("the step limit must be from 1 to %d, not %d", maxStepLimit, s.MaxSteps)
	case s.MaxNodes < 0 || s.MaxNodes > maxNodeLimit:
		return input.Errorf("the node limit must be from 1 to %d, not %d", maxNodeLimit, s.MaxNodes)
	case s.TimeLimit < 0:
		return input.Errorf("the time limit must be positive, not %v", s.TimeLimit)
	}
	return nil
}

// completeLens makes the lens and the first seat's agent agree: either one, if
// left open, follows from the other.
func (f *Fixture) completeLens(s *Setup) error {
	if len(s.Agents) == 0 {
		s.Agents = []string{""}
	}
	if s.Lens != "" {
		asked, err := f.Info.Lens(s.Lens)
		if err != nil {
			return err
		}
		s.Lens = asked.Lens
		if s.Agents[0] == "" {
			s.Agents[0], s.Example = asked.Agent, true
		}
	}
	if s.Agents[0] == "" {
		return nil
	}
	agent, _, err := f.agent(s.Agents[0])
	switch {
	case err != nil:
		return err
	case s.Lens == "":
		s.Lens = agent.Lens
	case agent.Program == nil && agent.Lens != "" && agent.Lens != s.Lens:
		return input.Errorf("%s is seen through the %s lens, not the %s lens; leave the lens out or pick another agent",
			agent.Name, agent.Lens, s.Lens)
	}
	return nil
}

// load finds the layout and its rules. It shares those of previous, which may be nil, if they
// are the same: a batch has up to a hundred thousand fixtures.
func (f *Fixture) load(previous *Fixture) (err error) {
	if f.Layout, err = f.Game.Layout(f.Setup); err != nil {
		return err
	}
	if previous != nil && f.Layout == previous.Layout && maps.Equal(f.options, previous.options) && len(f.seats) == len(previous.seats) {
		f.Layout = previous.Layout
		f.Rules = previous.Rules
		f.Traits = previous.Traits
		f.options = previous.options
		return nil
	}
	if f.Rules, err = f.Game.Load(f.Layout, f.options, len(f.seats)); err != nil {
		return err
	}
	f.Traits = f.Rules.Traits()
	return nil
}

// Reseed returns the same fixture under another seed. It is cheap, and reads no
// file again, unless the layout is generated from the seed.
func (f *Fixture) Reseed(seed int64) (*Fixture, error) {
	next := *f
	next.Setup.Seed = seed
	if f.Layout.Seeded && seed != f.Setup.Seed {
		if err := next.load(nil); err != nil {
			return nil, err
		}
	}
	return &next, nil
}

// Lens returns the lens that shows the first seat's thinking, or "" if it has none to show.
// For a program it is only the lens that is expected: each recording says which it needs.
func (f *Fixture) Lens() lens.Kind {
	if f.seats[0].Process != nil {
		return cmp.Or(f.Setup.Lens, lens.Calls)
	}
	agent, _, _ := f.agent(f.Setup.Agents[0]) // Prepare has checked it
	return agent.Lens
}

// Course returns the course that hosts a seat's program. For a built-in agent it is the game's
// first course, or nil if the game has none.
func (f *Fixture) Course(seat int) *Course {
	if process := f.seats[seat].Process; process != nil {
		return process.Course
	}
	if f.Info.Courses == nil {
		return nil
	}
	return f.Info.Courses[0]
}

// HasPrograms reports whether any agent is a program of its own.
func (f *Fixture) HasPrograms() bool { return len(f.digests) > 0 }

// Warnings returns what was doubtful but accepted in the layout.
func (f *Fixture) Warnings() []string { return f.Traits.Warnings }

// Save writes a game in each of its course's forms that the setup asks for, and returns the paths of those written.
func (f *Fixture) Save(r *Record) (paths []string, err error) {
	for _, flag := range f.Info.Courses.Flags() {
		if value, asked := f.Setup.Saves[flag.Name]; asked && flag.Save != nil {
			path, failed := flag.Save(r, value)
			err = errors.Join(err, failed)
			if failed == nil {
				paths = append(paths, path)
			}
		}
	}
	return paths, err
}

// Unused returns a sentence, with what to do about it, on each thing that the setup asked for and that has no
// effect on this match. Such a setup is accepted, as one set of options may serve several matches.
func (f *Fixture) Unused() []string { return f.unused }

// noteUnused compares a prepared fixture with the agents and options that it was given.
func (f *Fixture) noteUnused(agents int, given map[string]string) {
	if agents > len(f.seats) {
		f.unused = append(f.unused, fmt.Sprintf("only the first %d of the %d agents have a seat; add seats, or name fewer agents", len(f.seats), agents))
	}
	if len(given) == 0 {
		return
	}
	asked, _ := CheckOptions(f.Info.Name, f.Info.Options, given) // nil only if the game has replaced a bad value
	rules, conditional := f.Rules.(OptionChecker)
	for _, name := range slices.Sorted(maps.Keys(given)) {
		name = strings.ToLower(name)
		if name == EditionOption {
			continue
		}
		if asked != nil && asked[name] != f.options[name] {
			f.unused = append(f.unused, fmt.Sprintf("the option %s follows from the agent, and is %s here; leave it out", name, f.options[name]))
		} else if conditional {
			if need := rules.Needs(name, f.seats); need != "" {
				f.unused = append(f.unused, fmt.Sprintf("the option %s has no effect here; it needs %s", name, need))
			}
		}
	}
}
