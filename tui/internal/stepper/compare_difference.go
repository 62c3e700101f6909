package stepper

import (
	"context"
	"fmt"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/contrast"
	"github.com/frontier/frontier/tui/internal/live"
)

// findDifference hunts from the start of the games for the first real difference.
func (c *comparison) findDifference() {
	var tie, unseen string // the first of each, written only by one search at a time
	step := c.sides[0].fixture.Info.Step
	agree := func(how string) string {
		if tie != "" {
			return "No real difference" + unseen + ". " + tie
		}
		return "No real difference" + unseen + ": " + how
	}
	programs, filtered := c.hasPrograms() && c.sides[0].fixture.Lens() == lens.Belief, false
	q := quarry{name: "the first real difference", none: func() string {
		switch {
		case programs && filtered:
			return agree("a program draws its own readings, and on those its beliefs equal the exact filter's to the end of the game.")
		case programs:
			return "Nothing could be compared: the program's readings and beliefs cannot be seen."
		}
		return agree("the two think alike to the end of the game.")
	}}
	q.probe = func(turn int, thinking []live.Thinking) func(context.Context) catch {
		sides := [2]live.Thinking(thinking)
		records := [2]*games.Record{c.sides[0].line.match.Record, c.sides[1].line.match.Record}
		dropped := slices.ContainsFunc(c.seats(), func(s *seat) bool { return s.line.at < len(s.line.turns) && s.line.turns[s.line.at].watch == nil })
		beliefs := c.sides[0].fixture.Lens() == lens.Belief // their boards may show the beliefs, and their readings tell if they part
		sides[0].Agent, sides[1].Agent = c.names[0], c.names[1]
		return func(ctx context.Context) catch {
			switch parted := turn > 0 && !beliefs && !sameBoard(records, turn); {
			case parted && tie != "":
				return catch{say: agree("") + fmt.Sprintf(" Their moves part in %s %d.", step, turn)}
			case parted:
				return catch{at: &spot{turn: turn}, say: fmt.Sprintf("First real difference: what can be seen of their thinking is alike, but in %s %d they moved differently.", step, turn)}
			case dropped || sides[0].Reel != nil && sides[0].Reel.Truncated() || sides[1].Reel != nil && sides[1].Reel.Truncated():
				if unseen = " in as much as is recorded"; dropped {
					return catch{}
				}
			}
			if programs && !slices.ContainsFunc(thinking, showsProgram) {
				return catch{}
			}
			filtered = true
			f := contrast.First(ctx, sides)
			if f.Say == "" {
				return catch{}
			}
			at := "step " + lens.Count(sides[f.Lead].Step(f.Positions[f.Lead]))
			if f.Real {
				return catch{at: &spot{turn, f.Positions, f.Lead}, say: "First real difference, at " + at + ". " + f.Say}
			} else if tie == "" && sides[0].Whole && sides[1].Whole {
				tie = "They part at " + at + " by a tie: " + f.Say
			}
			return catch{}
		}
	}
	c.finder.begin(q, 0)
}

// showsProgram reports whether a turn's beliefs include a program's own.
func showsProgram(t live.Thinking) bool {
	reel, isBelief := t.Reel.(*lens.BeliefReel)
	return isBelief && live.IsProgram(reel.View(t.Limit, -1))
}

// sameBoard reports whether two games stand alike after so many turns.
func sameBoard(records [2]*games.Record, turns int) bool {
	if records[0] == nil || records[1] == nil {
		return false
	}
	left, right := records[0].At(turns).Scene(), records[1].At(turns).Scene()
	return slices.EqualFunc(left.Pieces, right.Pieces, func(a, b scene.Piece) bool { return a.At == b.At && a.Role == b.Role && a.Team == b.Team })
}
