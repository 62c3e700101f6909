package textbook

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

var (
	seedOption = games.Option{
		Name: "seed", Type: games.Whole, Default: "0", Max: 1 << 53, Choices: []string{"0", "1", "2", "3"}, Help: "fixes the problem; 0 takes the game's seed",
	}
	randomGraph = games.LayoutInfo{
		Name: "random-graph", Lenses: []lens.Kind{lens.Search}, Summary: "A new road map for every seed, with a consistent h",
		Options: []games.Option{
			{Name: "nodes", Type: games.Whole, Default: "12", Min: 2, Max: mostGraphNodes, Choices: []string{"6", "12", "20", "50", "200"}, Help: "how many nodes"},
			{Name: "loops", Type: games.Whole, Default: "50", Max: 100, Choices: []string{"0", "25", "50", "100"}, Help: "the percentage of spare roads built; 0 leaves one way to each node"},
			{Name: "raised", Type: games.Whole, Default: "0", Max: mostGraphNodes, Choices: []string{"0", "1", "2", "4"}, Help: "how many nodes get a higher h, which may then be neither consistent nor admissible"},
			seedOption,
		},
	}
	randomTree = games.LayoutInfo{
		Name: "random-tree", Lenses: []lens.Kind{lens.Tree}, Summary: "A new game tree for every seed",
		Options: []games.Option{
			{Name: "depth", Type: games.Whole, Default: "3", Min: 1, Max: 17, Choices: []string{"2", "3", "4", "6"}, Help: "levels below the root"},
			{Name: "branching", Type: games.Whole, Default: "2", Min: 2, Max: mostChildren, Choices: []string{"2", "3", "4"}, Help: "children of each node"},
			{Name: "order", Type: games.Choice, Default: "random", Choices: []string{"random", "best", "worst"}, Help: "which move comes first at every node"},
			{Name: "chance", Type: games.Switch, Default: "false", Help: "chance moves after each player"},
			seedOption,
		},
	}
	randomModel = games.LayoutInfo{
		Name: "random-model", Lenses: []lens.Kind{lens.Belief}, Summary: "A new hidden Markov model for every seed, in round numbers",
		Options: []games.Option{
			{Name: "states", Type: games.Whole, Default: "3", Min: 2, Max: 6, Choices: []string{"2", "3", "4", "6"}, Help: "how many states"},
			{Name: "readings", Type: games.Whole, Default: "8", Min: 1, Max: mostEvidence, Choices: []string{"3", "8", "30"}, Help: "how long the evidence is"},
			seedOption,
		},
	}
	generators = []generator{{randomGraph, writeRoads}, {randomTree, writeTree}, {randomModel, writeModel}}
)

// generator writes problems from a seed, in the form that a person would type.
type generator struct {
	games.LayoutInfo
	write func(games.Values, *rand.Rand) (string, error)
}

func (g generator) writeSeeded(v games.Values, seed int64) (string, error) {
	return g.write(v, rand.New(rand.NewPCG(uint64(seed), 0x74657874)))
}

// writeRoads scatters towns about the points of a grid, and joins neighbours so that
// all can be reached and no roads cross. No road is shorter than the straight line,
// which makes that a consistent h.
func writeRoads(v games.Values, random *rand.Rand) (string, error) {
	const spacing, scatter = 10, 5
	count := v.Int("nodes")
	rows := max(1, int(math.Round(math.Sqrt(float64(count)*0.7))))
	names := make([]string, count)
	at := make([][2]int, count)
	component := make([]int, count)
	var roads [][2]int
	for n := range count {
		component[n] = n
		names[n] = "N" + strconv.Itoa(n+1)
		if count <= 26 {
			names[n] = string(rune('A' + n))
		}
		at[n] = [2]int{n/rows*spacing + random.IntN(scatter), (rows-1-n%rows)*spacing + random.IntN(scatter)}
		roads = append(roads, [2]int{n, n + rows})
		if n%rows < rows-1 {
			roads = append(roads, [2]int{n, n + 1}, [][2]int{{n, n + rows + 1}, {n + 1, n + rows}}[random.IntN(2)])
		}
	}
	random.Shuffle(len(roads), func(i, j int) { roads[i], roads[j] = roads[j], roads[i] })
	var built [][2]int
	for _, road := range roads {
		if road[1] >= count {
			continue
		}
		a, b := component[road[0]], component[road[1]]
		if a != b || random.IntN(100) < v.Int("loops") {
			built = append(built, road)
		}
		for n := range component {
			if component[n] == b {
				component[n] = a
			}
		}
	}
	slices.SortFunc(built, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })

	apart := func(a, b int) float64 {
		dx, dy := at[a][0]-at[b][0], at[a][1]-at[b][1]
		return math.Sqrt(float64(dx*dx + dy*dy))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "start: %s\ngoal: %s\n", names[0], names[count-1])
	for _, road := range built {
		fmt.Fprintf(&text, "%s - %s %d\n", names[road[0]], names[road[1]], int(math.Ceil(apart(road[0], road[1])))+random.IntN(spacing))
	}
	raise := make([]int, count)
	for _, n := range random.Perm(count - 1)[:min(v.Int("raised"), count-1)] { // never the goal
		raise[n] = 1 + random.IntN(spacing)
	}
	for n, name := range names {
		fmt.Fprintf(&text, "h: %s %d\nat: %[1]s %[3]d %[4]d\n", name, int(apart(n, count-1))+raise[n], at[n][0], at[n][1])
	}
	return text.String(), nil
}

