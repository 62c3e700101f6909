package diagram

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frontier/frontier/games/scene"
)

// label is a text of an SVG, at its place in the whole drawing.
type label struct {
	text string
	at   point
}

// read parses a drawing strictly. It fails at an element or an attribute that could run or load anything.
func read(t rapid.TB, d Drawing) (labels []label) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(d.SVG("<title>")))
	origins := []point{{}}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return labels
		} else if err != nil {
			t.Fatalf("%v in:\n%s", err, d.SVG(""))
		}
		switch token := token.(type) {
		case xml.EndElement:
			origins = origins[:len(origins)-1]
		case xml.CharData:
			if len(labels) > 0 && labels[len(labels)-1].text == "" {
				labels[len(labels)-1].text = string(token)
			}
		case xml.StartElement:
			if !slices.Contains(strings.Fields("svg title g rect circle path text"), token.Name.Local) {
				t.Fatalf("it has a %s", token.Name.Local)
			}
			at := origins[len(origins)-1]
			for _, attribute := range token.Attr {
				var by point
				switch name := attribute.Name.Local; {
				case name == "transform":
					_, _ = fmt.Sscanf(attribute.Value, "translate(%g %g)", &by.x, &by.y)
				case name == "x":
					by.x, _ = strconv.ParseFloat(attribute.Value, 64)
				case name == "y":
					by.y, _ = strconv.ParseFloat(attribute.Value, 64)
				case strings.HasPrefix(name, "on"), name == "href", name == "id", name == "style":
					t.Fatalf("it has the attribute %s", name)
				}
				at = at.plus(by)
			}
			origins = append(origins, at)
			if token.Name.Local == "text" {
				labels = append(labels, label{at: at})
			}
		}
	}
}

func find(t *testing.T, labels []label, text string) point {
	t.Helper()
	i := slices.IndexFunc(labels, func(l label) bool { return strings.Contains(l.text, text) })
	if i < 0 {
		t.Fatalf("no text has %q among %v", text, labels)
	}
	return labels[i].at
}

func graphScene(nodes []scene.Node, edges ...scene.Edge) *scene.Scene {
	return &scene.Scene{Board: scene.Graph, Width: 1, Height: 1, YUp: true, Network: scene.Network{Nodes: nodes, Edges: edges}}
}

func TestMarkupStaysText(t *testing.T) {
	for _, name := range []string{`<b>&"'`, "]]><g>", "a\x00\x1b\xff\uffff\u202eb"} {
		keys := []scene.Key{{Role: scene.Goal, Text: name}}
		network := graphScene([]scene.Node{{Name: name, Note: name}, {At: scene.At(1, 0)}}, scene.Edge{To: 1, Label: name})
		network.Network.Caption = name
		for kind, d := range map[string]Drawing{
			"graph": Scene(network),
			"grid":  Scene(&scene.Scene{Width: 3, Height: 3, Legend: keys, Scores: []scene.Score{{Value: name}}}),
			"hexes": Scene(&scene.Scene{Board: scene.Hex, Width: 3, Height: 3, Legend: keys}),
			"pitch": Scene(&scene.Scene{Board: scene.Pitch, Width: 30, Height: 20, Field: scene.Field{Teams: [2]scene.Team{{Name: name}}, Banner: name, Clock: name}}),
			"cells": Scene(&scene.Scene{Board: scene.Table, Width: 1, Height: 1, Cells: [][]scene.Cell{{{Text: name}}}}),
			"tree":  Tree(&Node{Kind: scene.Max, Name: name, Alpha: name, Children: []*Node{{Kind: scene.Leaf, Value: name, Edge: name, Remark: name}}}),
			"table": Table{Head: []string{name}, Rows: []TableRow{{Cells: []string{name}}}, Note: name}.Draw(),
			"code":  Code([]string{name}, 1, nil),
			"title": Title(name, 300),
		} {
			want := strings.NewReplacer("\x00", "�", "\x1b", "�", "\xff", "�", "\uffff", "�", "\u202e", "�").Replace(name)
			if !slices.ContainsFunc(read(t, d), func(l label) bool { return l.text == want }) {
				t.Errorf("the %s does not show %q", kind, want)
			}
		}
	}
}

func TestAGraphKeepsItsDirectionsAndShowsItsNumbers(t *testing.T) {
	labels := read(t, Scene(graphScene(
		[]scene.Node{{Name: "West", Note: "h=7"}, {At: scene.At(10, 0), Name: "East"}, {At: scene.At(5, 8), Name: "North"}},
		scene.Edge{To: 1, Label: "140"},
	)))
	west, east, north, cost := find(t, labels, "West"), find(t, labels, "East"), find(t, labels, "North"), find(t, labels, "140")
	if north.y >= west.y || west.x >= cost.x || cost.x >= east.x || find(t, labels, "h=7").x != west.x {
		t.Errorf("misplaced: %v", labels)
	}
}

func TestNoNodesOfAGraphOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var nodes []scene.Node
		for _, cell := range rapid.SliceOfNDistinct(rapid.IntRange(0, 399), 1, 30, rapid.ID).Draw(t, "cells") {
			nodes = append(nodes, scene.Node{At: scene.At(cell%20, cell/20), Name: strings.Repeat("m", cell%9)})
		}
		g := graph{scene: graphScene(nodes)}
		g.chooseNodes()
		g.placeNodes()
		for i, b := range g.boxes {
			for _, other := range g.boxes[:i] {
				if b.sharedArea(other) > 0 {
					t.Fatalf("%v overlaps %v", b, other)
				}
			}
		}
	})
}

func TestNoNodesOfATreeOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		nodes := []*Node{{Kind: scene.Max}}
		for _, n := range rapid.SliceOfN(rapid.IntRange(0, 999), 0, 60).Draw(t, "nodes") {
			node := &Node{Kind: []scene.Role{scene.Max, scene.Min, scene.Leaf, 0}[n%4], Name: strings.Repeat("m ", n%7), Value: strconv.Itoa(n), Alpha: strings.Repeat("9", n%3)}
			parent := nodes[n%len(nodes)]
			parent.Children = append(parent.Children, node)
			nodes = append(nodes, node)
		}
		var layout tree
		top, _ := layout.fit(nodes[0])
		var rooms []box
		top.walk(func(p *placed) {
			room := p.room.moved(p.at)
			if slices.ContainsFunc(rooms, func(other box) bool { return room.sharedArea(other) > 0 }) || layout.extent.union(room) != layout.extent {
				t.Fatalf("%+v overlaps another, or the edge", p)
			}
			rooms = append(rooms, room)
		})
	})
}

func TestWhatIsTooLargeIsCutRoundItsFocusWithANote(t *testing.T) {
	var grow func(name string, depth int) *Node
	grow = func(name string, depth int) *Node {
		n := &Node{Kind: scene.Max, Value: name, Current: name == "r7777"}
		for i := 0; depth > 0 && i < 10; i++ {
			n.Children = append(n.Children, grow(name+strconv.Itoa(i), depth-1))
		}
		return n
	}
	chain := &Node{Name: "deepest", Current: true}
	for range 5000 {
		chain = &Node{Children: []*Node{chain}}
	}
	var nodes []scene.Node
	for i := range 900 {
		nodes = append(nodes, scene.Node{At: scene.At(i%30, i/30), Name: fmt.Sprint("n", i)})
	}
	network := graphScene(nodes)
	network.Focus = nodes[777].At
	for _, c := range []struct {
		drawing     Drawing
		focus, note string
	}{
		{Tree(grow("r", 4)), "r7777", "of its 11,111 nodes"},
		{Tree(chain), "deepest", "cut to 10 of its 5,001 nodes"},
		{Scene(network), "n777", "50 of its 900 nodes"},
		{Scene(&scene.Scene{Width: 2000, Height: 2000, Focus: scene.At(1500, 20)}), "1500", "110 by 110 of its 2000 by 2000 cells"},
	} {
		labels := read(t, c.drawing)
		find(t, labels, c.focus)
		find(t, labels, c.note)
		if c.drawing.Width > widestTree || c.drawing.Height > 1200 {
			t.Errorf("the drawing with %s is %v by %v", c.focus, c.drawing.Width, c.drawing.Height)
		}
	}
}

func TestACellsNumberStandsAtItsCoordinates(t *testing.T) {
	for _, up := range []bool{false, true} {
		at := scene.At(6, 1)
		labels := read(t, Scene(&scene.Scene{Width: 8, Height: 4, YUp: up, Labels: []scene.Label{{At: at, Parent: at, Value: 99}}}))
		cell := find(t, labels, "99")
		row := slices.IndexFunc(labels, func(l label) bool { return l.text == "1" && math.Abs(l.at.y-cell.y) < 2 })
		if find(t, labels, "6").x != cell.x || row < 0 || (find(t, labels[row:], "3").y < cell.y) != up {
			t.Errorf("with y up %v: %v", up, labels)
		}
	}
}

func TestNoNumberIsWrittenOverAPortal(t *testing.T) {
	portal, floor := scene.At(2, 1), scene.At(3, 1)
	labels := read(t, Scene(&scene.Scene{
		Width: 8, Height: 4,
		Fixed:  []scene.Piece{{At: portal, Role: scene.Portal}, {At: floor, Role: scene.Ground}},
		Labels: []scene.Label{{At: portal, Parent: portal, Value: 88}, {At: floor, Parent: portal, Value: 99}},
	}))
	find(t, labels, "99")
	if slices.ContainsFunc(labels, func(l label) bool { return l.text == "88" }) {
		t.Errorf("the portal's cell has a number: %v", labels)
	}
}

// The contrast of neighbouring shades is as the WCAG defines it.
func TestShadesKeepTheirOrderInGrey(t *testing.T) {
	luminance := func(role scene.Role) (sum float64) {
		rgb, _ := strconv.ParseUint(shadeColour(role)[1:], 16, 32)
		for i, weight := range []float64{0.0722, 0.7152, 0.2126} {
			sum += weight * math.Pow((float64(rgb>>(8*i)&255)/255+0.055)/1.055, 2.4)
		}
		return sum
	}
	for _, roles := range [][]scene.Role{{scene.Coldest, scene.Cold, scene.Warm, scene.Hot, scene.Hottest}, {scene.Visited, scene.Explored}} {
		for i := 1; i < len(roles); i++ {
			contrast := (luminance(roles[i-1]) + 0.05) / (luminance(roles[i]) + 0.05)
			if contrast < 1.25 {
				t.Errorf("role %d has a contrast of %.2f with the one before", roles[i], contrast)
			}
		}
	}
}

func TestWrappingLosesNothingButWhatItMarks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("im 界\n"))).Draw(t, "text")
		width := rapid.Float64Range(40, 200).Draw(t, "width")
		lines := bodyFont.wrap(text, width, 1000)
		squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if squeeze(strings.Join(lines, "")) != squeeze(text) || bodyFont.widest(lines) > width+1e-9 {
			t.Fatalf("%q", lines)
		}
		if len(lines) > 1 && !strings.HasSuffix(bodyFont.wrap(text, width, 1)[0], "…") {
			t.Fatal("a cut has no mark")
		}
	})
}
