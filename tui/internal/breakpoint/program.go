package breakpoint

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/live"
)

// IsLine reports whether the breakpoint is a line of source. Its hits then have a Moment.
func (b Breakpoint) IsLine() bool { return b.file != "" }

// ShowsSource reports whether a hit is best seen in the source.
func (b Breakpoint) ShowsSource() bool { return b.IsLine() || b.event == Anomaly }

// SeekLine is Seek for a line of source, from a moment. That may be -1 or math.MaxInt32, to search all of a turn.
func (b Breakpoint) SeekLine(t live.Thinking, moment int, backward bool) (Hit, error) {
	o := t.Recording.Observation()
	if o == nil || o.Execution == nil {
		return Hit{}, errors.New("no lines of source are recorded of this agent")
	}
	if err := b.checkFile(o.Execution.Paths()); err != nil {
		return Hit{}, err
	}
	found, reached := o.Execution.Reaches(b.file, b.line, moment, backward)
	if !reached {
		return Hit{}, nil
	}
	return Hit{Position: max(1, o.PositionAt(found)), Moment: found}, nil
}

// checkFile refuses a file that has not run, unless it lies beside one that has: it may run in a later turn.
func (b Breakpoint) checkFile(paths []string) error {
	holdsFile := func(path string) bool {
		return b.inFile(path) || input.Exists(filepath.Join(filepath.Dir(path), b.file))
	}
	if slices.ContainsFunc(paths, holdsFile) {
		return nil
	}
	return fmt.Errorf("no file named %s has run, only %s", b.file, strings.Join(xslices.Map(paths, filepath.Base), ", "))
}

func (b Breakpoint) inFile(path string) bool {
	return strings.HasSuffix("/"+filepath.ToSlash(path), "/"+strings.TrimPrefix(filepath.ToSlash(b.file), "./"))
}

// lineBetween is SeekLine up to a moment. It remembers the next hit, so that playing toward it costs one search.
func (l *Scanner) lineBetween(b Breakpoint, t live.Thinking, from, to int) (Hit, error) {
	if l.breakpoint != b || l.thinking != t || l.read > from || l.next.Moment <= from {
		next, err := b.SeekLine(t, from, false)
		if err != nil {
			return Hit{}, err
		}
		if next.Position == 0 {
			next.Moment = math.MaxInt32
		}
		*l = Scanner{breakpoint: b, thinking: t, read: from, next: next}
	}
	if l.next.Moment > to || l.next.Position == 0 {
		return Hit{}, nil
	}
	return l.next, nil
}

// Remark says why the breakpoint may have found nothing in a recording, or is "".
func (b Breakpoint) Remark(recording lens.Recording) string {
	if recording == nil || recording.Observation() == nil {
		return ""
	}
	o := recording.Observation()
	switch {
	case !b.suits(recording.Lens()):
		return fmt.Sprintf("The %s lens, which is shown, has no %s.", recording.Lens(), b.event+b.measure)
	case !b.IsLine() || o.Execution == nil:
		return ""
	case !slices.ContainsFunc(o.Execution.Paths(), b.inFile):
		return b.file + " has not run."
	case !o.Execution.Frame(o.MomentAt(1)).Followed || !o.Execution.Frame(o.MomentAt(recording.Len())).Followed:
		return "Not every line was recorded; r runs again with those from this step on."
	}
	return ""
}

// Mistakes returns the anomalies that a correct program cannot have.
func Mistakes(anomalies []lens.Anomaly) []lens.Anomaly {
	return xslices.Filter(anomalies, func(a lens.Anomaly) bool { return a.Kind != lens.ExpandedAgain })
}

func mistakesIn(o *lens.Observation) condition {
	return func(position int, wanted bool) (string, bool) {
		return "", wanted && o != nil && len(Mistakes(o.AnomaliesIn(position-1, position))) > 0
	}
}

// inCalls holds at a call of the function that is named, or at one of a depth.
func (b Breakpoint) inCalls(recording lens.CallsRecording) condition {
	return func(position int, wanted bool) (string, bool) {
		if !wanted || recording.End(recording.StepAt(position)) != position {
			return "", false
		}
		line := recording.Line(position, false)
		if line.Kind != "call" {
			return "", false
		}
		if b.measure == "depth" {
			depth := recording.View(position, 0).Depth
			return "Its depth is " + text.Count(depth) + ".", b.passes(float64(depth))
		}
		return "", slices.ContainsFunc(line.Fields, func(f lens.Field) bool {
			name, _ := f.Value.(string)
			return f.Name == "function" && strings.HasSuffix("."+name, "."+b.place)
		})
	}
}
