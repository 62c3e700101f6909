package scene

// The roles of the nodes and edges of a graph. A node may also be the Player, and
// an edge a Route.
const (
	Start   Role = iota + 160 // where a search begins
	Goal                      // where it may end
	Max                       // a node of a game tree at which MAX moves
	Min                       // one at which MIN moves
	Chance                    // one at which chance moves
	Leaf                      // one that has a value and no children
	Unseen                    // not reached yet
	Skipped                   // cut off, and never to be reached
	Best                      // the move that is best so far
)

// Node is a place on a Graph board. Shades, paths and pieces refer to it by its
// Point, which no other node may share.
type Node struct {
	At    Point
	Name  string
	Note  string  // a figure to show by the name where there is room, such as h
	Kind  Role    // Start, Goal, Max, Min, Chance, Leaf, or none
	State Role    // Unseen, Skipped, or none
	Share float64 // from 0 to 1, drawn as a bar if the network has Bars
}

// Edge joins two nodes, given by their places in the list.
type Edge struct {
	From, To int
	Label    string // shown where there is room, such as a cost
	Directed bool
	State    Role // Unseen, Skipped, Best, or none
}

// Network is what stands on a Graph board. The painter stretches it to the room there is.
type Network struct {
	Nodes []Node
	Edges []Edge
	// Tiered marks a tree drawn from the top down: Y is a node's depth, and nodes
	// of one depth are listed from the left, at least 1 apart in X.
	Tiered bool
	// Bars makes the nodes, if they are few, show their Shares. The belief lens then takes the nodes for
	// its hypotheses, in order, and fills in their shares and notes.
	Bars    bool
	Caption string // a line above the drawing
}
