package lens

import (
	"fmt"
	"path/filepath"

	"github.com/frontier/frontier/games/scene"
)

// Where is a line of a program's source. The zero Where is unknown.
type Where struct {
	Path string
	Line int // from 1
}

// String returns the form FILE:LINE, or "".
func (w Where) String() string {
	switch {
	case w.Path == "":
		return ""
	case w.Line == 0:
		return filepath.Base(w.Path)
	}
	return fmt.Sprintf("%s:%d", filepath.Base(w.Path), w.Line)
}

// Execution is what a Python program did in one decision: its calls, its prints and, for a stretch, each line.
// A moment is a point in it, counted from 0. It never changes, and any goroutine may read it.
type Execution interface {
	// Len returns the number of moments.
	Len() int
	// Frame returns the line and the variables at a moment.
	Frame(moment int) Frame
	// NextLine returns the nearest moment after or before the given one at which a line has run or a function begins.
	// A moment's own line does not count.
	NextLine(moment int, backward bool) (int, bool)
	// Reaches is NextLine for one line of a file, which is named by the end of its path. Outside the stretch
	// whose lines were recorded, it finds only the lines of calls, returns and changes to a frontier.
	Reaches(file string, line, moment int, backward bool) (int, bool)
	// Paths returns the files that have run.
	Paths() []string
	// Printed returns what was printed from one moment up to, and not at, another.
	Printed(from, to int) string
	// LinesAfter returns the [Watch.LinesAfter] with which another run records the lines from just before a moment on.
	LinesAfter(moment int) int
}

// Frame is a function of a program at one moment.
type Frame struct {
	Where    Where
	Source   []string // the lines of its file
	Function string   // "" at the top level of a file
	// Followed says that the line was recorded with its variables, as they were after it. If not, Variables has only the call's arguments.
	Followed  bool
	Variables []Variable
}

// Variable is a name and its value, as short text in Python's syntax.
type Variable struct {
	Name, Value string
	Changed     bool // by the line
}

// CallsRecording is the calls of a program's own functions. A step is a call, a return or a line of output, and a fine step is a line of source.
type CallsRecording interface {
	Recording
	// View returns the calls that are in progress at a position, among the latest that each has made.
	View(position, rows int) CallsView
}

// CallsView is a program's calls at one position.
type CallsView struct {
	Rows         []CallRow // in the order in which they were made
	Scene        scene.Scene
	Calls, Depth int
}

// CallRow is one call, or stands for several that are left out.
type CallRow struct {
	Depth   int
	Call    string // such as "score(board=…, depth=2)"
	Result  string // "" while it is in progress
	Current bool   // it is the call of the step
	Omitted int    // if not 0, the row stands for so many earlier calls
}
