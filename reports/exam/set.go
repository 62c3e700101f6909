package exam

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// MostSheets is how many sheets can be set at once.
const MostSheets = 1000

// topic is one kind of question, with the problems that it is asked on.
type topic struct {
	ask      func(ctx context.Context, f *games.Fixture) (*Question, error)
	fixture  *games.Fixture // the problem or, if its layout is seeded, one like those to draw
	variants int            // how many kinds of answer a drawn problem may have, if they are to be equally likely
	work     int            // what a typical problem of a seeded layout takes
}

// Setter sets exams that differ only in their seeds.
type Setter struct{ topics []topic }

// Offered reports whether a game has exams.
func Offered(info games.Info) bool {
	return slices.ContainsFunc(info.Lenses, func(l games.LensInfo) bool { return l.ExamLayout != "" })
}

// NewSetter prepares exams on a setup as it was typed. Without a layout the problems follow from
// each sheet's seed, and without a lens or an agent too there is one for every lens.
func NewSetter(ctx context.Context, game games.Game, asked games.Setup) (*Setter, error) {
	info := game.Info()
	if !Offered(info) {
		return nil, input.Errorf("an exam needs a problem that can be worked on paper, which %s has not; use the game textbook", info.Name)
	}
	asked.Example = true
	setups := []games.Setup{asked}
	if asked.Layout+string(asked.Lens)+strings.Join(asked.Agents, "") == "" {
		setups = nil
		for _, l := range info.Lenses {
			asked.Lens = l.Lens
			setups = append(setups, asked)
		}
	}
	setter := &Setter{}
	for _, s := range setups {
		topics, err := topicsOf(game, s)
		if err != nil {
			return nil, err
		}
		setter.topics = append(setter.topics, topics...)
	}
	for i := range setter.topics {
		if err := setter.topics[i].calibrate(ctx); err != nil {
			return nil, err
		}
	}
	return setter, nil
}

func topicsOf(game games.Game, s games.Setup) ([]topic, error) {
	tiesFixed := len(s.Agents) > 0 && tiesOption.MatchString(s.Agents[0]) // the standard spelling drops a default
	prepare := games.Prepare
	if s.Layout == "" {
		prepare = games.PrepareExample
	}
	fixture, err := prepare(game, s)
	if err != nil {
		return nil, err
	}
	suited, err := fixture.Info.Lens(fixture.Lens())
	if err != nil {
		return nil, err
	}
	on := func(layout string) (*games.Fixture, error) {
		like := fixture.Setup
		like.Layout = layout
		return games.PrepareExample(game, like)
	}
	if s.Layout == "" {
		if fixture, err = on(suited.ExamLayout); err != nil {
			return nil, err
		}
	}
	paper := paperOf(fixture)
	switch {
	case paper.Tree != nil:
		return []topic{{ask: askTree, fixture: fixture}}, nil
	case paper.Model != nil:
		return []topic{{ask: askFilter, fixture: fixture}}, nil
	case paper.Graph == nil:
		return nil, input.Errorf("%s cannot be worked on paper", fixture.Layout.Name)
	}
	searching := func(ctx context.Context, f *games.Fixture) (*Question, error) { return askSearch(ctx, f, tiesFixed) }
	topics := []topic{{ask: searching, fixture: fixture}}
	if !paper.Graph.HasH {
		return topics, nil
	}
	if fixture.Layout.Seeded { // its h would be consistent on every sheet
		fixture, err = on(suited.ExamHeuristicLayout)
	}
	return append(topics, topic{ask: askHeuristic, fixture: fixture, variants: heuristicVariants}), err
}

var tiesOption = regexp.MustCompile(`(?i)[:,]\s*ties\s*=`)

func paperOf(f *games.Fixture) games.Paper {
	if problem, ok := f.Rules.(games.PaperProblem); ok {
		return problem.Paper()
	}
	return games.Paper{}
}

// draw asks about the problem that a seed generates.
func (t *topic) draw(ctx context.Context, seed int64) (*Question, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s := t.fixture.Setup
	s.Seed = seed
	fixture, err := games.PrepareExample(t.fixture.Game, s)
	if err != nil {
		return nil, err
	}
	return t.ask(ctx, fixture)
}

// calibrate finds the median work among a generator's first problems that are fit to be set.
func (t *topic) calibrate(ctx context.Context) error {
	const wanted, triesForEach = 31, 60
	if !t.fixture.Layout.Seeded {
		return nil
	}
	var works []int
	var refusal error
	for seed := int64(1); len(works) < wanted && seed <= triesForEach*int64(len(works)+1); seed++ {
		q, err := t.draw(ctx, seed)
		switch {
		case errors.Is(err, errTooLong):
			refusal = err
		case err != nil:
			return err
		case !q.trivial:
			works = append(works, q.work)
		}
	}
	if len(works) < wanted {
		return cmp.Or(refusal, t.tooEasy())
	}
	slices.Sort(works)
	t.work = works[len(works)/2]
	return nil
}

