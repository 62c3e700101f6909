package textbook

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

const (
	mostTreeNodes = 500_000
	mostChildren  = 1000
	deepestTree   = 100
	treeForm      = "write a tree as in [[3,12,8],[2,4,6]]"
	openers       = "[({"
	closers       = "])}"
)

var (
	treeKeys  = map[string]scene.Role{"max": scene.Max, "min": scene.Min, "chance": scene.Chance}
	opponents = map[scene.Role]scene.Role{scene.Max: scene.Min, scene.Min: scene.Max}
)

// treeParser reads a tree by recursive descent. A node is any of a probability
// and a colon, a name, a player and h=ESTIMATE, and then a value or a list.
type treeParser struct {
	tree
	lines []line
	at    line   // where the token is
	rest  string // of that line
	token string // empty at the end
}

// advance reads the next token: a sign, or a run of anything else.
func (p *treeParser) advance() {
	const signs = openers + closers + ",;:="
	for p.rest = strings.TrimSpace(p.rest); p.rest == "" && len(p.lines) > 0; p.lines = p.lines[1:] {
		p.at, p.rest = p.lines[0], p.lines[0].text
	}
	end := strings.IndexFunc(p.rest, func(r rune) bool { return isSeparator(r) || strings.ContainsRune(signs, r) })
	switch end {
	case -1:
		end = len(p.rest)
	case 0:
		_, end = utf8.DecodeRuneInString(p.rest)
	}
	p.token, p.rest = p.rest[:end], p.rest[end:]
}

func (p *treeParser) is(signs string) bool {
	return len(p.token) == 1 && strings.Contains(signs, p.token)
}

// before reports whether a sign comes next on the token's line.
func (p *treeParser) before(sign string) bool {
	return strings.HasPrefix(strings.TrimSpace(p.rest), sign)
}

func parseTree(lines []line) (*tree, error) {
	p := treeParser{lines: lines}
	p.advance()
	first := p.at
	if _, err := p.node(-1, scene.Max); err != nil {
		return nil, err
	}
	for p.is(",;") {
		p.advance()
	}
	switch {
	case p.is(closers):
		return nil, p.at.errorf("this %s closes nothing; remove it, or add the bracket that opens it", p.token)
	case p.token != "":
		return nil, p.at.errorf("%q follows the end of the tree; put one pair of brackets around it all, or start a comment with #", brief(p.token))
	case len(p.nodes) == 1:
		return nil, first.errorf("the tree has no moves; %s", treeForm)
	case p.nodes[0].kind == scene.Chance:
		return nil, first.errorf("the root is a chance node, so nobody has a move to choose; put it in brackets, under a MAX node")
	}
	return &p.tree, nil
}

// node reads a node whose player, unless it says otherwise, is the given one. It
// reports whether the node came with a probability.
func (p *treeParser) node(parent int32, player scene.Role) (weighed bool, err error) {
	n := treeNode{parent: parent}
	if parent >= 0 {
		n.depth = p.nodes[parent].depth + 1
	}
	switch {
	case n.depth > deepestTree:
		return false, p.at.errorf("the tree is more than %d levels deep; check its brackets", deepestTree)
	case len(p.nodes) == mostTreeNodes:
		return false, p.at.errorf("the tree has more than %s nodes; use a smaller one", lens.Count(mostTreeNodes))
	}
	if weighed = p.before(":") && isNumber(p.token); weighed {
		if n.chance, err = p.at.probability(p.token); err != nil {
			return false, err
		}
		p.advance()
		p.advance()
	}
	if err := p.heading(&n); err != nil {
		return false, err
	}
	self := int32(len(p.nodes))
	if p.is(openers) {
		p.nodes = append(p.nodes, n)
		return weighed, p.children(self, player)
	}
	switch {
	case !looksNumeric(p.token) && n.name != "":
		return false, p.at.errorf("%q is no number and has no value; write a leaf as 3 or as `%[1]s: 3`, and start a comment with #", n.name)
	case !looksNumeric(p.token):
		return false, p.at.errorf("a value is missing before %s; %s", cmp.Or(p.token, "the end"), treeForm)
	case n.kind != 0 || n.guessed:
		return false, p.at.errorf("the leaf %s has a player or an estimate; those go before a list in brackets", brief(p.token))
	}
	n.kind = scene.Leaf
	n.value, err = p.at.value("a leaf", p.token)
	p.nodes = append(p.nodes, n)
	p.advance()
	return weighed, err
}

