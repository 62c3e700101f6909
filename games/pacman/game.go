// Package pacman is the Pacman of INFO8006, Introduction to Artificial
// Intelligence, at the University of Liège, which derives from the Pacman projects
// of UC Berkeley.
//
// [ParseMaze], [Maze.Start] and [State.Next] are the rules on their own. [Game] is
// the entry for the catalog, with the built-in agents.
package pacman

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// maxGhosts is the most ghosts that can take part.
const maxGhosts = 100

// Game is Pacman as a games.Game. Its one seat is Pacman's: the ghosts are part
// of the rules.
type Game struct{}

// Info describes the game.
func (Game) Info() games.Info {
	forSearch := []lens.Kind{lens.Search}
	return withFilterProject(withBeliefs(games.Info{
		Name: "pacman", Title: "Pacman", Summary: "Eat every dot in a maze, and keep clear of the ghosts",
		Credit: "INFO8006, University of Liège, after the Pacman projects of UC Berkeley",
		Step:   "turn", Scoring: scoring, Courses: listCourses(),
		DefaultAgent: "astar", DefaultOpponent: greedy, DefaultLayout: "medium", MaxSteps: 5000, MaxNodes: 2_000_000,
		Lenses: []games.LensInfo{
			{
				Lens: lens.Search, Agent: "astar", Summary: "Watch the frontier grow as a search plans a way over every dot",
				QuizAgent: "astar:heuristic=farthest", QuizLayout: "generated:width=13,height=9,dots=3,loops=50",
			},
			{
				Lens: lens.Tree, Agent: treeagent.AlphaBeta, Summary: "Watch values back up and branches get cut as Pacman outwits a ghost",
				QuizAgent: "hminimax:depth=2,order=false,table=false,deepen=false", QuizLayout: "generated:width=13,height=9,dots=3,ghosts=1,loops=50",
			},
		},
		Agents: append(append(searchagent.Agents([]games.Option{heuristicOption}, []games.Option{costOption}), treeDefaults.Agents()...),
			oracleInfo,
			games.AgentInfo{Name: "random", Summary: "Any legal move but Stop, at random"},
			games.AgentInfo{Name: games.Human, Summary: "You, at the keyboard"},
		),
		Layouts: []games.LayoutInfo{
			{Name: "small", Lenses: forSearch, Summary: "Three dots and a few loops: small enough to follow every step"},
			{Name: "medium", Lenses: forSearch, Summary: "Eleven dots: the order of eating them decides the score"},
			{Name: "large", Lenses: forSearch, Summary: "Long detours: a dot that looks near may be far"},
			{Name: "small_adv", Summary: "Three dots and one ghost: small enough for exact minimax"},
			{Name: "medium_adv", Summary: "One ghost and many loops, so there is always a way round it"},
			{Name: "large_adv", Summary: "One ghost, and dots in dead ends that a shallow search walks into"},
			{Name: "observer", Summary: "Pacman is walled in among rooms and corridors, and can only watch"},
			{Name: "arcade", Summary: "A full maze of dots, with four capsules and room for four ghosts"},
			generator,
		},
		Options: []games.Option{
			{
				Name: "ghostagent", Type: games.Choice, Default: greedy, Choices: []string{dumby, greedy, smarty, rightrandy, eastrandy, fearless, afraid, terrified},
				Aliases: map[string]string{"leftrandy": rightrandy}, Help: "how the ghosts move",
			},
			{Name: "nghosts", Type: games.Whole, Default: "1", Max: maxGhosts, Choices: []string{"0", "1", "2", "3", "4"}, Help: "the most ghosts that take part"},
			{Name: "p", Type: games.Number, Default: "0.5", Max: 1, Choices: []string{"0", "0.25", "0.5", "0.75", "1"}, Help: "how strongly rightrandy and eastrandy prefer East"},
			editionOption,
		},
	}))
}

var scoring = games.Scoring{Name: "final score", Unit: "points"}

// sharedInfo is for reading. A batch completes up to a hundred thousand setups.
var sharedInfo = sync.OnceValue(Game{}.Info)

