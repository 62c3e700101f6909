package games

import (
	"cmp"
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// Version is Frontier's version.
const Version = "0.2.0"

// Info describes a game to people and to `frontier list --json`.
type Info struct {
	Name            string       `json:"name"`
	Title           string       `json:"title"`
	Summary         string       `json:"summary"`
	Credit          string       `json:"credit"`
	Step            string       `json:"step"` // what one step is called: turn, frame, tick or cycle
	Scoring         Scoring      `json:"score"`
	DefaultAgent    string       `json:"default_agent"`    // with any options
	DefaultOpponent string       `json:"default_opponent"` // in a one-player game, what the player is up against
	DefaultLayout   string       `json:"default_layout"`
	MaxSteps        int          `json:"max_steps"`
	MaxNodes        int          `json:"max_nodes"` // for one decision
	Lenses          []LensInfo   `json:"lenses"`
	Agents          []AgentInfo  `json:"agents"`
	Layouts         []LayoutInfo `json:"layouts"`
	Options         []Option     `json:"options"`
	LayoutFlag      string       `json:"layout_flag,omitempty"` // the course's name for --layout, if it has one
	Variants        []Variant    `json:"variants,omitempty"`
	// ReaderRevision is set by a game that has corrected how it reads users' layouts. It is part of the key of a result on one.
	ReaderRevision string  `json:"-"`
	Courses        Courses `json:"programs,omitempty"` // nil if only built-in agents can play
}

// Variant is another way for a person to play a game, which the home screen offers.
type Variant struct {
	Title   string            `json:"title"`
	Summary string            `json:"summary"`
	Options map[string]string `json:"options"`
	Layout  string            `json:"layout,omitempty"`
}

// LensInfo describes one of a game's lenses, which show an agent's thinking.
type LensInfo struct {
	Lens    lens.Kind `json:"name"`
	Summary string    `json:"summary"`
	Agent   string    `json:"default_agent"`
	// QuizAgent and QuizLayout, if set, are the defaults of a quiz. The layout should be small, and its game follow from the seed.
	QuizAgent, QuizLayout string `json:"-"`
	// ExamLayout, if set, generates an exam's problems from the seed, and ExamHeuristicLayout those
	// on which it asks about h. Their rules are a [PaperProblem].
	ExamLayout, ExamHeuristicLayout string `json:"-"`
}

// AgentInfo describes an agent.
type AgentInfo struct {
	Name    string    `json:"name"`
	Summary string    `json:"summary"`
	Lens    lens.Kind `json:"lens,omitempty"` // empty if it has no thinking to show
	Options []Option  `json:"options,omitempty"`
	Program *Program  `json:"-"` // nil for a built-in agent
	Course  *Course   `json:"-"` // that hosts the Program
}

// LayoutInfo describes a built-in layout or a generator.
type LayoutInfo struct {
	Name    string      `json:"name"`
	Summary string      `json:"summary"`
	Lenses  []lens.Kind `json:"lenses,omitempty"`  // those it was made for
	Options []Option    `json:"options,omitempty"` // of a generator
}

// Generate returns the layout that a generator writes under some settings. Its option "seed", unless that is 0, replaces the game's.
func (g LayoutInfo) Generate(settings string, seed int64, write func(v Values, seed int64) (string, error)) (layouts.File, error) {
	values, err := ParseSettings(g.Name, g.Options, settings)
	if err != nil {
		return layouts.File{}, err
	}
	fixed := int64(values.Float("seed"))
	text, err := write(values, cmp.Or(fixed, seed))
	return layouts.File{Name: values.Spec(g.Name, g.Options), Source: layouts.Generated, Text: text, Seeded: fixed == 0}, err
}

// Agent returns the agent that spec names, and its checked options. A spec is a built-in
// name with options after a colon, as in "astar:weight=2,ties=newest", or else the path
// of a Python file or package, or "exec:" and a command. After "built-in:" it can only be a built-in name.
func (i Info) Agent(spec string) (AgentInfo, Values, error) {
	spec, prefixed := strings.CutPrefix(spec, layouts.BuiltInPrefix)
	name, settings, _ := strings.Cut(spec, ":")
	if agent, builtIn := i.builtInAgent(spec); builtIn {
		values, err := ParseSettings(agent.Name, agent.Options, settings)
		return agent, values, err
	}
	names := xslices.Map(i.Agents, func(agent AgentInfo) string { return agent.Name })
	if prefixed {
		return AgentInfo{}, nil, input.Unknown("built-in "+i.Name+" agent", name, names)
	}
	if agent, named, err := i.program(spec); named {
		return agent, Values{}, err
	}
	return AgentInfo{}, nil, input.Unknown(i.Name+" agent", name, names)
}

// Lens returns the game's lens of the given name.
func (i Info) Lens(kind lens.Kind) (LensInfo, error) {
	if l, found := xslices.Find(i.Lenses, func(l LensInfo) bool { return strings.EqualFold(string(l.Lens), string(kind)) }); found {
		return l, nil
	}
	return LensInfo{}, input.Unknown(i.Name+" lens", string(kind), xslices.Map(i.Lenses, func(l LensInfo) string { return string(l.Lens) }))
}

// Catalog is a list of games.
type Catalog []Game

// Find returns the game of the given name.
func (c Catalog) Find(name string) (Game, error) {
	names := make([]string, len(c))
	for i, game := range c {
		names[i] = game.Info().Name
		if strings.EqualFold(names[i], name) {
			return game, nil
		}
	}
	return nil, input.Unknown("game", name, names)
}
