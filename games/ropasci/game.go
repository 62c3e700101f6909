// Package ropasci is RoPaSci 360 of COMP30024, Artificial Intelligence, at the
// University of Melbourne: rock, paper and scissors on a board of hexes.
//
// [ParseBoard] and [Puzzle.Next] are the rules of the single-player puzzle, and
// [NewDuel] and [Duel.Next] those of the two-player game. [Game] is the entry for the
// catalog, with the built-in agents.
package ropasci

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/ropasci/internal/agents"
	"github.com/frontier/frontier/games/ropasci/internal/course"
	"github.com/frontier/frontier/games/ropasci/internal/diagnose"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// Game is RoPaSci 360 as a games.Game. With one seat it is the puzzle, and with two
// the two-player game, where Upper has the first.
type Game struct{}

var _ games.Puzzler = Game{}

var (
	duelScoring   = games.Scoring{Name: "match points", Unit: "1 a win, 0.5 a draw", NonNegative: true, Most: 1, FaultForfeits: true}
	puzzleScoring = games.Scoring{Name: "solution length", Unit: "turns", LowerIsBetter: true, NeedsWin: true, FaultForfeits: true}
)

// exampleSearch has a heuristic that is weak enough for a frontier to spread.
const exampleSearch = "astar:heuristic=farthest"

// Info describes the game.
func (Game) Info() games.Info {
	puzzle := []lens.Kind{lens.Search}
	duel := []lens.Kind{lens.Tree, lens.Belief}
	return games.Info{
		Name: "ropasci", Title: "RoPaSci 360", Summary: "Rock, paper and scissors on hexes, where both sides move at once",
		Credit: "COMP30024, University of Melbourne, 2021", Step: "turn", Scoring: duelScoring,
		DefaultAgent: agents.Champion, DefaultOpponent: agents.Greedy, DefaultLayout: rules.EmptyLayout, MaxSteps: 1_000_000, MaxNodes: 10_000_000,
		Lenses: []games.LensInfo{
			{Lens: lens.Search, Agent: exampleSearch, QuizAgent: "astar", QuizLayout: generator.Name, Summary: "Watch a search find the fewest turns in which to capture every Lower token"},
			{Lens: lens.Tree, Agent: agents.Equilibrium + ":depth=1", QuizAgent: agents.AlphaBeta, QuizLayout: rules.StandoffLayout, Summary: "Watch a payoff matrix grow until its mixed equilibrium holds, or alpha-beta commit first"},
			{Lens: lens.Belief, Agent: agents.Reader, Summary: "Watch a player work out its opponent's style from the moves"},
		},
		Agents: agents.Infos(),
		Layouts: []games.LayoutInfo{
			{Name: rules.EmptyLayout, Lenses: duel, Summary: "The two-player game, from its start"},
			{Name: rules.StandoffLayout, Lenses: duel, Summary: "The two-player game, from a position where each side must guess"},
			{Name: rules.EndgameLayout, Lenses: duel, Summary: "The two-player game with no throws left, and so few moves that the whole matrix is in sight"},
			{Name: rules.SmallPuzzle, Lenses: puzzle, Summary: "Puzzle, level 2: one rock, two captures, and a wall to go round"},
			{Name: "chase", Lenses: puzzle, Summary: "Puzzle, level 1: one token a side, and nothing between them"},
			{Name: "errands", Lenses: puzzle, Summary: "Puzzle, level 2: one rock, and the order of five captures to choose"},
			{Name: rules.ExamplePuzzle, Lenses: puzzle, Summary: "Puzzle, level 3: two tokens, and a swing past a deadly guard"},
			{Name: "crossfire", Lenses: puzzle, Summary: "Puzzle, level 4: three symbols whose ways cross"},
			{Name: "relay", Lenses: puzzle, Summary: "Puzzle, level 4: one hunter in a maze, and two friends to swing over"},
			generator,
		},
		Options: course.Options, Courses: games.Courses{course.COMP30024},
		Variants: []games.Variant{{Title: "Solve a puzzle yourself", Layout: rules.ExamplePuzzle, Summary: "Move all your tokens at once, and capture every Lower token"}},
	}
}

