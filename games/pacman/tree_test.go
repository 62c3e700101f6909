package pacman

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

var steadyGhosts = []string{rules.Dumby, rules.Greedy, rules.Smarty}

// iterateValues returns the final score that Pacman can force without Stop, and
// whether he can force a win, by raising the value of every position from minus
// infinity until none changes. With a policy, the ghosts make only its moves.
func iterateValues(start rules.State, ghosts *rules.GhostPolicy) (value float64, winnable bool) {
	type edge struct {
		to     int
		points float64
	}
	type position struct {
		rules.State
		mover int
		edges []edge
	}
	type key struct {
		at            rules.Spot
		mover         int
		items, ghosts string
		over          bool
	}
	all, numbers := []position{{State: start}}, map[key]int{}
	for i := 0; i < len(all); i++ {
		p := all[i]
		for _, move := range p.Legal(p.mover) {
			if move == rules.Stop && p.mover == 0 || ghosts != nil && p.mover > 0 && move != ghosts.Choose(p.State, p.mover-1, nil) {
				continue
			}
			next, _ := p.Next(p.mover, move)
			k := key{next.At, (p.mover + 1) % (len(p.GhostStates) + 1), string(next.Items), "", next.Over()}
			for _, g := range next.GhostStates {
				k.ghosts += string([]rune{rune(g.X2), rune(g.Y2), rune(g.Heading), rune(g.Scared), g.Home})
			}
			if numbers[k] == 0 {
				numbers[k], all = len(all), append(all, position{State: next, mover: k.mover})
			}
			all[i].edges = append(all[i].edges, edge{numbers[k], float64(next.Points - p.Points)})
		}
	}
	values, wins := slices.Repeat([]float64{math.Inf(-1)}, len(all)), make([]bool, len(all))
	for changed := true; changed; {
		changed = false
		for i, p := range slices.Backward(all) {
			v, win := 0.0, p.Won()
			for n, e := range p.edges {
				switch after := e.points + values[e.to]; {
				case n == 0:
					v, win = after, wins[e.to]
				case p.mover == 0:
					v, win = max(v, after), win || wins[e.to]
				default:
					v, win = min(v, after), win && wins[e.to]
				}
			}
			changed = changed || v != values[i] || win != wins[i]
			values[i], wins[i] = v, win
		}
	}
	return values[0], wins[0]
}

func TestExactValuesEqualValueIterations(t *testing.T) {
	decided := 0
	for seed := 1; seed <= 60; seed++ {
		layout := fmt.Sprintf("generated:width=%d,height=5,dots=2,ghosts=%d,capsules=%d,loops=70,seed=%d", 5+seed%3, 1+seed%10/9, seed%7/6, seed)
		start := openGame(t, layout, map[string]string{"nghosts": "2"}).state
		want, winnable := iterateValues(start, nil)
		for _, o := range []adversarial.Options{{}, {Prune: true}, {Prune: true, StrictCuts: true}, {Prune: true, Table: true, Order: true}} {
			o.InTurns, o.MaxNodes = true, 30_000
			r := agents.SolveExactly(t.Context(), start, o)
			if r.Status == adversarial.Decided {
				decided++
			}
			if r.Status == adversarial.Decided && r.Value != want || r.Status != adversarial.Decided && winnable && len(start.Capsules()) == 0 && o.Table {
				t.Errorf("%s, %+v: value %v with status %d, want %v", layout, o, r.Value, r.Status, want)
			}
		}
	}
	if decided < 150 {
		t.Errorf("only %d of 240 searches were decided", decided)
	}
}

func TestOracleEqualsValueIteration(t *testing.T) {
	for seed := 1; seed <= 45; seed++ {
		setup := games.Setup{
			Layout: fmt.Sprintf("generated:width=7,height=5,dots=3,ghosts=2,capsules=%d,loops=50,seed=%d", seed%2, seed), Agents: []string{"oracle"},
			Options: map[string]string{"ghostagent": steadyGhosts[seed%3], "nghosts": fmt.Sprint(1 + seed%5/4)},
		}
		game := openGame(t, setup.Layout, setup.Options)
		want, _ := iterateValues(game.state, &game.rules.Policy)
		if p := gametest.Run(t, Game{}, setup).Players[0]; p.Score != want {
			t.Errorf("%+v: %+v, want %v", setup, p, want)
		}
	}
}

func play(t testing.TB, agent, layout, ghosts string, steps int) games.Player {
	return gametest.Run(t, Game{}, games.Setup{Layout: layout, Agents: []string{agent}, Options: map[string]string{"ghostagent": ghosts}, MaxSteps: steps}).Players[0]
}