// Complete fills in the agent, the edition and the layout.
func (Game) Complete(s games.Setup) (games.Setup, error) {
	if len(s.Agents) > 1 {
		return s, input.Errorf("pacman has one seat, but %d agents were given; choose the ghosts with --ghostagent", len(s.Agents))
	}
	info := sharedInfo()
	if s.Agents[0] == "" {
		s.Agents[0] = cmp.Or(defaultAgent(&s), info.DefaultAgent)
	}
	agent, _, _ := info.Agent(s.Agents[0]) // Prepare has checked it
	asked, _ := optionOf(&s, editionOption.Name)
	edition, err := completeEdition(info, &s)
	if err != nil {
		return s, err
	}
	hunts, err := inFilterProject(&s, agent, asked != "" && !strings.EqualFold(asked, games.AutoEdition))
	if err != nil {
		return s, err
	}
	if hunts {
		err := completeFilterProject(&s, agent)
		return s, err
	}
	if agent.Program != nil {
		s.Lens = cmp.Or(s.Lens, agent.Lens)
		c := courseOf(agent.Course)
		if err := c.checkProgram(agent, s.Lens); err != nil {
			return s, err
		}
		s.Layout = cmp.Or(s.Layout, c.defaultLayout(edition, agent, s.Lens))
	}
	completeBelief(&s, agent.Lens == lens.Belief)
	if s.Layout == "" && strings.EqualFold(s.Agents[0], games.Human) {
		s.Layout, s.Options["nghosts"] = "arcade", cmp.Or(s.Options["nghosts"], "4")
	}
	switch {
	case agent.Name == treeagent.Minimax || agent.Name == treeagent.AlphaBeta:
		s.Layout = cmp.Or(s.Layout, "small_adv")
	case agent.Lens == lens.Tree || agent.Name == oracleInfo.Name:
		s.Layout = cmp.Or(s.Layout, "medium_adv")
	}
	s.Layout = cmp.Or(s.Layout, info.DefaultLayout)
	if seatsNoGhosts(&s, edition, agent) && marksGhosts(s) {
		s.Options["nghosts"] = "0"
	}
	return s, nil
}

// marksGhosts reports whether a setup's maze has a ghost. Prepare reports a maze that cannot be read.
func marksGhosts(s games.Setup) bool {
	layout, err := Game{}.Layout(s)
	if err != nil {
		return false
	}
	maze, err := ParseMaze(layout.Origin(), layout.Text)
	return err == nil && len(maze.ghosts) > 0
}

const typedName = "typed"

// typedMaze is a maze given in place of a name, with a slash between its rows.
var typedMaze = regexp.MustCompile(`^%%%+/`)

// Layout finds a maze. A bare name is looked up first in the courses' own folders, so that
// in a course's folder it means the course's maze.
func (Game) Layout(s games.Setup) (layouts.File, error) {
	return readLayout(s.Layout, layoutFolders(s), s.Seed)
}

// readLayout returns a maze that is typed, generated, or found by its name in one of the folders or among ours.
func readLayout(layout string, folders []string, seed int64) (layouts.File, error) {
	if typedMaze.MatchString(layout) {
		return layouts.File{Name: typedName, Source: layouts.Inline, Text: strings.ReplaceAll(layout, "/", "\n") + "\n"}, nil
	}
	name, settings, _ := strings.Cut(layout, ":")
	if !strings.EqualFold(name, generator.Name) {
		return layouts.Shelf{Game: "pacman", Extension: ".lay", Folders: folders, Others: []string{generator.Name}}.Find(layout)
	}
	values, err := games.ParseSettings(generator.Name, generator.Options, settings)
	if err != nil {
		return layouts.File{}, err
	}
	fixed := int64(values.Float("seed"))
	text, err := generate(values, cmp.Or(fixed, seed))
	return layouts.File{Name: values.Spec(generator.Name, generator.Options), Source: layouts.Generated, Text: text, Seeded: fixed == 0}, err
}

// Load parses a maze.
func (Game) Load(layout layouts.File, options games.Values, _ int) (games.Rules, error) {
	maze, err := ParseMaze(layout.Origin(), layout.Text)
	if err != nil {
		return nil, err
	}
	years := options[editionOption.Name]
	if years == games.AutoEdition { // no Complete has looked for one
		years = editionOption.Implied
	}
	maze.capsuleCost = editionOf(years).capsuleCost()
	r := &rules{config: config{
		name: layout.Origin(), start: maze.Start(options.Int("nghosts")), edition: editionOf(years), years: years,
		ghosts: policy{options["ghostagent"], options.Float("p")}, edible: options.Bool(edibleOption.Name),
	}}
	if r.edible {
		return newFilterRules(r, options)
	}
	return withSonar(r, options)
}

