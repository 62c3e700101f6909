package quiz

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

// askSearch asks of each step which node it takes.
func askSearch(recording *lens.SearchRecording, random *rand.Rand) (questions []*question) {
	const considered = 4 * mostRows
	for step := 1; step <= recording.StepAt(recording.Len()); step++ {
		position := recording.End(step - 1)
		if position+2 > recording.Len() || recording.Event(position+1).Kind != trace.Pop {
			continue
		}
		if v := recording.View(lens.SearchQuery{Position: position, Rows: considered, Selected: -1}); v.Waiting > 1 && !v.Observed {
			q := askNext(recording, position, v, random)
			q.step = step
			if recording.Event(position+2).Kind != trace.Expand {
				q.ask = "Which node leaves the frontier next?"
			}
			questions = append(questions, q)
		}
	}
	return questions
}

// askNext lists the frontier by name, or of a long one the next node and some others.
func askNext(recording *lens.SearchRecording, position int, v lens.SearchView, random *rand.Rand) *question {
	ranks := []int{0}
	for _, other := range random.Perm(len(v.Frontier) - 1)[:min(mostRows, len(v.Frontier))-1] {
		ranks = append(ranks, other+1)
	}
	random.Shuffle(len(ranks), func(i, j int) { ranks[i], ranks[j] = ranks[j], ranks[i] })
	slices.SortStableFunc(ranks, func(a, b int) int { return cmp.Compare(v.Frontier[a].Label, v.Frontier[b].Label) })

	v.Frontier = tellApart(v.Frontier, ranks)

	o, next := order{v.Options}, v.Frontier[0]
	q := &question{
		topic: "next", trivial: true, form: byRow, ask: "Which node is expanded next?", given: "This is the frontier, sorted by name.",
		head: []string{"node", "depth", "g"}, answer: float64(slices.Index(ranks, 0)),
		reason: fmt.Sprintf("%s takes %s, here %s with %s.", recording.Title(), o.rule(), next.Label, o.say(next)),
	}
	if v.Waiting > len(ranks) {
		q.given = fmt.Sprintf("It is one of these, of the %s in the frontier.", text.Count(v.Waiting))
	}
	if o.Algorithm.Informed() {
		q.head = []string{"node", "g", "h"}
	}
	for _, rank := range ranks {
		row := v.Frontier[rank]
		cells := []string{row.Label, text.Count(row.Depth), text.Number(row.G)}
		if o.Algorithm.Informed() {
			cells = []string{row.Label, text.Number(row.G), text.Number(row.H)}
		}
		q.rows = append(q.rows, cells)
		q.trivial = q.trivial && o.ties(row, next)
	}
	q.grade = func(given float64) (bool, string) {
		switch rank := ranks[int(given)]; {
		case rank == 0:
			return true, ""
		case o.ties(v.Frontier[rank], next):
			return true, fmt.Sprintf("%s, with %s, is a legal tie, though this search gives ties to %s.", v.Frontier[rank].Label, o.say(v.Frontier[rank]), o.tieRule())
		default:
			return false, fmt.Sprintf("%s has %s.", v.Frontier[rank].Label, o.say(v.Frontier[rank]))
		}
	}
	q.board = func(row int) scene.Scene {
		board := recording.View(lens.SearchQuery{Position: position, Selected: ranks[row]}).Scene
		board.Labels, board.LabelName = nil, "" // they would give the answer away
		return board
	}
	return q
}

// tellApart letters the listed nodes that have one label, in the order of the list.
func tellApart(frontier []lens.SearchRow, ranks []int) []lens.SearchRow {
	namesakes := map[string][]int{}
	for _, rank := range ranks {
		namesakes[frontier[rank].Label] = append(namesakes[frontier[rank].Label], rank)
	}
	frontier = slices.Clone(frontier)
	for label, same := range namesakes {
		for i := 0; len(same) > 1 && i < len(same); i++ {
			frontier[same[i]].Label = fmt.Sprintf("%s (%c)", label, 'a'+i)
		}
	}
	return frontier
}

// order puts a search's order of the frontier into words.
type order struct{ search.Options }

// ties reports whether two nodes rank alike, as far as their numbers can be read.
func (o order) ties(a, b lens.SearchRow) bool {
	first, _ := o.Rank(a.G, a.H, a.Depth)
	second, _ := o.Rank(b.G, b.H, b.Depth)
	return text.Number(first) == text.Number(second)
}

func (o order) rule() string {
	return cmp.Or(map[search.Algorithm]string{
		search.BFS: "the shallowest node", search.UCS: "the lowest g", search.Greedy: "the lowest h", search.AStar: "the lowest f",
	}[o.Algorithm], "the deepest node")
}

func (o order) tieRule() string {
	if o.TiesByName() {
		return "the first in the alphabet"
	}
	return cmp.Or(map[search.Ties]string{search.Newest: "the newest", search.LowestH: "the lowest h"}[o.Ties], "the oldest")
}

func (o order) say(row lens.SearchRow) string {
	switch o.Algorithm {
	case search.UCS:
		return "g = " + text.Number(row.G)
	case search.Greedy:
		return "h = " + text.Number(row.H)
	case search.AStar:
		h := text.Number(row.H)
		if o.Weight != 0 && o.Weight != 1 {
			h = text.Number(o.Weight) + "×" + h
		}
		return fmt.Sprintf("f = %s + %s = %s", text.Number(row.G), h, text.Number(row.F))
	}
	return "depth " + text.Count(row.Depth)
}
