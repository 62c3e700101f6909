package agents

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// TreeDefaults are the tree agents' default options.
var TreeDefaults = treeagent.Defaults{InTurns: true, AlphaBeta: 2}

// DescribeTreeAgents describes the tree agents, which look no further ahead than a treeState can hold.
func DescribeTreeAgents() []games.AgentInfo {
	agents := TreeDefaults.Agents()
	for _, agent := range agents {
		if i := slices.IndexFunc(agent.Options, func(o games.Option) bool { return o.Name == "depth" }); i >= 0 {
			agent.Options[i].Max, agent.Options[i].Choices = maxDepth, []string{"1", "2", "3", "4", "6"}
		}
	}
	return agents
}

// treeAgent searches the game tree afresh at every tick.
type treeAgent struct {
	method treeagent.Method
	tree   gameTree
}

// NewTree returns the agent that searches the game tree against its nearest rival.
func NewTree(method treeagent.Method) games.Agent { return &treeAgent{method: method} }

func (a *treeAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	view := turn.View.(rules.View)
	g := &a.tree
	if turn.Watch != nil { // the recording outlives the turn, and keeps these
		g = &gameTree{}
		view.State = view.Clone()
	}
	g.value = g.estimate
	root := g.begin(view.State, view.Seat)
	r, err := treeagent.Decide(ctx, turn, g, root, a.method, g.adapter())
	return g.safeMove(&root, rules.Direction(r.Move.Action)), err
}

// crashPenalty is what a crash costs besides points: the way to the bonuses, and a reason
// not to crash for a snake that has no points yet.
const crashPenalty = 50

// estimate is alphabeta's evaluation, in whole points: for each side what it has taken
// and could take next, less what it loses by a crash or a dead end. MIN's counts against.
func (g *gameTree) estimate(b *treeState) float64 {
	var worth [2]float64
	for who := range g.sideCount() {
		f := &b.sides[who]
		loss := g.loss(b, who) + crashPenalty
		worth[who] = float64(f.points)
		switch {
		case f.crashed:
			worth[who] -= loss
		case f.reversed:
			worth[who] -= loss / 4
		case who == mine:
			worth[who] += g.bestProspect(b, who) - float64(loss*g.confinement(b))
		default:
			worth[who] += g.bestProspect(b, who)
		}
	}
	return math.Round(worth[mine] - worth[theirs])
}

// bestProspect returns the best that a side can expect of the bonuses that are left. One counts
// for less with each step to it, and for half if the other side is nearer.
func (g *gameTree) bestProspect(b *treeState, who int) (best float64) {
	const halfWay = 12 // the steps at which a bonus counts for half
	for kind := range rules.Diamond {
		steps := g.distances[kind].From(b.sides[who].head)
		worth := float64(g.NextValue(kind)) * halfWay / float64(halfWay+steps+1)
		if g.sideCount() == 2 && g.distances[kind].From(b.sides[1-who].head) < steps {
			worth /= 2
		}
		if !b.gone(kind) {
			best = max(best, worth)
		}
	}
	return best
}

// confinement returns how much MAX lacks of the room that it needs, from 0 to 1.
func (g *gameTree) confinement(b *treeState) float64 {
	const mostNeeded = 120
	var opens [rules.CellCount]int16
	g.openings(b, &opens)
	me := &b.sides[mine]
	need := min(g.length(b, mine)+int(me.growth), mostNeeded)
	return 1 - float64(g.countReachable(&opens, me.head, b.ticks, need))/float64(need)
}

func (g *gameTree) adapter() lens.TreeAdapter[treeState] {
	return lens.TreeAdapter[treeState]{
		Label: func(b treeState) string {
			if g.outcome(b) == "" {
				return ""
			}
			return "→ " + g.outcome(b)
		},
		Outcome: g.outcome,
		Lost:    func(b treeState) bool { return b.sides[mine].crashed },
		Scale:   fmt.Sprintf("%c's lead, with near bonuses", scene.TeamLetter(g.seats[mine])),
		Action:  func(_ treeState, move int32) string { return rules.Direction(move).String() },
		Mover: func(b treeState) string {
			if b.pending != rules.Nowhere {
				return rules.SnakeName(g.seats[theirs])
			}
			return rules.SnakeName(g.seats[mine])
		},
		Scene: func(path []treeState, _ iter.Seq2[treeState, lens.TreeNode]) scene.Scene {
			b := &path[len(path)-1]
			out := g.Draw(g.seats[mine], b.taken, func(seat int) []rules.Spot {
				body := g.Snakes[seat].Body()
				who := slices.Index(g.seats[:], seat)
				if who < 0 {
					return body
				}
				walked := slices.Clone(b.sides[who].trail[:b.ticks])
				slices.Reverse(walked)
				body = append(walked, body...)[:g.length(b, who)]
				if who == mine && b.pending != rules.Nowhere {
					return append([]rules.Spot{b.pending}, body...)
				}
				return body
			})
			out.Action = g.AroundHeads(g.seats[:]...)
			return out
		},
	}
}

func (g *gameTree) outcome(b treeState) string {
	if b.sides[mine].crashed && b.sides[theirs].crashed {
		return "both crash"
	}
	var gains []string
	for who := range g.sideCount() {
		f, name := &b.sides[who], scene.TeamLetter(g.seats[who])
		switch {
		case f.crashed:
			return fmt.Sprintf("%c crashes", name)
		case f.reversed:
			return fmt.Sprintf("%c reverses all", name)
		case f.points > 0:
			gains = append(gains, fmt.Sprintf("%c +%d", name, f.points))
		}
	}
	return strings.Join(gains, ", ")
}
