package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games"
)

// ActionLine is what the course's checker takes for an action.
var ActionLine = regexp.MustCompile(`^Turn (\d+):\s*((?i)slide|swing)\s*from\s*\(\s*(-?\d+),\s*(-?\d+)\)\s*to\s*\(\s*(-?\d+),\s*(-?\d+)\)`)

// WriteSolution returns the lines of a solution in the course's format.
func WriteSolution(turns [][]Action) (lines []string) {
	for i, actions := range turns {
		for _, a := range actions {
			lines = append(lines, fmt.Sprintf("Turn %d: %v", i+1, a))
		}
	}
	return lines
}

// writtenTurn is the lines of a solution that share a turn's number.
type writtenTurn struct {
	number  string // without leading zeros, and of any size
	actions []Action
	lines   []int
}

func compareNumbers(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// readSolution returns a solution's turns in the order of their numbers, and whether
// its lines were in that order. It stops at a line that is no action, and returns the turns before it.
func readSolution(text string) (turns []*writtenTurn, inOrder bool, fault *games.Fault) {
	byNumber := map[string]*writtenTurn{}
	previous := ""
	count := 0
	inOrder = true
	for line := range strings.Lines(text) {
		count++
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		parts := ActionLine.FindStringSubmatch(line)
		if parts == nil {
			fault = &games.Fault{Rule: "syntax", Line: count, Why: fmt.Sprintf(
				`%.60q is no action; write "Turn 1: SLIDE from (0,0) to (0,1)", and begin any other line with #`, line)}
			break
		}
		var n [4]int
		for i := range n {
			n[i], _ = strconv.Atoi(parts[3+i]) // too large a number comes out as the largest, which is off the board too
		}
		number := cmp.Or(strings.TrimLeft(parts[1], "0"), "0")
		turn := byNumber[number]
		if turn == nil {
			turn = &writtenTurn{number: number}
			byNumber[number] = turn
			turns = append(turns, turn)
		}
		turn.actions = append(turn.actions, Action{Verb: Verb(strings.ToUpper(parts[2])), From: Hex{n[0], n[1]}, To: Hex{n[2], n[3]}})
		turn.lines = append(turn.lines, count)
		inOrder = inOrder && compareNumbers(previous, number) <= 0
		previous = number
	}
	slices.SortFunc(turns, func(a, b *writtenTurn) int { return compareNumbers(a.number, b.number) })
	return turns, inOrder, fault
}

// Verdict is the verdict on a written solution.
type Verdict struct {
	games.Verification
	// Cause names the mistake behind the Fault: its rule, or ByFriend or ByLower if the loss of a token led to it.
	Cause string
}

// Verify plays a written solution as far as it is legal.
func Verify(p Puzzle, text string) (verdict Verdict) {
	turns, inOrder, unreadable := readSolution(text)
	played := playback{now: p}
	for _, turn := range turns {
		if b := played.play(turn); b != nil {
			why, cause := played.explainBreach(b, turn)
			verdict.Fault = &games.Fault{Rule: b.Rule, Line: turn.lines[max(0, b.Action)], Why: fmt.Sprintf("turn %.20s: %s", turn.number, why)}
			verdict.Cause = cause
			break
		}
		verdict.Actions = append(verdict.Actions, turn.actions)
	}
	if unreadable != nil { // the course's checker reads every line before it plays any
		verdict.Fault, verdict.Cause = unreadable, unreadable.Rule
		return verdict
	}
	if verdict.Fault == nil && !played.now.Won() {
		why, cause := played.explainNoWin(p)
		verdict.Fault = &games.Fault{Rule: "not-won", Why: why}
		verdict.Cause = cause
	}
	verdict.Warnings = numberingWarnings(turns, inOrder)
	return verdict
}

func numberingWarnings(turns []*writtenTurn, inOrder bool) (warnings []string) {
	if n := len(turns); n > 0 && (turns[0].number != "1" || turns[n-1].number != strconv.Itoa(n)) {
		subject := "turns are"
		if n == 1 {
			subject = "turn is"
		}
		warnings = append(warnings, fmt.Sprintf("the %s numbered from %.20s to %.20s, not from 1 to %d; the numbers only give the order",
			subject, turns[0].number, turns[n-1].number, n))
	}
	if !inOrder {
		warnings = append(warnings, "the lines are not in the order of their turns; they are played by their numbers")
	}
	return warnings
}
