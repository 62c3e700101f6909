package ui

import (
	"math"
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Box clears the canvas, draws a border with a title, and returns the inside.
func (c Canvas) Box(title string) Canvas {
	c.Fill(Plain)
	for x := range c.W {
		c.Set(x, 0, '─', Rule)
		c.Set(x, c.H-1, '─', Rule)
	}
	for y := range c.H {
		c.Set(0, y, '│', Rule)
		c.Set(c.W-1, y, '│', Rule)
	}
	c.Set(0, 0, '╭', Rule)
	c.Set(c.W-1, 0, '╮', Rule)
	c.Set(0, c.H-1, '╰', Rule)
	c.Set(c.W-1, c.H-1, '╯', Rule)
	if title != "" {
		c.Inset(2, 0).Text(0, 0, Heading, " "+title+" ")
	}
	return c.Inset(1, 1)
}

// Wrap breaks text into lines of at most width columns. The dashes that begin a
// negative number or a flag stay with it.
func (c Canvas) Wrap(text string, width int) (lines []string) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		bound := leadingDashes.ReplaceAllStringFunc(c.safe(paragraph), func(s string) string { return strings.ReplaceAll(s, "-", nonBreakingHyphen) })
		lines = append(lines, strings.Split(strings.ReplaceAll(ansi.Wrap(bound, max(1, width), ""), nonBreakingHyphen, "-"), "\n")...)
	}
	return lines
}

const nonBreakingHyphen = "\u2011" // the hyphen at which no line breaks

var leadingDashes = regexp.MustCompile(`(^|[^\pL\pN])-+`)

// Paragraph draws wrapped text from line y on, and returns the line after it.
func (c Canvas) Paragraph(y int, style Style, text string) int {
	lines := c.Wrap(text, c.W)
	for i, line := range lines {
		if y == c.H-1 && i < len(lines)-1 {
			line += " " + lines[i+1] // so that it overflows, and shows the ellipsis
		}
		c.Text(0, y, style, line)
		y++
	}
	return y
}

// folders matches a file's path, to keep its last separator and its name.
var folders = regexp.MustCompile(`^[^ ]{2,}([/\\])([^/\\ ]+\.\w+)$`)

// Header draws a screen's first line: where one is on the left, and how things
// stand on the right. Of the left parts the first is stressed. Where they
// do not fit, paths lose their folders.
func (c Canvas) Header(left []string, right string) {
	row := c.Row(0).Inset(1, 0)
	row = row.Sub(0, 0, row.Right(row.W, 0, Plain, right)-2, 1)
	crowded := c.Width(strings.Join(left, " · ")) > row.W
	x := row.Text(0, 0, Heading, left[0])
	for _, part := range left[1:] {
		if crowded {
			part = folders.ReplaceAllString(part, "…$1$2")
		}
		if part != "" && x < row.W {
			x = row.Text(row.Text(x, 0, Quiet, " · "), 0, Strong, part)
		}
	}
}

// Track draws a line with a knob at a fraction of its length.
func (c Canvas) Track(fraction float64) {
	knob := int(math.Round(max(0, min(1, fraction)) * float64(c.W-1)))
	for x := range c.W {
		switch {
		case x < knob:
			c.Set(x, 0, '━', Style{Fg: Accent})
		case x == knob:
			c.Set(x, 0, '●', Style{Fg: Accent})
		default:
			c.Set(x, 0, '─', Rule)
		}
	}
}

// Window returns the first of size rows to show of count, moved as little as it
// takes from first to bring the cursor into view.
func Window(first, cursor, size, count int) int {
	return max(0, min(max(first, cursor-size+1), cursor, count-size))
}

// Highlight marks a line as the selected one of a list, and returns the style for its text.
func (c Canvas) Highlight() Style {
	c.Fill(Plain.On(Selection))
	c.Text(0, 0, Heading, "▸")
	return Strong
}
