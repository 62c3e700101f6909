package export

import (
	"slices"
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports/diagram"
)

// view is all that can be shown of one side at one step.
type view struct {
	board   scene.Scene
	heading string                          // of the board, if it needs one
	parts   map[Part]func() diagram.Drawing // the tree and the table, where the lens has them
	usual   []Part                          // what is shown unless others are asked for
	counts  []scene.Fact
}

func viewOf(side Side) view {
	switch r := side.Recording.(type) {
	case *lens.SearchRecording:
		return searchView(r, side.Position)
	case *lens.TreeRecording:
		return treeView(r, side.Position)
	case *lens.MatrixRecording:
		return matrixView(r, side.Position)
	case *lens.BeliefRecording:
		return beliefView(r, side)
	case lens.CallsRecording:
		return callsView(r, side.Position)
	}
	return view{board: side.Board, usual: []Part{Board}, counts: side.Board.Facts}
}

// has reports whether there is a part to draw. A board that is a game tree counts as the board and as the tree.
func (v view) has(part Part) bool {
	return v.parts[part] != nil || part == Board && v.board.Width > 0
}

// draw draws those of the parts that the view has, but for the code.
func (v view) draw(parts []Part) []diagram.Drawing {
	if v.board.Network.Tiered && v.has(Tree) && slices.Contains(parts, Board) {
		parts = append([]Part{Tree}, slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return p == Board })...)
	}
	var drawings []diagram.Drawing
	for i, part := range parts {
		switch {
		case !v.has(part) || slices.Index(parts, part) < i:
		case part != Board:
			drawings = append(drawings, v.parts[part]())
		case v.has(Tree) && slices.Contains(parts, Tree):
			drawings = append(drawings, headed(v.heading, diagram.SmallScene(&v.board)))
		default:
			drawings = append(drawings, headed(v.heading, diagram.Scene(&v.board)))
		}
	}
	return drawings
}

func headed(heading string, d diagram.Drawing) diagram.Drawing {
	return diagram.Column(6, diagram.Heading(heading, max(d.Width, 300)), d)
}

// countsLine writes the counts, as in "expanded 12 · generated 30".
func (v view) countsLine() string {
	var counts []string
	for _, fact := range v.counts {
		counts = append(counts, fact.Name+" "+fact.Value)
	}
	return strings.Join(counts, " · ")
}

func count(name string, n int) scene.Fact { return scene.Fact{Name: name, Value: text.Count(n)} }

// partsFor returns the parts that are shown of a view.
func (o Options) partsFor(v view) []Part {
	parts := o.Parts
	if parts == nil {
		parts = v.usual
		if v.board.Board == scene.Table && v.board.Width*v.board.Height == 1 { // it would only repeat the state's name
			parts = slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return p == Board })
		}
	}
	if o.Source || o.IsPage() && o.Parts == nil {
		return append(slices.Clip(parts), Code)
	}
	return parts
}

// checkParts refuses a part that has been asked for, and that no side of a step has.
func (o Options) checkParts(step Step) error {
	has := map[Part]bool{}
	withheld := false
	for _, side := range step.Sides {
		v := viewOf(side)
		for _, part := range []Part{Board, Tree, Table} {
			has[part] = has[part] || v.has(part)
		}
		has[Code] = has[Code] || listingOf(side, o.Source).source != nil
		withheld = withheld || !o.Source && listingOf(side, true).isSource
	}
	present := slices.DeleteFunc(slices.Clone(PartNames), func(name string) bool { return !has[Part(name)] })
	for _, part := range o.Parts {
		if part == Code && withheld && !has[Code] {
			return input.Errorf("the code is the program's own source, which is included only with --source")
		}
		if !has[part] && len(present) > 0 {
			return input.Errorf("%s has no %s to show, only: %s", step.where(), part, strings.Join(present, ", "))
		}
	}
	if len(present) == 0 {
		return input.Errorf("%s has nothing to draw", step.where())
	}
	return nil
}

// sentence tells what has happened in a side's step, and what does not add up in it.
func (o Options) sentence(side Side) string {
	r := side.Recording
	if r == nil {
		return input.WithoutFolders(side.Ending)
	}
	observation := r.Observation()
	fine := side.Fine && (observation == nil || o.Source) // a program's fine step may quote its line
	say := r.Line(side.Position, fine).Sentence
	if observation != nil {
		before := 0
		if r.StepAt(side.Position) > 0 {
			before = r.End(r.StepAt(side.Position) - 1)
		}
		anomalies := observation.AnomaliesIn(before, side.Position)
		mistake := max(0, slices.IndexFunc(anomalies, func(a lens.Anomaly) bool { return a.Kind != lens.ExpandedAgain }))
		if len(anomalies) > 0 && !strings.Contains(say, anomalies[mistake].Sentence) {
			say += " " + anomalies[mistake].Sentence
		}
	}
	return input.WithoutFolders(strings.TrimSpace(say + " " + side.Ending))
}

// listing is the code at one step.
type listing struct {
	name      string
	source    []string // nil if there is no code to show
	isSource  bool     // it is a program's own
	line      int
	ran       []int
	variables []lens.Variable
}

func listingOf(side Side, withSource bool) listing {
	if side.Recording == nil {
		return listing{}
	}
	script := lens.ScriptOf(side.Recording)
	if script != nil {
		code := script.Pseudocode(side.Position, side.Fine)
		l := listing{name: "Pseudocode", source: code.Source, line: code.Line, ran: code.Ran, variables: script.Variables(side.Position, side.Fine)}
		if side.Program { // the referee's filter stands beside a program's
			l.name = "Pseudocode of the exact filter"
		}
		return l
	}
	observation := side.Recording.Observation()
	if !withSource || observation == nil || observation.Execution == nil {
		return listing{}
	}
	frame := observation.Execution.Frame(side.Moment)
	return listing{name: frame.Where.String(), source: frame.Source, isSource: true, line: frame.Where.Line, variables: frame.Variables}
}
