package reports

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

const (
	// timeNoise is the ratio below which two times are not told apart.
	timeNoise = 1.2
	// mostClauses is how many cases a caption spells out.
	mostClauses = 4

	nothingMeasured = "Nothing was measured here."
)

// caption says what a figure shows: who did best and worst, and who lost, failed or hit a limit.
func caption(m measure, cells []experiments.Cell, points []Point) string {
	var ranked []Point
	var cutShort []string
	someEnded := slices.ContainsFunc(cells, func(c experiments.Cell) bool {
		ended := slices.ContainsFunc(c.Runs, func(run *experiments.Run) bool { return run.BadOutcome() != games.Limit })
		return ended && !slices.ContainsFunc(c.Runs, (*experiments.Run).Unfinished)
	})
	for i, p := range points {
		// An agent that gave up early is not the quickest, nor one that never finished the best.
		counts := setbacksOf(cells[i])
		switch short := counts[games.Limit] + counts[games.Failed]; {
		case m.needsWin && short+counts[games.Loss] > 0:
			cutShort = append(cutShort, p.Label)
		case p.Runs == 0 && (m.cost || p.unfinishedShare() == 0):
		case short > 0 && m.cost, p.unfinishedShare() > 0, short == len(cells[i].Runs) && someEnded:
			cutShort = append(cutShort, p.Label)
		default:
			ranked = append(ranked, p)
		}
	}
	sentences := []string{rankingSentence(m, ranked)}
	switch {
	case len(ranked)+len(cutShort) == 0:
		sentences = []string{nothingMeasured}
	case len(cutShort) > 0 && m.cost:
		sentences = append(sentences, fmt.Sprintf("Runs of %s were cut short, and count only the work done until then.", list(cutShort)))
	}
	if !m.cost {
		if len(cutShort) > 0 && len(ranked) > 0 {
			sentences[0] = m.amongFinishers() + sentences[0]
		}
		sentences = append(sentences, setbackSentences(cells)...)
	}
	return strings.TrimSpace(strings.Join(sentences, " "))
}

// finishersSentence is rankingSentence without the points that an agent which gave up has a part in.
func finishersSentence(m measure, points []Point) string {
	valued := slices.DeleteFunc(slices.Clone(points), func(p Point) bool { return p.Runs == 0 })
	ranked := slices.DeleteFunc(slices.Clone(valued), func(p Point) bool { return m.needsWin && p.Mark != "" || p.unfinishedShare() > 0 })
	if len(ranked) == 0 || len(ranked) == len(valued) {
		return rankingSentence(m, ranked)
	}
	return m.amongFinishers() + rankingSentence(m, ranked)
}

// amongFinishers opens a sentence that ranks only some agents.
func (m measure) amongFinishers() string {
	if m.needsWin {
		return "Of those that always won, "
	}
	return "Of those without an error, "
}

// wording is how sentences speak of one measure.
type wording struct{ verb, noun, best, worst, times string }

func (m measure) wording() wording {
	switch {
	case m.words != wording{}:
		return m.words
	case m.id != scoreID:
		return wording{"had a " + m.name + " of", "", "had the highest " + m.name, "had the lowest", ""}
	case m.lowerIsBetter:
		return wording{"scored", "", "did best, with the lowest " + m.name, "had the highest", ""}
	}
	return wording{"scored", "", "scored the most", "scored the least", ""}
}

