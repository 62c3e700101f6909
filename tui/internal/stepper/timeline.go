package stepper

import (
	"sort"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/live"
)

// turnOverhead is what keeping a turn costs besides its events, counted in events.
const turnOverhead = 100

// turn is one decision of the first seat.
type turn struct {
	watch  *lens.Watch // nil once it has been forgotten
	before int         // the steps of all earlier turns
	steps  int         // its own, once it is complete
	// held is a program's recording, which its watch may replace at any time. The screen keeps to it until timeline.adopt.
	held lens.Recording
}

func (t *turn) recording() lens.Recording {
	if t.watch == nil || t.held != nil {
		return t.held
	}
	recording := t.watch.Recording()
	if observationOf(recording) != nil {
		t.held = recording
	}
	return recording
}

// timeline is a cursor into the thinking of a whole match. Turns are played when
// the cursor first asks for them, and never again.
type timeline struct {
	match *live.Match
	turns []*turn
	// at is the cursor's turn, from 0. One past the last turn is the end of the game.
	at       int
	position int      // in that turn's recording; 0 stands for the end of its set-up
	between  bookmark // the cursor's exact moment, for as long as it stays at that position

	// sought is the step that the cursor was sent to, or 0. Until it is moved, it keeps to that number when a program's recording is replaced.
	sought int

	watching watching
	single   bool // there is no game: the one turn is a program's whole run, and the cursor stays in it

	kept, oldest int // the events in memory, and the first turn that still has its own

	// pending is a move that waits for thinking in progress. It is tried again until it
	// reports that it has arrived.
	pending func() bool
}

func (t *timeline) ended() bool { return t.match.Over && t.at == len(t.turns) }

// recording returns the thinking at the cursor, or nil if there is none.
func (t *timeline) recording() lens.Recording {
	if t.at >= len(t.turns) {
		return nil
	}
	return t.turns[t.at].recording()
}

// previous returns the thinking of the turn before, while the cursor's has yet to come.
func (t *timeline) previous() lens.Recording {
	if t.at == 0 || !t.thinking() {
		return nil
	}
	return t.turns[t.at-1].recording()
}

// thinking reports whether the cursor's turn has yet to be decided.
func (t *timeline) thinking() bool {
	return t.at == len(t.turns) && !t.match.Over || t.at == len(t.turns)-1 && t.match.Busy
}

// settled reports whether the cursor's turn will get no more steps. A program on its own may never end, but its record fills up.
func (t *timeline) settled() bool {
	return !t.thinking() || t.single && t.recording() != nil && t.recording().Truncated()
}

// here returns the cursor's position in its recording.
func (t *timeline) here(recording lens.Recording) int { return max(t.position, recording.End(0), 1) }

// limit returns the furthest position in the cursor's recording. While that is being
// recorded, its last step may be unfinished, and does not count. A program's does, as it may be waiting there.
func (t *timeline) limit(recording lens.Recording) int {
	if t.thinking() && !recording.Truncated() && recording.Observation() == nil {
		return max(1, recording.End(recording.StepAt(recording.Len())-1))
	}
	return recording.Len()
}

// steps returns the cursor's step and the last of its turn, numbered through the game.
func (t *timeline) steps() (current, last int) {
	if len(t.turns) == 0 {
		return 0, 0
	}
	turn := t.turns[min(t.at, len(t.turns)-1)]
	if recording := t.recording(); recording != nil {
		return turn.before + recording.StepAt(t.here(recording)), turn.before + recording.StepAt(t.limit(recording))
	}
	return turn.before + turn.steps, turn.before + turn.steps
}

// catchUp makes what progress it can on the pending move, and returns the command for
// the next turn if the cursor has gone past those that there are.
func (t *timeline) catchUp() tea.Cmd {
	t.adopt(len(t.turns) - 1)
	if t.pending != nil && t.pending() {
		t.pending = nil
	}
	if t.at < len(t.turns) || t.match.Busy || t.match.Over {
		return nil
	}
	if t.pending == nil { // the cursor stays here, wherever it was going
		t.watching.linesTurn = min(t.watching.linesTurn, len(t.turns))
	}
	next := &turn{watch: t.watching.watch(len(t.turns))}
	if n := len(t.turns); n > 0 {
		next.before = t.turns[n-1].before + t.turns[n-1].steps
	}
	t.turns = append(t.turns, next)
	return t.match.Step(games.StepInput{Watch: next.watch}, 1)
}

