package exam

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// smallGraph has the start A and the goal E. A cost of 0 is no edge.
type smallGraph struct {
	cost [5][5]int
	h    [5]int
}

func randomGraph(random *rand.Rand) (g smallGraph, typed string) {
	typed = "start: A\ngoal: E\n"
	for from := range 4 {
		g.h[from] = random.IntN(3)
		for to := range 5 {
			if from != to && (random.IntN(2) == 0 || from == 0 && to == 1 || to == 0 && from > 1) {
				g.cost[from][to] = 1 + random.IntN(2)
				typed += fmt.Sprintf("%c -> %c %d\n", 'A'+from, 'A'+to, g.cost[from][to])
			}
		}
	}
	return g, typed + fmt.Sprintf("h: A %d, B %d, C %d, D %d, E 0\n", g.h[0], g.h[1], g.h[2], g.h[3])
}

// route is a path by its letters, with its cost.
type route struct {
	letters string
	g       int
}

func (r route) end() int { return int(r.letters[len(r.letters)-1] - 'A') }

// byHand searches with lists, and tries every tie.
type byHand struct {
	smallGraph
	algorithm, mode string
	alphabetical    bool
	answers         map[[2]string]bool // each order with its path
	tooMany         bool
}

func (b *byHand) rank(r route) int {
	return map[string]int{"bfs": len(r.letters), "dfs": -len(r.letters), "ucs": r.g, "greedy": b.h[r.end()], "astar": r.g + b.h[r.end()]}[b.algorithm]
}

func (b *byHand) search(frontier []route, reached map[int]route, order string) {
	if b.tooMany = b.tooMany || len(order) > 9 || len(b.answers) > 60; b.tooMany {
		return
	}
	if len(frontier) == 0 {
		b.answers[[2]string{order, ""}] = true
	}
	for i, r := range frontier {
		beaten := slices.ContainsFunc(frontier, func(o route) bool {
			earlier := o.end() < r.end()
			if b.algorithm == "bfs" { // a queue of successors in alphabetical order has its paths in that order
				earlier = o.letters < r.letters
			}
			return b.rank(o) < b.rank(r) || b.alphabetical && b.rank(o) == b.rank(r) && earlier
		})
		taken := order + r.letters[len(r.letters)-1:]
		switch {
		case beaten:
		case r.end() == 4:
			b.answers[[2]string{taken, r.letters}] = true
		default:
			known := maps.Clone(reached)
			b.search(b.expand(r, slices.Delete(slices.Clone(frontier), i, i+1), known), known, taken)
		}
	}
}

func (b *byHand) expand(r route, frontier []route, reached map[int]route) []route {
	for to, cost := range b.cost[r.end()] {
		next := route{r.letters + string(rune('A'+to)), r.g + cost}
		if cost == 0 || b.mode == "acyclic" && strings.ContainsRune(r.letters, rune('A'+to)) {
			continue
		}
		if old, seen := reached[to]; seen && b.mode == "graph" {
			cheaper := (b.algorithm == "ucs" || b.algorithm == "astar") && next.g < old.g
			deeper := b.algorithm == "dfs" && slices.Contains(frontier, old) && len(next.letters) > len(old.letters)
			if !cheaper && !deeper {
				continue
			}
			frontier = slices.DeleteFunc(frontier, func(o route) bool { return o == old })
		}
		reached[to] = next
		frontier = append(frontier, next)
	}
	return frontier
}

// legalStart returns how much of an order some right answer begins with.
func (b *byHand) legalStart(order string) (most int) {
	for answer := range b.answers {
		for most < len(order) && strings.HasPrefix(answer[0], order[:most+1]) {
			most++
		}
	}
	return most
}

// nearMisses returns the right answers, each with every path that is right for another, and with any one letter changed, dropped or added.
func (b *byHand) nearMisses() map[[2]string]bool {
	tried := map[[2]string]bool{}
	for answer := range b.answers {
		order, path := answer[0], answer[1]
		for other := range b.answers {
			tried[[2]string{order, other[1]}] = true
		}
		for i := range len(order) + 1 {
			for _, letter := range []string{"", "A", "B", "C", "D", "E"} {
				tried[[2]string{order[:i] + letter + order[min(i+1, len(order)):], path}] = true
			}
		}
	}
	return tried
}

func TestExactlyTheLegalTiesAreAccepted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var tried, tied int
	for range 600 {
		g, typed := randomGraph(random)
		b := byHand{smallGraph: g, alphabetical: random.IntN(4) == 0, answers: map[[2]string]bool{}}
		b.algorithm = []string{"bfs", "dfs", "ucs", "greedy", "astar"}[random.IntN(5)]
		b.mode = []string{"graph", "graph", "acyclic", "tree"}[random.IntN(4)]
		b.search([]route{{"A", 0}}, map[int]route{0: {"A", 0}}, "")
		if b.tooMany || !strings.Contains(typed, "> E") {
			continue
		}
		agent := b.algorithm + ":mode=" + b.mode
		if b.alphabetical {
			agent += ",ties=alphabetical"
		}
		q := sheetOn(t, typed, agent).Questions[0]
		tied += min(len(b.answers)-1, 1)
		for answer := range b.nearMisses() {
			tried++
			v := marked(t, q, answer[0], answer[1])
			right := b.answers[answer] || b.answers[[2]string{answer[0] + "E", answer[1]}]
			if v.Right() != right || v.Marks[orderField] == Wrong && v.Good != b.legalStart(answer[0]) {
				t.Fatalf("%s on\n%s%q is marked %+v, but the right answers are %v", agent, typed, answer, v, b.answers)
			}
		}
	}
	t.Logf("%d answers, on %d problems with several right ones", tried, tied)
	if tied < 100 {
		t.Errorf("only %d problems had ties", tied)
	}
}

