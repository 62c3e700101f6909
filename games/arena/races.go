package arena

import "math"

const (
	// trust is the weight of the rival's greedy order, beside the one that is worst for the champion.
	trust = 0.3
	// Points beyond the end of a line count for less than those in hand, or the champion would put
	// its meals off. They are reckoned in two ways, whose weights add up to less than 1.
	racesWeight  = 0.5
	errandWeight = 0.15
	// wage is what a tick is worth, in apples and cherries.
	wage = 0.025
	// far is the tick of an arrival that will not happen.
	far = cells
)

// orders are the ways to visit the bonuses that pay.
var orders = [...][Diamond]Kind{
	{Apple, Cherry, Banana}, {Apple, Banana, Cherry}, {Cherry, Apple, Banana}, {Cherry, Banana, Apple}, {Banana, Apple, Cherry}, {Banana, Cherry, Apple},
}

// timetable is the tick at which a side would come to each bonus.
type timetable [Diamond]int

// prospects returns what the bonuses that are left are worth to MAX.
func (c *champion) prospects(b *bout) float64 {
	var rivals [len(orders)]timetable
	for i, order := range orders {
		rivals[i] = c.tour(b, theirs, order)
	}
	greedy := &rivals[c.greedyOrder(b)]
	return racesWeight*c.races(b, rivals[:], greedy) + errandWeight*c.errand(b, greedy)
}

// errand returns the most that MAX can win by one bonus, less the wages of the ticks to it.
func (c *champion) errand(b *bout, greedy *timetable) (best float64) {
	for kind := range Diamond {
		tick, value := c.arrival(mine, kind), c.values[kind]
		if b.gone(kind) || tick > c.timer || tick >= greedy[kind]+c.edge {
			continue
		}
		if tick >= c.arrival(theirs, kind)+c.edge { // it has to hope that the rival goes elsewhere first
			value /= 2
		}
		best = max(best, value-wage*(c.values[Apple]+c.values[Cherry])*float64(tick))
	}
	return best
}

// races returns what MAX gains on MIN from all the bonuses, if it visits them in the best order.
func (c *champion) races(b *bout, rivals []timetable, greedy *timetable) float64 {
	best := math.Inf(-1)
	for _, order := range orders {
		me, worst := c.tour(b, mine, order), math.Inf(1)
		for i := range rivals {
			worst = min(worst, c.gain(&me, &rivals[i]))
		}
		best = max(best, trust*c.gain(&me, greedy)+(1-trust)*worst)
	}
	return best
}

func (c *champion) tour(b *bout, who int, order [Diamond]Kind) timetable {
	times, last := timetable{far, far, far}, kinds
	for _, kind := range order {
		if b.gone(kind) {
			continue
		}
		tick := c.arrival(who, kind)
		if last != kinds {
			tick = max(tick, times[last]+c.between[last][kind])
		}
		times[kind], last = min(tick, far), kind
	}
	return times
}

func (c *champion) arrival(who int, kind Kind) int {
	return min(int(c.reach[who].arrival[c.bonuses[kind].at]), far)
}

// greedyOrder returns the order of a rival who always takes the most value for each step.
func (c *champion) greedyOrder(b *bout) (best int) {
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

func (c *champion) gain(me, rival *timetable) (gain float64) {
	for kind, value := range c.values {
		switch first := min(me[kind], rival[kind]); {
		case first > c.timer || first == far:
		case me[kind] < rival[kind]+c.edge:
			gain += value * float64(c.patience[first])
		default:
			gain -= denial * value * float64(c.patience[first])
		}
	}
	return gain
}
