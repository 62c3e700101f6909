package export

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports/diagram"
)

// mostRows is how many rows a table has at most.
const mostRows = 14

func searchView(r *lens.SearchRecording, position int) view {
	s := r.View(lens.SearchQuery{Position: position, Rows: mostRows, Selected: -1})
	v := view{board: s.Scene, usual: []Part{Board, Table}, counts: []scene.Fact{count("expanded", s.Expanded), count("generated", s.Generated)}}
	if !s.Inferred {
		v.counts = append(v.counts, count("frontier", s.Waiting))
	}
	if !s.Observed && s.Options.Algorithm.Deepens() {
		v.counts = append(v.counts, count("round", s.Round), scene.Fact{Name: "bound", Value: text.Number(s.Bound)})
	}
	if s.Scene.Width == 0 || s.Scene.Board == scene.Table { // which shows one state, and nothing of the search
		v.usual = []Part{Board, Tree, Table}
	}
	v.parts = map[Part]func() diagram.Drawing{
		Table: func() diagram.Drawing { return frontierTable(s) },
		Tree:  func() diagram.Drawing { return searchTree(r, position) },
	}
	return v
}

func frontierTable(s lens.SearchView) diagram.Drawing {
	columns, ranking := frontierColumns(s)
	table := diagram.Table{Head: append([]string{"node"}, columns...)}
	add := func(node lens.SearchRow, note string) {
		row := diagram.TableRow{Cells: []string{node.Label}, Bold: []int{slices.Index(table.Head, ranking)}}
		for _, column := range columns {
			row.Cells = append(row.Cells, frontierCell(node, column))
		}
		row.Cells = append(row.Cells, note)
		table.Rows = append(table.Rows, row)
	}
	add(s.Current, s.Activity)
	table.Rows[0].Marked, table.Rows[0].Ruled = true, true
	for _, node := range s.Frontier {
		note := ""
		if node.New {
			note = "new"
		}
		add(node, note)
	}
	if s.Waiting > len(s.Frontier) {
		table.Note = "and " + text.Count(s.Waiting-len(s.Frontier)) + " more"
	}
	heading := "Frontier, in the order of leaving"
	switch {
	case s.Inferred:
		heading = "Not yet expanded"
	case s.Observed && s.Order == lens.Unordered:
		heading = "Frontier, in unknown order"
	}
	return headed(heading, table.Draw())
}

// frontierColumns names the numbers that mean something to a search, and the one that orders its frontier.
func frontierColumns(s lens.SearchView) (columns []string, ranking string) {
	switch algorithm := s.Options.Algorithm; {
	case s.Observed:
	case algorithm == search.Greedy:
		return []string{"g", "h"}, "h"
	case algorithm.Informed():
		return []string{"g", "h", "f"}, "f"
	case algorithm == search.UCS:
		return []string{"depth", "g"}, "g"
	default:
		return []string{"depth", "g"}, "depth"
	}
	columns = []string{"depth"}
	if s.HasG {
		columns = append(columns, "g")
	}
	if s.HasH {
		columns = append(columns, "h")
	}
	if s.Order == lens.Priority {
		columns = append(columns, "priority")
	}
	return columns, "priority"
}

func frontierCell(node lens.SearchRow, column string) string {
	value := map[string]float64{"depth": float64(node.Depth), "g": node.G, "h": node.H, "f": node.F}[column]
	if column == "priority" {
		number, err := strconv.ParseFloat(node.Priority, 64)
		if err != nil {
			return node.Priority
		}
		value = number
	}
	if math.IsNaN(value) {
		return ""
	}
	return text.Number(value)
}

var searchStates = map[lens.Stage]scene.Role{lens.NotEntered: scene.Frontier, lens.Finished: scene.Explored, lens.Skipped: scene.Skipped}

func searchTree(r *lens.SearchRecording, position int) diagram.Drawing {
	window := r.Diagram(windowAt(position))
	nodes := nodesOf(window, func(n lens.DiagramNode) *diagram.Node {
		node := &diagram.Node{State: searchStates[n.Stage], Name: n.Edge, Value: n.Value, Remark: n.Aside + n.Note, Best: n.OnPath, Current: n.Current}
		if n.ID >= 0 && strings.HasSuffix(n.Edge, "…") { // a box has room for more lines
			node.Name = r.Node(n.ID).Label
		}
		if n.ID >= 0 && r.Observation() == nil && n.Value != "" && n.Value[0] == 'f' {
			row := r.Node(n.ID)
			if row.F == row.G+row.H { // which a weight would make untrue
				node.Value = fmt.Sprintf("%s=%s+%s", text.Number(row.F), text.Number(row.G), text.Number(row.H))
			}
		}
		return node
	})
	return headed("Search tree", withWindowNote(diagram.Tree(nodes[0]), window, nodes))
}
