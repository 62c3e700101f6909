package observe

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/layouts/xslices"
)

// maxArgumentValues is how many values an argument may have, to be tried as saying whose turn it is.
const maxArgumentValues = 5

var roleRelations = [...]relation{adversarial.Max: isMax, adversarial.Min: isMin, adversarial.Chance: isMean | isBetween}

// roleFit is a player for every node, with how well the values agree.
type roleFit struct {
	players                []adversarial.Player
	doubtful               []bool // by node, as in treeNode
	judged, fitted, beyond int
	decisive               [3]int // for each player, the nodes whose value fits only that player
	undecided              int    // inner nodes of classes in which no value tells
	certain                int    // chance nodes that have the value of their best or worst child, which few real ones do
	weak                   bool   // as its classifier is
	even                   bool   // every chance node's value is the plain mean
}

// classifier sorts the inner nodes into classes that each have one player. It returns nil if there would be too many.
type classifier struct {
	classes func() []int32
	weak    bool // it takes the players to alternate, which they may not
}

// classifiers returns the ways to tell whose turn it is: by the line that calls a node's children, by function,
// by an argument such as `maximizing` or a field of one, or by depth. Of those that fit alike, the first counts.
func (p treeProver) classifiers() (all []classifier) {
	by := func(most int, weak bool, key func(node int32, c *call) any) {
		all = append(all, classifier{weak: weak, classes: sync.OnceValue(func() []int32 { return p.classify(most, key) })})
	}
	const most = 64
	by(most, false, func(node int32, _ *call) any {
		return p.log.startOf(&p.log.calls[p.nodes[p.nodes[node].children[0]].call]).from.Line
	})
	by(most, false, func(_ int32, c *call) any { return c.function })
	first := int32(slices.IndexFunc(p.nodes, func(n treeNode) bool { return !n.derived }))
	for _, at := range scalarPaths(p.argumentsValue(first), nil) {
		by(maxArgumentValues*len(p.functions), false, func(node int32, c *call) any {
			return [2]any{c.function, p.argumentAt(p.log, node, at)}
		})
	}
	for _, period := range []int32{2, 3, 4} {
		by(most, true, func(node int32, _ *call) any { return p.nodes[node].depth % period })
	}
	by(2*len(p.roots), true, func(node int32, _ *call) any {
		tree, _ := slices.BinarySearch(p.roots, node+1)
		return [2]int{tree, int(p.nodes[node].depth % 2)}
	})
	return all
}

// scalarPaths returns where the arguments have a single value, or an object with a field that is one.
func scalarPaths(v value, at path) (paths []path) {
	for _, part := range v.parts {
		if part.isScalar() {
			paths = append(paths, at.to(part.name))
		} else if len(at) == 0 && isRecord([]sample{{own: part}}) {
			paths = append(paths, scalarPaths(part, at.to(part.name))...)
		}
	}
	return paths
}

func (p treeProver) classify(most int, key func(node int32, c *call) any) []int32 {
	numbers := map[any]int32{}
	classes := slices.Repeat([]int32{none}, len(p.nodes))
	for i, n := range p.nodes {
		if n.derived || len(n.children) == 0 {
			continue
		}
		k := key(int32(i), &p.log.calls[n.body])
		if _, seen := numbers[k]; !seen {
			numbers[k] = int32(len(numbers))
		}
		if len(numbers) > most {
			return nil
		}
		classes[i] = numbers[k]
	}
	return classes
}

// classVotes counts what the nodes of a class show.
type classVotes struct{ max, min, between, outside int }

func (v classVotes) player() (player adversarial.Player, decided bool) {
	switch {
	case v.between > 0 && v.outside == 0 && 3*v.between >= v.max+v.min:
		return adversarial.Chance, true
	case v.min > v.max:
		return adversarial.Min, true
	}
	return adversarial.Max, v.max > 0
}

// narrowedFor returns which bound a node narrows among its children, as isMax for alpha or isMin for beta, or 0.
func (p treeProver) narrowedFor(node int32, window *windowFit) relation {
	children := p.nodes[node].children
	if window == nil || window.swapped || window.misfits > 0 || len(children) < 2 {
		return 0
	}
	alpha, beta := window.window(children[0])
	a, b := window.window(children[len(children)-1])
	switch {
	case a > alpha && b == beta:
		return isMax
	case b < beta && a == alpha:
		return isMin
	}
	return 0
}

func (p treeProver) fitRoles(classes []int32, r reading, window *windowFit) roleFit {
	votes := make([]classVotes, slices.Max(classes)+1)
	for i, class := range classes {
		if class == none {
			continue
		}
		found := r.relations[i]
		role := found & (isMax | isMin)
		if role == isMax|isMin {
			role = p.narrowedFor(int32(i), window)
		}
		switch {
		case role == isMax:
			votes[class].max++
		case role == isMin:
			votes[class].min++
		case found&(isMax|isMin) != 0:
		case found&(isMean|isBetween) != 0:
			votes[class].between++
		case found&isJudged != 0:
			votes[class].outside++
		}
	}
	fit := roleFit{players: make([]adversarial.Player, len(classes))}
	for _, v := range votes {
		player, _ := v.player()
		fit.decisive[player] += [...]int{v.max, v.min, v.between}[player]
	}
	fit.doubtful = make([]bool, len(classes))
	byFunction := p.playersOfFunctions(classes, votes)
	for i, class := range classes {
		decided := false
		if class != none {
			fit.players[i], decided = votes[class].player()
		}
		if decided {
			continue
		}
		fit.players[i] = p.likelyPlayer(int32(i), fit.players, byFunction)
		if class != none {
			fit.undecided++
			_, sure := byFunction[p.log.calls[p.nodes[i].body].function]
			fit.doubtful[i] = !sure && len(votes) > 2
		}
	}
	p.alternateRoots(classes, votes, fit.players)
	return p.judge(fit, r)
}

