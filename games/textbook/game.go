// Package textbook is the game of typed problems: a weighted graph to search, a game
// tree to value, or a hidden Markov model to filter. Its classic examples are those of
// Russell and Norvig's Artificial Intelligence: A Modern Approach.
//
// A layout's text says which of the three it is, and so which lens and agents suit it.
package textbook

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/textbook/internal/format1"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// Game is the textbook's problems as a games.Game. It has one seat.
type Game struct{}

// problems holds, for each lens, what its problems are called and its classic one.
var problems = map[lens.Kind]struct{ noun, classic string }{
	lens.Search: {"a graph", "romania"}, lens.Tree: {"a game tree", "two-ply"}, lens.Belief: {"a hidden Markov model", "umbrella"},
}

// Info describes the game.
func (Game) Info() games.Info {
	graphs := []lens.Kind{lens.Search}
	trees := []lens.Kind{lens.Tree}
	models := []lens.Kind{lens.Belief}
	return games.Info{
		Name: "textbook", ReaderRevision: "reader 2", Title: "Textbook", Summary: "The classic graph, game tree and hidden Markov model, or one that you type",
		Credit: "Russell and Norvig, Artificial Intelligence: A Modern Approach",
		Step:   "turn", Scoring: pathCost,
		DefaultAgent: "astar", DefaultOpponent: "none", DefaultLayout: problems[lens.Search].classic, MaxSteps: mostEvidence, MaxNodes: 1_000_000,
		Lenses: []games.LensInfo{
			{
				Lens: lens.Search, Agent: "astar", Summary: "Search the map of Romania, or a graph of your own",
				QuizLayout: randomGraph.Name, ExamLayout: randomGraph.Name + ":nodes=10", ExamHeuristicLayout: randomGraph.Name + ":nodes=6,raised=2",
			},
			{
				Lens: lens.Tree, Agent: treeagent.AlphaBeta, Summary: "Back values up the two-ply tree, or a tree of your own",
				QuizLayout: randomTree.Name, ExamLayout: randomTree.Name + ":depth=4",
			},
			{
				Lens: lens.Belief, Agent: beliefagent.Bayes, Summary: "Tell rain from an umbrella, or filter a model of your own",
				QuizLayout: randomModel.Name, ExamLayout: randomModel.Name + ":readings=3",
			},
		},
		Agents: slices.Concat(searchagent.NamedAgents(), treeDefaults.Agents(), beliefagent.Agents()),
		Layouts: []games.LayoutInfo{
			{Name: "romania", Lenses: graphs, Summary: "Arad to Bucharest, with straight-line distances"},
			{Name: "detour", Lenses: graphs, Summary: "Breadth-first, greedy and A* each find another way"},
			{Name: "inconsistent", Lenses: graphs, Summary: "An admissible h under which A* must reopen a node"},
			randomGraph,
			{Name: "two-ply", Lenses: trees, Summary: "Three moves and three replies: the first alpha-beta cut"},
			{Name: "pruning", Lenses: trees, Summary: "Four plies in perfect order, where alpha-beta does its best"},
			{Name: "horizon", Lenses: trees, Summary: "Estimates that mislead a shallow search"},
			{Name: "dice", Lenses: trees, Summary: "A tree with chance nodes"},
			randomTree,
			{Name: "umbrella", Lenses: models, Summary: "Rain or not, from five days of umbrellas"},
			{Name: "machine", Lenses: models, Summary: "A machine that wears out, seen through the parts it makes"},
			randomModel,
		},
	}
}

// Complete fills in the layout from the lens, or the lens and the agent from the layout.
func (g Game) Complete(s games.Setup) (games.Setup, error) {
	if len(s.Agents) > 1 {
		return s, input.Errorf("textbook has one seat, but %d agents were given; compare agents with `frontier batch`", len(s.Agents))
	}
	s.Layout = cmp.Or(s.Layout, problems[cmp.Or(s.Lens, lens.Search)].classic)
	if s.Agents[0] != "" {
		return s, nil
	}
	layout, err := find(s.Layout, s.Seed)
	if err != nil {
		return s, err
	}
	if file, err := os.Stat(layout.Source); layout.OnDisk() && err == nil && !file.Mode().IsRegular() {
		s.Layout = layout.Text + "\n" // a pipe cannot be read again
	}
	suited, err := g.Info().Lens(kindOfText(layout.Text))
	s.Lens, s.Agents[0] = suited.Lens, suited.Agent
	return s, err
}

