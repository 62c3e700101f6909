package agents

import (
	"math"

	"github.com/frontier/frontier/games/arena/internal/rules"
)

const (
	// greedyWeight is the weight of the rival's greedy order, beside the one that is worst for the champion.
	greedyWeight = 0.3
	// Points beyond the end of a line count for less than those in hand, or the champion would put
	// its meals off. They are reckoned in two ways, whose weights add up to less than 1.
	racesWeight       = 0.5
	singleBonusWeight = 0.15
	// tickCost is what a tick is worth, in apples and cherries.
	tickCost = 0.025
	// far is the tick of an arrival that will not happen.
	far = rules.CellCount
)

// orders are the ways to visit the bonuses that pay.
var orders = [...][rules.Diamond]rules.Kind{
	{rules.Apple, rules.Cherry, rules.Banana}, {rules.Apple, rules.Banana, rules.Cherry}, {rules.Cherry, rules.Apple, rules.Banana}, {rules.Cherry, rules.Banana, rules.Apple}, {rules.Banana, rules.Apple, rules.Cherry}, {rules.Banana, rules.Cherry, rules.Apple},
}

// arrivalTimes is the tick at which a side would come to each bonus.
type arrivalTimes [rules.Diamond]int

// prospects returns what the bonuses that are left are worth to MAX.
func (c *champion) prospects(b *treeState) float64 {
	var rivals [len(orders)]arrivalTimes
	for i, order := range orders {
		rivals[i] = c.tour(b, theirs, order)
	}
	greedy := &rivals[c.greedyOrder(b)]
	return racesWeight*c.races(b, rivals[:], greedy) + singleBonusWeight*c.bestSingleBonus(b, greedy)
}

// bestSingleBonus returns the most that MAX can win by one bonus, less the cost of the ticks to it.
func (c *champion) bestSingleBonus(b *treeState, greedy *arrivalTimes) (best float64) {
	for kind := range rules.Diamond {
		tick, value := c.arrival(mine, kind), c.values[kind]
		if b.gone(kind) || tick > c.Timer || tick >= greedy[kind]+c.tieBonus {
			continue
		}
		if tick >= c.arrival(theirs, kind)+c.tieBonus { // it has to hope that the rival goes elsewhere first
			value /= 2
		}
		best = max(best, value-tickCost*(c.values[rules.Apple]+c.values[rules.Cherry])*float64(tick))
	}
	return best
}

// races returns what MAX gains on MIN from all the bonuses, if it visits them in the best order.
func (c *champion) races(b *treeState, rivals []arrivalTimes, greedy *arrivalTimes) float64 {
	best := math.Inf(-1)
	for _, order := range orders {
		me := c.tour(b, mine, order)
		worst := math.Inf(1)
		for i := range rivals {
			worst = min(worst, c.gain(&me, &rivals[i]))
		}
		best = max(best, greedyWeight*c.gain(&me, greedy)+(1-greedyWeight)*worst)
	}
	return best
}

func (c *champion) tour(b *treeState, who int, order [rules.Diamond]rules.Kind) arrivalTimes {
	times, last := arrivalTimes{far, far, far}, rules.NoBonus
	for _, kind := range order {
		if b.gone(kind) {
			continue
		}
		tick := c.arrival(who, kind)
		if last != rules.NoBonus {
			tick = max(tick, times[last]+c.between[last][kind])
		}
		times[kind] = min(tick, far)
		last = kind
	}
	return times
}

func (c *champion) arrival(who int, kind rules.Kind) int {
	return min(int(c.reach[who].arrival[c.Bonuses[kind].At]), far)
}

// greedyOrder returns the order of a rival who always takes the most value for each step.
func (c *champion) greedyOrder(b *treeState) (best int) {
	var most [2]float64
	for i, order := range orders {
		rates := [2]float64{
			c.values[order[0]] / float64(max(1, c.arrival(theirs, order[0])-int(b.ticks)+1)),
			c.values[order[1]] / float64(c.between[order[0]][order[1]]+1),
		}
		if !b.gone(order[0]) && (rates[0] > most[0] || rates[0] == most[0] && rates[1] > most[1]) {
			best, most = i, rates
		}
	}
	return best
}

func (c *champion) gain(me, rival *arrivalTimes) (gain float64) {
	for kind, value := range c.values {
		switch first := min(me[kind], rival[kind]); {
		case first > c.Timer || first == far:
		case me[kind] < rival[kind]+c.tieBonus:
			gain += value * float64(c.discounts[first])
		default:
			gain -= rivalPointWeight * value * float64(c.discounts[first])
		}
	}
	return gain
}
