package course

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts/input"
)

func TestEveryCourseBoardsOptimumIsKnownToTheAppraisal(t *testing.T) {
	type expectation struct {
		MinTurns int `json:"min_turns"`
	}
	for file, want := range gametest.ReadJSON[map[string]expectation](t, gametest.Conformance(t, "ropasci", "expected.json"))[0] {
		text, err := input.ReadFile(gametest.Conformance(t, "ropasci", "boards", file), input.MaxSize)
		if err != nil {
			t.Fatal(err)
		}
		puzzle, err := rules.ParseBoard(file, text)
		if err != nil {
			t.Fatal(err)
		}
		got := appraise(t.Context(), puzzle, want.MinTurns+1)
		if !strings.HasSuffix(got, fmt.Sprintf(", 1 above the optimum of %d.", want.MinTurns)) {
			t.Errorf("%s: %s", file, got)
		}
	}
}