// Layout finds or generates a problem, and refuses one of another lens than the agent's.
func (g Game) Layout(s games.Setup) (layouts.File, error) {
	layout, err := find(s.Layout, s.Seed)
	if err != nil || s.Lens == "" {
		return layout, err
	}
	kind := kindOfText(layout.Text)
	if s.Lens == kind {
		return layout, nil
	}
	if _, err := g.Load(layout, nil, 1); err != nil { // its own fault is the likelier cause
		return layout, err
	}
	suited, _ := g.Info().Lens(kind)
	return layout, input.At(layout.Origin(), 0, "this is %s, but %s needs %s; use the %s lens and an agent such as %s, or a layout such as %s",
		problems[kind].noun, s.Agents[0], problems[s.Lens].noun, kind, suited.Agent, problems[s.Lens].classic)
}

// find returns the problem that ref names, generates or spells out.
func find(ref string, seed int64) (layouts.File, error) {
	name, settings, _ := strings.Cut(ref, ":")
	for _, g := range generators {
		if strings.EqualFold(name, g.Name) {
			return g.Generate(settings, seed, g.writeSeeded)
		}
	}
	if !input.Exists(ref) && (strings.Contains(ref, "\n") || strings.Contains(ref, "[") && !strings.HasSuffix(ref, ".txt")) {
		name := brief(strings.Join(strings.Fields(ref), " "))
		return layouts.File{Name: name, Source: layouts.Inline, Text: ref}, nil
	}
	return layouts.Shelf{Game: "textbook", Extension: ".txt", Others: []string{randomGraph.Name, randomTree.Name, randomModel.Name}}.Find(ref)
}

// Load parses a problem.
func (Game) Load(layout layouts.File, _ games.Values, _ int) (games.Rules, error) {
	rules, err := parse(layout.Origin(), layout.Text)
	if refusal, ok := errors.AsType[*input.Error](err); ok {
		refusal.File = layout.Origin()
	}
	return rules, err
}

func parse(file, text string) (games.Rules, error) {
	statements, err := splitStatements(text)
	if err != nil {
		return nil, err
	}
	if len(statements) == 0 {
		return nil, input.Errorf("there is no problem in it; type a graph, a hidden Markov model, or a tree such as [[3,12,8],[2,4,6]]")
	}
	switch kindOf(statements) {
	case lens.Tree:
		t, err := parseTree(statements)
		if err != nil {
			return nil, err
		}
		return newTreeRules(t), nil
	case lens.Belief:
		m, err := parseModel(statements)
		if err != nil {
			return nil, err
		}
		return newModelRules(m), nil
	}
	g, err := parseGraph(file, statements)
	if err != nil {
		return nil, err
	}
	return newGraphRules(file, g), nil
}

// errWrongLens refuses an agent of another lens than a problem's.
func errWrongLens(seat games.Seat, kind lens.Kind) error {
	return input.Errorf("%s cannot work on %s; choose an agent of the %s lens", seat.Agent, problems[kind].noun, kind)
}

var _ games.Format1Loader = Game{}

// LoadFormat1 returns the problem that a record of format 1 was played on. It does not go through
// [Game.Load], as some such problems cannot be typed any more: two nodes may differ only in how an accent is encoded.
func (Game) LoadFormat1(layout layouts.File, _ games.Values, _ int) (games.Rules, error) {
	switch problem := format1.Read(layout.Text).(type) {
	case *format1.Graph:
		return newGraphRules(layout.Origin(), &graph{
			names: problem.Names, steps: problem.Steps, edges: problem.Edges, start: problem.Start, goal: problem.Goal, h: problem.H, informed: problem.Informed, at: problem.At,
		}), nil
	case *format1.Model:
		return newModelRules(&model{
			states: problem.States, readings: problem.Readings, prior: problem.Prior, transition: problem.Transition, sensor: problem.Sensor,
			evidence: problem.Evidence, truth: problem.Truth,
		}), nil
	case []format1.Node:
		return newTreeRules(&tree{xslices.Map(problem, func(n format1.Node) treeNode {
			return treeNode{
				name: n.Name, kind: n.Kind, value: n.Value, hasEstimate: n.Guessed, chance: n.Chance,
				parent: n.Parent, depth: n.Depth, rank: n.Rank, children: n.Children,
			}
		})}), nil
	}
	return nil, errors.New("its problem cannot be read")
}

