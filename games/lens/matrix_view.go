package lens

import (
	"cmp"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/scene"
)

// MatrixView is the root's matrix at one position.
type MatrixView struct {
	Players [2]string
	Scale   string // what the payoffs mean, or ""
	// Actions holds MAX's rows and MIN's columns: those in play first, and then the
	// others, the best reply first.
	Actions [2][]MatrixAction
	Current [2]int // the row and the column that the step is about

	Value           float64 // of the actions in play, if Solved
	Solved          bool
	Depth           int
	Known, Expanded int // payoffs of this round, and positions of all

	settled       bool
	forecastShare float64 // the probability that MIN is taken to follow a forecast
	payoffs       map[[2]int]float64
	scene         func(row, column int32) scene.Scene
}

// MatrixAction is a row or a column.
type MatrixAction struct {
	Label          string
	InPlay         bool
	P              float64 // in the mix; for a column, with its share of the forecast
	ExpectedPayoff float64 // its payoff against the other's mix, or NaN if that is not known
	Chosen         bool    // it has been drawn
	index          int
	action         int32
}

// Payoff returns an entry of the matrix, and whether the search has needed it yet.
func (v MatrixView) Payoff(row, column int) (float64, bool) {
	payoff, known := v.payoffs[[2]int{v.Actions[0][row].index, v.Actions[1][column].index}]
	return payoff, known
}

// Scene shows the actions of an entry.
func (v MatrixView) Scene(row, column int) scene.Scene {
	return v.scene(v.Actions[0][row].action, v.Actions[1][column].action)
}

// View returns the matrix as it stood at a position.
func (r *MatrixRecording) View(position int) MatrixView {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.view(r.clamp(position))
}

// round returns the events of the round that a position shows, up to it. At the
// decision that is the round that decided.
func (r *MatrixRecording) round(position int) []adversarial.MatrixEvent {
	if r.decided > 0 && position > r.decided {
		for position--; r.events[position-1].Stage != adversarial.MatrixSettled; {
			position--
		}
	}
	first := position - 1
	for r.events[first].Stage != adversarial.MatrixBegun {
		first--
	}
	return r.events[first:position]
}

func (r *MatrixRecording) view(position int) MatrixView {
	events := r.round(position)
	last := events[len(events)-1]
	v := MatrixView{
		Players: r.adapter.Players, Scale: r.adapter.Scale, Depth: last.Depth, Expanded: r.events[position-1].Expanded, settled: last.Stage == adversarial.MatrixSettled,
		payoffs: map[[2]int]float64{}, scene: r.adapter.Scene,
	}
	inPlay := [2][]int{{0}, {0}}
	mixes := [2]adversarial.Mix{events[0].Max, events[0].Min}
	for _, e := range events {
		switch {
		case e.Stage == adversarial.MatrixValued:
			v.payoffs[[2]int{e.Row, e.Column}] = e.Value
		case e.Stage == adversarial.MatrixSolved:
			v.Value = e.Value
			v.Solved = true
			mixes = [2]adversarial.Mix{e.Max, e.Min}
		case e.Joins:
			inPlay[e.Player] = append(inPlay[e.Player], e.Row)
		}
	}
	v.Known = len(v.payoffs)
	for _, action := range mixes[1].Actions {
		v.forecastShare += r.forecast[action]
	}
	for player, mix := range mixes {
		for place, action := range mix.Actions {
			a := MatrixAction{
				Label: r.adapter.Action(adversarial.Player(player), action), InPlay: slices.Contains(inPlay[player], place), P: mix.P[place],
				Chosen: player == 0 && r.decided > 0 && position > r.decided && action == r.chosen, index: place, action: action,
			}
			if player == 1 {
				a.P = r.forecast[action] + (1-v.forecastShare)*a.P
				a.InPlay = a.InPlay || r.forecast[action] > 0
			}
			v.Actions[player] = append(v.Actions[player], a)
		}
	}
	v.computeExpectedPayoffs()
	for player := range v.Actions {
		v.sortActions(player, inPlay[player])
	}
	v.selectEntry(last)
	return v
}

// computeExpectedPayoffs works out what each action gets against the other player's mix.
func (v *MatrixView) computeExpectedPayoffs() {
	for player, actions := range v.Actions {
		for i := range actions {
			if !v.Solved {
				actions[i].ExpectedPayoff = math.NaN()
			}
			for j, other := range v.Actions[1-player] {
				entry := [2]int{j, j}
				entry[player] = i
				if payoff, known := v.payoffs[entry]; other.P > 0 && known {
					actions[i].ExpectedPayoff += other.P * payoff
				} else if other.P > 0 {
					actions[i].ExpectedPayoff = math.NaN()
				}
			}
		}
	}
}

// sortActions sorts a player's actions. Those in play stay in the order they came, until
// the round is settled and the likeliest go first.
func (v *MatrixView) sortActions(player int, inPlay []int) {
	key := func(a MatrixAction) (group int, within float64) {
		switch i := slices.Index(inPlay, a.index); {
		case a.InPlay && (v.settled || i < 0):
			return 0, -a.P
		case a.InPlay:
			return 1, float64(i)
		case math.IsNaN(a.ExpectedPayoff):
			return 3, 0
		}
		return 2, a.ExpectedPayoff * float64(2*player-1)
	}
	slices.SortStableFunc(v.Actions[player], func(a, b MatrixAction) int {
		groupA, withinA := key(a)
		groupB, withinB := key(b)
		return cmp.Or(groupA-groupB, cmp.Compare(withinA, withinB))
	})
}

// selectEntry finds the entry that an event is about: by default, that of the likeliest actions.
func (v *MatrixView) selectEntry(e adversarial.MatrixEvent) {
	for player, actions := range v.Actions {
		named := e.Stage == adversarial.MatrixValued || e.Stage == adversarial.MatrixReplied && int(e.Player) == player
		for i, a := range actions {
			if a.Chosen || named && a.index == [...]int{e.Row, e.Column}[player] {
				v.Current[player] = i
				break
			}
			if a.P > actions[v.Current[player]].P {
				v.Current[player] = i
			}
		}
	}
}
