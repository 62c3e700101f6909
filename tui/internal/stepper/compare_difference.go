package stepper

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/diff"
	"github.com/frontier/frontier/tui/internal/live"
)

// mostCompared is how many fine steps of one decision are compared. That takes about as much memory again as recording them.
const mostCompared = lens.MaxEvents / 4

// differenceSearch is one scan for the first real difference. What it has seen so far is written
// in the background, by one turn's search at a time.
type differenceSearch struct {
	of       *comparison
	names    [2]string
	step     string // what the game calls a turn
	lens     lens.Kind
	programs bool

	tie      string // the first, or whatever else is no real difference
	apart    string // why the first turn that could not be compared could not be
	partedIn int    // the turn, from 1, in which a tie led to different moves
	gaps     bool   // some thinking was too long, or has been dropped
	compared bool   // some turn has had something to compare
}

// findDifference scans from the start of the games for the first real difference.
func (c *comparison) findDifference() {
	if c.showFailure() {
		return
	}
	f := c.sides[0].fixture
	q := &differenceSearch{of: c, names: c.names, step: f.Info.Step, lens: f.Lens(), programs: c.hasPrograms()}
	c.finder.begin(target{name: "the first real difference", probe: q.probe, none: q.none}, 0)
}

// showFailure shows an error in place of any scan if a side failed in the first turn, and reports whether one did.
func (c *comparison) showFailure() bool {
	failure := c.failure(0)
	if failure != "" {
		c.finder.interrupt()
		c.finder.notice = failure
	}
	return failure != ""
}

// failure says which side failed in a turn, counted from 0, before it had any thinking
// to compare. It returns "" if neither did.
func (c *comparison) failure(turn int) string {
	for i, s := range c.seats() {
		match := s.timeline.match
		if err := match.Failure(); err != nil {
			return fmt.Sprintf("Error: %s cannot be started: %v. Nothing can be compared.", c.names[i], err)
		}
		if match.Record == nil || turn >= len(s.timeline.turns) || s.timeline.turns[turn].recording() != nil {
			continue
		}
		result := match.Record.Result()
		if p := result.Players[0]; p.Outcome == games.Failed && result.Steps == turn {
			headline, _, _ := strings.Cut(p.Note, "\n")
			return fmt.Sprintf("Error: %s %s. Nothing can be compared until that is fixed; r loads it again.", c.names[i], strings.TrimSuffix(headline, "."))
		}
	}
	return ""
}

func (d *differenceSearch) probe(turn int, thinking []live.Thinking) func(context.Context) match {
	sides, dropped := [2]live.Thinking(thinking), false
	var records [2]*games.Record
	for i, s := range d.of.seats() {
		sides[i].Agent, records[i] = d.names[i], s.timeline.match.Record
		dropped = dropped || s.timeline.at < len(s.timeline.turns) && s.timeline.turns[s.timeline.at].watch == nil
	}
	failure := d.of.failure(turn)
	return func(ctx context.Context) match {
		// A filter's board may show its belief, and its readings tell if the games have parted.
		switch parted := d.partedIn == 0 && turn > 0 && d.lens != lens.Belief && !sameBoard(records, turn); {
		case d.partedIn > 0:
			return d.afterParting(turn, sides)
		case !parted && failure != "":
			return match{at: &location{turn: turn}, say: failure}
		case parted && !d.compared && !d.gaps:
			return match{say: d.none()}
		case parted && d.tie == "":
			return match{at: &location{turn: turn}, say: fmt.Sprintf("First real difference: what can be seen of their thinking is alike, but in %s %d they moved differently.", d.step, turn)}
		case parted && d.programs: // its search may be right and its plan wrong, which only the end of the game will show
			d.partedIn = turn
			return d.afterParting(turn, sides)
		case parted:
			d.partedIn = turn
			return match{say: d.agreement()}
		case dropped:
			d.gaps = true
		case d.programs && d.lens == lens.Belief && !slices.ContainsFunc(thinking, showsProgram):
		default:
			return d.compare(ctx, turn, sides)
		}
		return match{}
	}
}