func TestDuelsOnTheCoursesMazes(t *testing.T) {
	type expected struct {
		Adversarial map[string]struct {
			Value     float64                            `json:"minimax_value"`
			Winnable  bool                               `json:"win_forceable"`
			BestReply map[string]struct{ Score float64 } `json:"best_reply"`
		}
	}
	total := 0.0
	for name, want := range gametest.ReadJSON[expected](t, gametest.Conformance(t, "pacman", "expected.json"))[0].Adversarial {
		layout := courseMaze(t, name)
		if name != "large_adv" { // which would take the test's own oracle some seconds
			if value, winnable := iterateValues(openGame(t, layout, nil).state, nil); value != want.Value || winnable != want.Winnable {
				t.Errorf("value iteration gives %v, %v on %s", value, winnable, name)
			}
		}
		for _, ghosts := range steadyGhosts {
			if p := play(t, "oracle", layout, ghosts, 0); p.Score != want.BestReply[ghosts].Score {
				t.Errorf("oracle on %s against %s: %+v", name, ghosts, p)
			}
			p := play(t, "hminimax", layout, ghosts, 0)
			if total += p.Score; p.Outcome != games.Win {
				t.Errorf("hminimax on %s against %s: %+v", name, ghosts, p)
			}
			if name == "small_adv" {
				full, pruned := play(t, "minimax", layout, ghosts, 0), play(t, "alphabeta", layout, ghosts, 0)
				if full.Score != want.Value || pruned.Score != want.Value || *pruned.Expanded >= *full.Expanded || *full.Expanded > 1000 {
					t.Errorf("against %s minimax scores %v from %d nodes, alphabeta %v from %d", ghosts, full.Score, *full.Expanded, pruned.Score, *pruned.Expanded)
				}
			}
		}
	}
	if total < 4800 {
		t.Errorf("hminimax scores %v in all", total)
	}
}

// duelMaze returns one of a varied family of mazes with one ghost. Half have open rooms.
func duelMaze(seed int) string {
	return fmt.Sprintf("generated:width=%d,height=%d,dots=%d,ghosts=1,loops=%d,open=%d,seed=%d",
		7+2*(seed%4), 7+2*(seed%7/5), 2+seed%5, 30+10*(seed%7)+10*(seed/4%2), 100*(seed/4%2), seed)
}

func TestHMinimaxWinsWhereAWinCanBeForced(t *testing.T) {
	forced := 0
	for seed := 1001; forced < 12; seed++ {
		if _, winnable := iterateValues(openGame(t, duelMaze(seed), nil).state, nil); !winnable {
			continue
		}
		forced++
		for _, ghosts := range append(steadyGhosts, rules.Rightrandy) {
			if p := play(t, "hminimax", duelMaze(seed), ghosts, 0); p.Outcome != games.Win {
				t.Errorf("%s against %s: %+v", duelMaze(seed), ghosts, p)
			}
		}
	}
}

func TestTreeAgentsKeepTheContract(t *testing.T) {
	for _, agent := range []string{"minimax", "alphabeta", "hminimax:depth=3", "expectimax", "mcts", "oracle"} {
		gametest.CheckContract(t, Game{}, games.Setup{Layout: "small_adv", Agents: []string{agent}, MaxSteps: 50})
	}
	for _, agent := range []string{"hminimax:depth=2", "expectimax:depth=1", "mcts:playouts=20,horizon=10"} {
		gametest.CheckContract(t, Game{}, games.Setup{Layout: "arcade", Agents: []string{agent}, Options: map[string]string{"nghosts": "4"}, MaxSteps: 60})
	}
}

func TestAnExactSearchThatCannotFinishEndsAsLimit(t *testing.T) {
	if p := gametest.Run(t, Game{}, games.Setup{Layout: "large_adv", Agents: []string{"alphabeta"}, MaxNodes: 5000}).Players[0]; p.Outcome != games.Limit || *p.Expanded != 5000 {
		t.Errorf("%+v", p)
	}
}

// BenchmarkDuels is the study behind hminimax's defaults: 100 generated mazes against
// the three ghosts that do not move at random. The baseline is oracle.
func BenchmarkDuels(b *testing.B) {
	b.Run("tuning", func(b *testing.B) { studyDuels(b, 1) })
	b.Run("fresh", func(b *testing.B) { studyDuels(b, 2001) }) // these had no say in the defaults
}

func studyDuels(b *testing.B, first int) {
	const mazes, turns = 100, 200
	forced, best := map[int]bool{}, map[string]games.Player{}
	for seed := first; seed < first+mazes; seed++ {
		_, forced[seed] = iterateValues(openGame(b, duelMaze(seed), nil).state, nil)
		for _, ghosts := range steadyGhosts {
			best[fmt.Sprint(seed, ghosts)] = play(b, "oracle", duelMaze(seed), ghosts, turns)
		}
	}
	for _, agent := range []string{
		"oracle", "hminimax", "hminimax:depth=4", "hminimax:depth=6", "hminimax:depth=8", "hminimax:depth=12",
		"hminimax:wait=0", "hminimax:wait=10", "hminimax:revisit=0", "hminimax:eval=nearest", "expectimax", "mcts",
	} {
		b.Run(agent, func(b *testing.B) {
			figures := map[string]float64{}
			for seed := first; seed < first+mazes; seed++ {
				for _, ghosts := range steadyGhosts {
					p, kind := play(b, agent, duelMaze(seed), ghosts, turns), map[bool]string{true: "forced", false: "other"}[forced[seed]]
					figures[kind+"-"+string(p.Outcome)]++
					figures["nodes"] += float64(*p.Expanded)
					if oracle := best[fmt.Sprint(seed, ghosts)]; p.Outcome == games.Win && oracle.Outcome == games.Win {
						figures["both-win"]++
						figures["points-behind"] += oracle.Score - p.Score
					}
				}
			}
			figures["points-behind"] /= figures["both-win"]
			for unit, figure := range figures {
				b.ReportMetric(figure, unit)
			}
		})
	}
}
