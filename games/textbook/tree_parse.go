package textbook

import (
	"cmp"
	"slices"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

const (
	mostTreeNodes = 500_000
	mostChildren  = 1000
	deepestTree   = 100
	treeForm      = "write a tree as in [[3,12,8],[2,4,6]], or a line for each node, as in `A: B C` and `B: 3 12 8`"
	chanceForm    = "write it as in [0.5: 2, 0.5: 4]"
)

var opponents = map[scene.Role]scene.Role{scene.Max: scene.Min, scene.Min: scene.Max}

// branch is a node of a tree as it was typed. One that is no leaf and has no children names a node that is typed elsewhere.
type branch struct {
	at          token // its first
	name        string
	kind        scene.Role // 0 unless it is a leaf or its player was typed
	value       float64    // of a leaf, or else the estimate
	hasEstimate bool       // the estimate was typed
	chance      float64
	hasChance   bool   // chance was typed
	opener      string // of its list, if that was in brackets
	marker      token  // the colon, equals sign or arrow after its label
	children    []*branch

	kindFromName bool // its player is only a word of its name, as in MinNode
}

// typedKind returns the branch's kind, unless that is only read from its name. Such a kind
// gives way: max_gain may be a leaf, and random-move one of MIN's nodes.
func (b *branch) typedKind() scene.Role {
	if b.kindFromName {
		return 0
	}
	return b.kind
}

func (b *branch) isLeaf() bool      { return b.kind == scene.Leaf }
func (b *branch) isReference() bool { return !b.isLeaf() && b.children == nil }

// isBare reports whether nothing was typed before the branch's value or list.
func (b *branch) isBare() bool {
	return b.name == "" && !b.hasChance && !b.hasEstimate && (b.kind == 0 || b.isLeaf())
}

// merge takes over what another branch says of the same node, and reports false if the two conflict.
func (b *branch) merge(other *branch) bool {
	mine, theirs := b.typedKind(), other.typedKind()
	if mine != 0 && theirs != 0 && mine != theirs || b.hasChance && other.hasChance || b.hasEstimate && (other.hasEstimate || other.isLeaf()) {
		return false
	}
	b.name = cmp.Or(b.name, other.name)
	b.kind = cmp.Or(mine, theirs, b.kind, other.kind)
	b.kindFromName = b.kind != cmp.Or(mine, theirs)
	b.opener, b.children = other.opener, other.children
	if !b.hasEstimate {
		b.value, b.hasEstimate = other.value, other.hasEstimate
	}
	if other.hasChance {
		b.chance, b.hasChance = other.chance, true
	}
	return true
}

func parseTree(statements []statement) (*tree, error) {
	tops, err := readOutline(statements)
	if err != nil {
		return nil, err
	}
	root, err := joinBranches(tops)
	if err != nil {
		return nil, err
	}
	if root.isLeaf() {
		return nil, root.at.errorf("the tree has no moves; %s", treeForm)
	}
	t := &tree{}
	if err := t.add(root, -1, scene.Max); err != nil {
		return nil, err
	}
	if t.nodes[0].kind == scene.Chance || root.hasChance {
		return nil, root.at.errorf("the root is a chance node, so nobody has a move to choose; put it in brackets, under a MAX node")
	}
	return t, nil
}

// add adds a branch whose player, unless it says otherwise, is the given one.
func (t *tree) add(b *branch, parent int32, player scene.Role) error {
	n := treeNode{name: b.name, kind: b.kind, value: b.value, hasEstimate: b.hasEstimate, parent: parent}
	if parent >= 0 {
		n.depth = t.nodes[parent].depth + 1
	}
	switch {
	case n.depth > deepestTree:
		return b.at.errorf("the tree is more than %d levels deep; check its brackets", deepestTree)
	case len(t.nodes) == mostTreeNodes:
		return b.at.errorf("the tree has more than %s nodes; use a smaller one", text.Count(mostTreeNodes))
	case len(b.children) > mostChildren:
		return b.at.errorf("a node has more than %s children; use fewer", text.Count(mostChildren))
	case b.isLeaf():
		t.nodes = append(t.nodes, n)
		return nil
	}
	chances, err := b.chances()
	if err != nil {
		return err
	}
	if b.children[0].hasChance {
		n.kind = scene.Chance
	}
	n.kind = cmp.Or(n.kind, player)
	if n.kind != scene.Chance { // chance takes nobody's turn
		player = opponents[n.kind]
	}
	self := int32(len(t.nodes))
	t.nodes = append(t.nodes, n)
	for i, typed := range b.children {
		child := int32(len(t.nodes))
		if err := t.add(typed, self, player); err != nil {
			return err
		}
		c := &t.nodes[child]
		c.chance, c.rank = chances[i], int32(i)
		n.children = append(n.children, child)
		if !n.hasEstimate {
			n.value += c.chance * c.value
		}
	}
	t.nodes[self] = n
	return nil
}

// chances returns how likely each child is to be drawn.
func (b *branch) chances() ([]float64, error) {
	if !slices.ContainsFunc(b.children, func(child *branch) bool { return child.hasChance }) {
		if err := b.readPairs(); err != nil {
			return nil, err
		}
	}
	weighed := b.children[0].hasChance
	chances := make([]float64, len(b.children))
	for i, child := range b.children {
		if child.hasChance != weighed || weighed && b.kind != 0 && b.kind != scene.Chance {
			return nil, child.at.errorf("only the children of a chance node have probabilities, and then all of them; %s", chanceForm)
		}
		chances[i] = child.chance
		if !weighed {
			chances[i] = 1 / float64(len(b.children))
		}
	}
	if !weighed {
		return chances, nil
	}
	return chances, b.at.normalise("this chance node", chances)
}

// isFraction reports whether a branch is a number that may be a probability, alone in brackets or not.
func (b *branch) isFraction() bool {
	if len(b.children) == 1 {
		return b.children[0].isLeaf() && b.children[0].isFraction()
	}
	return b.isLeaf() && b.value > 0 && b.value < 1
}

// readPairs reads the children of a chance node that are typed as (0.9, 2), and refuses
// other children in which probabilities seem to stand as leaves.
func (b *branch) readPairs() error {
	isPair := func(child *branch) bool { return child.isBare() && len(child.children) == 2 }
	isTuple := func(child *branch) bool { return child.opener == "(" }
	if every(b.children, isPair) {
		tuples := every(b.children, isTuple)
		for side := range 2 {
			var chances []float64
			for _, pair := range b.children {
				if p := pair.children[side]; p.isLeaf() && p.isBare() && (p.isFraction() || tuples && b.opener != "(" && (p.value == 0 || p.value == 1)) {
					chances = append(chances, p.value)
				}
			}
			otherFractions := every(b.children, func(pair *branch) bool { return pair.children[1-side].isFraction() })
			hasFraction := slices.ContainsFunc(b.children, func(pair *branch) bool { return pair.children[side].isFraction() })
			switch {
			case len(chances) < len(b.children) || (!hasFraction || otherFractions) && !sumsToOne(chances):
			case b.kind == scene.Chance && tuples:
				b.takeChancesFrom(side)
				return nil
			case b.kind == scene.Chance, b.kind == 0 && tuples && b.opener != "(" && hasFraction && sumsToOne(chances):
				return b.at.errorf("the pairs here could be probabilities with values, or nodes with two leaves; for probabilities %s, and else put max or min before each pair", chanceForm)
			}
		}
	}
	fractions := xslices.Count(b.children, (*branch).isFraction)
	if b.kind == scene.Chance && fractions > 1 && 2*fractions == len(b.children) {
		return b.at.errorf("half of this chance node's children look like probabilities, and have no colon after them; %s", chanceForm)
	}
	return nil
}

// takeChancesFrom replaces each pair by its one side, with the other as its probability.
func (b *branch) takeChancesFrom(side int) {
	for i, pair := range b.children {
		child := pair.children[1-side]
		child.chance = pair.children[side].value
		child.hasChance = true
		b.children[i] = child
	}
}