// playersOfFunctions returns the player of each function that has only one, where there are several functions.
// One whose values do not tell goes by its name, if that is as plain as min_value.
func (p treeProver) playersOfFunctions(classes []int32, votes []classVotes) map[*function]adversarial.Player {
	seen := map[*function]map[adversarial.Player]bool{}
	for i, class := range classes {
		if class == none {
			continue
		}
		f := p.log.calls[p.nodes[i].body].function
		if seen[f] == nil {
			seen[f] = map[adversarial.Player]bool{}
		}
		if player, decided := votes[class].player(); decided {
			seen[f][player] = true
		}
	}
	players := map[*function]adversarial.Player{}
	for f, shown := range seen {
		name := strings.ToLower(f.name[strings.LastIndexByte(f.name, '.')+1:])
		if isMin := strings.Contains(name, "min"); len(shown) == 0 && isMin && !strings.Contains(name, "max") {
			shown[adversarial.Min] = true
		} else if len(shown) == 0 && !isMin && strings.Contains(name, "max") {
			shown[adversarial.Max] = true
		}
		for player := range shown {
			if len(shown) == 1 && len(seen) > 1 {
				players[f] = player
			}
		}
	}
	return players
}

// likelyPlayer is for a node whose value does not tell.
func (p treeProver) likelyPlayer(node int32, players []adversarial.Player, byFunction map[*function]adversarial.Player) adversarial.Player {
	n := &p.nodes[node]
	if !n.derived {
		if player, found := byFunction[p.log.calls[n.body].function]; found {
			return player
		}
	}
	if p.known && p.log.model.toMove(n.known) != adversarial.Nobody {
		return p.log.model.toMove(n.known)
	}
	return p.opponentOfParent(node, players)
}

func (p treeProver) opponentOfParent(node int32, players []adversarial.Player) adversarial.Player {
	n := &p.nodes[node]
	if n.parent == none && n.keeps != "min" || n.parent != none && players[n.parent] != adversarial.Max {
		return adversarial.Max
	}
	return adversarial.Min
}

// alternateRoots makes a root whose own value does not tell the opponent of its children.
func (p treeProver) alternateRoots(classes []int32, votes []classVotes, players []adversarial.Player) {
	for _, root := range p.roots {
		if classes[root] == none {
			continue
		}
		if _, decided := votes[classes[root]].player(); decided || p.known {
			continue
		}
		for _, child := range p.nodes[root].children {
			if classes[child] != none && votes[classes[child]].max > votes[classes[child]].min {
				players[root] = adversarial.Min
			}
		}
	}
}

// judge counts the values that fit their players.
func (p treeProver) judge(fit roleFit, r reading) roleFit {
	fit.even = true
	for i, found := range r.relations {
		if found&isJudged == 0 {
			continue
		}
		fit.judged++
		player := fit.players[i]
		switch {
		case found&roleRelations[player] != 0:
			fit.fitted++
		case player == adversarial.Chance && found&(isMax|isMin) != 0:
			fit.fitted++
			fit.certain++
		case player == adversarial.Max && found&isAbove != 0, player == adversarial.Min && found&isBelow != 0:
			fit.beyond++
		}
		fit.even = fit.even && (player != adversarial.Chance || found&isMean != 0)
	}
	return fit
}

// asRoles reads the nodes as MAX's, MIN's and chance's. It is proven only if two of those are seen.
func (p treeProver) asRoles(r reading, window *windowFit, classifiers []classifier) reading {
	r.roles = roleFit{fitted: -1}
	extremes := xslices.Count(r.relations, func(found relation) bool { return found&(isMax|isMin|isMean|isBetween) != 0 })
	for _, c := range classifiers {
		classes := c.classes()
		if classes == nil {
			continue
		}
		fit := p.fitRoles(classes, r, window)
		fit.weak = c.weak
		if cmp.Or(cmp.Compare(fit.fitted, r.roles.fitted), cmp.Compare(r.roles.certain, fit.certain)) > 0 {
			r.roles = fit
		}
		if r.roles.fitted == extremes && r.roles.certain == 0 || 3*extremes < fit.judged { // none can do better, or none will do
			break
		}
	}
	shown := r.roles.decisive
	for _, root := range p.roots {
		n := &p.nodes[root]
		for player, keeps := range []string{adversarial.Max: "max", adversarial.Min: "min"} {
			if n.keeps == keeps && len(n.children) > 1 && r.roles.players[n.children[0]] != adversarial.Player(player) {
				shown[player]++
			}
		}
	}
	roles := min(1, shown[adversarial.Max]) + min(1, shown[adversarial.Min]) + min(1, shown[adversarial.Chance])
	prunes := window != nil && !window.swapped && roles > 0
	ample := shown[adversarial.Chance] == 0 && (prunes || min(shown[adversarial.Max], shown[adversarial.Min]) >= ampleEvidence)
	r.proven = (roles >= 2 || prunes && r.roles.undecided > 0) && accepts(r.roles.judged, r.roles.fitted, r.roles.beyond, ample)
	return r
}

// byMovers gives each node the player whom the game has to move.
func (p treeProver) byMovers(r reading) roleFit {
	fit := roleFit{players: make([]adversarial.Player, len(p.nodes))}
	for i, n := range p.nodes {
		fit.players[i] = p.log.model.toMove(n.known)
		if fit.players[i] == adversarial.Nobody {
			fit.players[i] = p.opponentOfParent(int32(i), fit.players)
		}
	}
	return p.judge(fit, r)
}
