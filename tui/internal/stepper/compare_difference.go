package stepper

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/contrast"
	"github.com/frontier/frontier/tui/internal/live"
)

// mostCompared is how many fine steps of one decision are compared. That takes about as much memory again as recording them.
const mostCompared = lens.MaxEvents / 4

// inquiry is one hunt for the first real difference. What it has seen so far is written
// in the background, by one turn's search at a time.
type inquiry struct {
	of       *comparison
	names    [2]string
	step     string // what the game calls a turn
	lens     lens.Kind
	programs bool

	tie      string // the first
	partedIn int    // the turn, from 1, in which a tie led to different moves
	gaps     bool   // some thinking was too long, or has been dropped
	compared bool   // some turn has had something to compare
}

// findDifference scans from the start of the games for the first real difference.
func (c *comparison) findDifference() {
	if c.tellOfFailure() {
		return
	}
	f := c.sides[0].fixture
	q := &inquiry{of: c, names: c.names, step: f.Info.Step, lens: f.Lens(), programs: c.hasPrograms()}
	c.finder.begin(quarry{name: "the first real difference", probe: q.probe, none: q.none}, 0)
}

// tellOfFailure shows an error in place of any scan if a side failed in the first turn, and reports whether one did.
func (c *comparison) tellOfFailure() bool {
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
		match := s.line.match
		if err := match.Failure(); err != nil {
			return fmt.Sprintf("Error: %s cannot be started: %v. Nothing can be compared.", c.names[i], err)
		}
		if match.Record == nil || turn >= len(s.line.turns) || s.line.turns[turn].reel() != nil {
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

func (q *inquiry) probe(turn int, thinking []live.Thinking) func(context.Context) catch {
	sides, dropped := [2]live.Thinking(thinking), false
	var records [2]*games.Record
	for i, s := range q.of.seats() {
		sides[i].Agent, records[i] = q.names[i], s.line.match.Record
		dropped = dropped || s.line.at < len(s.line.turns) && s.line.turns[s.line.at].watch == nil
	}
	failure := q.of.failure(turn)
	return func(ctx context.Context) catch {
		// A filter's board may show its belief, and its readings tell if the games have parted.
		switch parted := q.partedIn == 0 && turn > 0 && q.lens != lens.Belief && !sameBoard(records, turn); {
		case q.partedIn > 0:
		case !parted && failure != "":
			return catch{at: &spot{turn: turn}, say: failure}
		case parted && q.tie == "":
			return catch{at: &spot{turn: turn}, say: fmt.Sprintf("First real difference: what can be seen of their thinking is alike, but in %s %d they moved differently.", q.step, turn)}
		case parted && q.programs: // its search may be right and its plan wrong, which only the end of the game will show
			q.partedIn = turn
		case parted:
			q.partedIn = turn
			return catch{say: q.agreement()}
		case dropped:
			q.gaps = true
		case q.programs && q.lens == lens.Belief && !slices.ContainsFunc(thinking, showsProgram):
		default:
			return q.compare(ctx, turn, sides)
		}
		return catch{}
	}
}

func (q *inquiry) compare(ctx context.Context, turn int, sides [2]live.Thinking) catch {
	for i, side := range sides {
		q.compared = q.compared || side.Reel != nil
		if side.Limit > mostCompared {
			sides[i].Limit = side.Reel.End(side.Reel.StepAt(mostCompared))
			sides[i].Whole = false
			q.gaps = true
		}
	}
	f := contrast.First(ctx, sides)
	if f.Say == "" {
		return catch{}
	}
	at := "step " + lens.Count(sides[f.Lead].Step(f.Positions[f.Lead]))
	if f.Real {
		return catch{at: &spot{turn, f.Positions, f.Lead}, say: "First real difference, at " + at + ". " + f.Say}
	} else if q.tie == "" && (sides[0].Whole && sides[1].Whole || q.gaps) {
		q.tie = "They part at " + at + " by a tie: " + f.Say
	}
	return catch{}
}

// agreement says that there is no real difference, and what there is instead.
func (q *inquiry) agreement() string {
	say := "No real difference"
	if q.gaps {
		say += " in as much as could be compared"
	}
	switch {
	case q.partedIn > 0:
		return fmt.Sprintf("%s. %s Their moves part in %s %d.", say, q.tie, q.step, q.partedIn)
	case q.tie != "":
		return say + ". " + q.tie
	case q.programs && q.lens == lens.Belief:
		return say + ": a program draws its own readings, and on those its beliefs equal the exact filter's to the end of the game."
	}
	return say + ": the two think alike to the end of the game."
}

// none is what to say at the end of the games.
func (q *inquiry) none() string {
	switch {
	case !q.compared && q.lens == lens.Belief:
		return "Nothing could be compared: the program's readings and beliefs cannot be seen."
	case !q.compared:
		return "Nothing could be compared: there is no thinking to be seen."
	case q.partedIn == 0:
		return q.agreement()
	}
	left := q.of.sides[0].line.match.Record.Result().Players[0]
	right := q.of.sides[1].line.match.Record.Result().Players[0]
	return fmt.Sprintf("%s They score %s (%s) and %s (%s).", q.agreement(), lens.Number(left.Score), left.Outcome, lens.Number(right.Score), right.Outcome)
}

// showsProgram reports whether a turn's beliefs include a program's own.
func showsProgram(t live.Thinking) bool {
	reel, isBelief := t.Reel.(*lens.BeliefReel)
	return isBelief && t.Program && reel.View(t.Limit, -1).Rival != nil
}

// sameBoard reports whether two games stand alike after so many turns.
func sameBoard(records [2]*games.Record, turns int) bool {
	if records[0] == nil || records[1] == nil {
		return false
	}
	left, right := records[0].At(turns).Scene(), records[1].At(turns).Scene()
	return slices.EqualFunc(left.Pieces, right.Pieces, func(a, b scene.Piece) bool { return a.At == b.At && a.Role == b.Role && a.Team == b.Team })
}
