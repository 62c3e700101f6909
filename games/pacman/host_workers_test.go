package pacman

import (
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

func TestAWatchedAgentMayExpandWhatItsWorkersReturn(t *testing.T) {
	const agent = `import multiprocessing
def far(state):
    for _ in range(600):
        state = state.generatePacmanSuccessor("Stop")
    return state
class PacmanAgent:
    def get_action(self, state):
        for method in multiprocessing.get_all_start_methods():
            with multiprocessing.get_context(method).Pool(1) as pool:
                assert pool.apply(far, [state]).generatePacmanSuccessors()
        return "Stop"`
	gametest.EachPython(t, func(t *testing.T) {
		setup := games.Setup{
			Agents: []string{gametest.WriteFiles(t, "agent.py", agent)},
			Layout: gametest.WriteFiles(t, "corridor.lay", "%%%%%%\n%P  .%\n%%%%%%"),
		}
		match, err := gametest.Prepare(t, Game{}, setup).Start(games.Conduct{})
		if err != nil {
			t.Fatal(err)
		}
		defer match.Close()
		if err := match.Step(t.Context(), games.StepInput{Watch: new(lens.Watch)}); err != nil {
			t.Fatal(err)
		}
		if p := match.Result().Players[0]; p.Quit {
			t.Error(p.Note)
		}
	})
}
