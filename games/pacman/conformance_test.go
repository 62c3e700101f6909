package pacman

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

func courseMaze(t testing.TB, name string) string {
	return gametest.Conformance(t, "pacman", "layouts", name+".lay")
}

func openGame(t testing.TB, layout string, options map[string]string) *refereeState {
	return gametest.Prepare(t, Game{}, games.Setup{Layout: layout, Options: options}).Rules.Start(nil).(*refereeState)
}

type snapshot struct {
	Pacman                [2]int
	Ghosts                [][4]any
	Score, Food, Capsules int
	Outcome               string
}

func snap(t *refereeState) snapshot {
	s := t.state
	_, outcome := t.Standing(0)
	out := snapshot{[2]int{s.Pacman().X, s.Pacman().Y}, nil, s.Score(), len(s.Dots()), len(s.Capsules()), cmp.Or(string(outcome), "playing")}
	for _, g := range s.Ghosts() {
		out.Ghosts = append(out.Ghosts, [4]any{g.X, g.Y, g.Heading, g.Scared})
	}
	return out
}

type recording struct {
	ID, Layout, Ghost string
	Nghosts           int
	Start             snapshot
	Turns             []struct {
		snapshot
		Legal  []rules.Move
		Move   any
		Played rules.Move
	}
	RulingPlays rules.Move `json:"ruling_plays"`
}

func (r recording) open(t *testing.T) *refereeState {
	return openGame(t, courseMaze(t, r.Layout), map[string]string{"ghostagent": cmp.Or(r.Ghost, rules.Greedy), "nghosts": strconv.Itoa(r.Nghosts)})
}

func playAnswer(game *refereeState, answer any) {
	var move rules.Move
	if text, ok := answer.(string); ok && move.UnmarshalText([]byte(text)) == nil {
		answer = move
	}
	game.Play([]games.Action{answer}, nil)
}

func TestRecordedGamesReplayExactly(t *testing.T) {
	for _, r := range gametest.ReadJSON[recording](t, gametest.Conformance(t, "pacman", "traces.jsonl")) {
		game := r.open(t)
		if got, want := fmt.Sprint(snap(game)), fmt.Sprint(r.Start); got != want {
			t.Fatalf("%s starts at %s, want %s", r.ID, got, want)
		}
		for i, turn := range r.Turns {
			legal := game.state.Legal(0)
			playAnswer(game, turn.Move)
			got, want := fmt.Sprintf("%v %v %v", legal, game.played.Pacman, snap(game)), fmt.Sprintf("%v %v %v", turn.Legal, turn.Played, turn.snapshot)
			if got != want {
				t.Fatalf("%s, turn %d:\ngot  %s\nwant %s", r.ID, i+1, got, want)
			}
		}
	}
}

func TestAnIllegalMoveRepeatsPacmansOwnNotTheGhosts(t *testing.T) {
	for _, r := range gametest.ReadJSON[recording](t, gametest.Conformance(t, "pacman", "divergent.jsonl")) {
		game := r.open(t)
		for _, turn := range r.Turns {
			playAnswer(game, turn.Move)
		}
		if game.played.Pacman != r.RulingPlays {
			t.Errorf("%s: played %v, want %v", r.ID, game.played.Pacman, r.RulingPlays)
		}
	}
}

func TestRandomGhostHasTheRecordedDistribution(t *testing.T) {
	type row struct {
		Layout  string
		Roaming bool `json:"belief_mode"`
		P       float64
		Ghost   [2]int
		Heading rules.Move
		Moves   map[rules.Move]float64
	}
	for _, r := range gametest.ReadJSON[row](t, gametest.Conformance(t, "pacman", "rightrandy.jsonl")) {
		s := openGame(t, courseMaze(t, r.Layout), nil).state
		s.MayReverse, s.GhostStates = r.Roaming, []rules.GhostState{{X2: int16(2 * r.Ghost[0]), Y2: int16(2 * r.Ghost[1]), Heading: r.Heading}}
		for move, got := range rules.Eastward(s.LegalSet(1), r.P) {
			if math.Abs(got-r.Moves[rules.Move(move)]) > 1e-9 {
				t.Fatalf("%+v: %v has probability %v", r, rules.Move(move), got)
			}
		}
	}
}

func TestSearchesOnTheCoursesMazes(t *testing.T) {
	type expected struct {
		Search map[string]struct {
			Steps    int          `json:"optimal_steps"`
			Score    float64      `json:"optimal_score"`
			BFS      int64        `json:"bfs_expanded"`
			Early    int64        `json:"bfs_expanded_early_goal_test"`
			Farthest int64        `json:"astar_farthest_dot_expanded"`
			Moves    []rules.Move `json:"bfs_moves"`
		}
	}
	mostForAStar := map[string]int64{"small": 8, "medium": 255, "large": 196}
	for name, want := range gametest.ReadJSON[expected](t, gametest.Conformance(t, "pacman", "expected.json"))[0].Search {
		for agent, expanded := range map[string]int64{
			"bfs": want.BFS, "ucs": want.BFS, "astar:heuristic=zero": want.BFS, "bfs:goal=generation": want.Early,
			"astar:heuristic=farthest": want.Farthest, "astar": 0, "ids": 0, "idastar": 0, "ucs:cost=score": 0, "astar:cost=score": 0,
		} {
			r := gametest.Run(t, Game{}, games.Setup{Layout: courseMaze(t, name), Agents: []string{agent}})
			p := r.Players[0]
			if p.Outcome != games.Win || p.Score != want.Score || r.Steps != want.Steps {
				t.Errorf("%s on %s: %+v in %d steps, want a score of %v", agent, name, p, r.Steps, want.Score)
			}
			if expanded > 0 && *p.Expanded != expanded || agent == "astar" && *p.Expanded > mostForAStar[name] {
				t.Errorf("%s on %s expands %d nodes", agent, name, *p.Expanded)
			}
		}
		if got := movesOf(t, games.Setup{Layout: courseMaze(t, name), Agents: []string{"bfs"}}); !slices.Equal(got, want.Moves) {
			t.Errorf("bfs on %s plays %v, want %v", name, got, want.Moves)
		}
	}
}

func movesOf(t *testing.T, setup games.Setup) (moves []rules.Move) {
	match, err := gametest.Prepare(t, Game{}, setup).Start(games.Conduct{})
	for err == nil && !match.Over() {
		err = match.Step(t.Context(), games.StepInput{})
		moves = append(moves, match.State().(*refereeState).played.Pacman)
	}
	if err != nil {
		t.Fatal(err)
	}
	return moves
}
