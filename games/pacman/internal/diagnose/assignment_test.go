package diagnose_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman"
)

const (
	// ringMaze has so many paths that a minimax without a table does not finish, but few positions.
	ringMaze = "%%%%%%%\n%  . G%\n% % %P%\n%  . .%\n%%%%%%%\n"
	// In hookMaze the way to the dot leads away from it for longer than a short search sees.
	hookMaze = "%%%%%%%%/%G_%P%.%/%%%%_%_%/%%%%_%_%/%%%%_%_%/%%%%___%/%%%%%%%%"
	// In guardedMaze the ghost stands in the only corridor.
	guardedMaze = "%%%%%%%%/%P__G_.%/%%%%%%%%"
)

// inCourseFolder writes an agent beside a course's folder that holds mazes, given as names and texts.
func inCourseFolder(t *testing.T, name, source string, mazes ...string) string {
	t.Helper()
	agent := gametest.WriteFiles(t, name, source)
	folder := filepath.Join(filepath.Dir(agent), "pacman_module", "layouts")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	for maze := range slices.Chunk(mazes, 2) {
		if err := os.WriteFile(filepath.Join(folder, maze[0]+".lay"), []byte(strings.ReplaceAll(maze[1], "/", "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return agent
}

func TestAnAgentIsClearedOnlyIfItDoesItsJob(t *testing.T) {
	gametest.NeedPython(t)
	first, third := studentAgents(t, "first"), studentAgents(t, "third")
	plain, tabled, shallow := third["correct/path/minimax.py"], third["correct/table/minimax.py"], first["correct/four-plies/hminimax.py"]
	const pacer = "class PacmanAgent:\n    def get_action(self, state):\n        return max(move for move in state.getLegalActions() if move != 'Stop')\n"
	easy := "%%%%%%%/%G_%P.%/%%%%%%%"
	course := []string{"small_adv", easy, "medium_adv", hookMaze, "large_adv", easy}
	for name, c := range map[string]struct {
		agent, layout, edition string
		verdict                games.Verdict
		cause, fact            string
	}{
		"no table, in the course's maze": {
			agent: inCourseFolder(t, "minimax.py", plain, "small_adv", ringMaze), verdict: games.Faulty, cause: "no-table",
			fact: "On the course's small_adv against greedy it never moves",
		},
		"a table, in the course's maze": {
			agent: inCourseFolder(t, "minimax.py", tabled, "small_adv", ringMaze), verdict: games.Passed, fact: "It wins on the course's small_adv",
		},
		"no table, in our maze": {
			agent: inCourseFolder(t, "minimax.py", plain), verdict: games.Skipped, cause: "no-table", fact: "the course's maze may be easier",
		},
		"circles in the course's second maze": {
			agent: inCourseFolder(t, "hminimax0.py", shallow, course...), edition: "2020", verdict: games.Faulty, cause: "short-sight",
			fact: "On the course's medium_adv against greedy it goes round in circles",
		},
		"a heuristic that the handout lets fail": {
			agent: inCourseFolder(t, "hminimax2.py", shallow, course...), edition: "2020", verdict: games.Skipped, cause: "short-sight", fact: "the handout lets",
		},
		"circles in the maze that was named": {
			agent: inCourseFolder(t, "hminimax.py", shallow), layout: hookMaze, verdict: games.Faulty, cause: "short-sight", fact: "circles: after 50",
		},
		"no agent could win": {
			agent: inCourseFolder(t, "hminimax.py", shallow), layout: guardedMaze, verdict: games.Skipped, fact: "no sure way to win",
		},
		"no search, and circles": {
			agent: inCourseFolder(t, "agent.py", pacer), layout: "%%%%%%/%P__.%/%%%%%%", verdict: games.Faulty, fact: "goes round in circles",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := games.Setup{Agents: []string{c.agent}, Layout: c.layout, Seed: 1, MaxNodes: 5000}
			if c.edition != "" {
				s.Options = map[string]string{"edition": c.edition}
			}
			r, err := check.Run(t.Context(), pacman.Game{}, check.Request{Setup: s})
			if err != nil {
				t.Fatal(err)
			}
			at := slices.IndexFunc(r.Findings, func(f games.Finding) bool { return f.Check == "job" })
			if at < 0 {
				t.Fatalf("%+v", r.Findings)
			}
			if f := r.Findings[at]; f.Verdict != c.verdict || f.Cause != c.cause || !strings.Contains(f.Fact, c.fact) {
				t.Errorf("%+v", f)
			}
			if cleared := strings.HasPrefix(r.Summary(), "No fault found"); cleared != (c.verdict == games.Passed) || (r.Faults > 0) != (c.verdict == games.Faulty) {
				t.Errorf("%s %+v", r.Summary(), r.Findings)
			}
			if slices.ContainsFunc(r.Findings, func(f games.Finding) bool { return strings.Contains(f.Fact+f.Guess, "raise --max-nodes") }) {
				t.Errorf("it advises a higher limit: %+v", r.Findings)
			}
		})
	}
}

func TestASearchIsHeldToTheBestScoreOfItsEdition(t *testing.T) {
	gametest.NeedPython(t)
	const detour = "%%%%%/%Po.%/%___%/%%%%%"
	agent := gametest.WriteFiles(t, "astar.py", studentAgents(t, "third")["capsule-is-free/astar.py"])
	plan := func(edition string) games.Finding {
		s := games.Setup{Agents: []string{agent}, Layout: detour, Options: map[string]string{"edition": edition}, MaxSteps: 5}
		return findingOf(t, check.Request{Setup: s}, "plan")
	}
	if f := plan("2018"); f.Verdict != games.Passed {
		t.Errorf("in 2018: %+v", f)
	}
	if f := plan("2025"); !strings.Contains(f.Fact, "scores 503 where 506 can be had") || !strings.Contains(f.Command, "--edition=2025") {
		t.Errorf("in 2025: %+v", f)
	}
}
