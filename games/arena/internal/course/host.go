// Package course hosts bots written for SnakePVP.
package course

import (
	"embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/layouts/input"
)

const (
	decisionLimit = 100 * time.Millisecond
	// overtime lets a first tick finish its imports, which would not survive an interruption.
	overtime = 3 * time.Second
	// MaxLate is how many ticks in a row a bot may be late before it is taken to hang.
	MaxLate = 100
)

//go:embed python/*.py python/fallback/*.py starter/*.py
var pythonFiles embed.FS

// SnakePVP is the course's interface for programs.
var SnakePVP = &games.Course{
	Name:    "SnakePVP",
	Summary: "a script that begins with #bot", TimeLimit: decisionLimit,
	Starter: pythonFiles, Entry: "ai_mine.py", InFolder: botsIn,
	Defines: regexp.MustCompile(`^#bot`),
}

// botsIn returns the files that the course would load from a folder: ai*.py and ais/ai*.py.
func botsIn(folder string) (paths []string) {
	for _, dir := range []string{folder, filepath.Join(folder, "ais")} {
		entries, _ := os.ReadDir(dir) // what is no folder holds no bots
		for _, entry := range entries {
			if isBot, _ := filepath.Match("ai*.py", entry.Name()); isBot && !entry.IsDir() {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return paths
}

// SeatBots checks the programs among agents, and gives a seat to each bot of a folder.
func SeatBots(info games.Info, agents []string) (seated []string, err error) {
	for _, spec := range agents {
		found := []string{spec}
		agent, _, _ := info.Agent(spec) // Prepare reports a bad one
		if spec != "" && agent.Program != nil {
			if agent.Program.Settings != "" {
				return nil, input.Errorf("%s: a bot takes no options", spec)
			}
			if input.IsFolder(agent.Program.Path) {
				found = botsIn(spec)
				if found == nil {
					return nil, input.At(spec, 0, "a folder stands for its ai*.py and ais/ai*.py, and this one has none; name the bot's file")
				}
			}
		}
		seated = append(seated, found...)
	}
	return seated, nil
}

// programSetup is what a program is told once.
type programSetup struct {
	Width  int      `json:"width"`
	Height int      `json:"height"`
	Names  []string `json:"names"` // by seat
}

// NewAgent seats a program.
func NewAgent(info games.Info, seat games.Seat) (games.Agent, error) {
	setup := programSetup{Width: rules.Side, Height: rules.Side}
	for _, name := range seat.Process.Agents {
		if agent, _, _ := info.Agent(name); agent.Program != nil && agent.Program.Path != "" {
			file := filepath.Base(agent.Program.Path)
			name = strings.TrimSuffix(file, filepath.Ext(file))
		}
		setup.Names = append(setup.Names, name)
	}
	return external.New(seat, external.Dialect{
		StandIn: pythonFiles, Entry: "frontier_arena", Setup: setup,
		View:           func(turn *games.Turn) any { return turn.View.(rules.View).World() },
		Action:         parseDirection,
		SurvivesFaults: true, Overtime: overtime, MaxLateAnswers: MaxLate, Replacement: rules.Up,
	})
}

func parseDirection(_ *games.Turn, answer json.RawMessage) (games.Action, error) {
	var d *rules.Direction
	if len(answer) > 0 && json.Unmarshal(answer, &d) != nil {
		return nil, fmt.Errorf("answered %.80s, which is not one of UP, DOWN, LEFT, RIGHT and null", answer)
	}
	if d == nil {
		return nil, nil
	}
	return *d, nil
}
