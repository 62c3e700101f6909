package observe

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/xslices"
)

// containerReader turns a container's records into ops.
type containerReader struct {
	*searchRun
	log         *programLog
	latest      []int32 // the node of each entry, by its number in the log
	born        []int32 // the turn of the loop in which each node was made
	loopTurn    int32
	takenTurn   int32 // the turn of the last take
	startsEmpty bool
	replaced    map[string]int32 // by key, the entries of a dictionary whose new values are about to be read
	takeLine    int
	takes       []take
	hasMarks    bool
	exhausted   bool // the loop has ended for want of entries
}

// take is the removal of an entry for its turn.
type take struct {
	op       int
	node     int32
	children int
	marked   bool // its turn came to the code that adds entries
	skipped  bool // its turn ended with `continue`
}

// takesLast reports whether the loop removes an entry only after adding its children.
func takesLast(l *programLog, c *container) bool {
	var kinds []byte
	for _, moment := range c.moments[:min(len(c.moments), 200)] {
		if kind := l.records[moment][0]; kind == 'P' || kind == 'Y' || kind == 'O' {
			kinds = append(kinds, kind)
		}
	}
	start, firstTurn, _ := strings.Cut(string(kinds), "Y")
	return start != "" && strings.HasPrefix(firstTurn, "P") && strings.Contains(firstTurn, "O")
}

// inTurnOrder returns a container's records with the last removal of each turn moved to its start.
func inTurnOrder(l *programLog, moments []int32) (ordered []int32) {
	start, removal := 0, none
	moveTake := func() {
		if removal != none {
			moment := ordered[removal]
			copy(ordered[start+1:removal+1], ordered[start:removal])
			ordered[start] = moment
		}
	}
	for _, moment := range moments {
		switch l.records[moment][0] {
		case 'Y':
			moveTake()
			start, removal = len(ordered)+1, none
		case 'O':
			removal = len(ordered)
		case 'K', 'U':
			if start == len(ordered) { // it is about the choice of the entry, and stays before that
				start++
			}
		}
		ordered = append(ordered, moment)
	}
	moveTake()
	return ordered
}

func readContainer(l *programLog, c *container) *containerReader {
	r := &containerReader{searchRun: &searchRun{container: c}, log: l, replaced: map[string]int32{}, hasMarks: strings.Contains(c.flags, "b")}
	moments := c.moments
	r.nodes = make([]searchNode, 0, c.entries)
	r.ops = make([]searchOp, 0, len(moments))
	if takesLast(l, c) {
		moments = inTurnOrder(l, moments)
	}
	for _, moment := range moments {
		r.read(l.records[moment], moment)
	}
	return r
}

func (r *containerReader) current() *take {
	if len(r.takes) == 0 {
		return &take{node: none}
	}
	return &r.takes[len(r.takes)-1]
}

func (r *containerReader) addOp(kind trace.Kind, node, moment int32, line int) {
	r.ops = append(r.ops, searchOp{kind: kind, node: node, moment: moment, successors: none, where: r.container.where(line)})
}

func (r *containerReader) push(n searchNode, moment int32, line int) int32 {
	n.parent = r.current().node
	n.turn = int32(len(r.takes))
	n.known = knownIn(cmp.Or(prefixed("#", noteOf(n.notes, knownNote)), n.entry))
	node := r.addNode(n)
	r.born = append(r.born, r.loopTurn)
	r.addOp(trace.Push, node, moment, line)
	return node
}

func (r *containerReader) read(record string, moment int32) {
	f := fieldsOf(record)
	f.next()
	switch record[0] {
	case 'Y':
		r.startsEmpty = r.startsEmpty || r.loopTurn == 0 && len(r.nodes) == 0
		r.loopTurn++
	case 'M':
		r.hasMarks = true
		// Before a turn's take, the code is choosing the entry, unless the loop takes the next turn's at its end.
		r.current().marked = r.current().marked || r.takenTurn == r.loopTurn || r.startsEmpty
	case 'A':
		r.exhausted = r.count(trace.Push) == r.count(trace.Pop)+r.count(trace.Evict)
	case 'J':
		r.current().skipped = true
	case 'P':
		line := f.nextInt()
		r.add(searchNode{entry: f.next(), notes: string(f), replaces: none}, moment, line)
	case 'U', 'K':
		if number := f.nextInt(); number < len(r.latest) {
			r.change(record[0], number, f, moment)
		}
	case 'O':
		line, number := f.nextInt(), f.nextInt()
		r.reordered = f.next() == "1"
		if number < len(r.latest) {
			r.remove(r.latest[number], moment, line)
		}
	}
}

// add reads a new entry. In a dictionary it may take the place of one with the same key.
func (r *containerReader) add(n searchNode, moment int32, line int) {
	if len(r.replaced) > 0 {
		key := partText(n.entry, path{"0"})
		if old, found := r.replaced[key]; found {
			delete(r.replaced, key)
			n.replaces = old
			r.addOp(trace.Evict, old, moment, line)
		}
	}
	if n.replaces == none {
		r.current().children++
	}
	r.latest = append(r.latest, r.push(n, moment, line))
}

// change fills in what was not yet known of a new entry. An older one gets a new node, in place of the one it had.
func (r *containerReader) change(kind byte, number int, f fields, moment int32) {
	node := r.latest[number]
	n := r.nodes[node]
	isNew := r.born[node] == r.loopTurn
	if kind == 'U' {
		n.entry = f.next()
		n.notes = string(f) + "\t" + n.notes
	} else {
		isNew = n.key == ""
		n.key = f.next()
		n.keyNotes = string(f)
	}
	if isNew {
		r.nodes[node] = n
		return
	}
	n.replaces = node
	r.addOp(trace.Evict, node, moment, r.container.line)
	r.latest[number] = r.push(n, moment, r.container.line)
}

