package exam

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports/diagram"
)

// The largest table of an exam on a filter.
const (
	mostStates   = 8
	mostReadings = 12
)

// update is the filter's work on one reading.
type update struct {
	reading                                   string
	before, prediction, likelihood, posterior []float64
	normaliser                                float64
	predictStep, correctStep                  int
}

// paperFilter is the exact filter on a model's evidence.
type paperFilter struct {
	*games.PaperModel
	updates []update
}

// askFilter asks for the prediction before each reading, and the posterior after it.
func askFilter(ctx context.Context, f *games.Fixture) (*Question, error) {
	p := &paperFilter{PaperModel: paperOf(f).Model}
	if len(p.States) > mostStates || len(p.Evidence) > mostReadings {
		return nil, tooLong(f, "has more than %d states or %d readings", mostStates, mostReadings)
	}
	if err := p.replay(ctx, f); err != nil {
		return nil, err
	}
	q := &Question{
		Title: "Filtering", Fixture: f, Board: firstScene(f), Task: p.task(), Given: p.tables(), Form: p.form(), Solution: p.solution(),
		trivial: p.trivial(), work: len(p.States) * len(p.updates),
	}
	q.Board.Network.Caption = ""
	q.figure = func() diagram.Drawing { return diagram.Scene(&q.Board) }
	q.mark = func(answers []string) (Verdict, error) { return p.mark(q, answers) }
	return q, nil
}

func (p *paperFilter) replay(ctx context.Context, f *games.Fixture) error {
	recordings, err := record(ctx, f, len(p.Evidence), 0)
	if err != nil {
		return err
	}
	before, steps := p.Prior, 0
	for i, r := range recordings {
		recording := r.(*lens.BeliefRecording)
		v := recording.View(recording.Len(), -1)
		if v.Particles > 0 {
			return input.Errorf("%s draws its particles at random, which cannot be done on paper; leave the agent out", f.Setup.Agents[0])
		}
		u := update{reading: v.Reading, before: before, prediction: v.Prior, likelihood: v.Likelihood, posterior: v.Posterior, normaliser: v.Normaliser}
		for position := 1; position <= recording.Len(); position++ {
			switch kind := recording.Event(position).Kind; {
			case kind == trace.Predict:
				u.predictStep = steps + recording.StepAt(position)
			case kind == trace.Correct:
				u.correctStep = steps + recording.StepAt(position)
			case kind == trace.Round && u.predictStep > 0: // the filter starts again
				return input.Errorf("reading %d of %s is impossible under its model, so it has no posterior", i+1, f.Layout.Name)
			}
		}
		p.updates = append(p.updates, u)
		before = u.posterior
		steps += recording.StepAt(recording.Len())
	}
	return nil
}

// trivial reports whether all readings are the same, or a student could skip a prediction or a correction unnoticed.
func (p *paperFilter) trivial() bool {
	const noticed = 0.04
	varied := false
	for i, u := range p.updates {
		varied = varied || u.reading != p.updates[0].reading
		if distance(u.prediction, u.posterior) < noticed || i > 0 && distance(u.before, u.prediction) < noticed {
			return true
		}
	}
	return !varied
}

func distance(a, b []float64) float64 { return floats.Distance(a, b, math.Inf(1)) }

func (p *paperFilter) task() []Block {
	var readings []string
	for _, u := range p.updates {
		readings = append(readings, u.reading)
	}
	return []Block{
		{Text: "The readings of this hidden Markov model, from time 1, are: " + strings.Join(readings, ", ") +
			". For each time give the prediction, before its reading, and the posterior, after it."},
		{Text: "Each state's rows have its chances of moving to each state, and of giving each reading. " +
			"The prior is for time 0, so the state moves once before the first reading. Work with three decimals."},
	}
}

func probabilities(first string, numbers ...[]float64) []string {
	row := []string{first}
	for _, p := range slices.Concat(numbers...) {
		row = append(row, lens.Probability(p))
	}
	return row
}

func (p *paperFilter) tables() []Block {
	moves := Block{Head: []string{"State", "Prior"}}
	sensor := Block{Head: []string{"State"}}
	for _, reading := range p.Readings {
		sensor.Head = append(sensor.Head, "gives "+reading)
	}
	for s, name := range p.States {
		moves.Head = append(moves.Head, "to "+name)
		moves.Rows = append(moves.Rows, probabilities(name, p.Prior[s:s+1], p.Transition[s]))
		sensor.Rows = append(sensor.Rows, probabilities(name, p.Sensor[s]))
	}
	return []Block{moves, sensor}
}

func (p *paperFilter) form() Form {
	form := Form{Columns: p.States}
	addRow := func(label string, belief []float64) {
		form.Rows = append(form.Rows, label)
		for s, probability := range belief {
			form.add(s, "a probability, such as 0.627, 9/11 or 45%", lens.Probability(probability))
		}
	}
	for i, u := range p.updates {
		addRow(fmt.Sprintf("%d: prediction", i+1), u.prediction)
		addRow(fmt.Sprintf("%d: posterior after %s", i+1, u.reading), u.posterior)
	}
	return form
}

