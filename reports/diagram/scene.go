package diagram

import "github.com/frontier/frontier/games/scene"

// Scene draws a scene with its legend. A board that is too large to read is cut round its focus, with a note.
// The drawing is empty if the scene has no board.
func Scene(s *scene.Scene) Drawing { return drawScene(s, 660) }

// SmallScene is Scene for a board that stands beside something wide.
func SmallScene(s *scene.Scene) Drawing { return drawScene(s, 400) }

// drawScene is given the width that a board is to keep within, if it can.
func drawScene(s *scene.Scene, width float64) Drawing {
	switch {
	case s.Board == scene.Graph && len(s.Network.Nodes) == 0:
		return Drawing{}
	case s.Board == scene.Graph && s.Network.Tiered:
		return Tree(TreeNodes(s)[0])
	case s.Board == scene.Graph:
		return drawGraph(s)
	case s.Width <= 0 || s.Height <= 0:
		return Drawing{}
	case s.Board == scene.Hex:
		return drawHexes(s, width)
	case s.Board == scene.Pitch:
		return drawPitch(s, width)
	case s.Board == scene.Table:
		return drawCells(s.Cells, width)
	}
	return drawGrid(s, width)
}

// sampleSide is the size of a sample in a legend.
const sampleSide = 18

// key is one entry of a legend. One without text shares that of the next.
type key struct {
	text   string
	sample func(d *Drawing, at point) // it may be nil
}

// keysOf returns the keys of a scene's own legend, given how its board draws a role.
func keysOf(s *scene.Scene, sample func(d *Drawing, role scene.Role, at point)) []key {
	var keys []key
	for _, k := range s.Legend {
		keys = append(keys, key{k.Text, func(d *Drawing, at point) { sample(d, k.Role, at) }})
	}
	return keys
}

// withLegend puts keys and a note, which may be empty, below a board.
func withLegend(board Drawing, keys []key, note string) Drawing {
	width := max(board.Width, 340)
	return Column(8, board, legend(keys, width), Note(note, width))
}

func legend(keys []key, width float64) Drawing {
	const lineHeight, gap = 24, 14
	f := smallFont.coloured(ink)
	room := func(k key) float64 {
		if k.sample == nil {
			return f.width(k.text)
		}
		return sampleSide + 5 + f.width(k.text)
	}
	var d Drawing
	at := point{0, lineHeight / 2}
	for i, k := range keys {
		k.text = f.fit(k.text, width-2*sampleSide)
		needed := room(k)
		if k.text == "" && i+1 < len(keys) {
			needed += room(keys[i+1])
		}
		if at.x > 0 && at.x+needed > width {
			at = point{0, at.y + lineHeight}
		}
		if k.sample != nil {
			k.sample(&d, at.shift(sampleSide/2, 0))
		}
		at.x += room(k)
		d.text(at.shift(-f.width(k.text), 0), f, k.text)
		d.Width, d.Height = max(d.Width, at.x), at.y+lineHeight/2
		if k.text != "" {
			at.x += gap
		}
	}
	return d
}

func lineSample(s style) func(*Drawing, point) {
	return func(d *Drawing, at point) { d.line(s, at.shift(-sampleSide/2, 0), at.shift(sampleSide/2, 0)) }
}

func boxSample(s style) func(*Drawing, point) {
	return func(d *Drawing, at point) { d.rect(boxAround(at, sampleSide, 14), 4, s) }
}
