package soccer

import (
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
)

func TestATeamHasTheOriginalsNames(t *testing.T) {
	const all = `
import settings, time
from settings.game import BALL_CROWDED_BAN_CYCLES, PENALTY_ARIA_BAN_CYCLES
from settings.init_values import *
from utils.geometry import distance, convert_coordinate_cartesian_to_pygame
from utils.concurrency import run_with_timeout
from models import Point
from exception import DecisionException
assert (BALL_CROWDED_BAN_CYCLES, PENALTY_ARIA_BAN_CYCLES) == (25, 20)
assert (SCREEN_WIDTH, SCREEN_HEIGHT, settings.size.CENTER_CIRCLE_RADIUS) == (1000, 742, 92)
assert (settings.color.GRASS_COLOR, settings.links.BALL_IMG_LINK) == ((0, 125, 0), "models/ball.png")
assert distance(Point(0, 0), Point(3, 4)) == 5 and convert_coordinate_cartesian_to_pygame(10, 10) == (510, 361)
assert run_with_timeout(max, 60, None, 1, 2) == 2 and run_with_timeout(time.sleep, 0, "late", 0.2) == "late"
def play(red, blue, ball, scoreboard):
    for listed, seen in zip(RED_PLAYERS_INITIAL_VALUES + BLUE_PLAYERS_INITIAL_VALUES, red + blue):
        assert dict(listed, ban_cycles=0) == seen, (listed, seen)
    return []
`
	const own = "from utils.geometry import distance\nfrom utils import SCREEN_WIDTH\nimport models\nassert distance == SCREEN_WIDTH == models.OWN == 1\n"
	gametest.EachPython(t, func(t *testing.T) {
		for _, team := range []string{
			"testdata/bans.py",
			gametest.WriteFiles(t, "mine.py", all),
			gametest.WriteFiles(t, "mine.py", own+currentPlay+"    return []",
				"utils/__init__.py", "SCREEN_WIDTH = 1", "utils/geometry.py", "distance = 1", "models.py", "OWN = 1"),
		} {
			gametest.Host(t, Game{}, games.Setup{Agents: []string{team}, MaxSteps: 1, TimeLimit: time.Minute}).CheckNoFaults(t)
		}
	})
}