// subtree is the text of a generated node, and its value.
type subtree struct {
	text  string
	value float64
}

// writeTree writes a full tree whose leaves all differ, so that there is only one best move.
func writeTree(v games.Values, random *rand.Rand) (string, error) {
	depth, branching := v.Int("depth"), v.Int("branching")
	leaves, nodes := 1, 1
	for range depth {
		leaves *= branching
		nodes += leaves
		if nodes > mostTreeNodes {
			return "", input.Errorf("%s: that is more than %s nodes; lower the depth or the branching", randomTree.Name, text.Count(mostTreeNodes))
		}
	}
	players := []string{"max", "min"}
	if v.Bool("chance") {
		players = []string{"max", "chance", "min", "chance"}
	}
	values := random.Perm(max(20, leaves))
	var grow func(level int) subtree
	grow = func(level int) subtree {
		if level == depth {
			value := values[0]
			values = values[1:]
			return subtree{strconv.Itoa(value), float64(value)}
		}
		children := make([]subtree, branching)
		for i := range children {
			children[i] = grow(level + 1)
		}
		return join(players[level%len(players)], children, v["order"])
	}
	return grow(0).text + "\n", nil
}

// join puts subtrees under a node of a player, in the order asked for.
func join(player string, children []subtree, order string) subtree {
	sign := map[string]int{"max": -1, "min": 1}[player]
	bestFirst := func(a, b subtree) int { return sign * cmp.Compare(a.value, b.value) }
	if order != "random" {
		slices.SortStableFunc(children, bestFirst)
	}
	if order == "worst" {
		slices.Reverse(children)
	}
	list := "[" + strings.Join(xslices.Map(children, func(child subtree) string { return child.text }), ",") + "]"
	if player == "chance" {
		sum := xslices.Sum(children, func(child subtree) float64 { return child.value })
		return subtree{player + list, sum / float64(len(children))}
	}
	return subtree{list, slices.MinFunc(children, bestFirst).value}
}

// writeModel writes a model whose probabilities are tenths, none of them 0. Each state tends
// to last, and to give a reading of its own. The evidence is drawn from the model.
func writeModel(v games.Values, random *rand.Rand) (string, error) {
	count := v.Int("states")
	states := strings.Fields("A B C D E F")[:count]
	readings := strings.Fields("red green blue white black grey")[:count]
	var text strings.Builder
	table := func() (tenths [][]int) { // each row as ten draws
		for state, name := range states {
			row := random.Perm(count)
			for len(row) < 10 {
				row = append(row, []int{state, state, random.IntN(count)}[random.IntN(3)])
			}
			text.WriteString("  " + name)
			for column := range count {
				fmt.Fprintf(&text, " 0.%d", xslices.Count(row, func(c int) bool { return c == column }))
			}
			text.WriteString("\n")
			tenths = append(tenths, row)
		}
		return tenths
	}
	fmt.Fprintf(&text, "states: %s\ntransition:\n", strings.Join(states, ", "))
	moves := table()
	fmt.Fprintf(&text, "sensor: %s\n", strings.Join(readings, " "))
	emissions := table()
	var evidence, truth []string
	for state := random.IntN(count); len(truth) < v.Int("readings"); {
		state = moves[state][random.IntN(10)]
		evidence = append(evidence, readings[emissions[state][random.IntN(10)]])
		truth = append(truth, states[state])
	}
	fmt.Fprintf(&text, "evidence: %s\ntruth: %s\n", strings.Join(evidence, ", "), strings.Join(truth, ", "))
	return text.String(), nil
}