func (r *containerReader) remove(node, moment int32, line int) {
	if line == 0 {
		r.replaced[partText(r.nodes[node].entry, path{"0"})] = node
		return
	}
	if len(r.takes) == 0 {
		r.takeLine = line
	}
	if line != r.takeLine {
		r.addOp(trace.Evict, node, moment, line)
		return
	}
	r.takenTurn = r.loopTurn
	r.nodes[node].taken = int32(len(r.ops))
	r.takes = append(r.takes, take{op: len(r.ops), node: node})
	r.addOp(trace.Pop, node, moment, line)
}

// isSearch reports whether the loop has the marks of a search: entries that branch, and children that are taken in their turn.
func (r *containerReader) isSearch() bool {
	const minTakes = 3
	var branches, descends bool
	for _, t := range r.takes {
		branches = branches || t.children > 1
		descends = descends || r.nodes[t.node].parent != none
	}
	starts, returned := 0, 0
	for _, n := range r.nodes {
		if n.parent == none {
			starts++
		} else if n.replaces == none && n.entry == r.nodes[n.parent].entry {
			returned++
		}
	}
	flags := r.container.flags
	skipsReached := strings.Contains(flags, "m")
	return len(r.takes) >= minTakes && branches && descends && 2*returned < len(r.takes) &&
		strings.Contains(flags, "d") && !strings.Contains(flags, "c") && (skipsReached || r.hasMarks && starts == 1)
}

// addExpansions puts an Expand after each take whose successors were made, and returns how many there are.
func (r *containerReader) addExpansions() (count int) {
	ops := make([]searchOp, 0, len(r.ops)+len(r.takes))
	copied := 0
	for i, t := range r.takes {
		ops = append(ops, r.ops[copied:t.op+1]...)
		copied = t.op + 1
		expansion := r.ops[t.op]
		expansion.kind = trace.Expand
		// The take that ends a search counts, as nothing tells a goal from a state without successors.
		endsSearch := i == len(r.takes)-1 && r.container.ended != never && !r.exhausted
		expanded := t.children > 0 || t.marked || !t.skipped && (!r.hasMarks || endsSearch)
		if r.known {
			expanded = r.findExpansion(&expansion, i)
		}
		expansion.doubtful = !r.known && t.children == 0 && !t.marked
		if endsSearch && expansion.doubtful {
			expansion.successors = endedHere
		}
		if expanded {
			ops = append(ops, expansion)
			count++
		}
	}
	r.ops = append(ops, r.ops[copied:]...)
	return count
}

// findExpansion looks in a take's turn for the game's own call for the successors of its state.
func (r *containerReader) findExpansion(op *searchOp, take int) bool {
	from, to := op.moment, r.container.ended
	if take+1 < len(r.takes) {
		to = r.ops[r.takes[take+1].op].moment
	}
	if take > 0 && r.takes[take].children > 0 && r.ops[r.takes[take].op+1].moment < from { // it is removed at the end of its turn
		from = r.ops[r.takes[take-1].op].moment
	}
	for _, e := range r.log.model.eventsIn(from, to) {
		if (e.kind == "expand" || e.kind == "move") && r.log.model.sameState(e.node, r.nodes[op.node].known) {
			op.moment = e.moment
			if e.kind == "expand" {
				op.where = r.log.fullPath(e.where, e.moment)
				op.successors = e.end - e.first
			}
			return true
		}
	}
	return false
}

// joinParallel gives each entry its fellows from the lists that the loop keeps in step with this one, as xs, ys and paths may be.
func (r *containerReader) joinParallel() {
	c := r.container
	at := slices.Index(r.log.containers, c)
	var lists []*containerReader
	for _, other := range r.log.containers[max(0, at-maxColumns):min(len(r.log.containers), at+maxColumns)] {
		if other == c {
			lists = append(lists, r)
		} else if other.line == c.line && other.typeName == c.typeName && other.began < c.ended && c.began < other.ended {
			fellow := readContainer(r.log, other)
			if slices.EqualFunc(fellow.ops, r.ops, func(a, b searchOp) bool { return a.kind == b.kind && a.node == b.node }) {
				lists = append(lists, fellow)
			}
		}
	}
	for i := 0; i < len(r.nodes) && len(lists) > 1; i++ {
		parts := xslices.Map(lists, func(list *containerReader) string { return list.nodes[i].entry })
		r.nodes[i].entry = "(" + strings.Join(parts, ", ") + ")"
		for _, list := range lists {
			r.nodes[i].known = max(r.nodes[i].known, list.nodes[i].known)
		}
	}
}

// proveSearch returns the search that a container was the frontier of, or nil. Less proof is asked for if it is vouched
// for: the user has named it, or another run of its loop is a search.
func proveSearch(l *programLog, c *container, vouched bool) *searchRun {
	if c.void {
		return nil
	}
	r := readContainer(l, c)
	if len(r.takes) == 0 {
		return nil
	}
	r.joinParallel()
	r.known = !slices.ContainsFunc(r.nodes, func(n searchNode) bool { return !l.model.has(n.known) })
	isSearch := r.known || vouched || r.isSearch()
	if !isSearch || r.addExpansions() == 0 && (r.known || !vouched) {
		return nil
	}
	r.explainOrder()
	if r.order == lens.Unordered && !r.known && !vouched && !strings.Contains(c.flags, "m") {
		return nil
	}
	r.dropIdleChanges()
	if r.order == lens.Priority {
		r.outOfOrder, _ = r.checkOrder(r.comparePriorities, math.MaxInt)
	}
	if !r.known {
		r.excludeCounter()
		r.parts = chooseStateParts(r.samples(), r.numbers, path{lastItem})
	}
	return r.searchRun
}
