package livetest

import (
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/watched"
)

// Program returns the fixture that watches a program on its own. The pairs are as for Python.
func Program(t testing.TB, source string, pairs ...string) *games.Fixture {
	t.Helper()
	fixture, err := new(watched.Program).Prepare([]string{"python3", Python(t, source, pairs...)})
	if err != nil {
		t.Fatal(err)
	}
	return fixture
}

// Roads is A* on a map of five towns. It takes S, B, A, C and G, at f = 5, 5, 6, 7 and 7.
const Roads = `import heapq

ROADS = {"S": [("A", 2), ("B", 1)], "A": [("C", 2)], "B": [("C", 6)], "C": [("G", 3)], "G": []}
LEFT = {"S": 5, "A": 4, "B": 4, "C": 3, "G": 0}


def estimate(town):
    return LEFT[town]


def astar(start):
    frontier = [(estimate(start), 0, start)]
    while frontier:
        _, cost, town = heapq.heappop(frontier)
        if town == "G":
            return cost
        print("at", town)
        for other, length in ROADS[town]:
            total = cost + length
            heapq.heappush(frontier, (total + estimate(other), total, other))


print("the cost is", astar("S"))
`

// Noughts is alpha-beta for noughts and crosses, from a position that X wins.
const Noughts = `LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def score(board):
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != ".":
            return 1 if board[a] == "X" else -1
    return None if "." in board else 0


def moves(board, mark):
    return [board[:i] + (mark,) + board[i + 1:] for i in range(9) if board[i] == "."]


def highest(board, alpha, beta):
    if score(board) is not None:
        return score(board)
    best = -9
    for after in moves(board, "X"):
        best = max(best, lowest(after, alpha, beta))
        if best >= beta:
            return best
        alpha = max(alpha, best)
    return best


def lowest(board, alpha, beta):
    if score(board) is not None:
        return score(board)
    best = 9
    for after in moves(board, "O"):
        best = min(best, highest(after, alpha, beta))
        if best <= alpha:
            return best
        beta = min(beta, best)
    return best


highest(tuple("XO......."), -9, 9)
`

// Guessing is neither a search nor a game tree. It reads numbers until one is 7.
const Guessing = `def judge(guess, secret):
    if guess == secret:
        return "right"
    return "too low" if guess < secret else "too high"


answer = None
while answer != "right":
    answer = judge(int(input("Guess: ")), 7)
    print(answer)
`
