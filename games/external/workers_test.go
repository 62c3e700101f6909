package external_test

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/ropasci"
	"github.com/frontier/frontier/games/snake"
	"github.com/frontier/frontier/games/soccer"
)

// inWorker defines check(f, x), which prints "same" if a worker gets what the agent's own process does.
const inWorker = `
import multiprocessing, os
def check(f, x):
    with multiprocessing.get_context(os.environ["METHOD"]).Pool(1) as pool:
        print("same" if pool.apply(f, [x]) == f(x) else "different")
`

func eachStartMethod(t *testing.T, test func(t *testing.T)) {
	methods := []string{"spawn", "forkserver"}
	if runtime.GOOS == "windows" {
		methods = methods[:1]
	}
	gametest.EachPython(t, func(t *testing.T) {
		for _, method := range methods {
			t.Run(method, func(t *testing.T) {
				t.Setenv("METHOD", method)
				test(t)
			})
		}
	})
}

func TestStandInsWorkInWorkers(t *testing.T) {
	const (
		// The course's engine beside it must not be run, and the file's name is taken by one of Python's modules.
		pacmanAgent = inWorker + `
from pacman_module.game import Directions
def successors(state):
    return [(s, move, s.getFood(), s.getScore()) for s, move in state.generatePacmanSuccessors()]
class PacmanAgent:
    def get_action(self, state):
        state.getWalls()[0][0]
        check(successors, state)
        return Directions.STOP`
		team = inWorker + `
from settings.game import FRICTION
from team1.helper import TWO
def f(ball): return FRICTION * TWO, ball
def play(red, blue, ball, scoreboard):
    check(f, ball)
    return []`
		mlPlay = inWorker + `
from . import helper
def f(scene): return helper.TWO, scene
class MLPlay:
    def update(self, scene): check(f, scene)`
		player = inWorker + `
from referee.game import _SET_HEXES
def f(player): return len(_SET_HEXES), player.side
class Player:
    def __init__(self, side): self.side = side
    def update(self, theirs, mine): pass
    def action(self):
        check(f, self)
        return "THROW", "r", (4, 0)`
		botHelper = inWorker + "import utils\ndef f(world): return utils.fmap(lambda p: (p.snake.head(), p.snake.direction), world.players)"
	)
	cases := []struct {
		game     games.Game
		opponent string
		files    []string
	}{
		{pacman.Game{}, "", []string{"json.py", pacmanAgent, "pacman_module/__init__.py", "raise SystemExit('the engine has run')"}},
		{soccer.Game{}, "idle", []string{"ada.v2/team1.py", team, "ada.v2/helper.py", "TWO = 2"}},
		{snake.Game{}, "", []string{"ml_play.py", mlPlay, "helper.py", "TWO = 2"}},
		{ropasci.Game{}, "random", []string{"my.team/player.py", player, "my.team/__init__.py", ""}},
		{arena.Game{}, "bfs", []string{"ai.py", "#bot\nimport helper\nhelper.check(helper.f, world)", "helper.py", botHelper}},
	}
	eachStartMethod(t, func(t *testing.T) {
		for _, c := range cases {
			agents := append([]string{gametest.WriteFiles(t, c.files...)}, strings.Fields(c.opponent)...)
			h := gametest.Host(t, c.game, games.Setup{Agents: agents, MaxSteps: 1, TimeLimit: 30 * time.Second})
			if !strings.HasPrefix(h.Printed, "same\n") || h.Players[0].Faults > 0 {
				t.Errorf("%s: printed %.900q and got %+v", c.game.Info().Name, h.Printed, h.Players[0])
			}
		}
		gametest.Host(t, pacman.Game{}, games.Setup{Agents: []string{"testdata/pool.py"}, MaxSteps: 1}).CheckNoFaults(t)
	})
}

func TestWorkersOfWorkersAreSeededAndHeard(t *testing.T) {
	const agent = `
import concurrent.futures, multiprocessing, os, random
from pacman_module.game import Directions
multiprocessing.set_start_method(os.environ["METHOD"], force=True)
def inner():
    print(Directions.EAST, random.random())
def outer():
    process = multiprocessing.Process(target=inner)
    process.start()
    process.join()
def east():
    return Directions.EAST
class PacmanAgent:
    def get_action(self, state):
        process = multiprocessing.Process(target=outer)
        process.start()
        process.join()
        with concurrent.futures.ProcessPoolExecutor(1) as pool:
            return pool.submit(east).result()`
	eachStartMethod(t, func(t *testing.T) {
		setup := corridor(t, gametest.WriteFiles(t, "agent.py", agent))
		setup.MaxSteps = 1
		p, first := play(t, setup)
		if _, again := play(t, setup); p.Faults > 0 || p.Outcome == games.Failed || !strings.HasPrefix(first, "East 0.") || again != first {
			t.Errorf("printed %q and then %q, and got %+v", first, again, p)
		}
	})
}

func TestAnAgentIsChargedTheProcessorTimeOfItsWorkers(t *testing.T) {
	const agent = `
import multiprocessing, os, time
def think():
    began = time.process_time()
    while time.process_time() < began + 0.5:
        pass
    return "East"
class PacmanAgent:
    def get_action(self, state):
        self.pool = multiprocessing.get_context(os.environ["METHOD"]).Pool(1)
        move = self.pool.apply(think)
        if os.environ["METHOD"] == "spawn":  # so that one worker has ended, and the other lives on
            self.pool.close()
            self.pool.join()
        return move`
	eachStartMethod(t, func(t *testing.T) {
		setup := corridor(t, gametest.WriteFiles(t, "agent.py", agent))
		setup.MaxSteps = 1
		result, err := gametest.Prepare(t, pacman.Game{}, setup).Run(t.Context(), games.Conduct{ChargeCPU: true})
		if err != nil {
			t.Fatal(err)
		}
		if p := result.Players[0]; p.Faults > 0 || p.Seconds < 0.45 {
			t.Errorf("its worker computed for 0.5 s, and it got %+v", p)
		}
	})
}
