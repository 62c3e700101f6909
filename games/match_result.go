package games

import (
	"cmp"

	"github.com/frontier/frontier/layouts/text"
)

// Result returns the result so far. A match that its rules have not ended counts
// as having hit a limit.
func (m *Match) Result() Result {
	f := m.fixture
	r := Result{
		Format: ResultFormat, Game: f.Info.Name, Edition: f.Edition(), Layout: f.Layout.Name, LayoutSource: f.Layout.Source,
		Options: f.ResultOptions(), Seed: f.Setup.Seed, Steps: m.steps,
	}
	for seat := range m.players {
		r.Players = append(r.Players, m.playerResult(seat))
	}
	if a, ok := m.state.(Adjudicator); ok && m.Over() && !m.state.Over() {
		one, other := &r.Players[0], &r.Players[1]
		one.Score, other.Score = a.Adjudicate(one.Outcome, other.Outcome), a.Adjudicate(other.Outcome, one.Outcome)
	}
	return r
}

// playerResult returns one seat's part of the result so far.
func (m *Match) playerResult(seat int) Player {
	f := m.fixture
	p := &m.players[seat]
	out := Player{
		Agent: f.Seated()[seat], Seconds: (p.spent + p.effort.Spent).Seconds(), Faults: p.faults, Note: p.firstFault,
		Generated: p.effort.Generated, Uncounted: p.effort.Uncounted, PeakFrontier: p.effort.PeakFrontier,
		Depth: p.effort.Depth, Conventions: p.effort.Conventions, NotCounted: p.effort.NotCounted, PeakMemory: p.effort.PeakMemory,
	}
	out.Score, out.Outcome = m.state.Standing(seat)
	if !p.effort.Unobserved {
		out.Expanded = new(p.effort.Expanded)
	}
	if answerer, ok := m.state.(Answerer); ok {
		out.Answer = answerer.Answer(seat)
	}
	if measurer, ok := m.state.(Measurer); ok {
		out.Curves, out.Maps = measurer.Measures(seat)
	}
	switch {
	case p.quit != nil:
		out.Outcome = p.quit.Outcome
		out.Note = p.quit.Reason
		out.Quit = p.quit.Replacement == nil
	case m.quit && len(m.players) == 2:
		out.Outcome = Win
		out.Note = cmp.Or(p.firstFault, "the opponent could not play on")
	case !m.state.Over():
		out.Outcome = Limit
		if m.steps >= f.Setup.MaxSteps && out.Note == "" {
			out.Note = "reached the limit of " + text.Plural(f.Setup.MaxSteps, f.Info.Step)
		}
	}
	return out
}

// Record returns the steps so far with the result so far, or nil if the match
// was started without Conduct.Record. Later steps add to the same record.
func (m *Match) Record() *Record {
	if m.record != nil {
		m.record.setResult(m.Result())
	}
	return m.record
}
