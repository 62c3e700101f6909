package experiments

import (
	"cmp"
	"path/filepath"
	"sync"

	"github.com/frontier/frontier/experiments/internal/stats"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/xslices"
)

// Run is one game of a batch, and one line of results.jsonl.
type Run struct {
	games.Result
	// Key is a digest of what was asked for, then a colon and the seed.
	Key string `json:"key"`
	// Repeats is how many times the game was played to time it; each player's
	// Seconds is the median. It is 0 if the game could not be played, and then
	// only the outcome and its note mean anything.
	Repeats int `json:"repeats"`
	// Seat is the index in Players of the agent under test.
	Seat int `json:"seat,omitempty"`
	// Inputs has, for each program among the agents, the ID of the line in the folder's
	// inputs.jsonl that lists the files which it used.
	Inputs []string `json:"inputs,omitempty"`

	cell *plannedCell // nil if the run is not of a batch or a folder
}

// Player returns the part of the agent under test.
func (r *Run) Player() *games.Player { return &r.Players[r.Seat] }

// Unfinished reports whether the agent under test could not finish the game: it failed,
// forfeited by a fault, or ran out of its own time, nodes or memory.
func (r *Run) Unfinished() bool { return unfinished(*r.Player()) || r.forfeited() }

func (r *Run) forfeited() bool { return r.Player().Faults > 0 && r.scoring().FaultForfeits }

func (r *Run) scoring() games.Scoring {
	if r.cell == nil {
		return games.Scoring{}
	}
	return r.cell.Scoring
}

// Score returns the score of the agent under test, if it has one. An unsolved puzzle has none.
func (r *Run) Score() (float64, bool) {
	return r.Player().Score, r.Player().Outcome == games.Win || !r.scoring().NeedsWin
}

// FinishedScore is Score, but a game that the agent could not finish has none.
func (r *Run) FinishedScore() (float64, bool) {
	score, scored := r.Score()
	return score, scored && !r.Unfinished()
}

func unfinished(p games.Player) bool {
	return p.Outcome == games.Failed || p.Outcome == games.Limit && p.Quit
}

// BadOutcome returns how the run went wrong for the agent under test: games.Loss,
// games.Limit or games.Failed. It is empty if it did not, as when a game of
// [Spec.FixedLength] lasted that long. In a tournament only an unfinished game is one.
func (r *Run) BadOutcome() games.Outcome {
	switch outcome := r.Player().Outcome; {
	case r.forfeited():
		return games.Failed
	case outcome == games.Win, outcome == games.Draw:
	case !r.Unfinished() && r.cell != nil && r.cell.spec.GamesPerPair > 0:
	case outcome == games.Limit && r.cell != nil && r.cell.spec.FixedLength && r.Steps == r.cell.spec.MaxSteps:
	default:
		return outcome
	}
	return ""
}

// Results holds an experiment's runs so far. It must not be changed.
type Results struct {
	Name, Title, Description, Game string

	// Step is the game's word for one, such as "turn"; empty if not known.
	Step string
	// Tournament says that both players of every game are under test; see [Results.Sides].
	Tournament bool
	// Submissions are the agents that are not built in, by their labels.
	Submissions []string
	// Students has the submissions that are of a class, by their labels.
	Students map[string]Submission
	// LeftOut are the students who have no agent among them.
	LeftOut []LeftOut
	// Fixed are the opponents of a gauntlet.
	Fixed []string

	Cells    []Cell       // by layout, then options, then agent, opponent and seat
	Figures  []FigureSpec // those asked for, with each factor's full name
	Folders  []Folder     // where the results are kept
	Home     string       // the folder in which their report belongs
	Warnings []string

	// What is worked out from the cells, once it has been asked for.
	sides     memo[[]Cell]
	standings memo[[]Standing]
}

// memo is a value that is worked out once.
type memo[T any] struct {
	once  sync.Once
	value T
}

func (m *memo[T]) get(work func() T) T {
	m.once.Do(func() { m.value = work() })
	return m.value
}

// Cell is one combination of agent, opponent, seat, layout and options, with a run for each seed.
type Cell struct {
	Agent        string            // under test, in standard spelling with its options, or a submission's label
	Opponent     string            // the one of Spec.Versus that it met, a tournament's other player, or empty
	Seat         int               // the agent's, counted from 0
	AgentOptions map[string]string // those that Spec.AgentOptions gave it
	Layout       string            // a label that no other layout in the results has
	LayoutSource string            // a path, "built-in" or "generated"
	Options      map[string]string // those that Spec.Options gave the game
	Values       map[string]string // of every option, set or not, by its name as a factor; see [FigureSpec]
	Scoring      games.Scoring

	Runs    []*Run
	Missing []int64 // the seeds that were asked for and have no run yet
}

// Folder describes one folder of results.
type Folder struct {
	Path    string
	Spec    Spec
	Version string   // of the Frontier that played the runs; empty if not known
	Shard   Shard    // the one last run in it
	Command []string // runs the experiment again
}

// Count returns how many runs there are, and how many were asked for.
func (r *Results) Count() (done, total int) {
	for _, c := range r.Cells {
		done += len(c.Runs)
		total += len(c.Runs) + len(c.Missing)
	}
	return done, total
}

func newResults(spec Spec, cells []plannedCell, submissions []Submission) *Results {
	r := &Results{Name: spec.Name, Title: cmp.Or(spec.Title, spec.Name), Description: spec.Description, Game: spec.Game, Figures: spec.Figures}
	r.Tournament = spec.GamesPerPair > 0
	r.Cells = make([]Cell, 0, len(cells))
	r.Students = map[string]Submission{}
	for _, s := range submissions {
		r.Submissions = append(r.Submissions, s.Label)
		if s.Student != "" {
			r.Students[s.Label] = s
		}
	}
	r.Submissions = xslices.Unique(r.Submissions)
	for _, c := range cells {
		r.Cells = append(r.Cells, Cell{
			Agent: c.Agent, AgentOptions: c.AgentOptions, Layout: c.label, LayoutSource: c.LayoutSource,
			Opponent: c.Opponent, Seat: c.Seat, Options: c.Options, Values: c.Values, Scoring: c.Scoring,
		})
	}
	return r
}

func newFolder(dir string, command []string, spec Spec) Folder {
	if len(command) == 0 {
		command = []string{"frontier", "batch", filepath.Join(dir, specFile), "--out", dir}
	}
	return Folder{Path: dir, Spec: spec, Version: games.Version, Command: command}
}

// Estimate is the mean of some values with its 95% confidence interval.
type Estimate struct {
	N         int // how many values; the rest is 0 if there are none
	Mean      float64
	Low, High float64 // by Student's t; both are Mean if the values are one, or all alike
}

// Estimate returns the mean of a measure over the cell's runs. It leaves out
// runs that could not be played, and those for which measure returns false.
// Runs that share a seed, as when cells are pooled, are not independent, and
// count as one value in N and in the interval.
func (c Cell) Estimate(measure func(*Run) (float64, bool)) Estimate {
	return newEstimate(stats.Mean(func(yield func(int64, float64) bool) {
		for _, run := range c.Runs {
			if value, ok := measure(run); ok && run.Repeats > 0 && !yield(run.Seed, value) {
				return
			}
		}
	}))
}

func newEstimate(n int, mean, margin float64) Estimate {
	return Estimate{n, mean, mean - margin, mean + margin}
}