// complete notes that the last turn has been decided, and forgets the oldest
// thinking if there is now more in memory than one decision may record.
func (t *timeline) complete() {
	if len(t.turns) == 0 {
		return
	}
	t.adopt(len(t.turns) - 1)
	t.kept += t.turns[len(t.turns)-1].size()
	for ; t.kept > lens.MaxEvents && t.oldest < min(t.at, len(t.turns)-1); t.oldest++ {
		t.kept -= t.turns[t.oldest].size()
		t.turns[t.oldest].watch, t.turns[t.oldest].held = nil, nil
	}
}

func (t *turn) size() int {
	if recording := t.recording(); recording != nil {
		return recording.Weight() + turnOverhead
	}
	return turnOverhead
}

// leave moves to the start of the next turn. It returns false if that has to wait.
func (t *timeline) leave() bool {
	if t.ended() || t.single && t.settled() {
		return true
	}
	if t.thinking() {
		return false
	}
	t.release()
	t.at, t.position = t.at+1, 0
	return true
}

// forward moves on by steps or fine steps. It stops at the end of a turn, and
// only from there goes into the next. It returns false if that has to wait.
func (t *timeline) forward(count int, fine bool) bool {
	recording := t.recording()
	early := recording != nil && t.bookmark().exact && t.position < t.here(recording)
	t.release()
	if early { // its line lies before the first step
		t.position = t.here(recording)
		return true
	}
	if recording == nil || t.here(recording) >= t.limit(recording) {
		return t.leave()
	}
	here := t.here(recording)
	if fine {
		t.position = min(here+count, t.limit(recording))
	} else {
		t.position = min(t.limit(recording), recording.End(recording.StepAt(here+1)+count-1))
	}
	return true
}

// back is the reverse of forward.
func (t *timeline) back(count int, fine bool) {
	recording := t.recording()
	t.release()
	switch {
	case recording != nil && t.here(recording) > max(recording.End(0), 1) && fine:
		t.position = t.here(recording) - count
	case recording != nil && t.here(recording) > max(recording.End(0), 1):
		t.position = recording.End(recording.StepAt(t.here(recording)) - count)
	case t.at > 0:
		t.at--
		t.toEnd()
	}
}

// toEnd moves to the last step of the turn so far, and reports whether that is its end.
func (t *timeline) toEnd() bool {
	if recording := t.recording(); recording != nil {
		t.position = t.limit(recording)
	}
	return !t.thinking()
}

// toTurn moves to the start of a turn, from 0, or toward it. It reports whether
// it is there or the game is over.
func (t *timeline) toTurn(at int) bool {
	if at >= len(t.turns) && t.match.Busy {
		return false
	}
	t.release()
	t.watching.skipTo(at, len(t.turns))
	t.at, t.position = max(0, min(at, len(t.turns))), 0
	return t.at == at || t.match.Over || at < 0
}

// toStep moves to a step, numbered through the game, or toward it. It reports
// whether it is there or at the game's last step.
func (t *timeline) toStep(step int) bool {
	if len(t.turns) == 0 {
		return t.match.Over
	}
	last := t.turns[len(t.turns)-1]
	if total := last.before + last.steps; step > total && !t.match.Busy {
		if !t.match.Over {
			t.at, t.position = len(t.turns), 0
			return false
		}
		step = total
	}
	t.at = max(0, sort.Search(len(t.turns), func(i int) bool { return t.turns[i].before >= step })-1)
	t.position = 0
	if recording := t.recording(); recording != nil {
		t.release()
		if t.thinking() {
			t.sought = step
		}
		step -= t.turns[t.at].before
		t.position = min(t.limit(recording), recording.End(step))
		return t.settled() || recording.StepAt(t.position) >= step
	}
	return !t.thinking()
}

// toStepOfTurn is toStep for a step that is numbered within the cursor's turn. It goes no further than that turn's last.
func (t *timeline) toStepOfTurn(step int) bool {
	if step == 0 || t.at >= len(t.turns) {
		return step == 0 || t.match.Over
	}
	turn := t.turns[t.at]
	if !t.thinking() {
		step = min(step, turn.steps)
	}
	return step == 0 || t.toStep(turn.before+step)
}