// Complete decides between the puzzle and the two-player game: by the layout if
// there is one, and else by the agents.
func (g Game) Complete(s games.Setup) (games.Setup, error) {
	info, names := g.Info(), make([]string, len(s.Agents))
	for i, spec := range s.Agents {
		agent, _, err := info.Agent(spec)
		if err != nil && spec != "" {
			return s, err
		}
		names[i] = agent.Name
	}
	if err := course.SeatPrograms(info, &s); err != nil {
		return s, err
	}
	switch alone := len(names) == 1; {
	case s.Layout != "":
	case alone && s.Example && (agents.OnlySolves(names[0]) || names[0] == agents.Greedy):
		s.Layout = rules.SmallPuzzle
	case alone && agents.OnlySolves(names[0]):
		s.Layout = rules.ExamplePuzzle
	case alone && s.Example && s.Agents[0] == "":
		s.Layout = rules.SmallPuzzle
		s.Lens = lens.Search
		s.Agents[0] = exampleSearch
	case alone && s.Example && s.Lens == lens.Tree:
		s.Layout = rules.EndgameLayout
	case alone && s.Example && s.Lens == lens.Belief:
		s.Layout = rules.StandoffLayout
	default:
		s.Layout = rules.EmptyLayout
	}
	if !rules.IsDuelLayout(s.Layout) {
		if len(names) > 1 {
			return s, input.Errorf("a layout means the puzzle, which has one seat, but %d agents were given; for two players leave the layout out, or choose %s", len(names), rules.EmptyLayout)
		}
		if slices.Contains([]string{agents.AlphaBeta, agents.Equilibrium, agents.Reader, agents.Champion}, names[0]) {
			return s, input.Errorf("a layout means the puzzle, and %s plays the two-player game; leave the layout out, or choose an agent such as astar", names[0])
		}
		s.Agents[0] = cmp.Or(s.Agents[0], agents.Shortest)
		return s, nil
	}
	if i := slices.IndexFunc(names, agents.OnlySolves); i >= 0 {
		return s, input.Errorf("%s solves the puzzle, and cannot play the two-player game; name it alone, with a layout such as %s", names[i], rules.ExamplePuzzle)
	}
	if len(names) > 2 {
		return s, input.Errorf("ropasci has two seats, Upper's and Lower's, but %d agents were given", len(names))
	}
	if slices.Equal(names, []string{games.Human, games.Human}) {
		return s, input.Errorf("both sides move in secret, so only one can be played at the keyboard; give the other an agent")
	}
	s.Agents = append(s.Agents, "")
	s.Agents = []string{cmp.Or(s.Agents[0], info.DefaultAgent), cmp.Or(s.Agents[1], info.DefaultOpponent)}
	return s, nil
}

// Layout finds or generates a board.
func (Game) Layout(s games.Setup) (layouts.File, error) {
	name, settings, _ := strings.Cut(s.Layout, ":")
	if strings.EqualFold(name, diagnose.LayoutPrefix) && settings != "" {
		return diagnose.Layout(settings)
	}
	if !strings.EqualFold(name, generator.Name) {
		return layouts.Shelf{Game: "ropasci", Extension: ".json", Others: []string{generator.Name}}.Find(s.Layout)
	}
	return generator.Generate(settings, s.Seed, generate)
}

// Load parses a board. For two seats, its tokens count as thrown, and in the endgame all others as captured.
func (Game) Load(layout layouts.File, _ games.Values, seats int) (games.Rules, error) {
	p, err := ParseBoard(layout.Origin(), layout.Text)
	switch {
	case err != nil:
		return nil, err
	case seats == 1:
		return puzzleRules{p}, nil
	case seats != 2 || p.Board.Blocks != 0 || len(p.Upper) > rules.MaxThrows || p.Lower.Size() > rules.MaxThrows:
		return nil, input.At(layout.Origin(), 0, "the two-player game has two seats, no blocks and at most %d tokens a side", rules.MaxThrows)
	}
	start := rules.DuelWith(p.Tokens())
	if layout.Name == rules.EndgameLayout {
		start = start.WithoutThrows()
	}
	return duelRules{start}, nil
}

// PuzzleSetup is as for games.Puzzler.
func (Game) PuzzleSetup(board string) (games.Setup, error) {
	if board == "" || rules.IsDuelLayout(board) {
		return games.Setup{}, input.Errorf("name a puzzle: the path of a board, or a layout such as %s", rules.ExamplePuzzle)
	}
	return games.Setup{Layout: board, Seed: 1}, nil
}

// generator is the puzzle that is made from a seed.
var generator = games.LayoutInfo{
	Name: "generated", Summary: "A new puzzle for every seed", Lenses: []lens.Kind{lens.Search},
	Options: []games.Option{
		{Name: "upper", Type: games.Whole, Default: "2", Min: 1, Max: rules.NumCells - 1, Choices: []string{"1", "2", "3", "4"}, Help: "how many Upper tokens"},
		{Name: "lower", Type: games.Whole, Default: "4", Min: 1, Max: rules.NumCells - 1, Choices: []string{"1", "2", "4", "6", "9"}, Help: "how many Lower tokens"},
		{Name: "blocks", Type: games.Whole, Default: "8", Max: rules.NumCells - 2, Choices: []string{"0", "8", "16", "24"}, Help: "how many blocks"},
		{Name: "seed", Type: games.Whole, Default: "0", Max: 1 << 53, Choices: []string{"0", "1", "2", "3"}, Help: "fixes the board; 0 takes the game's seed"},
	},
}

// generate returns the text of a board that can be won. Hexes and Upper's symbols
// are drawn uniformly, and each Lower token is the prey of a random Upper one. The
// blocks never cut the board in two.
func generate(v games.Values, seed int64) (string, error) {
	upper := v.Int("upper")
	lower := v.Int("lower")
	blocks := v.Int("blocks")
	if upper+lower+blocks > rules.NumCells {
		return "", input.Errorf("the board has %d hexes, too few for %d tokens and %d blocks; ask for fewer", rules.NumCells, upper+lower, blocks)
	}
	random := rand.New(rand.NewPCG(uint64(seed), 0x726f7061))
	const draws = 100
	for range draws {
		text := rules.RandomBoard(upper, lower, blocks, random)
		p, err := ParseBoard(generator.Name, text)
		if err != nil {
			return "", err
		}
		if agents.WinsByRollout(p, random) {
			return text, nil
		}
	}
	return "", input.Errorf("none of %d boards with %d tokens and %d blocks could be won; ask for a less crowded one", draws, upper+lower, blocks)
}
