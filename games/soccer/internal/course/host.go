// Package course hosts teams that were written for the original 2D Soccer Simulation.
package course

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/soccer/internal/rules"
	"github.com/frontier/frontier/layouts/input"
)

//go:embed python/*.py python/fallback/*/*.py starter/*/*.py
var pythonFiles embed.FS

// Course describes the teams that it hosts.
var Course = &games.Course{
	Name:    "2D Soccer Simulation",
	Summary: "a team's file with a function play, such as team1/team1.py",
	Starter: pythonFiles, Entry: "team1/team1.py",
	Defines: regexp.MustCompile(`(?m)^(def\s+play\b|play\s*=)`), Packages: true,
}

// Overtime is how long a team's late calls may run on in one match. The original waits for
// every one, so a team may spend its first cycle on filling a table. Only tests change it.
var Overtime = 10 * time.Second

// constants is what a program is told once: the original's constants, by the module that has them.
var constants = map[string]map[string]int{
	"game": {
		"PLAYER_COUNT": rules.TeamSize, "FRICTION": rules.Friction, "MAX_PLAYER_SPEED": rules.MaxSpeed, "MAX_KICK_POWER": rules.MaxPower,
		"ALLOWED_PLAYERS_IN_PENALTY_AREA_NUMBER": rules.AreaLimit, "PENALTY_ARIA_BAN_CYCLES": rules.AreaBan, // so spelt in the original
		"ALLOWED_PLAYERS_AROUND_BALL_NUMBER": rules.CrowdLimit, "ALLOWED_PLAYERS_AROUND_BALL_RADIUS": rules.CrowdRadius, "BALL_CROWDED_BAN_CYCLES": rules.CrowdBan,
		"PENALTY_AREA_BAN_CYCLES": rules.AreaBan, "BALL_CROWD_BAN_CYCLES": rules.CrowdBan, // the protocol's names, which the original lacks
	},
	"size": {
		"FOOTBALL_PITCH_WIDTH": 2 * rules.HalfLength, "FOOTBALL_PITCH_HEIGHT": 2 * rules.HalfWidth,
		"GOAL_WIDTH": 2 * rules.GoalPost, "GOAL_DEPTH": rules.EndWall - rules.GoalLine,
		"PENALTY_AREA_WIDTH": rules.HalfLength - rules.AreaLine, "PENALTY_AREA_HEIGHT": 2 * rules.AreaSide,
		"PLAYER_RADIUS": rules.PlayerRadius, "BALL_RADIUS": rules.BallRadius,
	},
}

// CheckProgram refuses a program with options, of which there are none.
func CheckProgram(agent games.AgentInfo) error {
	if agent.Program != nil && agent.Program.Settings != "" {
		return input.Errorf("%s: a Python team takes no options; leave out the colon and what follows it", agent.Name)
	}
	return nil
}

// hostedTeam is a team in another process. A late, failed or senseless answer costs it that cycle.
type hostedTeam struct{ *external.Agent }

var _ games.Finisher = hostedTeam{}

// NewAgent returns the agent that runs a seat's program.
func NewAgent(seat games.Seat) (games.Agent, error) {
	agent, err := external.New(seat, external.Dialect{
		StandIn: pythonFiles, Entry: "frontier_soccer", Setup: constants, SurvivesFaults: true, Overtime: Overtime,
		Action: readDecisions,
	})
	return hostedTeam{agent}, err
}

// Act gives up the match for a team that cannot even be loaded.
func (t hostedTeam) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	action, err := t.Agent.Act(ctx, turn)
	if _, unloaded := errors.AsType[*external.LoadError](err); unloaded && turn.View.(rules.View).Cycle == 1 {
		return nil, &games.Quit{Outcome: games.Failed, Reason: err.Error(), Cause: err}
	}
	return action, err
}

func readDecisions(_ *games.Turn, answer json.RawMessage) (games.Action, error) {
	var list []rules.Decision
	if !bytes.HasPrefix(answer, []byte("[")) || json.Unmarshal(answer, &list) != nil {
		return nil, fmt.Errorf("answered %.80q, which is no list of decisions", answer)
	}
	if i := slices.IndexFunc(list, func(d rules.Decision) bool { return !d.WellFormed() }); i >= 0 {
		return nil, malformed{fmt.Errorf("sent a malformed decision: %s", list[i].Fault()), list}
	}
	return list, nil
}

// malformed is the fault of a list that is played all the same, less the decisions that the rules refuse.
type malformed struct {
	error
	list []rules.Decision
}

var _ games.PartialFault = malformed{}

func (m malformed) Played() games.Action { return m.list }
