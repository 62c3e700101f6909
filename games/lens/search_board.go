package lens

import (
	"slices"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
)

// shade marks the explored and the frontier places of a node's layer, each with its node's
// number and parent, and faintly those of the other layers. Of these, only the listed nodes get numbers.
func (r *SearchRecording) shade(s *scene.Scene, position int, shown int32, listed []int32) {
	round := r.roundAt(position)
	roles := make([]scene.Role, len(r.places))
	for place, when := range round.visited {
		if int(when) <= position {
			roles[place] = scene.Visited
		}
	}
	for i := range r.places {
		if r.places[i].waitingAt(position) > 0 {
			roles[i] = scene.Pending
		}
	}
	nodes := slices.Repeat([]int32{trace.None}, len(r.places)) // the one that each place stands for
	layer := r.layers[r.layer(shown)]
	from, _ := slices.BinarySearch(layer, round.firstNode)
	to, _ := slices.BinarySearch(layer, r.nodeCountAt(position))
	for _, node := range layer[from:to] {
		n, entry := r.nodes.at(node), r.entries.at(node)
		waits := int(entry.until) > position
		switch {
		case roles[n.place] == scene.Frontier && (!waits || entry.priority >= r.entries.at(nodes[n.place]).priority):
		case waits:
			roles[n.place], nodes[n.place] = scene.Frontier, node
		case n.expanded && int(entry.until) < position:
			roles[n.place], nodes[n.place] = scene.Explored, node
		}
	}
	for _, node := range slices.Backward(listed) {
		place := r.nodes.at(node).place
		if roles[place] == scene.Pending {
			nodes[place] = node
		}
	}
	s.Shades = slices.Clip(s.Shades)
	s.Labels = nil
	name, value := r.cellNumber()
	s.LabelName = name
	for place, role := range roles {
		if role != 0 {
			s.Shades = append(s.Shades, scene.Shade{At: r.places[place].at, Role: role})
		}
		if nodes[place] != trace.None {
			s.Labels = append(s.Labels, r.cellLabel(nodes[place], value))
		}
	}
	s.Legend = append(slices.Clip(s.Legend), scene.Key{Role: scene.Frontier, Text: "frontier"}, scene.Key{Role: scene.Explored, Text: "explored"})
	if r.layerLegend != "" && (r.observed == nil || len(r.layers) > 1) {
		s.Legend = append(s.Legend, scene.Key{Role: scene.Pending}, scene.Key{Role: scene.Visited, Text: "with " + r.layerLegend})
	}
	if len(s.Action) > 0 { // all that the search will reach, so that the board stands still through its steps
		s.Action = slices.Clip(s.Action)
		for i := range r.places {
			s.Action = append(s.Action, r.places[i].at)
		}
	}
}

// cellNumber chooses the number that the board shows of each node: the one that orders the frontier, if it is known.
func (r *SearchRecording) cellNumber() (name string, value func(node int32) float64) {
	g := func(node int32) float64 { return r.creation(node).A }
	switch a := r.options.Algorithm; {
	case r.observed != nil && !r.observed.HasG:
		return "depth", func(node int32) float64 { return float64(r.nodes.at(node).depth) }
	case a == search.Greedy:
		return "h", func(node int32) float64 { return r.creation(node).B }
	case a.Informed():
		return "f", func(node int32) float64 { return r.options.F(g(node), r.creation(node).B) }
	}
	return "g", g
}

func (r *SearchRecording) cellLabel(node int32, value func(node int32) float64) scene.Label {
	at := r.places[r.nodes.at(node).place].at
	label := scene.Label{At: at, Value: value(node), Parent: at}
	parent := r.creation(node).Parent
	if parent != trace.None {
		label.Parent = r.places[r.nodes.at(parent).place].at
	}
	return label
}
