package snake

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/lens"
)

//go:embed python/*.py python/fallback/mlgame/*.py python/fallback/mlgame/*/*.py python/fallback/games/snake/game/*.py starter/*.py
var pythonFiles embed.FS

var course = &games.Course{
	Name: "MLGame", Flags: courseFlags,
	Summary: "a file with a class MLPlay", Defines: regexp.MustCompile(`(?m)^(class\s+MLPlay\b|MLPlay\s*=|def\s+ml_loop\b)`),
	Starter: pythonFiles, Entry: "ml_play.py",
}

// guestFamine is as famine, for a program. Even one that wanders at random eats sooner.
const guestFamine = 100

// roundsOption follows a Python agent's path and a colon.
var roundsOption = games.Option{
	Name: "rounds", Type: games.Whole, Default: "1", Min: 1, Max: 1_000_000,
	Help: "how many rounds one MLPlay plays; the last is the game that is shown and scored",
}

// roundsOf returns how many rounds a program is to play.
func roundsOf(p *games.Program) (int, error) {
	values, err := games.ParseSettings("a Python agent", []games.Option{roundsOption}, p.Settings)
	if err != nil {
		return 0, err
	}
	return values.Int(roundsOption.Name), nil
}

// guestSetup is what a program is told once: the board's size, in pixels as the scenes are.
type guestSetup struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// sceneChange is a scene after a round's first, as the stand-in gets it. The body follows
// from the scene before, so a frame costs the same at any length.
type sceneChange struct {
	Frame  int    `json:"frame"`
	Status string `json:"status"`
	Head   [2]int `json:"snake_head"`
	Length int    `json:"length"` // of the body
	Food   [2]int `json:"food"`
}

// last is the view of a position after which its round ends, by the rules or by a limit.
type last struct{ *State }

func guestView(view any, standIn bool) any {
	status := "GAME_ALIVE"
	if final, ends := view.(last); ends {
		view, status = final.State, "GAME_OVER"
	}
	s := view.(*State)
	if standIn && s.frame > 0 {
		pixels := func(c Cell) [2]int { return [2]int{10 * c.X, 10 * c.Y} }
		return sceneChange{s.frame, status, pixels(s.Head()), s.size() - 1, pixels(s.Food())}
	}
	scene := s.SceneInfo()
	scene.Status = status
	return scene
}

// oddAnswer describes an answer that is no string, for the remark on it.
type oddAnswer string

func (a oddAnswer) GoString() string { return string(a) }

// guestCommand leaves it to the table to say what an answer means.
func guestCommand(_ *games.Turn, answer json.RawMessage) (games.Action, error) {
	const longest = 80
	var command *string
	if len(answer) > 0 && json.Unmarshal(answer, &command) != nil {
		described := struct{ Python string }{string(answer)}
		_ = json.Unmarshal(answer, &described) // the stand-in says how Python writes it
		return oddAnswer(fmt.Sprintf("%.*s", longest, described.Python)), nil
	}
	if command == nil {
		return nil, nil
	}
	return fmt.Sprintf("%.*s", longest, *command), nil
}

// guest is a program at the seat. Before the match it plays any earlier rounds.
type guest struct {
	*external.Agent
	rules        *rules
	seat         games.Seat
	rounds       int // that are still to be played, with the match
	score, fedAt int
}

func (r *rules) guest(seat games.Seat) (games.Agent, error) {
	rounds, err := roundsOf(&seat.Process.Program)
	if err != nil {
		return nil, err
	}
	agent, err := external.New(seat, external.Dialect{
		StandIn: pythonFiles, Entry: "frontier_snake", Setup: guestSetup{10 * r.start.width, 10 * r.start.height},
		View:   func(turn *games.Turn) any { return guestView(turn.View, seat.Process.Path != "") },
		Action: guestCommand,
	})
	if err != nil {
		return nil, err
	}
	return &guest{Agent: agent, rules: r, seat: seat, rounds: rounds}, nil
}

func (g *guest) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	turn.Effort.Unobserved = turn.Effort.Unobserved || g.rounds > 1
	for round := 1; g.rounds > 1; round, g.rounds = round+1, g.rounds-1 {
		if err := g.playRound(ctx); err != nil {
			if quit, ok := errors.AsType[*games.Quit](err); ok {
				quit.Reason = fmt.Sprintf("in round %d %s", round, quit.Reason)
			}
			return nil, err
		}
	}
	if s := turn.View.(*State); g.starves(s) {
		reason := fmt.Errorf("went round for %s without a meal", lens.Plural(s.frame-g.fedAt, "frame"))
		return nil, &games.Quit{Outcome: games.Limit, Reason: errors.Join(reason, g.Finish(ctx, turn)).Error()}
	}
	return g.Agent.Act(ctx, turn)
}

func (g *guest) Finish(ctx context.Context, turn *games.Turn) error {
	return g.Agent.Finish(ctx, &games.Turn{View: last{turn.View.(*State)}, Effort: turn.Effort})
}

// starves is to be called at every frame.
func (g *guest) starves(s *State) bool {
	if s.frame == 0 || s.Score() != g.score {
		g.score, g.fedAt = s.Score(), s.frame
	}
	return s.frame-g.fedAt >= guestFamine*len(s.cells)
}

// playRound plays a round that is neither kept nor timed, and prints its score as the course does.
func (g *guest) playRound(ctx context.Context) error {
	t := g.rules.Start(g.seat.Random).(*table)
	turn := &games.Turn{View: t.state, Effort: &games.Effort{}}
	for !t.Over() && !g.starves(t.state) {
		action, err := g.Agent.Act(ctx, turn)
		if err != nil {
			return err
		}
		t.Play([]games.Action{action}, g.seat.Random)
	}
	turn.View = last{t.state}
	if _, err := g.Agent.Act(ctx, turn); err != nil {
		return err
	}
	g.seat.Process.Print(fmt.Sprintf("Score: %d\n", t.state.Score()))
	return nil
}
