package pacman

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
)

// table is a game in progress, as the referee sees it: the position, and the
// ghosts that reply to each of Pacman's moves.
type table struct {
	rules  *rules
	state  State
	played frame
}

// frame is the moves of one turn, and the score that they led to.
type frame struct {
	Pacman Move   `json:"pacman"`
	Ghosts []Move `json:"ghosts,omitempty"`
	Score  int    `json:"score"`
}

// String tells the frame in clauses, for the check.
func (f frame) String() string {
	say := "Pacman's move is " + f.Pacman.String()
	for i, move := range f.Ghosts {
		say += fmt.Sprintf("; ghost %d goes %v", i+1, move)
	}
	return fmt.Sprintf("%s; the score is %d", say, f.Score)
}

func (t *table) View(int) any { return t.state }
func (t *table) Over() bool   { return t.state.over() }
func (t *table) Frame() any   { return t.played }

func (t *table) Clone() games.State {
	clone := *t
	return &clone
}

func (t *table) Standing(int) (float64, games.Outcome) {
	return float64(t.state.score), t.state.outcome()
}

// Play is one turn. In place of an illegal move Pacman repeats his last if he can,
// and otherwise stops.
func (t *table) Play(actions []games.Action, world *rand.Rand) (remarks []games.Remark) {
	move, isMove := actions[0].(Move)
	if legal := t.state.legal(0); !isMove || !legal.has(move) {
		if move = t.played.Pacman; !legal.has(move) {
			move = Stop
		}
		if actions[0] != nil { // the referee has reported the fault behind a nil
			remarks = games.Remarks(0, games.Illegal, fmt.Sprintf("Illegal move %v; Pacman plays %v instead.", actions[0], move))
		}
	}
	t.turn(move, func(i int) Move { return t.rules.ghosts.choose(t.state, i, world) })
	return remarks
}

// turn plays Pacman's move and then each ghost's, until the game ends or a move is
// illegal. It reports whether none was.
func (t *table) turn(pacman Move, ghost func(i int) Move) (legal bool) {
	t.played = frame{Pacman: pacman}
	t.state, legal = t.state.Next(0, pacman)
	for i := 0; i < len(t.state.ghosts) && legal && !t.state.over(); i++ {
		t.played.Ghosts = append(t.played.Ghosts, ghost(i))
		t.state, legal = t.state.Next(i+1, t.played.Ghosts[i])
	}
	t.played.Score = t.state.Score()
	return legal
}

func (t *table) Redo(data json.RawMessage) error {
	var f frame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	legal := t.turn(f.Pacman, func(i int) Move {
		if i < len(f.Ghosts) {
			return f.Ghosts[i]
		}
		return Stop
	})
	if !legal || len(f.Ghosts) != len(t.played.Ghosts) || f.Score != t.played.Score {
		return errors.New("these moves and this score cannot follow the turn before")
	}
	return nil
}

func (t *table) Scene() scene.Scene {
	if t.rules.hidden && !t.Over() {
		return hideGhosts(t.state.scene())
	}
	return t.state.scene()
}

// Position is as for diagnose.State.
func (t *table) Position() (State, Move) { return t.state, t.played.Pacman }
