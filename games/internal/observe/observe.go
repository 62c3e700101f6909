// Package observe works out a program's thinking from what it was seen to do, for a lens to show. It knows no game: a game may supply a [Model].
//
// Its input is the log that games/external/watch writes in a Python program, and the events of docs/protocol.md from a program
// in any language. The calls are shown as they were logged. A search or a game tree is shown only where the log proves it.
package observe

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

const (
	// firstUpdate is how soon a program that still runs is shown, and the least time between two updates.
	firstUpdate = 200 * time.Millisecond
	// idleFactor keeps the updates to a part of the time: each waits so many times as long as the last one took.
	idleFactor = 3
	// bytesPerEvent turns the size of a log into a [lens.Observation.Weight], with all that is built from it.
	bytesPerEvent = 8
)

// Subject says whose thinking an Observer follows.
type Subject struct {
	Title string
	// Lens, unless it is "" or lens.Calls, is the kind of thinking to show first.
	Lens lens.Kind
	// HasSearched says that an earlier decision has shown that kind. One that only follows its plan then has nothing to show.
	HasSearched bool
	// Board is the game's position. Its Width is 0 if there is no game.
	Board scene.Scene
}

// TitleOf names a program by its file, if it has one.
func TitleOf(agent, path string) string {
	if path == "" {
		return agent
	}
	return filepath.Base(path)
}

// Observer follows one decision of a program. It is for one goroutine.
type Observer struct {
	watch    *lens.Watch
	subject  Subject
	follower follower

	records          []string
	size             int
	truncated, ended bool
	shown            int // how many records the last update had
	began, due       time.Time
}

// New returns an observer for states that no game knows.
func New(watch *lens.Watch, s Subject) *Observer {
	return WithModel(watch, s, "", labelModel(drawer{s.Board}))
}

// WithModel returns an observer that knows a game's states. Node 0 is the root.
func WithModel[S any](watch *lens.Watch, s Subject, root S, m Model[S]) *Observer {
	return &Observer{watch: watch, subject: s, follower: follow(root, m), began: time.Now(), due: time.Now().Add(firstUpdate)}
}

// Event takes an event of the agent protocol, or says what is wrong with it.
func (o *Observer) Event(data []byte) error {
	if err := o.follower.apply(data, int32(len(o.records))); err != nil {
		return err
	}
	o.records = append(o.records, "E")
	o.size += len(data)
	return nil
}

// Records takes whole lines of a Python program's log.
func (o *Observer) Records(text string) {
	o.size += len(text)
	o.records = slices.Grow(o.records, strings.Count(text, "\n"))
	for record := range strings.SplitSeq(text, "\n") {
		switch {
		case record == "":
		case record[0] == 'E':
			_ = o.Event([]byte(fieldsOf(record))) // a stand-in tells only of what the rules allow
		case record[0] == '!':
			o.truncated = true
		default:
			o.records = append(o.records, record)
		}
	}
}

// Truncate says that the log has ended before the program.
func (o *Observer) Truncate() { o.truncated = true }

// WaitsForInput reports whether the last thing that the program did was to ask for a line.
func (o *Observer) WaitsForInput() bool {
	for _, record := range slices.Backward(o.records[max(0, len(o.records)-3):]) {
		if record[0] != 'W' || strings.HasSuffix(record, `\n`) { // its prompt comes after it
			return record[0] == 'I'
		}
	}
	return false
}

// Crash says how the program has crashed, as the predicate of a sentence, or returns "".
func (o *Observer) Crash() string {
	for moment, record := range slices.Backward(o.records) {
		if record[0] != 'X' {
			continue
		}
		f := fieldsOf(record)
		f.next()
		f.next()
		problem, _, _ := strings.Cut(unescaper.Replace(f.next()), "\n")
		if strings.Contains(problem, "Missing parentheses in call to 'print'") {
			return "is written in Python 2, which cannot be watched: " + problem
		}
		where := indexLog(o.records, model{}).whereOf(int32(moment))
		return "crashed" + prefixed(" at ", where.String()) + " with " + problem
	}
	return ""
}

// Update shows the thinking so far, if anybody is waiting for it and it is time to.
func (o *Observer) Update() {
	began := time.Now()
	if !o.watch.Live && o.watch.MaxSteps == 0 || began.Before(o.due) {
		return
	}
	if o.shown < len(o.records) {
		o.show(false)
		o.due = time.Now().Add(max(firstUpdate, idleFactor*time.Since(began)))
	}
	if r := o.watch.Recording(); r != nil && o.watch.MaxSteps > 0 && o.watch.Full != nil && o.isSettled(r) {
		o.watch.Full()
	}
}

// isSettled reports whether a recording has the steps that were asked for, and is not likely to give way to another.
func (o *Observer) isSettled(r lens.Recording) bool {
	const ample = 3 * time.Second // after which calls that have shown no search are unlikely to
	if r.Lens() == lens.Calls {
		return r.Len() >= o.watch.MaxSteps && time.Since(o.began) > ample
	}
	return r.StepAt(r.Len()) > o.watch.MaxSteps
}

// Finish shows all of the thinking. Unless the program came to its end, that may break off anywhere.
func (o *Observer) Finish(complete bool) {
	o.ended = true
	o.show(complete && !o.truncated)
}

func (o *Observer) show(complete bool) {
	o.shown = len(o.records)
	l := indexLog(o.records, o.follower.snapshot())
	l.complete = complete
	l.ended = o.ended
	r := recorder{log: l, drawer: drawer{o.subject.Board}, title: o.subject.Title, truncated: o.truncated, weight: o.size / bytesPerEvent}
	recordings := findRecordings(r, o.subject.Lens, o.watch.Wanted)
	if o.subject.HasSearched && o.watch.Wanted == "" && len(recordings) > 0 && recordings[0].Lens() == lens.Calls {
		recordings = nil
	}
	o.watch.Offer(recordings)
}
