package diagnose

import (
	"fmt"
	"strings"

	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

// Group is one thing that the assignment demands, with the boards that try it.
type Group struct {
	name   string // of its finding
	covers string // goes on from "It wins 3 boards"
	Boards []Board
}

// Board is a puzzle that a check gives to a solver. The tests prove what each one needs.
type Board struct {
	Name    string
	about   string // a sentence on what it takes to win
	advice  string // for a solver that finds no plan
	Picture string // as for PictureToJSON
}

const (
	adviceOneToken = "Search from the token's hex to the Lower token that it beats, over the six neighbours of each hex, and print every turn of the way."
	adviceTargets  = "Put the Lower tokens that are left into the state, and end the search only when none is."
	adviceJoint    = "Search whole turns: a state is every Upper token's hex and the Lower tokens left, and a successor moves each Upper token once."
	adviceFriends  = "Plan the tokens together and not one by one: a successor moves all of them, and then fights the battles, also between friends."
	adviceScale    = "Three tokens have hundreds of joint moves, so the search needs a strong guide. Use distances round the blocks, " +
		"worked out once, and add them up over the targets. Any win gets full marks, so the heuristic may overestimate."
)

// Groups are in the order in which they are tried, so that a basic mistake is met on a plain board.
var Groups = []Group{
	{"level-1", "with one token a side", []Board{
		{"rock", "The board has one token a side and no blocks.", adviceOneToken, `
    R . . . .
   . . . . . .
  . . . . . . .
 . . . . . . . .
. . . . . . . . .
 . . . . . . . .
  . . . . . . .
   . . . . . .
    . . . s .`},
		{"paper", "The board has one token a side and no blocks.", adviceOneToken, `
    . . . . .
   . . . . . .
  . . . . . . r
 . . . . . . . .
. . . . . . . . .
 . . . . . . . .
  . P . . . . .
   . . . . . .
    . . . . .`},
		{"scissors", "The board is won by one slide.", adviceOneToken, `
    . . . . .
   . . . . . .
  . . . . . . .
 . . . . . . . .
p S . . . . . . .
 . . . . . . . .
  . . . . . . .
   . . . . . .
    . . . . .`},
	}},
	{"level-2", "with one token, blocks and several targets", []Board{
		{"wall", "The way round the blocks leads away from the targets at first.",
			"Leave blocks out of the successors, and search: stepping to whichever hex is nearest to the target gets stuck at a wall.", `
    . . . . .
   . . . . . S
  . # # # # # #
 . . . . . . . p
. . . . . . . . .
 . . . . . . . .
  . . . p . . .
   . . . . . .
    . . . . .`},
		{"dead-ends", "The token must come back over hexes that it has visited.",
			"A hex may be visited again after a capture. " + adviceTargets, `
    r # . # r
   . # . . # .
  . # . . . # .
 . . . . . . . .
# # # # P . . . .
 r . . . . . . .
  # # # . . . .
   . . . . . .
    . . . . .`},
		{"tour", "The board has nine targets, the most that the assignment allows.", adviceTargets + " Keep a set of the states seen, so that none is expanded twice.", `
    . . s . .
   s . # . . .
  . . # . s . .
 . . # . . # s .
. s . . R # . . .
 . . . . . . . s
  . # # s . . .
   s . # . # .
    . . . s .`},
	}},
	{"level-3", "with two tokens", []Board{
		{"pair", "Each of two tokens has its own target, and the one that is done first must go on moving.", adviceJoint, `
    . . . . .
   . P . r . .
  . . . . . . .
 . . . . . . . .
. . . # # # . . .
 . . . . . . . .
  S . . # . . p
   . . . . . .
    . . . . .`},
		{"idle", "The paper has nothing to capture, and must move in every turn all the same.",
			"Give a token without a target its moves like any other, and let it add nothing to the heuristic.", `
    . . . . P
   . . . . . .
  . . . . . . .
 . . . . . . . .
. R . . # . . s .
 . . . # . . . .
  . . . . . . .
   . . . . . .
    . . . . .`},
		{"twins", "Two tokens of one symbol share five targets.", "Tell tokens apart by their hexes and not by their symbols. " + adviceJoint, `
    . . . . .
   . P . . P .
  . . . . . . .
 . . # # # . . .
. r . . . . . r .
 . . . r . . . .
  . r . # . r .
   . . . . . .
    . . . . .`},
		{"guard", "The rock's only way is through the hex of a Lower paper, so it must wait until the scissors has captured that.",
			"A Lower token bars the way only until it is captured. " + adviceJoint, `
    # # # # #
   # . R . # #
  # . . . . # #
 # # # p # # # #
# # . . . . # # #
 # . . . s # # #
  # . . . # # #
   . . . # # #
    S . # # #`},
	}},
	{"level-4", "with three tokens", []Board{
		{"triangle", "Three symbols have a target each, and their ways cross in the middle.", adviceJoint, `
    . . . . .
   . . . . . .
  . . R . r . .
 . . . . . . . .
. . p . . . S . .
 . . . . . . . .
  . . P . s . .
   . . . . . .
    . . . . .`},
		{"rooms", "Three symbols have two targets each, among blocks.", adviceScale, `
    . s . # r
   R . s # . .
  . . . # . r .
 # # . # . . . .
. . . . . # P . .
 . # # . # # # #
  . . . . . . .
   . S . p . .
    . . . . p`},
	}},
	{"friends", "on which tokens must keep apart, or share a hex", []Board{
		{"head-on", "On their shortest ways the rock and the scissors meet, and the rock captures its friend.", adviceFriends, `
    . R . S .
   . p # # s .
  . # # # # # .
 . # # # # # # .
. # # # # # # # .
 . # # # # # # .
  . # # # # # .
   . # # # # .
    . . . . .`},
		{"stack", "The board can be won only if the two rocks share a hex.",
			"Tokens of one symbol may stand on one hex. Allow that in the successors, and keep the tokens in a list, as a set or a dictionary by hex loses one.", `
    . . . . .
   . . . . . .
  . . . # # . .
 . . # # R # . .
. . # R . # . . .
 . . # # . . . .
  . . . . . s .
   . s . . . .
    . . . . .`},
		{"equals", "The board can be won only if Upper's rock passes over the hex of Lower's rock.",
			"Equal symbols do not fight, whatever their sides. Let a token enter such a hex, and keep both tokens.", `
    # # # # #
   # . R . # #
  # . . . . # #
 # # # r # # # #
# # # # s # # # #
 # # # . . . # #
  # # . . . # #
   # . P . # #
    # # # # #`},
	}},
	{"sacrifice", "on which a token must be given up", []Board{
		{"give-way", "The board can be won only if Upper's paper lets Lower's scissors capture it.",
			"A move that loses a token is legal, and sometimes the only way. Keep such successors, and take the captured token out of the state.", `
    R . P . s
   # # # # # #
  . . . . . . .
 . . . . . . . .
. . . . . . . . .
 . . . . . . . .
  . . . . . . .
   . . . . . .
    . . . . .`},
		{"no-room", "The board can be won only if Upper's rock captures Upper's own scissors.",
			"A move onto a friend of another symbol is legal, and sometimes the only way. Keep such successors, and take the captured token out of the state.", `
    . . . . .
   . . . . . .
  . . . . . . .
 . . . . . . . .
. . . . . . . . .
 . . . . . . . .
  . . . . . . .
   # # # # # #
    s . S . R`},
	}},
	{"swing", "that cannot be won without a swing", []Board{
		{"vault", "The board can be won only by a swing: the rock goes over Upper's paper while that stands on Lower's paper.",
			"The successors need swings: a token next to a friend may go to each of the three hexes beyond that friend, whatever shares the friend's hex. " +
				"If it has them, it may drop the moves that lead a token away from its own target.", `
    # # # # #
   # # R # # #
  # # . P # # #
 # # # p # # # #
# # # # s # # # #
 # # # # r # # #
  # # # # . # #
   # # # S # #
    # # # # #`},
		{"bent-vault", "The board can be won only by a swing that turns a corner.",
			"A swing has three targets and not one: every hex that is next to the friend and two hexes from the token.", `
    # # # # #
   # # # # # #
  # # # # # # #
 # P S s # # # #
# # # # r # # # #
 # # # # p . R #
  # # # # # # #
   # # # # # #
    # # # # #`},
	}},
	{"large", "of the assignment's full size", []Board{
		{"pack", "Three tokens of one symbol have nine targets.", adviceScale, `
    . . . . .
   . . . . . .
  . . . . . s .
 R . . . . . s s
R . . . # . s . s
 R . . . . . s s
  . . . . . s s
   . . . . . .
    . . . . .`},
		{"maze", "One of three tokens must fetch every target from a maze, while the other two multiply its moves.", adviceScale, `
    r . # . r
   # . # . # #
  # # . . . . r
 # # # . # # # #
# # # S . R . r #
 # # # P # # # #
  # # # . # # #
   r . . . . #
    # # # # r`},
	}},
}

// PictureToJSON returns a board in the course's format. The picture has a letter for each hex, from
// the top row down: a capital for an Upper token, a small one for a Lower, # for a block and . for nothing.
func PictureToJSON(picture string) string {
	var upper, lower, blocks []string
	letters := strings.Fields(picture)
	for r := rules.Radius; r >= -rules.Radius; r-- {
		for q := max(-rules.Radius, -rules.Radius-r); q <= min(rules.Radius, rules.Radius-r); q++ {
			letter := letters[0]
			letters = letters[1:]
			entry := func(symbol string) string { return fmt.Sprintf("[%q,%d,%d]", symbol, r, q) }
			switch letter {
			case "R", "P", "S":
				upper = append(upper, entry(strings.ToLower(letter)))
			case "r", "p", "s":
				lower = append(lower, entry(letter))
			case "#":
				blocks = append(blocks, entry(""))
			}
		}
	}
	return fmt.Sprintf(`{"upper":[%s],"lower":[%s],"block":[%s]}`, strings.Join(upper, ","), strings.Join(lower, ","), strings.Join(blocks, ","))
}
