package export

import (
	"math"
	"slices"

	"github.com/frontier/frontier/reports/diagram"
)

const (
	partGap = 32
	// widestFigure is the width in pixels beyond which a part goes on the next row.
	widestFigure = 1450
	// narrowestText is the width that a sentence gets under a narrower drawing.
	narrowestText = 520
)

// figure draws a document's first step.
func (o Options) figure(d Document) diagram.Drawing {
	step := d.Steps[0]
	var sides []diagram.Drawing
	for _, side := range step.Sides {
		sides = append(sides, o.drawSide(side, len(step.Sides) > 1))
	}
	body := flow(sides)
	if o.Bare {
		return body
	}
	width := max(body.Width, narrowestText)
	title := diagram.Title(d.title()+" · "+step.where(), math.Inf(1))
	if title.Width > width {
		title = diagram.Column(0, diagram.Title(d.title(), width), diagram.Title("at "+step.where(), width))
	}
	return diagram.Column(12, title, body, diagram.Sentence(step.Remark, width))
}

func (o Options) drawSide(side Side, named bool) diagram.Drawing {
	v := viewOf(side)
	parts := o.partsFor(v)
	drawings := v.draw(parts)
	code := listingOf(side, o.Source)
	if slices.Contains(parts, Code) && code.source != nil {
		drawings = append(drawings, headed(code.name, diagram.Code(code.source, code.line, code.ran)))
	}
	body := flow(drawings)
	width := max(body.Width, narrowestText)
	if named {
		body = diagram.Column(6, diagram.Title(side.Agent, width), body)
	}
	if o.Bare {
		return body
	}
	return diagram.Column(12, body, diagram.Column(2, diagram.Sentence(o.sentence(side), width), diagram.Note(v.countsLine(), width)))
}

// flow sets drawings in rows, like words.
func flow(drawings []diagram.Drawing) diagram.Drawing {
	var above, row diagram.Drawing
	for _, d := range drawings {
		if !row.Empty() && row.Width+partGap+d.Width > widestFigure {
			above, row = diagram.Column(partGap, above, row), diagram.Drawing{}
		}
		row = diagram.Row(partGap, row, d)
	}
	return diagram.Column(partGap, above, row)
}
