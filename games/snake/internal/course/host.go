// Package course hosts programs written for MLGame, and has its flags and its form of record.
package course

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/snake/internal/agents"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

//go:embed python/*.py python/fallback/mlgame/*.py python/fallback/mlgame/*/*.py python/fallback/games/snake/game/*.py starter/*.py
var pythonFiles embed.FS

// MLGame is the course's interface for programs.
var MLGame = &games.Course{
	Name: "MLGame", Flags: courseFlags,
	Summary: "a file with a class MLPlay", Defines: regexp.MustCompile(`(?m)^(class\s+MLPlay\b|MLPlay\s*=|def\s+ml_loop\b)`),
	Starter: pythonFiles, Entry: "ml_play.py",
}

// maxProgramHunger is how many frames for each cell of the board a program may go without a meal.
// Even one that moves at random eats sooner.
const maxProgramHunger = 100

// roundsOption follows a Python agent's path and a colon.
var roundsOption = games.Option{
	Name: "rounds", Type: games.Whole, Default: "1", Min: 1, Max: 1_000_000,
	Help: "how many rounds one MLPlay plays; the last is the game that is shown and scored",
}

// Rounds returns how many rounds a program is to play.
func Rounds(p *games.Program) (int, error) {
	values, err := games.ParseSettings("a Python agent", []games.Option{roundsOption}, p.Settings)
	return values.Int(roundsOption.Name), err
}

// programSetup is what a program is told once: the board's size, in pixels as the scenes are.
type programSetup struct {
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

// finalView is the view of a position after which its round ends, by the rules or by a limit.
type finalView struct{ *rules.State }

func programView(view any, standIn bool) any {
	status := "GAME_ALIVE"
	if final, ends := view.(finalView); ends {
		view = final.State
		status = "GAME_OVER"
	}
	s := view.(*rules.State)
	if standIn && s.Frame() > 0 {
		pixels := func(c rules.Cell) [2]int { return [2]int{10 * c.X, 10 * c.Y} }
		return sceneChange{s.Frame(), status, pixels(s.Head()), s.Segments() - 1, pixels(s.Food())}
	}
	info := s.SceneInfo()
	info.Status = status
	return info
}

// nonStringAnswer describes an answer that is no string, for the remark on it.
type nonStringAnswer string

func (a nonStringAnswer) GoString() string { return string(a) }

// parseCommand leaves it to the referee to say what an answer means.
func parseCommand(_ *games.Turn, answer json.RawMessage) (games.Action, error) {
	const longest = 80
	var command *string
	if len(answer) > 0 && json.Unmarshal(answer, &command) != nil {
		described := struct{ Python string }{string(answer)}
		_ = json.Unmarshal(answer, &described) // the stand-in says how Python writes it
		return nonStringAnswer(fmt.Sprintf("%.*s", longest, described.Python)), nil
	}
	if command == nil {
		return nil, nil
	}
	return fmt.Sprintf("%.*s", longest, *command), nil
}

// program is a program at the seat. Before the match it plays any earlier rounds.
type program struct {
	*external.Agent
	start     func(*rand.Rand) games.State
	seat      games.Seat
	rounds    int // that are still to be played, with the match
	foodTimer agents.FoodTimer
}

var _ games.Finisher = (*program)(nil)

// NewAgent seats a program. Start begins each of its earlier rounds.
func NewAgent(seat games.Seat, b *rules.Board, start func(*rand.Rand) games.State) (games.Agent, error) {
	rounds, err := Rounds(&seat.Process.Program)
	if err != nil {
		return nil, err
	}
	agent, err := external.New(seat, external.Dialect{
		StandIn: pythonFiles, Entry: "frontier_snake", Setup: programSetup{10 * b.Width, 10 * b.Height},
		View:   func(turn *games.Turn) any { return programView(turn.View, seat.Process.Path != "") },
		Action: parseCommand,
	})
	return &program{Agent: agent, start: start, seat: seat, rounds: rounds}, err
}

func (p *program) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	turn.Effort.Unobserved = turn.Effort.Unobserved || p.rounds > 1
	for round := 1; p.rounds > 1; round++ {
		if err := p.playRound(ctx); err != nil {
			if quit, ok := errors.AsType[*games.Quit](err); ok {
				quit.Reason = fmt.Sprintf("in round %d %s", round, quit.Reason)
			}
			return nil, err
		}
		p.rounds--
	}
	if reason := p.foodTimer.Check(turn.View.(*rules.State), maxProgramHunger); reason != nil {
		return nil, &games.Quit{Outcome: games.Limit, Reason: errors.Join(reason, p.Finish(ctx, turn)).Error()}
	}
	return p.Agent.Act(ctx, turn)
}

func (p *program) Finish(ctx context.Context, turn *games.Turn) error {
	return p.Agent.Finish(ctx, &games.Turn{View: finalView{turn.View.(*rules.State)}, Effort: turn.Effort})
}

// playRound plays a round that is neither kept nor timed, and prints its score as the course does.
func (p *program) playRound(ctx context.Context) error {
	game := p.start(p.seat.Random)
	s := game.View(0).(*rules.State) // which each step changes in place
	turn := &games.Turn{View: s, Effort: &games.Effort{}}
	for !s.Over() && p.foodTimer.Check(s, maxProgramHunger) == nil {
		action, err := p.Agent.Act(ctx, turn)
		if err != nil {
			return err
		}
		game.Play([]games.Action{action}, p.seat.Random)
	}
	turn.View = finalView{s}
	if _, err := p.Agent.Act(ctx, turn); err != nil {
		return err
	}
	p.seat.Process.Print(fmt.Sprintf("Score: %d\n", s.Score()))
	return nil
}