// afterParting looks for a mistake in a program's own game tree, as the two no longer think about one position.
func (d *differenceSearch) afterParting(turn int, sides [2]live.Thinking) match {
	if f := diff.FirstMistake(sides); f.Real {
		return realMatch(turn, sides, f)
	}
	thinks := func(t live.Thinking) bool { return t.Program && (t.Recording != nil || !t.Whole) }
	if d.lens == lens.Tree && !slices.ContainsFunc(sides[:], thinks) { // a plain search on the score may never end its own game
		return match{say: d.agreement()}
	}
	return match{}
}

func stepName(sides [2]live.Thinking, f diff.Finding) string {
	return "step " + text.Count(sides[f.Lead].Step(f.Positions[f.Lead]))
}

func realMatch(turn int, sides [2]live.Thinking, f diff.Finding) match {
	return match{at: &location{turn, f.Positions, f.Lead}, say: "First real difference, at " + stepName(sides, f) + ". " + f.Sentence}
}

func (d *differenceSearch) compare(ctx context.Context, turn int, sides [2]live.Thinking) match {
	for i, side := range sides {
		if side.Limit > mostCompared {
			sides[i].Limit = side.Recording.End(side.Recording.StepAt(mostCompared))
			sides[i].Whole = false
			d.gaps = true
		}
	}
	f := diff.First(ctx, sides)
	if f.Real {
		return realMatch(turn, sides, f)
	}
	d.gaps = d.gaps || slices.ContainsFunc(sides[:], isTruncated)
	if !d.gaps && (!sides[0].Whole || !sides[1].Whole) { // the turn is looked at again
		return match{}
	}
	switch {
	case f.Kind == diff.Incomparable && !d.compared:
		d.apart = f.Sentence
		return match{say: d.none()}
	case f.Kind == diff.Incomparable:
		d.gaps = true
	case d.tie != "" || f.Sentence == "":
	case f.Kind == diff.Allowed:
		d.tie = f.Sentence
	default:
		d.tie = "They part at " + stepName(sides, f) + " by a tie: " + f.Sentence
	}
	d.compared = d.compared || sides[0].Recording != nil && sides[1].Recording != nil
	return match{}
}

func isTruncated(t live.Thinking) bool { return t.Recording != nil && t.Recording.Truncated() }

// agreement says that there is no real difference, and what there is instead.
func (d *differenceSearch) agreement() string {
	say := "No real difference"
	if d.gaps {
		say += " in as much as could be compared"
	}
	switch {
	case d.partedIn > 0:
		return fmt.Sprintf("%s. %s Their moves part in %s %d.", say, d.tie, d.step, d.partedIn)
	case d.tie != "":
		return say + ". " + d.tie
	case d.programs && d.lens == lens.Belief:
		return say + ": a program draws its own readings, and on those its beliefs equal the exact filter's to the end of the game."
	}
	return say + ": the two think alike to the end of the game."
}

// none is what to say at the end of the games.
func (d *differenceSearch) none() string {
	switch {
	case d.apart != "":
		return "Nothing can be compared. " + d.apart
	case !d.compared && d.lens == lens.Belief:
		return "Nothing could be compared: the program's readings and beliefs cannot be seen."
	case !d.compared:
		return "Nothing could be compared: there is no thinking to be seen."
	case d.partedIn == 0:
		return d.agreement()
	}
	left := d.of.sides[0].timeline.match.Record.Result().Players[0]
	right := d.of.sides[1].timeline.match.Record.Result().Players[0]
	return fmt.Sprintf("%s They score %s (%s) and %s (%s).", d.agreement(), text.Number(left.Score), left.Outcome, text.Number(right.Score), right.Outcome)
}

// showsProgram reports whether a turn's beliefs include a program's own.
func showsProgram(t live.Thinking) bool {
	recording, isBelief := t.Recording.(*lens.BeliefRecording)
	return isBelief && t.Program && recording.View(t.Limit, -1).Reference != nil
}

// sameBoard reports whether two games stand alike after so many turns.
func sameBoard(records [2]*games.Record, turns int) bool {
	if records[0] == nil || records[1] == nil {
		return false
	}
	left, right := records[0].At(turns).Scene(), records[1].At(turns).Scene()
	return slices.EqualFunc(left.Pieces, right.Pieces, func(a, b scene.Piece) bool { return a.At == b.At && a.Role == b.Role && a.Team == b.Team })
}
