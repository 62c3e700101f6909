package pacman

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

// refereeState is a game in progress, as the referee sees it: the position, and the
// ghosts that reply to each of Pacman's moves.
type refereeState struct {
	rules  *plainRules
	state  rules.State
	played frame
}

// frame is the moves of one turn, and the score that they led to.
type frame struct {
	Pacman rules.Move   `json:"pacman"`
	Ghosts []rules.Move `json:"ghosts,omitempty"`
	Score  int          `json:"score"`
}

// String tells the frame in clauses, for the check.
func (f frame) String() string {
	say := "Pacman's move is " + f.Pacman.String()
	for i, move := range f.Ghosts {
		say += fmt.Sprintf("; ghost %d goes %v", i+1, move)
	}
	return fmt.Sprintf("%s; the score is %d", say, f.Score)
}

// withReadings tells a frame, and then the reading of each ghost.
func withReadings[R any](f frame, readings []R) string {
	say := f.String()
	for i, reading := range readings {
		say += fmt.Sprintf("; the reading of ghost %d is %v", i+1, reading)
	}
	return say
}

// ghostMove returns the recorded move of a ghost, or Stop if there is none.
func (f frame) ghostMove(ghost int) rules.Move {
	if ghost < len(f.Ghosts) {
		return f.Ghosts[ghost]
	}
	return rules.Stop
}

// check refuses a recorded frame unless its moves were legal, and have been played to the same score.
func (f frame) check(played frame, legal bool) error {
	if !legal || len(f.Ghosts) != len(played.Ghosts) || f.Score != played.Score {
		return errors.New("these moves and this score cannot follow the turn before")
	}
	return nil
}

func (t *refereeState) View(int) any { return t.state }
func (t *refereeState) Over() bool   { return t.state.Over() }
func (t *refereeState) Frame() any   { return t.played }

func (t *refereeState) Clone() games.State { return new(*t) }

func (t *refereeState) Standing(int) (float64, games.Outcome) {
	return float64(t.state.Points), t.state.Outcome()
}

// Play is one turn. In place of an illegal move Pacman repeats his last if he can,
// and otherwise stops.
func (t *refereeState) Play(actions []games.Action, world *rand.Rand) (remarks []games.Remark) {
	move, isMove := actions[0].(rules.Move)
	if legal := t.state.LegalSet(0); !isMove || !legal.Has(move) {
		move = t.played.Pacman
		if !legal.Has(move) {
			move = rules.Stop
		}
		if actions[0] != nil { // the referee has reported the fault behind a nil
			remarks = games.Remarks(0, games.Illegal, fmt.Sprintf("Illegal move %v; Pacman plays %v instead.", actions[0], move))
		}
	}
	t.turn(move, func(i int) rules.Move { return t.rules.Policy.Choose(t.state, i, world) })
	return remarks
}

// turn plays Pacman's move and then each ghost's, until the game ends or a move is
// illegal. It reports whether none was.
func (t *refereeState) turn(pacman rules.Move, ghost func(i int) rules.Move) (legal bool) {
	t.played = frame{Pacman: pacman}
	t.state, legal = t.state.Next(0, pacman)
	for i := 0; i < len(t.state.GhostStates) && legal && !t.state.Over(); i++ {
		t.played.Ghosts = append(t.played.Ghosts, ghost(i))
		t.state, legal = t.state.Next(i+1, t.played.Ghosts[i])
	}
	t.played.Score = t.state.Score()
	return legal
}

func (t *refereeState) Redo(data json.RawMessage) error {
	var f frame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	legal := t.turn(f.Pacman, f.ghostMove)
	return f.check(t.played, legal)
}

func (t *refereeState) Scene() scene.Scene {
	if t.rules.hidden && !t.Over() {
		return hideGhosts(t.state.Scene())
	}
	return t.state.Scene()
}

// Position is as for diagnose.State.
func (t *refereeState) Position() (rules.State, rules.Move) { return t.state, t.played.Pacman }

// beliefRules is what the two belief modes share: the ghosts start anywhere, and a filter is measured.
type beliefRules struct {
	*plainRules
	mapEvery int
	setUp    func(starts []rules.Cell) games.State
}

// Start puts each hidden ghost on any of the free cells but Pacman's. Two may share one.
func (r *beliefRules) Start(world *rand.Rand) games.State {
	m := r.Initial.Maze()
	free := agents.NewCellSpace(m, func(c rules.Cell) bool { return m.Wall(c) || c == r.Initial.Pacman() }).Cells
	return r.setUp(xslices.Map(r.Initial.GhostStates, func(rules.GhostState) rules.Cell { return free[world.IntN(len(free))] }))
}

// Resume takes the starts from a record's first frame, and refuses those that could not be drawn.
func (r *beliefRules) Resume(data json.RawMessage) (games.State, error) {
	var f struct {
		frame
		Starts [][2]int `json:"starts"`
	}
	if err := json.Unmarshal(data, &f); err != nil {
		return nil, err
	}
	starts := wire.CellsOf(f.Starts)
	if len(starts) != len(r.Initial.GhostStates) || slices.ContainsFunc(starts, r.Initial.Maze().Wall) || slices.Contains(starts, r.Initial.Pacman()) {
		return nil, errors.New("the ghosts cannot start there")
	}
	return r.setUp(starts), nil
}