// heading reads what stands before a node's value or list.
func (p *treeParser) heading(n *treeNode) (err error) {
	named := false // the name is complete
	for ; p.token != "" && !p.is(openers+closers+",;"); p.advance() {
		word := strings.ToLower(p.token)
		switch kind, isPlayer := treeKeys[word]; {
		case p.is(":="):
			named = n.name != ""
		case p.token == "h" && p.before("=") && p.estimateFollows():
			p.advance()
			p.advance()
			if n.value, err = p.at.value("an estimate", p.token); err != nil {
				return err
			}
			n.guessed = true
		case isPlayer && n.kind != 0 && n.kind != kind:
			return p.at.errorf("a node has two players; keep one of max, min and chance")
		case isPlayer:
			n.kind = kind
		case looksNumeric(p.token):
			return nil
		case named:
			return p.at.errorf("the value of %s must be a number or a list in brackets, not %q", n.name, brief(p.token))
		default:
			if n.name, err = p.at.name(n.name + " " + strings.Trim(p.token, "'")); err != nil {
				return err
			}
		}
	}
	return nil
}

// estimateFollows tells h=4 before a list from a leaf that is called h.
func (p *treeParser) estimateFollows() bool {
	ahead := *p
	for range 3 {
		ahead.advance()
	}
	_, isPlayer := treeKeys[strings.ToLower(ahead.token)]
	return ahead.is(openers) || isPlayer
}

// children reads the list of a node, and so settles its kind and its estimate.
func (p *treeParser) children(self int32, player scene.Role) error {
	opened, opener := p.at, p.token
	closer := string(closers[strings.Index(openers, opener)])
	p.advance()
	kind := p.nodes[self].kind
	if kind == 0 && p.before(":") && isNumber(p.token) {
		kind = scene.Chance
	}
	if kind = cmp.Or(kind, player); kind != scene.Chance { // chance takes nobody's turn
		player = opponents[kind]
	}
	var children []int32
	var chances []float64
	for p.token != closer {
		switch {
		case p.token == "":
			return opened.errorf("a %s on this line is never closed; add a %s", opener, closer)
		case p.is(closers):
			return p.at.errorf("the %s of line %d is closed by %s; write %s", opener, opened.number, p.token, closer)
		case len(children) == mostChildren:
			return p.at.errorf("a node has more than %s children; use fewer", lens.Count(mostChildren))
		}
		child, at := int32(len(p.nodes)), p.at
		weighed, err := p.node(self, player)
		if err != nil {
			return err
		}
		if children = append(children, child); weighed {
			chances = append(chances, p.nodes[child].chance)
		}
		if weighed && kind != scene.Chance || len(chances) > 0 && len(chances) != len(children) {
			return at.errorf("only the children of a chance node have probabilities, and then all of them; write it as in [0.5: 2, 0.5: 4]")
		}
		if p.is(",;") {
			p.advance()
		}
	}
	p.advance()
	if len(children) == 0 {
		return opened.errorf("%s%s is a node without children; put values in it, or remove it", opener, closer)
	}
	if chances != nil {
		if err := opened.normalise("this chance node", chances); err != nil {
			return err
		}
	}
	n := &p.nodes[self]
	n.kind, n.children = kind, children
	for i, child := range children {
		c := &p.nodes[child]
		if c.chance = 1 / float64(len(children)); chances != nil {
			c.chance = chances[i]
		}
		if c.rank = int32(i); !n.guessed {
			n.value += c.chance * c.value
		}
	}
	return nil
}
