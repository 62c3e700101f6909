package stepper

import "github.com/frontier/frontier/games/lens"

// bookmark is a place in a turn's thinking that can be found again in another recording of the same run.
type bookmark struct {
	turn      int
	recording lens.Recording
	position  int
	// A program's cursor may stand between two events of its lens, at a moment of its own.
	exact  bool
	moment int
	onLine bool // it came there by a line, which is then what there is to tell of
}

// observationOf returns nil unless there is a recording, and it is of a program.
func observationOf(recording lens.Recording) *lens.Observation {
	if recording == nil {
		return nil
	}
	return recording.Observation()
}

// executionOf returns nil unless there is a recording, and it is of a program whose source was seen to run.
func executionOf(recording lens.Recording) lens.Execution {
	if o := observationOf(recording); o != nil {
		return o.Execution
	}
	return nil
}

// bookmark returns where the cursor is.
func (t *timeline) bookmark() bookmark {
	recording := t.recording()
	if t.between.turn == t.at && t.between.position == t.position && t.between.recording == recording && t.between.exact {
		return t.between
	}
	b := bookmark{turn: t.at, recording: recording, position: t.position}
	if o := observationOf(recording); o != nil {
		b.moment = o.MomentAt(t.here(recording))
	}
	return b
}

// atStart reports whether the cursor has yet to move in its turn.
func (b bookmark) atStart() bool { return b.position == 0 && !b.exact }

// restore moves to a bookmark of the cursor's turn: to the same moment, if the recording is another by now.
func (t *timeline) restore(b bookmark) {
	if b.turn != t.at || observationOf(t.recording()) == nil || observationOf(b.recording) == nil {
		return
	}
	t.between = b.in(t.recording())
	t.position = t.between.position
}

// in returns the bookmark of the same moment in another recording of a program.
func (b bookmark) in(recording lens.Recording) bookmark {
	o, old := recording.Observation(), observationOf(b.recording)
	if old == nil {
		return bookmark{turn: b.turn, recording: recording}
	}
	unmoved := o.Name == old.Name && b.position <= recording.Len() && o.MomentAt(b.position) == old.MomentAt(b.position)
	if !unmoved && !b.atStart() {
		last := o.PositionAt(b.moment)
		if o.Name == old.Name && !b.exact { // it keeps its place among the events of that moment
			last = min(last, o.PositionAt(b.moment-1)+b.position-old.PositionAt(b.moment-1))
		}
		b.position = last
		b.exact = b.exact || b.position == 0 || o.MomentAt(b.position) != b.moment
	}
	b.recording = recording
	return b
}

// adopt takes up the latest recording of each turn from the given one on, and keeps the cursor at its moment.
func (t *timeline) adopt(first int) {
	before := t.bookmark()
	for i := max(0, first); i < len(t.turns); i++ {
		turn := t.turns[i]
		turn.held = nil
		if recording := turn.recording(); recording != nil && (i < len(t.turns)-1 || !t.match.Busy) {
			turn.steps = recording.StepAt(recording.Len())
		}
		if i > 0 {
			turn.before = t.turns[i-1].before + t.turns[i-1].steps
		}
	}
	if t.recording() == before.recording {
		return
	}
	t.restore(before)
	if step := t.sought; step > 0 && t.pending == nil {
		t.pending = func() bool { return t.toStep(step) }
	}
}

// choose shows the recording with a name, in every turn that has one.
func (t *timeline) choose(name string) {
	t.watching.chosen = name
	t.sought = 0
	for _, turn := range t.turns[t.oldest:] {
		turn.watch.Choose(name)
	}
	t.adopt(t.oldest)
}

// lineMark returns the bookmark of the moment at which a line has run.
func lineMark(turn int, recording lens.Recording, moment int) bookmark {
	return bookmark{turn: turn, recording: recording, position: recording.Observation().PositionAt(moment), exact: true, moment: moment, onLine: true}
}

// release forgets the cursor's exact moment and the step that it was sent to, before it is moved.
func (t *timeline) release() {
	t.between = bookmark{}
	t.sought = 0
}

// stepByLine moves by a line of source, and from a turn's first or last by a step. It returns false if that line was not recorded.
func (t *timeline) stepByLine(backward bool) bool {
	recording, here := t.recording(), t.bookmark().moment
	execution := executionOf(recording)
	next, found := execution.NextLine(here, backward)
	t.sought = 0
	beganLate := t.turns[t.at].watch.LinesAfter > 0
	switch {
	case !execution.Frame(here).Followed && (beganLate || !found), !found && backward && beganLate:
		return false
	case found:
		t.restore(lineMark(t.at, recording, next))
	case backward && t.at > 0:
		t.release()
		t.at--
		t.toEnd()
	case backward:
	case t.linesRunOut():
		return false
	case t.here(recording) < recording.Len():
		t.release()
		t.toEnd()
	default:
		t.pending = t.leave
	}
	return true
}

// linesRunOut reports whether the cursor is at the last recorded line of a program that went on.
func (t *timeline) linesRunOut() bool {
	recording := t.recording()
	o := recording.Observation()
	_, more := o.Execution.NextLine(t.bookmark().moment, false)
	return !more && !o.Execution.Frame(o.MomentAt(recording.Len())).Followed
}

// linesWanted returns the [lens.Watch.LinesAfter] with which another run has the lines at the cursor.
func (t *timeline) linesWanted() int {
	execution := executionOf(t.recording())
	if execution == nil {
		return 0
	}
	here, before := t.bookmark().moment, t.turns[t.at].watch.LinesAfter
	_, earlier := execution.NextLine(here, true)
	if execution.Frame(here).Followed && !t.linesRunOut() && (earlier || before == 0) {
		return before
	}
	return execution.LinesAfter(here)
}

// watching says how a program's turns are watched.
type watching struct {
	wanted, chosen string // as in [lens.Watch]
	// The turns before linesTurn are only passed through, and get no lines. Its own begin at linesAfter.
	linesTurn, linesAfter int
}

// skipTo notes that the cursor is on its way to a turn, when so many have been played.
func (w *watching) skipTo(turn, played int) {
	if turn > played && turn != w.linesTurn {
		w.linesTurn, w.linesAfter = turn, 0
	}
}

func (w *watching) watch(turn int) *lens.Watch {
	watch := &lens.Watch{Live: true, Wanted: w.wanted}
	watch.Choose(w.chosen)
	if turn >= w.linesTurn {
		watch.Lines = lens.DefaultLines
	}
	if turn == w.linesTurn {
		watch.LinesAfter = w.linesAfter
	}
	return watch
}