func TestHeuristicsAgainstFloydAndWarshall(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		g, typed := randomGraph(random)
		if !strings.Contains(typed, "> E") {
			continue
		}
		var cheapest [5][5]int
		for i := range 25 {
			if i/5 != i%5 {
				cheapest[i/5][i%5] = cmp.Or(g.cost[i/5][i%5], 1000)
			}
		}
		for i := range 125 {
			via, from, to := i/25, i/5%5, i%5
			cheapest[from][to] = min(cheapest[from][to], cheapest[from][via]+cheapest[via][to])
		}
		steep := func(from, to int) bool { return g.cost[from][to] > 0 && g.h[from] > g.cost[from][to]+g.h[to] }
		q := sheetOn(t, typed, "astar").Questions[1]
		admissible, consistent := true, true
		for i := range 25 {
			from, to := i/5, i%5
			tooHigh, tooSteep := g.h[from] > cheapest[from][4], steep(from, to) || steep(to, from)
			admissible, consistent = admissible && !tooHigh, consistent && !tooSteep
			if marked(t, q, fmt.Sprintf("no %c", 'A'+from), key(q)[1]).Right() != tooHigh || marked(t, q, key(q)[0], fmt.Sprintf("no %c %c", 'A'+from, 'A'+to)).Right() != tooSteep {
				t.Fatalf("%sthe witness %c, or its edge to %c, is marked wrongly", typed, 'A'+from, 'A'+to)
			}
		}
		if marked(t, q, "yes", key(q)[1]).Right() != admissible || marked(t, q, key(q)[0], "yes").Right() != consistent {
			t.Fatalf("%syes is marked wrongly", typed)
		}
	}
}

// alphaBeta is the book's, on a full tree of three plies. It returns the cells of the form, and notes the leaves that it reads.
func alphaBeta(leaves []float64, first, size int, maximises bool, alpha, beta float64, read map[int]bool) (value float64, cells []string) {
	if size == 1 {
		read[first] = true
		return leaves[first], nil
	}
	cells = []string{fmt.Sprint(alpha), fmt.Sprint(beta), ""}
	for i := range 3 {
		if i > 0 && (maximises && value >= beta || !maximises && value <= alpha) {
			cells = append(cells, slices.Repeat([]string{"-"}, 3*(size/3-1)/2)...)
			continue
		}
		child, below := alphaBeta(leaves, first+i*size/3, size/3, !maximises, alpha, beta, read)
		if i == 0 || maximises == (child > value) {
			value = child
		}
		if maximises {
			alpha = max(alpha, value)
		} else {
			beta = min(beta, value)
		}
		cells = append(cells, below...)
	}
	cells[2] = fmt.Sprint(value)
	return value, cells
}

func TestAlphaBetaAgainstTheBooksRecursion(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 40 {
		leaves := make([]float64, 27)
		var typed []string
		for i := range leaves {
			leaves[i] = float64(random.IntN(6)) // so that many are equal
			typed = append(typed, fmt.Sprint(leaves[i]))
		}
		for len(typed) > 1 {
			typed = append(typed[3:], "["+strings.Join(typed[:3], ",")+"]")
		}
		read := map[int]bool{}
		_, answers := alphaBeta(leaves, 0, 27, true, math.Inf(-1), math.Inf(1), read)
		pruned := func(flipped int) (names string) {
			for i := range leaves {
				if read[i] == (i == flipped) {
					names += fmt.Sprintf("%c%d ", 'e'+i/3, i%3+1)
				}
			}
			return names
		}
		q := sheetOn(t, typed[0], "alphabeta").Questions[0]
		if v := marked(t, q, append(answers, pruned(-1))...); !v.Right() {
			t.Fatalf("%s: %s", typed[0], v.Explanation)
		}
		for field := range answers {
			spoilt := append(slices.Clone(answers), pruned(-1))
			spoilt[field] = "77"
			if v := marked(t, q, spoilt...); v.Marks[field] != Wrong {
				t.Fatalf("%s: a wrong field %d is marked %v", typed[0], field, v.Marks)
			}
		}
		for leaf := range leaves {
			if v := marked(t, q, append(answers, pruned(leaf))...); v.Marks[len(answers)] != Wrong {
				t.Fatalf("%s: a mistake on leaf %d is marked %v", typed[0], leaf, v.Marks)
			}
		}
	}
}

func FuzzAnswers(f *testing.F) {
	var questions []*Question
	for _, s := range [][2]string{{"detour", "idastar:goal=generation"}, {"inconsistent", "dfs:mode=acyclic"}, {"dice", "alphabeta"}, {"machine", ""}} {
		questions = append(questions, sheetOn(f, s[0], s[1]).Questions...)
	}
	for i, q := range questions {
		f.Add(uint8(i), uint8(1), "no \xff-→ İ")
		f.Add(uint8(i), uint8(0), key(q)[0]+key(q)[0])
	}
	f.Fuzz(func(t *testing.T, question, field uint8, typed string) {
		q := questions[int(question)%len(questions)]
		answers := key(q)
		answers[int(field)%len(answers)] = typed
		if v, err := q.Mark(answers); err == nil && (v.Explanation == "" || v.Good > v.Total || v.Right() != (v.Good == v.Total)) {
			t.Errorf("%q is marked %+v", answers, v)
		}
	})
}
