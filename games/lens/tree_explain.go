package lens

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/layouts/text"
)

var treeKinds = map[trace.Kind]string{
	trace.Round: "round", trace.Child: "child", trace.Enter: "enter", trace.Expand: "expand", trace.Leaf: "leaf", trace.Hit: "hit",
	trace.Backup: "backup", trace.Cut: "cut", trace.Return: "return", trace.Visit: "visit", trace.Decide: "decide", trace.Stop: "stop",
}

var playerNames = [...]string{adversarial.Max: "MAX", adversarial.Min: "MIN", adversarial.Chance: "chance", adversarial.Nobody: "nobody"}

// Line tells what led to a position.
func (r *TreeRecording) Line(position int, fine bool) Line {
	if r.observed != nil {
		return r.observed.Explain(min(max(position, 1), r.Len()), fine)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	position = r.clamp(position)
	events := r.stepEvents(position)
	if fine {
		e := events[len(events)-1]
		return Line{Kind: treeKinds[e.Kind], Sentence: r.explainEvent(position, e) + explainRepeat(e), Fields: r.fields(position, e)}
	}
	// The sentence of a step leaves out the events that add nothing.
	main := mainTreeEvent(events)
	say := r.explainEvent(position, main)
	if last := events[len(events)-1]; last.Kind == trace.Backup {
		say += " " + r.explainEvent(position, last)
	} else if last.Kind == trace.Visit {
		say = r.explainPlayout(position, main)
	}
	if events[0].Why == trace.OnPath && len(events) > 1 {
		say += " " + treeCycle
	} else if main.Kind == trace.Expand {
		say += explainRepeat(main)
	}
	return Line{Kind: treeKinds[main.Kind], Sentence: say, Fields: r.fields(position, main)}
}

// mainTreeEvent returns the most important event of a step, for which the step is named.
func mainTreeEvent(events []trace.Event) trace.Event {
	leaf := slices.IndexFunc(events, func(e trace.Event) bool { return e.Kind == trace.Leaf })
	switch {
	case leaf >= 0:
		return events[leaf]
	case events[0].Kind == trace.Enter && len(events) > 1:
		return events[1]
	}
	return events[0]
}

const treeCycle = "The position repeats one above it: this line is a cycle."

// explainRepeat returns a sentence to append if an event is about a position that the search has met before.
func explainRepeat(e trace.Event) string {
	switch e.Why {
	case trace.OnPath:
		return " " + treeCycle
	case trace.Reopening:
		return " This position has been expanded before, after other moves."
	}
	return ""
}

func (r *TreeRecording) fields(position int, e trace.Event) (fields []Field) {
	switch e.Kind {
	case trace.Leaf, trace.Hit, trace.Backup, trace.Cut, trace.Return, trace.Visit, trace.Decide:
		fields = append(fields, Field{"value", Finite(e.A)})
	case trace.Round:
		fields = append(fields, Field{"limit", Finite(e.A)})
	}
	if bound := map[string]string{"≤": "upper", "≥": "lower"}[signs[e.Why]]; bound != "" {
		fields = append(fields, Field{"bound", bound})
	}
	if e.Node == trace.None {
		if e.Kind == trace.Decide {
			fields = append(fields, Field{"action", nil})
		}
		return fields
	}
	if e.Kind == trace.Decide {
		fields = append(fields, Field{"action", cmp.Or(r.move(e.Node), r.label(e.Node))})
	}
	fields = append(fields, Field{"node", r.name(e.Node)}, Field{"player", strings.ToLower(playerNames[r.player(e.Node)])}, Field{"id", e.Node})
	if parent := r.creation(e.Node).Parent; parent != trace.None {
		fields = append(fields, Field{"parent", parent})
	}
	if enter, entered := r.event(r.nodes.at(e.Node).entered, position); entered && r.search.Prunes {
		fields = append(fields, Field{"alpha", Finite(enter.A)}, Field{"beta", Finite(enter.B)})
	}
	return fields
}

// playerName names the player at a node, as in "MIN" or "the ghost (MIN)".
func (r *TreeRecording) playerName(node int32) string {
	role := playerNames[r.player(node)]
	if name := r.mover(node); name != "" {
		return name + " (" + role + ")"
	}
	return role
}

// nodePhrase names a node within a sentence.
func (r *TreeRecording) nodePhrase(node int32) string {
	parent := r.creation(node).Parent
	switch {
	case parent == trace.None:
		return "the root"
	case r.namesMover(node) && r.move(node) != "" && !r.search.Samples && (r.search.Averages || r.player(parent) != adversarial.Chance):
		return r.mover(parent) + "'s " + r.name(node)
	}
	return r.name(node)
}

func valuePhrase(e trace.Event) string {
	return map[string]string{"≤": "at most ", "≥": "at least "}[signs[e.Why]] + text.Number(e.A)
}

func (r *TreeRecording) explainEvent(position int, e trace.Event) string {
	switch e.Kind {
	case trace.Round:
		return r.explainRound(position, e)
	case trace.Stop:
		if e.Why == trace.Cancelled {
			return "Cancelled."
		}
		return "The node budget has run out."
	case trace.Decide:
		return r.explainDecision(position, e)
	case trace.Child:
		if e.Parent == trace.None {
			return "At the root, " + r.playerName(e.Node) + " is to move."
		}
		return fmt.Sprintf("One move of %s is %s.", r.playerName(e.Parent), r.name(e.Node))
	case trace.Enter:
		return r.explainEnter(e)
	case trace.Expand:
		if r.nodes.at(e.Node).count == 0 {
			return fmt.Sprintf("At %s, the moves of %s are not recorded.", r.nodePhrase(e.Node), r.playerName(e.Node))
		}
		return fmt.Sprintf("At %s, %s has %s%s.", r.nodePhrase(e.Node), r.playerName(e.Node), text.Plural(r.nodes.at(e.Node).count, "move"), r.explainWindow(e.Node))
	case trace.Leaf:
		return r.explainLeaf(e)
	case trace.Hit:
		return fmt.Sprintf("The table knows %s from another branch: it is worth %s.", r.nodePhrase(e.Node), valuePhrase(e))
	case trace.Return:
		return fmt.Sprintf("Done with %s: it is worth %s%s.", r.nodePhrase(e.Node), valuePhrase(e), r.explainLoss(e.Node))
	case trace.Visit:
		return fmt.Sprintf("Now %s has %s, with a mean of %s.", r.nodePhrase(e.Node), text.Plural(int(e.B), "play-out"), text.Number(e.A))
	case trace.Cut:
		return r.explainCut(position, e)
	}
	return r.explainBackup(position, e)
}

func (r *TreeRecording) explainRound(position int, e trace.Event) string {
	if math.IsInf(e.A, 1) {
		return "The search begins at the root."
	}
	unit := "move"
	if r.search.InTurns {
		unit = "turn"
	}
	limit := text.Plural(int(e.A), unit)
	switch {
	case r.search.Endless && position <= 2:
		return "Play can go round in circles, so there is no end to search to. The exact search deepens instead, until its best line is a finished game: first it looks " + limit + " ahead."
	case r.search.Endless:
		return "The best line was unfinished, so its value is not yet proved. The search starts again, looking " + limit + " ahead."
	case position <= 2 && r.search.Deepens:
		return "The search deepens round by round, so that it has a move whenever its budget ends. It begins by looking " + limit + " ahead."
	case position <= 2:
		return "The search begins, looking " + limit + " ahead."
	}
	if e.Why == trace.PlaysOn {
		return "Every move loses to perfect play. The real opponent may err, so the search starts again, taking it to move at random."
	}
	return "Some lines were unfinished at the depth limit, so the search starts again, looking " + limit + " ahead."
}

func (r *TreeRecording) explainWindow(node int32) string {
	enter := r.log.At(int(r.nodes.at(node).entered))
	if !r.search.Prunes || r.player(node) > adversarial.Min {
		return ""
	}
	return fmt.Sprintf(", with α = %s and β = %s", text.Number(enter.A), text.Number(enter.B))
}

func (r *TreeRecording) explainEnter(e trace.Event) string {
	parent := r.creation(e.Node).Parent
	switch {
	case parent == trace.None:
		return "Start from the root."
	case !r.search.Samples:
		return "Down to " + r.nodePhrase(e.Node) + r.explainWindow(e.Node) + "."
	case r.player(parent) == adversarial.Chance:
		return "Chance draws " + r.nodePhrase(e.Node) + "."
	case math.IsInf(e.A, 1):
		return fmt.Sprintf("%s selects %s, which has had no play-out yet.", text.Capital(r.playerName(parent)), r.nodePhrase(e.Node))
	}
	return fmt.Sprintf("%s selects %s, whose UCB1 score of %s is the highest.", text.Capital(r.playerName(parent)), r.nodePhrase(e.Node), text.Number(e.A))
}

func (r *TreeRecording) explainLeaf(e trace.Event) string {
	place := r.nodePhrase(e.Node)
	value := text.Number(e.A)
	switch {
	case e.Why == trace.Unfinished:
		return fmt.Sprintf("At %s the game is unfinished; at best it could bring %s.", place, value)
	case e.Why == trace.PlayedOut && e.B > 0:
		return fmt.Sprintf("From %s, a play-out of %s gives %s.", place, text.Plural(int(e.B), "random move"), value)
	case r.player(e.Node) != adversarial.Nobody:
		return fmt.Sprintf("At %s the search looks no deeper, and estimates %s.", place, value)
	}
	return fmt.Sprintf("At %s %s is over, worth %s.", place, cmp.Or(r.gameNoun, "the game"), value)
}

func (r *TreeRecording) explainPlayout(position int, leaf trace.Event) string {
	path := r.pathTo(leaf.Node)
	if len(path) == 1 {
		return r.explainLeaf(leaf)
	}
	first, _ := r.lastVisit(path[1], position)
	return fmt.Sprintf("UCB1 leads %s down. %s The root's move %s now has %s, with a mean of %s.",
		text.Plural(len(path)-1, "move"), r.explainLeaf(leaf), r.name(path[1]), text.Plural(int(first.B), "play-out"), text.Number(first.A))
}

func (r *TreeRecording) explainBackup(position int, e trace.Event) string {
	who := text.Capital(r.playerName(e.Parent))
	player := r.player(e.Parent)
	before, had := r.lastBackup(e.Parent, position-1)
	if player == adversarial.Chance {
		return fmt.Sprintf("%s adds %s × %s, making %s.", who, text.Number(r.creation(e.Node).A), text.Number(e.A), text.Number(e.B))
	}
	if had && before.B == e.B {
		return fmt.Sprintf("%s keeps its %s, as %s is no %s.", who, text.Number(e.B), text.Number(e.A), [...]string{"higher", "lower"}[player])
	}
	say := fmt.Sprintf("%s takes it as its best so far", who)
	if had {
		say = fmt.Sprintf("%s prefers it to %s", who, text.Number(before.B))
	}
	alpha, beta := r.window(e.Parent, position-1)
	switch {
	case r.search.Prunes && player == adversarial.Max && e.B > alpha:
		say += ", and α rises to " + text.Number(e.B)
	case r.search.Prunes && player == adversarial.Min && e.B < beta:
		say += ", and β falls to " + text.Number(e.B)
	}
	return say + "."
}

func (r *TreeRecording) explainCut(position int, e trace.Event) string {
	last, _ := r.lastBackup(e.Node, position)
	_, end := r.children(e.Node, position)
	can, opponent := "get %s or more", "MIN"
	if r.player(e.Node) == adversarial.Min {
		can, opponent = "hold the value to %s or less", "MAX"
	}
	return fmt.Sprintf("Cut, as %s: at %s, %s can "+can+", but %s already has %s elsewhere and will not come here. Skipped %s.",
		r.comparison(e), r.nodePhrase(e.Node), r.playerName(e.Node), text.Number(e.A), opponent, text.Number(e.B), text.Plural(end-1-last.Node, "move"))
}

func (r *TreeRecording) explainDecision(position int, e trace.Event) string {
	if e.Node == trace.None {
		return "The root is worth " + text.Number(e.A) + ", and there is no move to choose."
	}
	say := fmt.Sprintf("%s chooses %s", text.Capital(r.playerName(e.Parent)), r.name(e.Node))
	return r.explainChoice(position, e, say) + r.explainTie(position, e)
}

// explainChoice goes on from the words that name the chosen move.
func (r *TreeRecording) explainChoice(position int, e trace.Event, say string) string {
	switch {
	case r.search.Samples:
		visit, _ := r.lastVisit(e.Node, position)
		return fmt.Sprintf("%s, which has the most play-outs, %s, with a mean of %s.", say, text.Count(int(visit.B)), text.Number(e.A))
	case e.Why == trace.PlaysOn:
		return fmt.Sprintf("%s, worth %s on average. Every move loses to perfect play; this one gains most if the opponent errs.", say, text.Number(e.A))
	case r.isForcedLoss(e.Parent):
		return fmt.Sprintf("%s, worth %s. It is a forced loss: every move loses to perfect play, and this one loses least.", say, text.Number(e.A))
	case e.Why == trace.Proved:
		return fmt.Sprintf("%s, worth %s. No deeper search could change that.", say, text.Number(e.A))
	}
	return fmt.Sprintf("%s, worth %s as far as the search could see.", say, text.Number(e.A))
}