func rankingSentence(m measure, points []Point) string {
	if len(points) == 0 {
		return ""
	}
	slices.SortStableFunc(points, func(a, b Point) int {
		if m.lowerIsBetter {
			return cmp.Compare(a.Value, b.Value)
		}
		return cmp.Compare(b.Value, a.Value)
	})
	w := m.wording()
	best := points[0]
	worst := points[len(points)-1]
	alike := func(a, b Point) bool {
		return a.Text == b.Text || m.id == timeID && max(a.Value, b.Value) < timeNoise*min(a.Value, b.Value)
	}
	switch {
	case len(points) == 1:
		return fmt.Sprintf("%s %s %s%s.", best.Label, w.verb, best.Text, w.noun)
	case best.Text == worst.Text:
		return fmt.Sprintf("%s %s %s%s.", list(labels(points)), strings.Replace("each "+w.verb, "each is", "are each", 1), best.Text, w.noun)
	case alike(best, worst):
		return fmt.Sprintf("%s took about as long as each other, %s to %s.", list(labels(points)), best.Text, worst.Text)
	}
	split := slices.IndexFunc(points, func(p Point) bool { return !alike(best, p) })
	leaders, rest := points[:split], points[split:]
	last := rest[slices.IndexFunc(rest, func(p Point) bool { return alike(worst, p) }):]
	text := fmt.Sprintf("%s %s (%s); %s %s", list(labels(leaders)), w.best, span(leaders), list(labels(last)), w.worst)
	if ratio := worst.Value / best.Value; m.cost && best.Value > 0 && ratio >= timeNoise {
		upTo := ""
		if last[0].Text != worst.Text || leaders[len(leaders)-1].Text != best.Text {
			upTo = "up to "
		}
		text += fmt.Sprintf(" %s%s times %s", upTo, ratioText(ratio), w.times)
	} else if m.cost {
		text += " the most"
	}
	text += " (" + span(last) + ")."
	if next := rest[0]; best.Low <= next.High && next.Low <= best.High {
		verdict := "so their order may be chance"
		if m.differ(best, next) {
			verdict = "but that of their difference leaves out 0"
		}
		text += fmt.Sprintf(" The intervals of %s and %s overlap, %s.", best.Label, next.Label, verdict)
	}
	return text
}

// differ reports whether two points differ by more than chance, by the test that stars a leaderboard's lead.
func (m measure) differ(a, b Point) bool {
	if m.apart != nil {
		return m.apart(a, b)
	}
	bySeed := map[int64][]*experiments.Run{}
	for _, run := range b.Games() {
		bySeed[run.Seed] = append(bySeed[run.Seed], run)
	}
	theirs := map[int64]experiments.Estimate{}
	for seed, runs := range bySeed {
		theirs[seed] = experiments.Cell{Runs: runs}.Estimate(m.of)
	}
	e := experiments.Cell{Runs: a.Games()}.Estimate(func(run *experiments.Run) (float64, bool) {
		value, ok := m.of(run)
		return value - theirs[run.Seed].Mean, ok && theirs[run.Seed].N > 0
	})
	return e.N > 1 && (e.Low > 0 || e.High < 0)
}

func ratioText(ratio float64) string {
	if ratio >= 10 {
		return number(math.Round(ratio))
	}
	return number(math.Round(ratio*10) / 10)
}

func span(points []Point) string {
	first, last := points[0].Text, points[len(points)-1].Text
	if first == last {
		return first
	}
	return first + " to " + last
}

func labels(points []Point) []string {
	return xslices.Map(points, func(p Point) string { return p.Label })
}

// setbackSentences returns a sentence for each way in which agents did not win.
func setbackSentences(cells []experiments.Cell) (sentences []string) {
	counts := xslices.Map(cells, setbacksOf)
	for _, s := range setbacks {
		agents := map[string][]string{}
		for i, c := range cells {
			n := counts[i][s.outcome]
			tally := ""
			switch {
			case n == 0:
				continue
			case n < len(c.Runs):
				tally = " in " + text.Count(n) + " of " + text.Plural(len(c.Runs), "run")
			case n > 1:
				tally = " in every run"
			}
			agents[tally] = append(agents[tally], plain(c.Agent))
		}
		tallies := slices.Sorted(maps.Keys(agents))
		if len(tallies) > mostClauses {
			var all []string
			for _, tally := range tallies {
				all = append(all, agents[tally]...)
			}
			tallies = []string{" at times"}
			agents[" at times"] = all
		}
		for _, tally := range tallies {
			sentences = append(sentences, list(agents[tally])+" "+s.verb+tally+".")
		}
	}
	return sentences
}

// setbackTotals is setbackSentences for a figure of too many points to name.
func setbackTotals(cells []experiments.Cell) string {
	all := group{cells: cells}.pooled()
	counts := setbacksOf(all)
	var clauses []string
	for _, s := range setbacks {
		if n := counts[s.outcome]; n > 0 {
			clauses = append(clauses, text.Count(n)+" "+s.verb)
		}
	}
	if clauses == nil {
		return ""
	}
	return "Of " + text.Plural(len(all.Runs), "run") + ", " + list(clauses) + "."
}