// kindOfText is the lens that a problem's text suits. A text that cannot be read passes for a graph.
func kindOfText(text string) lens.Kind {
	statements, _ := splitStatements(text)
	return kindOf(statements)
}

// kindOf tells the three kinds of problem apart: a model names its tables, and a graph
// its start and its goal. What does neither is a tree, or else is refused as the kind that it is most like.
func kindOf(statements []statement) lens.Kind {
	if len(statements) == 1 && !slices.ContainsFunc(statements[0].phrase, isNameWord) {
		return kindOfLine(statements[0].phrase)
	}
	parts, headings := map[modelKey]bool{}, map[graphKey]bool{}
	for _, s := range statements {
		p := s.trim()
		key, rest := modelHeading(p)
		if key != "" && !rest.has(token.isLink) && !isSymbol(p[0].text) || isConditional(p) {
			parts[key] = true
		}
		headings[graphHeading(p).key] = true
	}
	// Lines such as P(a | b) = 0.7 have no key.
	tables := xslices.Count([]modelKey{transitionKey, sensorKey, evidenceKey, observationsKey, priorKey, ""}, func(key modelKey) bool { return parts[key] })
	switch {
	case tables > 1 && (parts[statesKey] || !headings[goalKey]):
		return lens.Belief
	case len(statements) == 0, headings[startKey] && headings[goalKey]:
		return lens.Search
	}
	if _, err := parseTree(statements); err == nil && !parts[statesKey] && !parts[transitionKey] {
		return lens.Tree
	}
	switch {
	case !headings[goalKey] && (tables > 0 || parts[statesKey]):
		return lens.Belief
	case !headings[startKey] && !headings[goalKey] && looksLikeTree(statements):
		return lens.Tree
	}
	return lens.Search
}

// kindOfLine is the kind of one statement that names no node, which may be a very large tree.
func kindOfLine(p phrase) lens.Kind {
	if p.has(token.isLink) || p.at(0).is("{") && p.at(1).isWhole() && p.at(2).is(":") {
		return lens.Search
	}
	return lens.Tree
}

func isNameWord(t token) bool { return !t.number && t.isText() && playerOf(t) == 0 }

// looksLikeTree reports whether statements that are no whole problem are more like a tree than a graph:
// they name a player, or hold leaves and do not number their nodes.
func looksLikeTree(statements []statement) bool {
	isOutline := len(statements) > 1 && len(statements[0].phrase) == 1 && statements[1].indent() > statements[0].indent()
	leaves := isOutline && graphHeading(statements[0].phrase).key == ""
	numberedNodes := false
	for _, s := range statements {
		if slices.ContainsFunc(s.phrase, func(t token) bool { return playerOf(t) != 0 && t.text != "min" }) {
			return true
		}
		leaves = leaves || holdsLeaves(s)
		numberedNodes = numberedNodes || s.at(0).isWhole() && s.at(1).is(":") || s.at(0).isWhole() && s.at(1).isLink()
	}
	return leaves && !numberedNodes
}

// holdsLeaves reports whether a statement has numbers that follow no name, as a cost would.
func holdsLeaves(s statement) bool {
	p := s.trim()
	if p.isNumber() || p.at(0).is("[") && !p.at(1).is("(") && p.at(2).kind != quotedToken {
		return true
	}
	if graphHeading(p).key != "" || len(p) <= 5 && isEdgeRow(p) && s.margin == "" {
		return false
	}
	var previous token
	for i, t := range p {
		if t.number && (previous.number && !p.at(i+1).is(":") && !p[0].number || previous.number && !p.has(token.isLink) || p.at(i-1).is("[")) {
			return true
		}
		if !t.is(separators) {
			previous = t
		}
	}
	return false
}
