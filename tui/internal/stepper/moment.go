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
	recording := t.recording()
	o, old := observationOf(recording), observationOf(b.recording)
	if b.turn != t.at || o == nil || old == nil {
		return
	}
	unmoved := o.Name == old.Name && b.position <= recording.Len() && o.MomentAt(b.position) == old.MomentAt(b.position)
	if !unmoved && !b.atStart() {
		b.position = o.PositionAt(b.moment)
		b.exact = b.exact || b.position == 0 || o.MomentAt(b.position) != b.moment
	}
	b.recording = recording
	t.position, t.between = b.position, b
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
	if t.recording() != before.recording {
		t.restore(before)
	}
}
