package textbook

import (
	"cmp"
	"slices"

	"github.com/frontier/frontier/layouts/xslices"
)

var (
	// rootTitles may stand above or before the root, and valueTitles above or before the leaves' values.
	rootTitles  = setOf("tree game root")
	valueTitles = setOf("leaves leaf values utilities utility scores payoffs children terminal terminals evaluations")
	treeFillers = setOf("the game minimax node nodes leaf terminal state states")
)

func titleOf(b *branch) string {
	if b.name == "" || b.kind != 0 {
		return ""
	}
	return headingOf(phrase{{text: b.name}}, treeFillers)
}

// joinBranches makes one tree of some branches, by putting each in the place where another names it.
func joinBranches(tops []*branch) (*branch, error) {
	tops = slices.DeleteFunc(tops, func(b *branch) bool { // a title alone on its line
		return len(tops) > 1 && b.isReference() && b.marker.text != "" && (rootTitles[titleOf(b)] || valueTitles[titleOf(b)])
	})
	if len(tops) == 0 {
		return nil, token{}.errorf("the tree has no moves; %s", treeForm)
	}
	if len(tops) == 1 && !tops[0].isReference() && appendReferences(nil, tops[0]) == nil {
		return onlyRoot(tops[0])
	}
	j := joiner{defined: map[string]*branch{}, used: map[*branch]token{}}
	var named []*branch
	for _, top := range tops {
		for _, b := range entriesOf(top) {
			isNew, err := j.define(b)
			if err != nil {
				return nil, err
			}
			if isNew {
				named = append(named, b)
			}
		}
	}
	for _, b := range named {
		if b.marker.isArrow() && len(b.children) == 1 && b.children[0].isLeaf() && b.children[0].isBare() { // D -> 3
			b.merge(b.children[0])
		}
	}
	var references []*branch
	for _, b := range named {
		references = appendReferences(references, b)
	}
	for _, reference := range references {
		if err := j.resolve(reference); err != nil {
			return nil, err
		}
	}
	return j.root(named)
}

// entriesOf returns the nodes that a dictionary or a titled list defines, and any other branch as it is.
func entriesOf(b *branch) []*branch {
	isEntry := func(child *branch) bool { return child.name != "" && !child.isReference() }
	if every(b.children, isEntry) && (b.opener == "{" && !b.marker.is(":") || valueTitles[titleOf(b)] || titleOf(b) == "tree") {
		return b.children
	}
	return []*branch{b}
}

func appendReferences(references []*branch, b *branch) []*branch {
	for _, child := range b.children {
		if child.isReference() {
			references = append(references, child)
		}
		references = appendReferences(references, child)
	}
	return references
}

// joiner finds branches by name.
type joiner struct {
	defined map[string]*branch
	used    map[*branch]token // where each was named as a child
}

// define files a branch under its name, and reports whether it is the first of that name. Arrows may add children one by one.
func (j *joiner) define(b *branch) (bool, error) {
	first := j.defined[fold(b.name)]
	switch {
	case b.isReference():
		return false, errNoValue(b)
	case b.name == "" || first == nil:
		j.defined[fold(b.name)] = b
		return true, nil
	case b.marker.isArrow() && first.marker.isArrow() && (b.kind == 0 || b.kind == first.kind) && !b.hasEstimate && !b.hasChance:
		first.children = append(first.children, b.children...)
		return false, nil
	}
	return false, b.at.errorf("%s is given twice, first on line %d; keep one", b.name, first.at.line)
}

func errNoValue(b *branch) error {
	if b.name == "" {
		return b.at.errorf("%q has no children; indent them below it, or %s", b.at.text, treeForm)
	}
	return b.at.errorf("%q is no number and has no value or children; write a leaf as 3 or as `%[1]s: 3`, a node as `%[1]s: 3 12 8`, and start a title or a comment with #", b.name)
}

func (j *joiner) resolve(reference *branch) error {
	b := j.defined[fold(reference.name)]
	if b == nil || reference.name == "" {
		return errNoValue(reference)
	}
	if first, twice := j.used[b]; twice {
		return reference.at.errorf("%s is already a child, on line %d; a node of a tree has one parent, so give the two different names", b.name, first.line)
	}
	j.used[b] = reference.at
	if !reference.merge(b) {
		return reference.at.errorf("what this line says of %s conflicts with line %d; keep one", b.name, b.at.line)
	}
	return nil
}

// root returns the one branch that is nobody's child, if all the others hang below it.
func (j *joiner) root(named []*branch) (*branch, error) {
	roots := xslices.Filter(named, func(b *branch) bool { return j.used[b].text == "" })
	if len(roots) > 1 {
		second := roots[1]
		if second.name == "" {
			return nil, second.at.errorf("%q follows the end of the tree; put one pair of brackets around it all, or indent it below its parent, or start a comment with #", brief(second.at.text))
		}
		return nil, second.at.errorf("%s is no child of any node, and nor is %s; a tree has one root, so list it among its parent's children, as in `A: B C`, or indent it below that",
			second.name, cmp.Or(roots[0].name, "the first"))
	}
	below := map[string]bool{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		below[fold(queue[0].name)] = true
		queue = append(queue, queue[0].children...)
	}
	for _, b := range named {
		if !below[fold(b.name)] {
			return nil, b.at.errorf("%s is among its own descendants, which no node of a tree is; a graph needs lines such as `start: A` and `goal: B`", b.name)
		}
	}
	return onlyRoot(roots[0])
}

// onlyRoot returns the root of a whole tree, from under any title or dictionary that holds only it.
func onlyRoot(b *branch) (*branch, error) {
	if b.opener == "{" && isAdjacency(b) {
		return nil, b.at.errorf("this dictionary is a graph; add lines such as `start: A` and `goal: B`")
	}
	if len(b.children) != 1 || b.kind != 0 && b.opener != "" || b.children[0].isLeaf() {
		return b, nil
	}
	only := b.children[0]
	switch {
	case b.opener == "{" && only.marker.is(":"), b.opener == "" && rootTitles[titleOf(b)] && (only.name != "" || only.kind != 0):
		return onlyRoot(only)
	case only.name != "" && only.kind == 0 && !only.hasChance && (b.name == "" || b.opener == ""):
		return nil, b.at.errorf("%s could be the root, or the root's only move; remove what stands before it, or give both a player", only.name)
	}
	return b, nil
}

// isAdjacency reports whether a dictionary's keys are leaves of each other, as in {'S': {'A': 1}, 'A': {'G': 2}}.
func isAdjacency(b *branch) bool {
	keys := map[string]bool{}
	for _, entry := range b.children {
		keys[entry.name] = !entry.isLeaf()
	}
	found := false
	for _, entry := range b.children {
		for _, child := range entry.children {
			if child.name == entry.name { // moves, such as left and right, which repeat at each level
				return false
			}
			found = found || child.isLeaf() && keys[child.name]
		}
	}
	return found
}
