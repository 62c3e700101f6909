package games

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/frontier/frontier/layouts/text"
)

// ResultFormat is the number of the stored format of a Result.
const ResultFormat = 1

// Outcome is how a match ended for one player.
type Outcome string

// The outcomes. A player in an unfinished game has none.
const (
	Win    Outcome = "win"
	Loss   Outcome = "loss"
	Draw   Outcome = "draw"
	Limit  Outcome = "limit" // a budget of steps, nodes, memory or time ran out
	Failed Outcome = "error"
)

// Result is the result of one match.
type Result struct {
	Format       int               `json:"format"`
	Game         string            `json:"game"`
	Layout       string            `json:"layout"`
	LayoutSource string            `json:"layout_source,omitempty"` // a path, "built-in" or "generated"
	Options      map[string]string `json:"options,omitempty"`       // those that differ from the game's defaults
	Seed         int64             `json:"seed"`
	Steps        int               `json:"steps"`
	Players      []Player          `json:"players"`
	Edition      string            `json:"edition,omitempty"` // of the course, if its rules have changed
}

// Player is one seat's part of a Result.
type Player struct {
	Agent   string  `json:"agent"`
	Outcome Outcome `json:"outcome"`
	Score   float64 `json:"score"`
	Seconds float64 `json:"seconds"` // inside the agent's own decisions
	// Expanded is nil if the agent's expansions could not be observed.
	Expanded     *int64 `json:"expanded,omitempty"`
	Faults       int    `json:"faults"`              // decisions lost to an error, a late answer or junk
	Uncounted    int64  `json:"uncounted,omitempty"` // as in Effort
	Generated    int64  `json:"generated,omitempty"`
	PeakFrontier int64  `json:"peak_frontier,omitempty"`
	Depth        int64  `json:"depth,omitempty"`
	Conventions  string `json:"conventions,omitempty"` // how the counts were made
	NotCounted   string `json:"not_counted,omitempty"` // as in Effort
	PeakMemory   int64  `json:"peak_memory,omitempty"` // as in Effort
	Note         string `json:"note,omitempty"`        // why it hit a limit or failed, or else its first fault
	Quit         bool   `json:"quit,omitempty"`        // it ended the match, as it could not go on
	Answer       string `json:"answer,omitempty"`      // to a problem that has one, in a sentence

	Curves []Curve   `json:"curves,omitempty"`
	Maps   []HeatMap `json:"maps,omitempty"`
}

// Space says in a sentence what a program's search has taken besides time and expansions. It is "" if nothing was measured.
func (p Player) Space() string {
	if p.PeakMemory == 0 && p.NotCounted == "" {
		return ""
	}
	var parts []string
	if p.PeakFrontier > 0 {
		parts = append(parts, "peak frontier "+text.Plural(p.PeakFrontier, "node"))
	}
	if p.Expanded != nil && *p.Expanded > 0 && p.Generated > 0 {
		parts = append(parts, fmt.Sprintf("branching factor %.2f", float64(p.Generated)/float64(*p.Expanded)))
	}
	if p.PeakMemory > 0 {
		parts = append(parts, fmt.Sprintf("peak memory %.1f MB", float64(p.PeakMemory)/(1<<20)))
	}
	sentence := strings.Join(parts, ", ")
	if p.NotCounted != "" {
		sentence = strings.TrimPrefix(sentence+"; its nodes are not counted, as "+p.NotCounted, "; ")
	}
	return text.Capital(sentence) + "."
}

// Curve is a figure that a game measures of a player as the match goes on.
type Curve struct {
	Name   string    `json:"name"` // such as "entropy"
	Unit   string    `json:"unit,omitempty"`
	Every  int       `json:"every"`  // how many steps lie between two values
	Values []float64 `json:"values"` // Values[i] holds after (i+1)×Every steps
}

// HeatMap is a figure for each cell of a grid, at one step.
type HeatMap struct {
	Name string `json:"name"` // such as "belief"
	Step int    `json:"step"`
	// Rows holds the values, the top row first. A negative one marks a wall.
	Rows  [][]float64 `json:"rows"`
	Truth [][2]int    `json:"truth,omitempty"` // the column and the row of each true position
}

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
