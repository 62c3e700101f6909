// Package diagram draws scenes, trees and tables as SVG, for a report, a slide or an exam sheet.
//
// The SVG has no ids, style sheets or scripts, so any number can stand in one page, and office programs read it.
// Every text is escaped. Whatever a colour says is also said by a shape, a line or lightness.
//
// Its names are exported to cross Frontier's own layers. They are unsupported for other programs, and may change in any release.
package diagram

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Mark is in every SVG of this package, near its start.
const Mark = `class="frontier-figure"`

// Drawing is a picture with its size in pixels. The zero Drawing is empty.
type Drawing struct {
	Width, Height float64
	elements      []string
}

// Empty reports whether there is nothing to see.
func (d Drawing) Empty() bool { return len(d.elements) == 0 }

// Size returns the size of the SVG, which has a margin round the drawing.
func (d Drawing) Size() (width, height int) {
	return int(math.Ceil(d.Width)) + 2*margin, int(math.Ceil(d.Height)) + 2*margin
}

const margin = 12

// SVG returns the drawing on white, as a file or as part of a page, with one element on each line.
// The title is for those who cannot see it.
func (d Drawing) SVG(title string) string {
	width, height := d.Size()
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" %s role="img" font-family="%s" fill="%s" stroke-linejoin="round"`+"\n", Mark, sansFonts, ink)
	fmt.Fprintf(&svg, `width="%d" height="%d" viewBox="%d %d %[1]d %[2]d">`+"\n", width, height, -margin, -margin)
	fmt.Fprintf(&svg, "<title>%s</title>\n", escape(title))
	fmt.Fprintf(&svg, `<rect x="%d" y="%[1]d" width="%d" height="%d" fill="%s"/>`+"\n", -margin, width, height, white)
	for _, element := range d.elements {
		svg.WriteString(element + "\n")
	}
	svg.WriteString("</svg>\n")
	return svg.String()
}

// Row sets drawings side by side, with their tops in line.
func Row(gap float64, parts ...Drawing) Drawing {
	var row Drawing
	for _, part := range parts {
		if row.Empty() {
			row = part
		} else {
			row.place(part, point{row.Width + gap, 0})
		}
	}
	return row
}

// Column sets drawings below each other, with their left edges in line.
func Column(gap float64, parts ...Drawing) Drawing {
	var column Drawing
	for _, part := range parts {
		if column.Empty() {
			column = part
		} else {
			column.place(part, point{0, column.Height + gap})
		}
	}
	return column
}

// place adds another drawing with its top left corner at a point, and grows to hold it.
func (d *Drawing) place(part Drawing, at point) {
	if part.Empty() {
		return
	}
	d.elements = append(d.elements[:len(d.elements):len(d.elements)], fmt.Sprintf(`<g transform="translate(%s)">`, at))
	d.elements = append(d.elements, part.elements...)
	d.elements = append(d.elements, "</g>")
	d.Width = max(d.Width, at.x+part.Width)
	d.Height = max(d.Height, at.y+part.Height)
}

// clipped returns the drawing without what lies beyond its size.
func (d Drawing) clipped() Drawing {
	out := Drawing{Width: d.Width, Height: d.Height}
	out.add(`<svg width="%s" height="%s">`, number(d.Width), number(d.Height))
	out.elements = append(out.elements, d.elements...)
	out.add("</svg>")
	return out
}

// cropped returns the part of the plane that a box holds, as a drawing.
func (d Drawing) cropped(to box) Drawing {
	var out Drawing
	out.place(d, point{-to.low.x, -to.low.y})
	out.Width, out.Height = to.high.x-to.low.x, to.high.y-to.low.y
	return out
}

func (d *Drawing) add(format string, args ...any) {
	d.elements = append(d.elements, fmt.Sprintf(format, args...))
}

func (d *Drawing) rect(b box, radius float64, s style) {
	corners := ""
	if radius > 0 {
		corners = ` rx="` + number(radius) + `"`
	}
	d.add(`<rect x="%s" y="%s" width="%s" height="%s"%s %s/>`, number(b.low.x), number(b.low.y), number(b.high.x-b.low.x), number(b.high.y-b.low.y), corners, s)
}

func (d *Drawing) circle(at point, radius float64, s style) {
	d.add(`<circle cx="%s" cy="%s" r="%s" %s/>`, number(at.x), number(at.y), number(radius), s)
}

func (d *Drawing) path(data string, s style) {
	if data != "" {
		d.add(`<path d="%s" %s/>`, data, s)
	}
}

func (d *Drawing) line(s style, points ...point)    { d.path(through(points), s) }
func (d *Drawing) polygon(s style, points ...point) { d.path(through(points)+"Z", s) }

// arrowhead draws a head whose tip is at a point.
func (d *Drawing) arrowhead(from, tip point, length float64, colour string) {
	along := tip.minus(from).unit()
	base := tip.minus(along.times(length))
	side := along.normal().times(0.42 * length)
	d.polygon(filled(colour), tip, base.plus(side), base.minus(side))
}

func (d *Drawing) arrow(from, tip point, s style) {
	head := 5 + 2*s.width
	d.line(s, from, tip.minus(tip.minus(from).unit().times(0.8*head)))
	d.arrowhead(from, tip, head, s.stroke)
}

func (d *Drawing) cross(at point, radius float64, s style) {
	d.path(through([]point{at.shift(-radius, -radius), at.shift(radius, radius)})+through([]point{at.shift(-radius, radius), at.shift(radius, -radius)}), s)
}

// through returns the data of a path through points.
func through(points []point) string {
	var data strings.Builder
	command := "M"
	for _, p := range points {
		data.WriteString(command + p.String())
		command = "L"
	}
	return data.String()
}

// number writes a length to a tenth of a pixel.
func number(x float64) string {
	x = math.Round(10*x) / 10
	if x == 0 || math.IsNaN(x) || math.IsInf(x, 0) {
		return "0"
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
