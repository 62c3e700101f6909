package quiz

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

// Most is how many questions a quiz may have.
const Most = 100

// defaultCount is how many one has that is opened from the home screen.
const defaultCount = 8

const (
	// Questions come from the first steps of the first turns, where the numbers are few.
	mostSteps = 300
	mostTurns = 40
	// Collecting stops once the pool has poolFactor times as many questions as are wanted.
	poolFactor = 10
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

// questionSet is the questions of one quiz.
type questionSet struct {
	title     string // of the algorithm
	questions []*question
}

// generate plays the beginning of a fixture, and draws up to count questions from it by its seed.
func generate(ctx context.Context, fixture *games.Fixture, count int) (questionSet, error) {
	match, err := fixture.Start(games.Conduct{})
	if err != nil {
		return questionSet{}, err
	}
	defer match.Close()
	var p questionSet
	random, before := rand.New(rand.NewPCG(uint64(fixture.Setup.Seed), 0x7175697a)), 0
	for turn := 0; turn < mostTurns && !match.Over() && len(p.questions) < poolFactor*count; turn++ {
		turnCtx, stop := context.WithCancel(ctx)
		watch := &lens.Watch{MaxSteps: mostSteps, Full: stop}
		_ = match.Step(turnCtx, games.StepInput{Watch: watch}) // it fails only when a context ends
		stop()
		if ctx.Err() != nil {
			return questionSet{}, ctx.Err()
		}
		recording := watch.Recording()
		if recording == nil {
			continue
		}
		for _, q := range ask(recording, random) {
			q.step, q.conventions = q.step+before, recording.Conventions()
			p.questions = append(p.questions, q)
		}
		p.title = recording.Title()
		before += recording.StepAt(recording.Len())
		if recording.Truncated() {
			break
		}
	}
	if len(p.questions) == 0 {
		return p, input.Errorf("there is nothing to ask about %s on %s: a quiz needs a search with a choice of nodes, a game tree with values to back up, or a filter; "+
			"try another agent or a larger problem", fixture.Setup.Agents[0], fixture.Layout.Name)
	}
	p.questions = sample(p.questions, count, random)
	return p, nil
}

func ask(recording lens.Recording, random *rand.Rand) []*question {
	switch recording := recording.(type) {
	case *lens.SearchRecording:
		return askSearch(recording, random)
	case *lens.TreeRecording:
		return askTree(recording)
	case *lens.BeliefRecording:
		return askBelief(recording, random)
	}
	return nil
}

// sample takes questions from each topic in turn, and puts them in the order of their steps.
// It takes trivial ones only if there are no others.
func sample(pool []*question, count int, random *rand.Rand) (drawn []*question) {
	if telling := slices.DeleteFunc(slices.Clone(pool), func(q *question) bool { return q.trivial }); len(telling) > 0 {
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
