package diagnose

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

const (
	checkEntry = "frontier_check" // the stand-in's module
	// hangTime is the processor time that a decision in a tiny maze may take, unless the check was given a limit.
	hangTime = 2 * time.Second
	// mostVisits is how often a game may come to one position before it counts as endless.
	mostVisits = 15
	// mostIdleTurns is how long a whole game may go on without a dot being eaten before those visits count.
	mostIdleTurns = 500
)

// task is one small game to try an agent on.
type task struct {
	maze         mazeText
	options      map[string]string
	steps, nodes int   // the most turns, and expansions in one
	reseed       int64 // added to the seed
	byScore      bool  // a plan is to have the best score, and not the fewest steps
	named        bool  // the maze is the one that the setup names, or comes of shrinking that
	whole        bool  // it is a game of the assignment: not watched, and waited for longer
}

// ending is how a trial ended.
type ending uint8

const (
	won        ending = iota
	caught            // by a ghost
	looped            // it came to one position again and again
	illegal           // it answered with no legal move
	crashed           // it raised an error, or ended
	hung              // it was out of time, though it had hardly expanded
	overBudget        // it was out of nodes, or of time while expanding
	unfinished        // it played all its turns
)

// trial is what was seen of one game.
type trial struct {
	task
	turns   []*decision
	last    rules.State
	end     ending
	problem string           // what the referee said of a bad end
	kind    games.RemarkKind // of that problem
	raised  info8006.Exception
	loop    int // of a game that looped: the first turn in a position that it had been in
	visits  int // how often it had been in the position of its last turn
	player  games.Player
}

// decision is one turn of a trial. An agent that tells nothing of its search has no expansions.
type decision struct {
	from       rules.State
	move       rules.Move // Stop if the answer was no move
	nodes      []*observedNode
	expansions []expansion
	belief     info8006.BeliefAnswer

	answeredNone bool
}

type expansion struct {
	*observedNode
	where string
}

// observedNode is a state that the agent made.
type observedNode struct {
	agents.TreeNode
	parent           *observedNode // nil for the root, and for a state kept from an earlier turn
	move             rules.Move
	depth            int
	madeAt           string // where its parent was expanded
	expansionsBefore int    // how many expansions there had been when it was made
	expanded         bool
	uncounted        rules.MoveSet // the moves from it that were made by uncounted calls
}

// mostObserved is how many states of one decision are followed.
const mostObserved = 3_000_000

func (d *decision) recordEvent(data json.RawMessage) error {
	var e observe.Event
	if data == nil || json.Unmarshal(data, &e) != nil || e.Node < 0 || e.Node >= len(d.nodes) {
		return nil
	}
	tried, err := wire.MoveOf(e)
	if err != nil {
		return nil
	}
	n := d.nodes[e.Node]
	follow := func(move rules.Move) {
		next := agents.TreeNode{State: n.State, Mover: int32((e.Agent + 1) % (len(n.GhostStates) + 1))}
		next.Apply(e.Agent, move)
		d.nodes = append(d.nodes, &observedNode{TreeNode: next, parent: n, move: move, depth: n.depth + 1, madeAt: e.Where, expansionsBefore: len(d.expansions)})
	}
	switch {
	case e.Kind == "state":
		s, err := wire.DecodeState(n.Maze(), e.State)
		d.nodes = append(d.nodes, &observedNode{TreeNode: agents.TreeNode{State: s}})
		return err
	case e.Kind == "move" && n.LegalSet(e.Agent).Has(tried) && len(d.nodes) < mostObserved:
		n.uncounted = n.uncounted.With(tried)
		follow(tried)
	case e.Kind == "expand":
		n.expanded = true
		d.expansions = append(d.expansions, expansion{n, e.Where})
		for move := range wire.SuccessorMoves(&n.State, e.Agent).All() {
			follow(move)
		}
	}
	return nil
}

// restarts returns the places in the program that expanded one node twice. A single search
// never does, so those run several, as for a heuristic.
func (d *decision) restarts() map[string]bool {
	seen := map[expansion]bool{}
	places := map[string]bool{}
	for _, e := range d.expansions {
		if seen[e] {
			places[e.where] = true
		}
		seen[e] = true
	}
	return places
}

// first returns the first decision. Every trial has one.
func (t *trial) first() *decision { return t.turns[0] }

func (t *trial) expanded() int {
	return xslices.Sum(t.turns, func(d *decision) int { return len(d.expansions) })
}

// recordRemarks ends a trial at the first fault of a turn. What is wrong with a filter's answer is judged later.
func (t *trial) recordRemarks(remarks []games.Remark, isFilter bool) {
	const fewExpansions = 200
	for _, r := range remarks {
		misplayed := r.Kind == games.Illegal || r.Kind == games.Junk
		if r.Kind == games.Notice || r.AfterGame || misplayed && isFilter {
			continue
		}
		// The limit is the check's own, so the advice to raise it is left out.
		t.problem = strings.TrimSpace(strings.TrimSuffix(r.Text, "; raise --max-nodes") + "\n" + r.Detail)
		t.kind = r.Kind
		t.raised = info8006.ReadException(t.problem)
		switch {
		case misplayed:
			t.end = illegal
		case r.Kind == games.Crashed || r.Kind == games.Unloaded:
			t.end = crashed
		case r.Kind == games.Late && !t.whole && len(t.turns[len(t.turns)-1].nodes) < fewExpansions:
			t.end = hung
		default:
			t.end = overBudget
		}
		return
	}
}

func (t *trial) conclude(r games.Result) {
	t.player = r.Players[0]
	switch {
	case t.end != unfinished:
	case t.last.Won():
		t.end = won
	case t.last.Lost():
		t.end = caught
	case t.whole && t.visits > mostVisits:
		t.end = looped
	}
}

// failure says how a trial went wrong, as the predicate of a sentence, with any traceback.
func (t *trial) failure() string {
	d := t.turns[len(t.turns)-1]
	switch t.end {
	case looped:
		if !slices.ContainsFunc(t.turns[t.loop:], func(d *decision) bool { return d.move != rules.Stop }) {
			return fmt.Sprintf("stops at %s, and never moves again in %s", describeState(&t.last), text.Plural(len(t.turns)-t.loop, "turn"))
		}
		return fmt.Sprintf("goes round in circles: after %s it has been at %v with %s left %d times",
			text.Plural(len(t.turns), "turn"), t.last.Pacman(), text.Plural(t.last.DotsLeft, "dot"), t.visits)
	case illegal:
		if d.move != rules.Stop {
			return fmt.Sprintf("plays %v at turn %d, from %v into a wall", d.move, len(t.turns), d.from.Pacman())
		}
	case unfinished:
		return "has not won after " + text.Plural(len(t.turns), "turn")
	case caught:
		return fmt.Sprintf("is caught at turn %d", len(t.turns))
	}
	headline, detail, _ := strings.Cut(t.problem, "\n")
	return fmt.Sprintf("fails at turn %d: it %s\n%s", len(t.turns), headline, detail)
}
