package diagram

import (
	"slices"
	"strconv"
	"strings"
)

// Code draws some lines of a listing round the current one, which has a pointer. Those that have run are bold. Lines count from 1.
func Code(source []string, current int, ran []int) Drawing {
	const mostLines, widest, lineHeight = 28, 640, 18
	first := max(0, min(current-mostLines/2, len(source)-mostLines))
	shown := source[first:min(len(source), first+mostLines)]
	plain := font{size: 12.5, mono: true}
	left := markRoom + plain.width(strconv.Itoa(len(source))) + 10
	lines := make([]string, len(shown))
	for i, line := range shown {
		lines[i] = plain.fit(strings.ReplaceAll(line, "\t", "    "), widest)
	}
	d := Drawing{Width: left + plain.widest(lines) + 8, Height: lineHeight*float64(len(lines)) + 8}
	d.rect(box{high: point{d.Width, d.Height}}, 4, filled(paper))
	for i, line := range lines {
		number, y := first+i+1, 4+lineHeight*(float64(i)+0.5)
		if number == current {
			d.rect(boxAround(point{d.Width / 2, y}, d.Width, lineHeight), 0, filled(frontierColour))
			d.rowMark(point{13, y})
		}
		f := plain
		f.bold = number == current || slices.Contains(ran, number)
		d.text(point{left - 10, y}, smallFont.anchored(rightEnd), strconv.Itoa(number))
		d.text(point{left, y}, f, line)
	}
	return d
}
