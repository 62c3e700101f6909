package ropasci

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
)

// actionLine is what the course's checker takes for an action.
var actionLine = regexp.MustCompile(`^Turn (\d+):\s*((?i)slide|swing)\s*from\s*\(\s*(-?\d+),\s*(-?\d+)\)\s*to\s*\(\s*(-?\d+),\s*(-?\d+)\)`)

// writeSolution returns the lines of a solution in the course's format.
func writeSolution(turns [][]Action) (lines []string) {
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
// its lines were in that order. It stops at a line that is no action.
func readSolution(text string) (turns []*writtenTurn, inOrder bool, fault *games.Fault) {
	byNumber, previous, count := map[string]*writtenTurn{}, "", 0
	inOrder = true
	for line := range strings.Lines(text) {
		count++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		parts := actionLine.FindStringSubmatch(line)
		if parts == nil {
			return nil, false, &games.Fault{Rule: "syntax", Line: count, Why: fmt.Sprintf(
				`%.60q is no action; write "Turn 1: SLIDE from (0,0) to (0,1)", and begin any other line with #`, line)}
		}
		var n [4]int
		for i := range n {
			n[i], _ = strconv.Atoi(parts[3+i]) // too large a number comes out as the largest, which is off the board too
		}
		number := cmp.Or(strings.TrimLeft(parts[1], "0"), "0")
		turn := byNumber[number]
		if turn == nil {
			turn = &writtenTurn{number: number}
			byNumber[number], turns = turn, append(turns, turn)
		}
		turn.actions = append(turn.actions, Action{Verb: Verb(strings.ToUpper(parts[2])), From: Hex{n[0], n[1]}, To: Hex{n[2], n[3]}})
		turn.lines = append(turn.lines, count)
		inOrder, previous = inOrder && compareNumbers(previous, number) <= 0, number
	}
	slices.SortFunc(turns, func(a, b *writtenTurn) int { return compareNumbers(a.number, b.number) })
	return turns, inOrder, nil
}

// verify plays a written solution as far as it is legal.
func verify(p Puzzle, text string) (v games.Verification) {
	turns, inOrder, fault := readSolution(text)
	if v.Fault = fault; fault != nil {
		return v
	}
	if n := len(turns); n > 0 && (turns[0].number != "1" || turns[n-1].number != strconv.Itoa(n)) {
		v.Warnings = append(v.Warnings, fmt.Sprintf("the %s numbered from %.20s to %.20s, not from 1 to %d; the numbers only give the order",
			map[bool]string{true: "turn is", false: "turns are"}[n == 1], turns[0].number, turns[n-1].number, n))
	}
	if !inOrder {
		v.Warnings = append(v.Warnings, "the lines are not in the order of their turns; they are played by their numbers")
	}
	start, lost := p, ""
	for _, turn := range turns {
		next, err := p.Next(turn.actions)
		if b, broken := errors.AsType[*Breach](err); broken {
			v.Fault = &games.Fault{Rule: b.Rule, Line: turn.lines[max(0, b.Action)], Why: fmt.Sprintf("turn %.20s: %s", turn.number, b.Why)}
			return v
		}
		if p, v.Actions = next, append(v.Actions, turn.actions); lost == "" && p.hopeless() != "" {
			lost = fmt.Sprintf("; it was lost in turn %.20s, as %s", turn.number, p.hopeless())
		}
	}
	if !p.Won() {
		if why := start.hopeless(); why != "" {
			lost = "; the board cannot be won, as " + why
		}
		first := p.Tokens()[len(p.upper)]
		v.Fault = &games.Fault{Rule: "not-won", Why: fmt.Sprintf("not won after %s: Lower still has %s, such as the %s at %v%s",
			lens.Plural(len(turns), "turn"), lens.Plural(p.lower.size(), "token"), first.Symbol.name(), first.At, lost)}
	}
	return v
}
