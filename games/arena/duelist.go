package arena

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

var treeDefaults = treeagent.Defaults{InTurns: true, AlphaBeta: 2}

// treeAgents describes the tree agents, which look no further ahead than a bout can hold.
func treeAgents() []games.AgentInfo {
	agents := treeDefaults.Agents()
	for _, agent := range agents {
		if i := slices.IndexFunc(agent.Options, func(o games.Option) bool { return o.Name == "depth" }); i >= 0 {
			agent.Options[i].Max, agent.Options[i].Choices = deepest, []string{"1", "2", "3", "4", "6"}
		}
	}
	return agents
}

// duelist searches the game tree afresh at every tick.
type duelist struct {
	method treeagent.Method
	duel   *duel
}

func (a *duelist) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	view := turn.View.(View)
	if a.duel == nil || turn.Watch != nil {
		a.duel = &duel{}
		a.duel.value = a.duel.estimate
	}
	d := a.duel
	if turn.Watch != nil { // the reel outlives the turn, and keeps these
		view.State, a.duel = view.Clone(), nil
	}
	root := d.begin(view.State, view.Seat)
	r, err := treeagent.Decide(ctx, turn, d, root, a.method, d.adapter())
	return d.settle(&root, Direction(r.Move.Action)), err
}

// setback is what a crash costs besides points: the way to the bonuses, and a reason
// not to crash for a snake that has no points yet.
const setback = 50

// estimate is alphabeta's evaluation, in whole points: for each side what it has taken
// and could take next, less what it loses by a crash or a dead end. MIN's counts against.
func (d *duel) estimate(b *bout) float64 {
	var worth [2]float64
	for who := range d.fighters() {
		f, loss := &b.sides[who], d.loss(b, who)+setback
		switch worth[who] = float64(f.points); {
		case f.crashed:
			worth[who] -= loss
		case f.reversed:
			worth[who] -= loss / 4
		case who == mine:
			worth[who] += d.prospect(b, who) - float64(loss*d.confinement(b))
		default:
			worth[who] += d.prospect(b, who)
		}
	}
	return math.Round(worth[mine] - worth[theirs])
}

// prospect returns the best that a side can expect of the bonuses that are left. One counts
// for less with each step to it, and for half if the other side is nearer.
func (d *duel) prospect(b *bout, who int) (best float64) {
	const halfWay = 12 // the steps at which a bonus counts for half
	for kind := range Diamond {
		steps := d.rulers[kind].steps(b.sides[who].head)
		worth := float64(d.pays(kind)) * halfWay / float64(halfWay+steps+1)
		if d.fighters() == 2 && d.rulers[kind].steps(b.sides[1-who].head) < steps {
			worth /= 2
		}
		if !b.gone(kind) {
			best = max(best, worth)
		}
	}
	return best
}

// confinement returns how much MAX lacks of the room that it needs, from 0 to 1.
func (d *duel) confinement(b *bout) float64 {
	const mostNeeded = 120
	var opens [cells]int16
	d.openings(b, &opens)
	me := &b.sides[mine]
	need := min(d.length(b, mine)+int(me.growth), mostNeeded)
	return 1 - float64(d.spread(&opens, me.head, b.ticks, need))/float64(need)
}

func (d *duel) adapter() lens.TreeAdapter[bout] {
	return lens.TreeAdapter[bout]{
		Label:  d.label,
		Action: func(_ bout, move int32) string { return Direction(move).String() },
		Mover: func(b bout) string {
			if b.pending != nowhere {
				return snakeName(d.seats[theirs])
			}
			return snakeName(d.seats[mine])
		},
		Scene: func(path []bout, _ iter.Seq2[bout, lens.TreeNode]) scene.Scene {
			b := &path[len(path)-1]
			return d.draw(d.seats[mine], b.taken, func(seat int) []spot {
				body, who := d.snakes[seat].body(), slices.Index(d.seats[:], seat)
				if who < 0 {
					return body
				}
				walked := slices.Clone(b.sides[who].trail[:b.ticks])
				slices.Reverse(walked)
				if body = append(walked, body...)[:d.length(b, who)]; who == mine && b.pending != nowhere {
					return append([]spot{b.pending}, body...)
				}
				return body
			})
		},
	}
}

func (d *duel) label(b bout) string {
	if b.sides[mine].crashed && b.sides[theirs].crashed {
		return "both crash"
	}
	label := ""
	for who := range d.fighters() {
		f, name := &b.sides[who], scene.TeamLetter(d.seats[who])
		switch {
		case f.crashed:
			return fmt.Sprintf("%c crashes", name)
		case f.reversed:
			return fmt.Sprintf("%c reverses all", name)
		case f.points > 0 && label != "":
			label += fmt.Sprintf(", %c +%d", name, f.points)
		case f.points > 0:
			label = fmt.Sprintf("%c +%d", name, f.points)
		}
	}
	return label
}
