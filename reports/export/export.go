// Package export turns steps of an agent's thinking into a figure, or into a page that steps through them offline.
//
// Its names are exported to cross Frontier's own layers. They are unsupported for other programs, and may change in any release.
package export

import (
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// Step is one step of one agent, or of two that are compared.
type Step struct {
	Number int    // through the game, as in the stepper
	Turn   string // such as "turn 3", or ""
	Sides  []Side
	Remark string // such as how the two differ
}

// Side is where one agent's thinking stands.
type Side struct {
	Agent   string
	Program bool // it is not built in

	Recording lens.Recording // nil if it has no thinking in this turn
	Position  int
	Fine      bool // only the last fine step is told of
	Moment    int  // of a program's Execution

	Board scene.Scene // stands in for a recording
	// Ending follows the step's own sentence, such as how a program has crashed.
	Ending string
}

// Document is what there is to export.
type Document struct {
	Subject string // the game and its layout, or a program's command
	Steps   []Step // one for a figure
}

// Part is a part of a figure.
type Part string

// The parts.
const (
	Board Part = "board"
	Tree  Part = "tree"  // the search tree or the game tree
	Table Part = "table" // the frontier, the payoffs, the probabilities or the calls
	Code  Part = "code"  // pseudocode, or a program's source
)

// PartNames are the names of all the parts.
var PartNames = []string{string(Board), string(Tree), string(Table), string(Code)}

// Options say what is written, and where.
type Options struct {
	Path   string // its extension is the format
	Parts  []Part // nil for those that suit the lens
	Bare   bool   // a figure has no title, sentence or counts
	Source bool   // a program's source and variables may be shown
}

// The formats.
const (
	svgFormat  = ".svg"
	pngFormat  = ".png"
	pdfFormat  = ".pdf"
	pageFormat = ".html"
)

func (o Options) format() string { return strings.ToLower(filepath.Ext(o.Path)) }

// IsPage reports whether the file is a page of many steps, and not a figure of one.
func (o Options) IsPage() bool { return o.format() == pageFormat }

// Check refuses what is wrong with the options themselves. It reads no file.
func (o Options) Check() error {
	if !slices.Contains([]string{svgFormat, pngFormat, pdfFormat, pageFormat}, o.format()) {
		return input.Errorf("the name %q must end in .svg, .png or .pdf for a figure, or in .html for a page", o.Path)
	}
	for _, part := range o.Parts {
		if !slices.Contains(PartNames, string(part)) {
			return input.Unknown("part of a figure", string(part), PartNames)
		}
	}
	if o.Bare && o.IsPage() {
		return input.Errorf("--bare is for a figure; a page always has its sentences")
	}
	return nil
}

// where names a step, as in "step 12, turn 2".
func (s Step) where() string {
	if s.Turn == "" {
		return "step " + text.Count(s.Number)
	}
	return "step " + text.Count(s.Number) + ", " + s.Turn
}

// title names the agents and what they think about.
func (d Document) title() string {
	var names []string
	for _, side := range d.Steps[0].Sides {
		names = append(names, side.Agent)
	}
	title := strings.Join(names, " against ")
	if title == "" {
		return d.Subject
	}
	return title + " · " + d.Subject
}

// ToTheEnd is the last step of a range that names none.
const ToTheEnd = math.MaxInt

// ParseRange reads a range of steps such as "10-200", or "10-" for all from there.
func ParseRange(typed string) (first, last int, err error) {
	from, to, isRange := strings.Cut(strings.NewReplacer(",", "", " ", "").Replace(typed), "-")
	start, err := strconv.ParseInt(from, 10, 32)
	if err == nil && isRange && to == "" {
		return int(start), ToTheEnd, nil
	}
	end, endErr := strconv.ParseInt(to, 10, 32)
	if err != nil || endErr != nil || end < start {
		return 0, 0, input.Errorf("%q is no range of steps; write the first and the last, as in 10-200, or 10- for all from there", typed)
	}
	return int(start), int(end), nil
}
