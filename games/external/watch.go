package external

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

// MaxLogSize is how many bytes of what a Python program does in one decision are recorded.
const MaxLogSize = 128 << 20

// watchFiles are the package that records a Python program. Only a watched program gets them.
//
//go:embed watch/frontier_watch/*.py
var watchFiles embed.FS

// watchLog is the file that a Python program writes its records to, as frontier_watch/log.py describes.
type watchLog struct {
	file     *os.File
	offset   int64
	buffer   []byte
	observer *observe.Observer
}

// logRequest tells frontier_watch.session.begin what to record.
type logRequest struct {
	Path       string `json:"path"`
	Wanted     string `json:"wanted"`
	Lines      int    `json:"line_count"`
	LinesAfter int    `json:"lines_after"`
}

func newWatchLog(observer *observe.Observer) (*watchLog, error) {
	file, err := os.CreateTemp("", "frontier-watch-")
	if err != nil {
		return nil, err
	}
	l := &watchLog{file: file, offset: 1, observer: observer}
	if err := file.Truncate(MaxLogSize); err != nil { // it takes room only as it is written
		l.remove()
		return nil, err
	}
	return l, nil
}

func (l *watchLog) request(w *lens.Watch) *logRequest {
	return &logRequest{Path: l.file.Name(), Wanted: w.Wanted, Lines: w.Lines, LinesAfter: w.LinesAfter}
}

// read passes on the whole records that have been written since it was last called. Zeros follow the last.
func (l *watchLog) read() {
	const chunk = 64 << 10
	var first [1]byte
	_, _ = l.file.ReadAt(first[:], 0) // a log that cannot be read has no records either
	if first[0] == 'F' {              // the program has stopped writing for want of room
		l.observer.Truncate()
	}
	l.buffer = l.buffer[:0]
	for {
		start := len(l.buffer)
		l.buffer = append(l.buffer, make([]byte, chunk)...)
		_, _ = l.file.ReadAt(l.buffer[start:], l.offset+int64(start))
		end := bytes.IndexByte(l.buffer[start:], 0)
		if end >= 0 {
			l.buffer = l.buffer[:start+end] // what was not read is still zeros
			break
		}
	}
	whole := bytes.LastIndexByte(l.buffer, '\n') + 1
	l.observer.Records(string(l.buffer[:whole]))
	l.offset += int64(whole)
}

// update reads what is new, and lets the observer show it.
func (l *watchLog) update() {
	l.read()
	l.observer.Update()
}

// finish reads the rest, and removes the file.
func (l *watchLog) finish() {
	l.read()
	l.remove()
}

func (l *watchLog) remove() {
	_ = l.file.Close()
	_ = os.Remove(l.file.Name())
}

// listener takes what a program tells of one decision.
type listener struct {
	event  func(json.RawMessage) error
	tick   func() // is called now and then while the program thinks
	finish func(complete bool)
}

var noListener = listener{event: func(json.RawMessage) error { return nil }, tick: func() {}, finish: func(bool) {}}

// listen returns the listener of a watched turn, and asks the program for what that needs.
func (a *Agent) listen(turn *games.Turn, q *request) (listener, error) {
	q.Watch = string(a.process.Lens)
	if a.dialect.EventHandler != nil {
		return listener{event: a.dialect.EventHandler(turn), tick: noListener.tick, finish: noListener.finish}, nil
	}
	if a.process.Lens == lens.Belief { // the referee records that
		return noListener, nil
	}
	subject := observe.Subject{Title: observe.TitleOf(a.name, a.process.Path), Lens: a.process.Lens, HasSearched: a.hasSearched, Board: turn.Watch.Board}
	var observer *observe.Observer
	if a.dialect.Observer != nil {
		observer = a.dialect.Observer(turn, subject)
	} else {
		observer = observe.New(turn.Watch, subject)
	}
	l := listener{event: func(data json.RawMessage) error { return observer.Event(data) }, tick: observer.Update, finish: observer.Finish}
	if !a.start.Watched {
		return l, nil
	}
	log, err := newWatchLog(observer)
	if err != nil {
		return l, err
	}
	q.Log = log.request(turn.Watch)
	l.tick = log.update
	l.finish = func(complete bool) {
		log.finish()
		observer.Finish(complete)
	}
	return l, nil
}

// watchFolder returns a folder that has the package frontier_watch, and a course's modules if those are not nil.
// It is kept among the user's caches, so that Python compiles them only once: that takes longer than most programs run.
func watchFolder(course fs.FS) (string, error) {
	sources := map[string]string{}
	err := addSources(sources, watchFiles, "watch")
	if course != nil {
		err = errors.Join(err, addSources(sources, course, "python"))
	}
	if err != nil {
		return "", err
	}
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		digest.Write([]byte(name + sources[name]))
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for caches: %w", err)
	}
	folder := filepath.Join(cache, "frontier", fmt.Sprintf("watch-%x", digest.Sum(nil)[:8]))
	for name, source := range sources {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if input.IsFile(path) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return "", err
		}
		if err := input.ReplaceFile(path, []byte(source)); err != nil {
			return "", err
		}
	}
	return folder, nil
}
