package check

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/snake"
)

func TestAnAgentThatStopsAnsweringIsShownItsLine(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	for frame, fact := range map[int]string{0: "no first answer", 3: "At frame 4 on classic: it gave no answer"} {
		t.Run(fact, func(t *testing.T) {
			t.Parallel()
			agent := filepath.Join(t.TempDir(), "ml_play.py")
			source := fmt.Appendf(nil, "import time\nclass MLPlay:\n    def update(self, scene):\n        if scene['frame'] == %d: time.sleep(999)\n    def reset(self): pass", frame)
			if err := os.WriteFile(agent, source, 0o600); err != nil {
				t.Fatal(err)
			}
			f, err := games.Prepare(snake.Game{}, games.Setup{Agents: []string{agent}})
			if err != nil {
				t.Fatal(err)
			}
			findings, _, err := conduct(t.Context(), f, terms{10, 4 * time.Second})
			if err != nil || !slices.ContainsFunc(findings, func(f games.Finding) bool {
				return f.Check == "time" && f.Verdict == games.Faulty && strings.Contains(f.Fact, fact) && strings.Contains(f.Detail, "line 4")
			}) {
				t.Errorf("got %+v, %v", findings, err)
			}
		})
	}
}