func (t *topic) tooEasy() error {
	return input.Errorf("the problems of %s are too easy for an exam on %s; make them larger, or keep one with its option seed",
		t.fixture.Layout.Name, t.fixture.Setup.Agents[0])
}

// errTooLong is in the error on a problem that nobody would work by hand.
var errTooLong = errors.New("that is too long to work on paper")

func tooLong(f *games.Fixture, format string, args ...any) error {
	return fmt.Errorf("%w: %w", input.Errorf("%s on %s %s", f.Setup.Agents[0], f.Layout.Name, fmt.Sprintf(format, args...)), errTooLong)
}

// question draws problems until one is not trivial, and takes within a tenth of the typical work.
func (t *topic) question(ctx context.Context, random *rand.Rand) (*Question, error) {
	const tries, seeds = 20_000, 1_000_000_000
	if !t.fixture.Layout.Seeded {
		return t.ask(ctx, t.fixture)
	}
	variant := random.IntN(max(t.variants, 1))
	for range tries {
		q, err := t.draw(ctx, 1+random.Int64N(seeds))
		switch {
		case errors.Is(err, errTooLong):
		case err != nil:
			return nil, err
		case !q.trivial && q.variant == variant && 10*max(q.work-t.work, t.work-q.work) <= t.work:
			return q, nil
		}
	}
	return nil, t.tooEasy()
}

// Sheet sets the exam of a seed. It depends on no other sheet, so a student can open the one that was handed out.
func (s *Setter) Sheet(ctx context.Context, seed int64) (Sheet, error) {
	sheet := Sheet{Seed: seed}
	for i := range s.topics {
		q, err := s.topics[i].question(ctx, rand.New(rand.NewPCG(uint64(seed), 0x6578616d+uint64(i)))) //nolint:gosec // any bits will do
		if err != nil {
			return sheet, err
		}
		sheet.Questions = append(sheet.Questions, q)
	}
	return sheet, nil
}

// IsGenerated reports whether the problems depend on the seed.
func (s *Setter) IsGenerated() bool { return s.topics[0].fixture.Layout.Seeded }

// Sheets sets the exams of count seeds in a row.
func (s *Setter) Sheets(ctx context.Context, first int64, count int) ([]Sheet, error) {
	if count < 1 || count > MostSheets {
		return nil, input.Errorf("--seeds is from 1 to %s, not %d", text.Count(MostSheets), count)
	}
	if count > 1 && !s.IsGenerated() {
		problem := s.topics[0].fixture.Layout
		return nil, input.Errorf("%s is the same under every seed, so all %d sheets would be; leave out --layout, or name a generator without its option seed", problem.Name, count)
	}
	sheets := make([]Sheet, count)
	for i := range sheets {
		var err error
		if sheets[i], err = s.Sheet(ctx, first+int64(i)); err != nil {
			return nil, err
		}
	}
	return sheets, nil
}

// Repeats counts the sheets that have the same problems as an earlier one.
func Repeats(sheets []Sheet) int {
	different := map[string]bool{}
	for _, sheet := range sheets {
		var problems strings.Builder
		for _, q := range sheet.Questions {
			fmt.Fprint(&problems, q.Task, q.Given)
		}
		different[problems.String()] = true
	}
	return len(sheets) - len(different)
}

// record plays up to so many turns of a fixture, and returns what the agent thought in them.
func record(ctx context.Context, f *games.Fixture, turns, steps int) (recordings []lens.Recording, err error) {
	match, err := f.Start(games.Conduct{})
	if err != nil {
		return nil, err
	}
	defer match.Close()
	for turn := 0; turn < turns && !match.Over(); turn++ {
		turnCtx, stop := context.WithCancel(ctx)
		watch := &lens.Watch{MaxSteps: steps, Full: stop}
		_ = match.Step(turnCtx, games.StepInput{Watch: watch}) // it fails only when a context ends
		stop()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if recording := watch.Recording(); recording != nil {
			recordings = append(recordings, recording)
		}
	}
	if recordings == nil {
		return nil, input.Errorf("%s has nothing to work out on %s", f.Setup.Agents[0], f.Layout.Name)
	}
	return recordings, nil
}

// firstScene returns a problem's board before anything has been worked out.
func firstScene(f *games.Fixture) scene.Scene {
	board := f.Rules.Start(nil).Scene()
	board.Pieces, board.Paths, board.Facts = nil, nil, nil
	return board
}
