package export

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"strings"
)

// packer compresses the HTML of many steps, which page.js unpacks. Each step is a line of JSON: its number, and then pieces that give its lines.
// A string is a line that is new. A number is a line that was new so many new lines ago, and a pair is a stretch of the step before: from where,
// counted from the end of the last stretch, and how long. All of it is deflated.
type packer struct {
	data     bytes.Buffer
	deflater *flate.Writer

	ids      map[string]int // of every line so far
	previous []int
}

func newPacker() *packer {
	p := &packer{ids: map[string]int{}}
	p.deflater, _ = flate.NewWriter(&p.data, flate.DefaultCompression) // which is a valid level
	return p
}

// add adds a step, unless the data would then be larger than some size. After that it must not be called again.
func (p *packer) add(number int, html string, mostBytes int) bool {
	size := p.data.Len()
	encoder := json.NewEncoder(p.deflater)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(append([]any{number}, p.piecesOf(strings.Split(html, "\n"))...)) // neither fails, as they write to memory
	_ = p.deflater.Flush()
	if p.data.Len() > mostBytes {
		p.data.Truncate(size)
		return false
	}
	return true
}

func (p *packer) piecesOf(lines []string) (pieces []any) {
	places := map[int][]int{}
	for place, id := range p.previous {
		places[id] = append(places[id], place)
	}
	ids := make([]int, 0, len(lines))
	lastEnd := 0
	for len(ids) < len(lines) {
		line := lines[len(ids)]
		id, known := p.ids[line]
		from, length := p.longestStretch(places[id], lines[len(ids):])
		switch {
		case !known:
			p.ids[line] = len(p.ids)
			pieces = append(pieces, line)
			ids = append(ids, p.ids[line])
		case length > 0:
			pieces = append(pieces, [2]int{from - lastEnd, length})
			ids = append(ids, p.previous[from:from+length]...)
			lastEnd = from + length
		default:
			pieces = append(pieces, len(p.ids)-id)
			ids = append(ids, id)
		}
	}
	p.previous = ids
	return pieces
}

// longestStretch returns at which of some places the step before has most of the lines, and how many.
func (p *packer) longestStretch(places []int, lines []string) (from, longest int) {
	for _, place := range places {
		length := 0
		for length < len(lines) && place+length < len(p.previous) {
			id, known := p.ids[lines[length]]
			if !known || id != p.previous[place+length] {
				break
			}
			length++
		}
		if length > longest {
			from, longest = place, length
		}
	}
	return from, longest
}

// finish ends the data with an empty last block, which is valid after any flush.
func (p *packer) finish() []byte { return append(p.data.Bytes(), 1, 0, 0, 0xff, 0xff) }
