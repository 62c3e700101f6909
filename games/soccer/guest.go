package soccer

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
	"github.com/frontier/frontier/layouts/input"
)

//go:embed python/*.py python/fallback/*/*.py starter/*/*.py
var pythonFiles embed.FS

var course = &games.Course{
	Name:    "2D Soccer Simulation",
	Summary: "a team's file with a function play, such as team1/team1.py",
	Starter: pythonFiles, Entry: "team1/team1.py",
	Defines: regexp.MustCompile(`(?m)^(def\s+play\b|play\s*=)`), Packages: true,
}

// overtime is how long a team's late calls may run on in one match. The original waits
// for every one, so a team may spend its first cycle on filling a table.
var overtime = 10 * time.Second

// guestSetup is what a program is told once: the original's constants, by the module that has them.
var guestSetup = map[string]map[string]int{
	"game": {
		"PLAYER_COUNT": teamSize, "FRICTION": friction, "MAX_PLAYER_SPEED": maxSpeed, "MAX_KICK_POWER": maxPower,
		"ALLOWED_PLAYERS_IN_PENALTY_AREA_NUMBER": areaLimit, "PENALTY_ARIA_BAN_CYCLES": areaBan, // so spelt in the original
		"ALLOWED_PLAYERS_AROUND_BALL_NUMBER": crowdLimit, "ALLOWED_PLAYERS_AROUND_BALL_RADIUS": crowdRadius, "BALL_CROWDED_BAN_CYCLES": crowdBan,
		"PENALTY_AREA_BAN_CYCLES": areaBan, "BALL_CROWD_BAN_CYCLES": crowdBan, // the protocol's names, which the original lacks
	},
	"size": {
		"FOOTBALL_PITCH_WIDTH": 2 * halfLength, "FOOTBALL_PITCH_HEIGHT": 2 * halfWidth,
		"GOAL_WIDTH": 2 * goalPost, "GOAL_DEPTH": endWall - goalLine,
		"PENALTY_AREA_WIDTH": halfLength - areaLine, "PENALTY_AREA_HEIGHT": 2 * areaSide,
		"PLAYER_RADIUS": playerRadius, "BALL_RADIUS": ballRadius,
	},
}

// checkProgram refuses a program with options, of which there are none.
func checkProgram(agent games.AgentInfo) error {
	if agent.Program != nil && agent.Program.Settings != "" {
		return input.Errorf("%s: a Python team takes no options; leave out the colon and what follows it", agent.Name)
	}
	return nil
}

// guest is a team in another process. A late, failed or senseless answer costs it that cycle.
type guest struct{ *external.Agent }

func newGuest(seat games.Seat) (games.Agent, error) {
	agent, err := external.New(seat, external.Dialect{
		StandIn: pythonFiles, Entry: "frontier_soccer", Setup: guestSetup, Forgiving: true, Overtime: overtime,
		View: func(turn *games.Turn) any { return turn.View }, Action: guestDecisions,
	})
	if err != nil {
		return nil, err
	}
	return guest{agent}, nil
}

// Act gives up the match for a team that cannot even be loaded.
func (g guest) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	action, err := g.Agent.Act(ctx, turn)
	if _, unloaded := errors.AsType[*external.LoadError](err); unloaded && turn.View.(View).Cycle == 1 {
		return nil, &games.Quit{Outcome: games.Failed, Reason: err.Error(), Cause: err}
	}
	return action, err
}

func guestDecisions(_ *games.Turn, answer json.RawMessage) (games.Action, error) {
	var list []Decision
	if !bytes.HasPrefix(answer, []byte("[")) || json.Unmarshal(answer, &list) != nil {
		return nil, fmt.Errorf("answered %.80q, which is no list of decisions", answer)
	}
	if i := slices.IndexFunc(list, func(d Decision) bool { return !d.wellFormed() }); i >= 0 {
		return nil, malformed{fmt.Errorf("sent a malformed decision: %s", list[i].fault()), list}
	}
	return list, nil
}

// malformed is the fault of a list that is played all the same, less the decisions that the rules refuse.
type malformed struct {
	error
	list []Decision
}

func (m malformed) Played() games.Action { return m.list }
