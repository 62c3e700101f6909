package quiz

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

// Most is how many questions a quiz may have.
const Most = 100

// usual is how many one has that is opened from the home screen.
const usual = 8

const (
	// Questions come from the first steps of the first turns, where the numbers are few.
	mostSteps = 300
	mostTurns = 40
	// Drawing stops once the pool has choice times as many questions as are wanted.
	choice = 10
)

// Prepare is games.Prepare for a quiz. Where the setup leaves the agent or the layout
// open, it gets what suits a quiz: above all a problem that follows from the seed.
func Prepare(game games.Game, s games.Setup) (*games.Fixture, error) {
	s.Example = true
	prepare := games.Prepare
	if s.Layout == "" {
		prepare = games.PrepareExample
	}
	fixture, err := prepare(game, s)
	if err != nil {
		return nil, err
	}
	if agent, _, _ := fixture.Info.Agent(fixture.Setup.Agents[0]); agent.Program != nil || fixture.Lens() == "" {
		return nil, input.Errorf("a quiz needs a built-in algorithm with thinking to show, which %s is not; leave the agent out", fixture.Setup.Agents[0])
	}
	suited, _ := fixture.Info.Lens(fixture.Lens())
	s.Agents = slices.Clone(s.Agents)
	if len(s.Agents) == 0 {
		s.Agents = []string{""}
	}
	s.Lens = fixture.Lens()
	s.Agents[0] = cmp.Or(s.Agents[0], suited.QuizAgent)
	s.Layout = cmp.Or(s.Layout, suited.QuizLayout)
	if s.Layout != suited.QuizLayout {
		s.Layout = fixture.Setup.Layout // a pipe has been read, and is there as text
	}
	return prepare(game, s)
}

// paper is the questions of one quiz.
type paper struct {
	title     string // of the algorithm
	questions []*question
}

// set plays the beginning of a fixture, and draws up to count questions from it by its seed.
func set(ctx context.Context, fixture *games.Fixture, count int) (paper, error) {
	match, err := fixture.Start(games.Conduct{})
	if err != nil {
		return paper{}, err
	}
	defer match.Close()
	var p paper
	random, before := rand.New(rand.NewPCG(uint64(fixture.Setup.Seed), 0x7175697a)), 0
	for turn := 0; turn < mostTurns && !match.Over() && len(p.questions) < choice*count; turn++ {
		turnCtx, stop := context.WithCancel(ctx)
		watch := &lens.Watch{MaxSteps: mostSteps, Full: stop}
		_ = match.Step(turnCtx, games.Cue{Watch: watch}) // it fails only when a context ends
		stop()
		if ctx.Err() != nil {
			return paper{}, ctx.Err()
		}
		reel := watch.Reel()
		if reel == nil {
			continue
		}
		for _, q := range ask(reel, random) {
			q.step, q.conventions = q.step+before, reel.Conventions()
			p.questions = append(p.questions, q)
		}
		p.title = reel.Title()
		before += reel.StepAt(reel.Len())
		if reel.Truncated() {
			break
		}
	}
	if len(p.questions) == 0 {
		return p, input.Errorf("there is nothing to ask about %s on %s: a quiz needs a search with a choice of nodes, a game tree with values to back up, or a filter; "+
			"try another agent or a larger problem", fixture.Setup.Agents[0], fixture.Layout.Name)
	}
	p.questions = draw(p.questions, count, random)
	return p, nil
}

func ask(reel lens.Reel, random *rand.Rand) []*question {
	switch reel := reel.(type) {
	case *lens.SearchReel:
		return askSearch(reel, random)
	case *lens.TreeReel:
		return askTree(reel)
	case *lens.BeliefReel:
		return askBelief(reel, random)
	}
	return nil
}

// draw takes questions from each topic in turn, and puts them in the order of their steps.
// It takes trivial ones only if there are no others.
func draw(pool []*question, count int, random *rand.Rand) (drawn []*question) {
	if telling := slices.DeleteFunc(slices.Clone(pool), func(q *question) bool { return q.dull }); len(telling) > 0 {
		pool = telling
	}
	byTopic := map[string][]*question{}
	for _, i := range random.Perm(len(pool)) {
		byTopic[pool[i].topic] = append(byTopic[pool[i].topic], pool[i])
	}
	topics := slices.Sorted(maps.Keys(byTopic))
	random.Shuffle(len(topics), func(i, j int) { topics[i], topics[j] = topics[j], topics[i] })
	count = min(count, len(pool))
	for round := 0; len(drawn) < count; round++ {
		for _, topic := range topics {
			if round < len(byTopic[topic]) && len(drawn) < count {
				drawn = append(drawn, byTopic[topic][round])
			}
		}
	}
	slices.SortFunc(drawn, func(a, b *question) int { return slices.Index(pool, a) - slices.Index(pool, b) })
	return drawn
}

// Print writes a quiz as plain text: its questions, and after them the answers.
func Print(ctx context.Context, w io.Writer, fixture *games.Fixture, count int) error {
	p, err := set(ctx, fixture, count)
	if err != nil {
		return err
	}
	lines := []string{fmt.Sprintf("%s on %s, seed %d", p.title, fixture.Layout.Name, fixture.Setup.Seed), p.questions[0].conventions}
	for i, q := range p.questions {
		lines = append(lines, "", fmt.Sprintf("%d. %s %s", i+1, q.ask, q.given))
		for _, row := range slices.Concat([][]string{q.head}, q.rows) {
			if row != nil {
				lines = append(lines, "\t"+strings.Join(row, "\t"))
			}
		}
	}
	lines = append(lines, "", "Answers")
	for i, q := range p.questions {
		lines = append(lines, fmt.Sprintf("%d. %s. %s", i+1, strings.Join(q.rightAnswers(), " or "), q.reason))
	}
	out := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	for _, line := range lines {
		cells := strings.Split(line, "\t")
		for i := range cells {
			cells[i] = input.Printable(cells[i])
		}
		_, _ = fmt.Fprintln(out, strings.Join(cells, "\t")) // Flush reports any error
	}
	return out.Flush()
}

// rightAnswers writes every answer that would be accepted.
func (q *question) rightAnswers() (answers []string) {
	if q.form != byRow {
		return []string{q.write(q.answer)}
	}
	for row := range q.rows {
		if right, _ := q.mark(float64(row)); right {
			answers = append(answers, q.write(float64(row)))
		}
	}
	return answers
}

// write puts an answer into words.
func (q *question) write(answer float64) string {
	switch {
	case q.form == byRow:
		return q.rows[int(answer)][0]
	case q.form == byYesNo:
		return [...]string{yes: "yes", no: "no"}[int(answer)]
	case q.topic == "posterior":
		return lens.Probability(answer)
	}
	return lens.Number(answer)
}
