package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/text"
)

// method says how a figure's numbers were taken.
func method(m measure, cells []experiments.Cell, points []Point, pooling string) string {
	var runs, repeats bounds
	for i, p := range points {
		runs.add(p.Runs)
		for _, run := range cells[i].Runs {
			repeats.add(run.Repeats)
		}
	}
	var sentences []string
	switch {
	case runs.most == 0:
		return ""
	case runs.most > 1 && slices.ContainsFunc(points, func(p Point) bool { return p.Spread != "" }):
		sentences = append(sentences, fmt.Sprintf("Mean of %v seeds, with 95%% confidence intervals.", runs))
	case runs.most > 1:
		sentences = append(sentences, fmt.Sprintf("Mean of %v seeds, which all gave the same.", runs))
	case m.id == scoreID && pooling == "":
		sentences = append(sentences, "One game each.")
	}
	sentences = append(sentences, pooling)
	switch {
	case m.about != "":
		sentences = append(sentences, m.about)
	case m.id == timeID && repeats.most > 1:
		sentences = append(sentences, fmt.Sprintf("Processor time inside the agent's decisions: the median of %v timings of each game.", repeats))
	case m.id == timeID:
		sentences = append(sentences, "Processor time inside the agent's decisions, each game timed once.")
	case m.id == expandedID:
		sentences = append(sentences, "Calls of the successor function in a whole game.")
		sentences = append(sentences, conventions(cells)...)
	case m.needsWin && !m.lowerIsBetter:
		sentences = append(sentences, "Higher is better, and only a run that was won has a value.")
	case m.needsWin:
		sentences = append(sentences, "Lower is better, and only a run that was won has a value.")
	case m.lowerIsBetter:
		sentences = append(sentences, "Lower is better.")
	default:
		sentences = append(sentences, "Higher is better.")
	}
	if years := experiments.Editions(cells); m.id == scoreID && len(years) == 1 {
		sentences = append(sentences, "Scored by the rules of "+plain(years[0])+".")
	}
	return joined(" ", sentences...)
}

// conventions says how the agents counted, naming them if they differ.
func conventions(cells []experiments.Cell) []string {
	var texts []string
	agents := map[string][]string{}
	counted := 0
	for _, c := range cells {
		i := slices.IndexFunc(c.Runs, func(r *experiments.Run) bool { return r.Player().Conventions != "" })
		if i < 0 {
			continue
		}
		text := strings.TrimSuffix(plain(c.Runs[i].Player().Conventions), ".")
		if agents[text] == nil {
			texts = append(texts, text)
		}
		// By its own name, since a point's may add an opponent or a place on the x axis.
		if name := plain(cmp.Or(c.Runs[i].Player().Agent, c.Agent)); !slices.Contains(agents[text], name) {
			agents[text] = append(agents[text], name)
		}
		counted++
	}
	if len(texts) == 0 {
		return nil
	}
	var sentences []string
	var shared []string // the clauses that open every agent's conventions
	if counted == len(cells) {
		shared = strings.Split(texts[0], ", ")
		for _, text := range texts {
			for len(shared) > 0 && !strings.HasPrefix(text+", ", strings.Join(shared, ", ")+", ") {
				shared = shared[:len(shared)-1]
			}
		}
	}
	opening := strings.Join(shared, ", ")
	if opening != "" {
		sentences = append(sentences, text.Capital(opening)+".")
	}
	for _, text := range texts {
		if rest := strings.TrimPrefix(strings.TrimPrefix(text, opening), ", "); rest != "" {
			sentences = append(sentences, "For "+list(agents[text])+", "+rest+".")
		}
	}
	if len(sentences) > mostClauses+1 {
		sentences = append(sentences[:mostClauses], "The rest are in results.jsonl.")
	}
	return sentences
}

// bounds is the range of some positive counts.
type bounds struct{ least, most int }

func (b *bounds) add(n int) {
	if n > 0 {
		b.least = min(cmp.Or(b.least, n), n)
		b.most = max(b.most, n)
	}
}

func (b bounds) String() string {
	if b.least == b.most {
		return text.Count(b.most)
	}
	return text.Count(b.least) + " to " + text.Count(b.most)
}