func (p *paperFilter) solution() []Block {
	table := Block{Head: []string{"Time", "State", "Prediction", "Posterior", "Working"}}
	for i, u := range p.updates {
		for s, name := range p.States {
			time := ""
			if s == 0 {
				time = fmt.Sprintf("%d: %s", i+1, u.reading)
			}
			working := p.sayPrediction(u, s) + "; " + strings.ReplaceAll(u.sayPosterior(s), " ", "\u00a0")
			table.Rows = append(table.Rows, []string{time, name, lens.Probability(u.prediction[s]), lens.Probability(u.posterior[s]), working})
		}
	}
	return []Block{{Text: "A prediction sums, over the states, the last posterior × the chance of moving here. " +
		"A posterior is the prediction × the chance of the reading, over the sum of those products."}, table}
}

func (p *paperFilter) sayPrediction(u update, to int) string {
	var terms []string
	for from, before := range u.before {
		if move := p.Transition[from][to]; before*move > 0 {
			terms = append(terms, lens.Probability(before)+"×"+lens.Probability(move))
		}
	}
	return cmp.Or(strings.Join(terms, " + "), "0") + " = " + lens.Probability(u.prediction[to])
}

func (u update) sayPosterior(s int) string {
	write := lens.Probability
	return fmt.Sprintf("%s×%s / %s = %s", write(u.prediction[s]), write(u.likelihood[s]), write(u.normaliser), write(u.posterior[s]))
}

// carriedError is how far from the truth a student's rounding may carry a probability.
const carriedError = 0.02

// follows reports whether a probability is the true one to two decimals, or follows from the student's own rounded row above it.
func follows(given, truth, fromOwnRow float64) bool {
	return math.Abs(given-truth) < twoDecimals || math.Abs(given-fromOwnRow) < twoDecimals && math.Abs(given-truth) < carriedError
}

func (p *paperFilter) mark(q *Question, answers []string) (Verdict, error) {
	given := make([]float64, len(answers))
	for field, typed := range answers {
		var err error
		given[field], err = ParseNumber(typed)
		if typed == "" {
			given[field] = math.NaN()
		} else if err != nil {
			return Verdict{}, &Unreadable{field, err.Error()}
		}
	}
	var checks []check
	states, own := len(p.States), p.Prior
	for i, u := range p.updates {
		predicted := given[2*i*states:][:states]
		corrected := given[(2*i+1)*states:][:states]
		for s := range states {
			checks = append(checks, check{field: len(checks), step: u.predictStep, mistake: p.explainPrediction(i, s, predicted[s], own)})
		}
		for s := range states {
			checks = append(checks, check{field: len(checks), step: u.correctStep, mistake: p.explainPosterior(i, s, corrected[s], predicted)})
		}
		own = corrected
	}
	return q.verdict(checks, "Every prediction and posterior agrees with the filter's."), nil
}

func (p *paperFilter) explainPrediction(i, s int, given float64, own []float64) string {
	u := p.updates[i]
	fromOwnRow := 0.0
	for from, before := range own {
		fromOwnRow += before * p.Transition[from][s]
	}
	if follows(given, u.prediction[s], fromOwnRow) {
		return ""
	}
	mistake := fmt.Sprintf("At time %d the prediction for %s is %s.", i+1, p.States[s], p.sayPrediction(u, s))
	switch near := func(x float64) bool { return math.Abs(given-x) < twoDecimals }; {
	case near(u.before[s]):
		mistake += " Yours is the belief before the state has moved."
	case near(floats.Dot(u.before, p.Transition[s])):
		mistake += " Yours takes the moves out of " + p.States[s] + ", in place of those into it."
	case near(u.posterior[s]):
		mistake += " Yours has the reading in it already."
	}
	return mistake
}

func (p *paperFilter) explainPosterior(i, s int, given float64, own []float64) string {
	u := p.updates[i]
	if follows(given, u.posterior[s], own[s]*u.likelihood[s]/floats.Dot(own, u.likelihood)) {
		return ""
	}
	mistake := fmt.Sprintf("At time %d the posterior of %s is prediction × likelihood / their sum: %s.", i+1, p.States[s], u.sayPosterior(s))
	switch near := func(x float64) bool { return math.Abs(given-x) < twoDecimals }; {
	case near(u.prediction[s] * u.likelihood[s]):
		mistake += " Yours is not yet divided by the sum."
	case near(u.prediction[s]):
		mistake += " Yours is the prediction, without the reading."
	case near(u.likelihood[s]):
		mistake += " Yours is the chance of the reading given the state, not of the state given the reading."
	case near(u.before[s] * u.likelihood[s] / floats.Dot(u.before, u.likelihood)):
		mistake += " Yours weighs the last posterior, in place of the prediction."
	}
	return mistake
}
