package arena

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/layouts/text"
)

var _ games.Reviewer = (*refereeRules)(nil)

var (
	crashMoment   = games.MomentKind{Name: "crash", One: "crash", Many: "crashes"}
	diamondMoment = games.MomentKind{Name: "diamond", One: "diamond", Many: "diamonds", Gain: true, Minor: true}
)

// TrackMoments is as for games.Reviewer.
func (*refereeRules) TrackMoments(at func(step int) games.State) games.MomentTracker {
	before := at(0).(*refereeState).state
	reversedAt := -1
	return func(step int, after games.State) (moments []games.Moment) {
		t := after.(*refereeState)
		justReversed := reversedAt == step-1
		for seat := range t.state.Snakes {
			was, now := &before.Snakes[seat], &t.state.Snakes[seat]
			name := text.Capital(rules.SnakeName(seat))
			head := before.Next[was.Head()][t.moves[seat]]
			if now.Crashes > was.Crashes {
				cause, when := crashCause(before, t.moves[:], seat), ""
				if justReversed {
					when = ", just after the diamond has reversed it"
				}
				say := fmt.Sprintf("%s goes %v and crashes %s at %v%s. Its score falls from %s to %s.",
					name, t.moves[seat], cause, head.Cell(), when, text.Count(was.Score), text.Count(now.Score))
				moments = append(moments, games.Moment{Step: step, Kind: crashMoment, Seat: seat, Say: say, Cause: cause, Cost: was.Score - now.Score})
			} else if head == before.Bonuses[rules.Diamond].At {
				reversedAt = step
				moments = append(moments, games.Moment{Step: step, Kind: diamondMoment, Seat: seat, Say: name + " takes the diamond, which reverses every snake."})
			}
		}
		before = t.state.Clone()
		return moments
	}
}

// crashCause says what a snake ran into, when all made their moves from a position.
func crashCause(s *rules.State, moves []rules.Direction, seat int) string {
	headOf := func(seat int) rules.Spot { return s.Next[s.Snakes[seat].Head()][moves[seat]] }
	head := headOf(seat)
	if s.IsObstacle[head] {
		return "into a rock"
	}
	for other := range s.Snakes {
		body := s.Snakes[other].Body()
		if s.Snakes[other].Growth == 0 { // the tail has moved on
			body = body[:len(body)-1]
		}
		switch segment := slices.Index(body, head); {
		case segment < 0:
		case other == seat && segment == 1:
			return "back into its own neck"
		case other == seat:
			return "into itself"
		case segment == 0 && headOf(other) == s.Snakes[seat].Head():
			return "head-on with " + rules.SnakeName(other)
		default:
			return "into " + rules.SnakeName(other)
		}
	}
	for other := range s.Snakes {
		if other != seat && headOf(other) == head {
			return "head-on with " + rules.SnakeName(other)
		}
	}
	return "into a snake"
}

// TellMove is as for games.Reviewer.
func (*refereeRules) TellMove(_, after games.State, seat int) string {
	return after.(*refereeState).moves[seat].String()
}

// Advisers is as for games.Reviewer.
func (*refereeRules) Advisers(int) (agents []string, note string) {
	return []string{"champion", "astar", treeagent.AlphaBeta, "bfs"}, ""
}

// SeatName is as for games.Reviewer.
func (*refereeRules) SeatName(seat int) string { return rules.SnakeName(seat) }

var junkRemark = regexp.MustCompile(`so snake ([A-Z]) goes on \w+\.$`)

// Blame is as for games.Reviewer.
func (*refereeRules) Blame(remark string) (seat int, isFault bool) {
	found := junkRemark.FindStringSubmatch(remark)
	if found == nil {
		return 0, false
	}
	return int(found[1][0] - 'A'), true
}