// config is what a layout and the options settle about a game.
type config struct {
	name    string // of the maze
	start   State
	ghosts  policy
	edition edition
	years   string // the edition, as it was asked for or found
	edible  bool   // it is the filter project of 2022 onward
}

// rules are the rules when the agent sees the ghosts. The two belief modes build on them.
type rules struct {
	config
	hidden bool // the ghosts are not drawn until the game is over
}

// Configuration is as for diagnose.Rules.
func (r *rules) Configuration() config { return r.config }

func (r *rules) Traits() games.Traits {
	return games.Traits{Scoring: scoring, Edition: r.years, Warnings: r.start.maze.warnings}
}

func (r *rules) Controls(int) games.Controls { return controls{} }

// Needs is for games.Fixture.Unused.
func (r *rules) Needs(option string, _ []games.Seat) string {
	switch {
	case option == widthOption.Name:
		return "the sonar: choose a filter such as bayes, or play with hiddenghosts"
	case option == mapsOption.Name:
		return needsFilter
	case option == visibleOption.Name:
		return "the hidden ghosts of the filter project: add --edibleghosts"
	case option == sonarOption.Name, option == edibleOption.Name:
	case len(r.start.maze.ghosts) == 0:
		return "a maze with a ghost, such as medium_adv"
	case option != "nghosts" && len(r.start.ghosts) == 0:
		return "a ghost: raise nghosts"
	case option == "p" && !r.ghosts.random():
		return "the ghostagent " + rightrandy + " or " + eastrandy
	}
	return ""
}

func (r *rules) Start(*rand.Rand) games.State {
	return &table{rules: r, state: r.start, played: frame{Pacman: Stop}}
}

func (r *rules) Resume(data json.RawMessage) (games.State, error) {
	return r.Start(nil), json.Unmarshal(data, &frame{})
}

// Announce gives the lines that the course's own command prints.
func (r *rules) Announce(result games.Result) []string { return announce(r.edition, result) }

// announce returns the lines that an edition's run.py prints for a result.
func announce(e edition, result games.Result) []string {
	p := result.Players[0]
	headline := map[games.Outcome]string{games.Win: "Pacman emerges victorious!", games.Loss: "Pacman died!"}[p.Outcome]
	score, seconds, nodes := "Total score : ", "Total computation time (seconds) : ", "Total expanded nodes : "
	if e >= edition2022 {
		score, seconds, nodes = "Score: ", "Computation time: ", "Expanded nodes: "
	}
	lines := []string{
		fmt.Sprintf("%s Score: %.0f", cmp.Or(headline, "The game is unfinished."), p.Score),
		fmt.Sprintf("%s%.1f", score, p.Score),
		fmt.Sprintf("%s%.6f", seconds, p.Seconds),
	}
	if p.Expanded != nil {
		lines = append(lines, fmt.Sprintf("%s%d", nodes, *p.Expanded))
	}
	if p.Uncounted > 0 {
		lines = append(lines, fmt.Sprintf("Successors made by uncounted calls : %d", p.Uncounted))
	}
	return lines
}

func (r *rules) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Process != nil {
		return courseOf(seat.Process.Course).host(r.config, seat)
	}
	options, plans := searchagent.Options(seat)
	method, duels := treeDefaults.Method(seat)
	switch isOracle := seat.Agent == oracleInfo.Name; {
	case r.start.dots == 0 && (plans || duels || isOracle):
		return nil, input.At(r.name, 0, "the maze has no dots, so %s has nothing to search for; add a dot or choose another layout", seat.Agent)
	case plans:
		return newPlanner(options, seat.Options), nil
	case duels:
		return newDuelist(r.start.maze, method, seat.Options), nil
	case isOracle && r.ghosts.random() && len(r.start.ghosts) > 0:
		return nil, input.Errorf("oracle must know every move of the ghosts, and %s moves at random; choose another --ghostagent", r.ghosts.name)
	case isOracle:
		return newOracle(r.ghosts), nil
	}
	return newRandomAgent(seat.Random), nil
}

var (
	_ games.EditionFinder = Game{}
	_ games.Diagnoser     = Game{}
)
