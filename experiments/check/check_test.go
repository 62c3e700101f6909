package check

import (
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman"
)

func TestAClaimIsReadFromTheName(t *testing.T) {
	for name, want := range map[string]string{
		"bfs.py": "bfs", "My_BFS2.py": "bfs", "a_star.py": "astar", "myastar.py": "astar", "alpha-beta.py": "alphabeta", "hminimax0.py": "hminimax",
		"h_minimax.py": "hminimax", "graph_minimax.py": "minimax", "minimax_alphabeta.py": "alphabeta", "agent.py": "", "dfs/agent.py": "",
	} {
		if got := claimIn(games.AgentInfo{Program: &games.Program{Path: "/home/" + name}}, pacman.Game{}.Claims()); got != want {
			t.Errorf("%s claims %q, not %q", name, got, want)
		}
	}
}

func TestThePlotFitsAndMarksEachSide(t *testing.T) {
	a := &games.Audit{Points: []games.AuditPoint{{Cost: 0, H: 0, States: 1}, {Cost: 2, H: 4, States: 1}, {Cost: 4, H: -4, States: 3}}}
	for width := range 60 {
		for height := range 20 {
			lines := Plot(a, width, height)
			if len(lines) > height {
				t.Fatalf("%d lines in %d", len(lines), height)
			}
			if lines != nil && (lines[1][4+(width-4)/2] != TooHigh || lines[height-4][width-1] != Admissible) {
				t.Fatalf("%dx%d: %q", width, height, lines)
			}
		}
	}
}
