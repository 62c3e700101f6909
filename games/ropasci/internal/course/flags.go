package course

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts/input"
)

var (
	// CPUBudget is the option that limits a Player's processor time.
	CPUBudget = games.Option{
		Name: "cpu-budget", Type: games.Number, Default: "0", Max: 1_000_000, Choices: []string{"0", "60"},
		Help: "the seconds of processor time that a program of your own has for a two-player game; 0 for no limit",
	}
	memoryBudget = games.Option{
		Name: "memory-budget", Type: games.Number, Default: "0", Max: 1_000_000, Choices: []string{"0", "100"},
		Help: "the MB that a program of your own may take (a Player's imports are free); 0 for no limit but 2 GiB",
	}

	// Options are the game's options, which are all budgets of a program.
	Options = []games.Option{CPUBudget, memoryBudget}
)

// courseFlags are the flags of the course's referee.
var courseFlags = []games.Flag{
	budgetFlag("time", CPUBudget, "60", "`seconds`"),
	budgetFlag("space", memoryBudget, "100", "`MB`"),
	{Name: "logfile", Short: "l", Help: "write the actions and the result to this `file`, as the course's referee does", Save: SaveLog},
}

func budgetFlag(name string, o games.Option, bare, unit string) games.Flag {
	return games.Flag{
		Name: name, Short: name[:1], Bare: bare, SameAs: o.Name, Help: "the course's name for --" + o.Name + ", in " + unit,
		Apply: func(s *games.Setup, value string) error {
			*s = s.With(map[string]string{o.Name: value})
			return nil
		},
	}
}

// SaveLog writes a game as the course's referee logs it, and a puzzle as a solution.
func SaveLog(r *games.Record, path string) (string, error) {
	if !isLog(string(input.Head(path))) {
		return "", input.At(path, 0, "this file is no log, so it is not replaced; name a new one, such as game.log")
	}
	var lines []string
	var solution [][]rules.Action
	spaced := strings.NewReplacer(",", ", ")
	for step := 1; step <= r.Steps(); step++ {
		// A step that was forfeited adds no turn.
		switch view := r.At(step).View(0).(type) {
		case rules.Puzzle:
			if view.Turns() == step {
				solution = append(solution, view.Last)
			}
		case rules.Duel:
			for side := range rules.Side(2) {
				if view.Turns() == step {
					lines = append(lines, fmt.Sprintf("turn %d: %v: %s", step, side, spaced.Replace(view.Last(side).String())))
				}
			}
		}
	}
	end := r.At(r.Steps())
	if d, isDuel := end.View(0).(rules.Duel); isDuel && end.Over() {
		lines = append(lines, cmp.Or(d.Ending().String(), forfeitText(r.Result())))
	}
	if err := input.ReplaceFile(path, []byte(strings.Join(slices.Concat(lines, rules.WriteSolution(solution), []string{""}), "\n"))); err != nil {
		return "", fmt.Errorf("cannot write the log %s: %w", path, input.WithoutPath(err))
	}
	return path, nil
}

// isLog reports whether a file that begins so is empty or a log, also one of a game forfeited in its first turn.
func isLog(head string) bool {
	head = strings.TrimSpace(strings.ToLower(head))
	return head == "" || strings.HasPrefix(head, "turn 1: ") || strings.HasPrefix(head, "error: ") && !strings.Contains(head, "\n")
}

// forfeitText returns what the course's referee says of the loser's offence.
func forfeitText(r games.Result) string {
	loser := r.Players[rules.Upper]
	if loser.Outcome != games.Loss {
		loser = r.Players[rules.Lower]
	}
	switch note, _, _ := strings.Cut(loser.Note, "\n"); {
	case strings.Contains(note, overBudget):
		return "error: resource limit exceeded!"
	case note == "" || strings.Contains(note, invalidAction):
		return "error: invalid action!"
	default:
		return "error: " + note
	}
}
