package format1

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/frontier/frontier/games/scene"
)

const (
	mostTreeNodes = 500_000
	deepestTree   = 100
	openers       = "[({"
	closers       = "])}"
	signs         = openers + closers + ",;:="
)

// Node is a node of a game tree, which lists the root first, and every node before its children.
type Node struct {
	Name                string     // as typed, if it was
	Kind                scene.Role // Max, Min, Chance or Leaf
	Value               float64    // of a leaf, or else an estimate
	Guessed             bool       // the estimate was typed, and is not the mean of the children's
	Chance              float64    // of being drawn among its siblings
	Parent, Depth, Rank int32
	Children            []int32
}

var (
	players   = map[string]scene.Role{"max": scene.Max, "min": scene.Min, "chance": scene.Chance}
	opponents = map[scene.Role]scene.Role{scene.Max: scene.Min, scene.Min: scene.Max}
)

// treeReader reads a tree by recursive descent. A node is any of a probability
// and a colon, a name, a player and h=ESTIMATE, and then a value or a list.
type treeReader struct {
	nodes []Node
	token string   // empty at the end
	rest  string   // of the token's line
	lines []string // below it
}

func readTree(lines []string) ([]Node, bool) {
	r := treeReader{lines: lines}
	r.advance()
	if !r.node(Node{Parent: -1}, scene.Max) {
		return nil, false
	}
	for r.is(",;") {
		r.advance()
	}
	root := r.nodes[0].Kind
	return r.nodes, r.token == "" && (root == scene.Max || root == scene.Min)
}

// advance reads the next token: a sign, or a run of anything else.
func (r *treeReader) advance() {
	r.rest = strings.TrimSpace(r.rest)
	if r.rest == "" && len(r.lines) > 0 {
		r.rest, r.lines = r.lines[0], r.lines[1:]
	}
	end := strings.IndexFunc(r.rest, func(c rune) bool { return isSeparator(c) || strings.ContainsRune(signs, c) })
	switch end {
	case -1:
		end = len(r.rest)
	case 0:
		_, end = utf8.DecodeRuneInString(r.rest)
	}
	r.token, r.rest = r.rest[:end], r.rest[end:]
}

// is reports whether the token is one of some signs.
func (r *treeReader) is(some string) bool {
	return len(r.token) == 1 && strings.Contains(some, r.token)
}

// before reports whether a sign comes next on the token's line.
func (r *treeReader) before(sign string) bool {
	return strings.HasPrefix(strings.TrimSpace(r.rest), sign)
}

func (r *treeReader) atProbability() bool { return r.before(":") && isNumber(r.token) }

// atEstimate tells h=4 before a list from a leaf that is called h.
func (r *treeReader) atEstimate() bool {
	if r.token != "h" || !r.before("=") {
		return false
	}
	ahead := *r
	for range 3 {
		ahead.advance()
	}
	_, isPlayer := players[strings.ToLower(ahead.token)]
	return ahead.is(openers) || isPlayer
}

// node reads and adds a node, of which n has the place in the tree. Unless it names its player, that is the given one.
func (r *treeReader) node(n Node, player scene.Role) bool {
	if n.Depth > deepestTree || len(r.nodes) == mostTreeNodes || !r.heading(&n) {
		return false
	}
	if r.is(openers) {
		r.nodes = append(r.nodes, n)
		return r.children(int32(len(r.nodes)-1), player)
	}
	value, ok := readNumber(r.token)
	n.Kind, n.Value = scene.Leaf, value
	r.nodes = append(r.nodes, n)
	r.advance()
	return ok
}

// heading reads the name, the player and the estimate before a node's value or list.
func (r *treeReader) heading(n *Node) bool {
	ok := true
	for ; ok && r.token != "" && !r.is(openers+closers+",;") && !looksNumeric(r.token); r.advance() {
		player, isPlayer := players[strings.ToLower(r.token)]
		switch {
		case r.is(":="):
		case r.atEstimate():
			r.advance()
			r.advance()
			n.Value, ok = readNumber(r.token)
			n.Guessed = true
		case isPlayer:
			n.Kind = player
		default:
			n.Name, ok = readName(n.Name + " " + strings.Trim(r.token, "'"))
		}
	}
	return ok
}

// children reads the list of a node, and so settles its kind.
func (r *treeReader) children(self int32, player scene.Role) bool {
	closer := string(closers[strings.Index(openers, r.token)])
	r.advance()
	kind := r.nodes[self].Kind
	if kind == 0 && r.atProbability() {
		kind = scene.Chance
	}
	kind = cmp.Or(kind, player)
	if kind != scene.Chance { // chance takes nobody's turn
		player = opponents[kind]
	}
	var children []int32
	var probabilities []string
	for r.token != closer {
		if r.atProbability() {
			probabilities = append(probabilities, r.token)
			r.advance()
			r.advance()
		}
		child := Node{Parent: self, Depth: r.nodes[self].Depth + 1, Rank: int32(len(children))}
		children = append(children, int32(len(r.nodes)))
		if !r.node(child, player) {
			return false
		}
		if r.is(",;") {
			r.advance()
		}
	}
	r.advance()
	r.nodes[self].Kind, r.nodes[self].Children = kind, children
	return len(children) > 0 && r.weigh(&r.nodes[self], probabilities)
}

// weigh gives a node's children their chances, and the node its estimate if none was typed.
func (r *treeReader) weigh(n *Node, probabilities []string) bool {
	chances, ok := uniform(len(n.Children)), true
	if probabilities != nil {
		chances, ok = readDistribution(probabilities)
	}
	if !ok || len(chances) != len(n.Children) {
		return false
	}
	for i, child := range n.Children {
		r.nodes[child].Chance = chances[i]
		if !n.Guessed {
			n.Value += chances[i] * r.nodes[child].Value
		}
	}
	return true
}

func uniform(count int) []float64 { return slices.Repeat([]float64{1 / float64(count)}, count) }
