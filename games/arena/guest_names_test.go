package arena

import (
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
)

// The expected lines are what these bots print on SnakePVP's own classes.
func TestABotHasTheOriginalsNames(t *testing.T) {
	const probed = `is_vector(3) -> False
Player('x') -> x
Apple(world).position -> Vector
collect -> (10, <Effect.REGULAR: 0>)
new_position -> None
Apple.score -> 10
Collectable.color -> [0, 0, 0]
portal(own end) -> False
get_winner -> ai_probe
import utils -> [1]
import hash_color -> hash_color
snake_types.random -> random
`
	const helpers = `#bot
import utils
from world import World
print(utils.foldr(lambda a, x: a - x, 9, [1, 2]), utils.foldr1(max, [1, 3]), list(utils.flatten([[1], [2]])), utils.pop_split([4, 5], 0), utils.bump(1))
me = world.players[0]
world.position_player(me)
world.generate_portals(1)
print(isinstance(world, World), len(me.snake.positions), world.obstacle(me.snake.head()), len(world.portals), me.color == string_hash_color(me.name))`
	gametest.EachPython(t, func(t *testing.T) {
		for bot, want := range map[string]string{
			"testdata/ai_probe.py":                   probed,
			"testdata/ai_colours.py":                 "[0.0, 255.0, 78.2897836475671] [0.0, 255.0, 255.0] [1.0, 1.0, 1.0]\n",
			gametest.WriteFiles(t, "ai.py", helpers): "6 3 [1, 2] (4, [5]) 0\nTrue 5 True 3 True\n",
			gametest.WriteFiles(t, "ai.py", "#bot\nimport utils\nprint(utils.OWN)", "utils.py", "OWN = 'own'"): "own\n",
		} {
			h := gametest.Host(t, Game{}, games.Setup{Agents: []string{bot}, MaxSteps: 1, TimeLimit: time.Minute})
			if h.Printed != want {
				t.Errorf("%s printed\n%s\nwant\n%s", bot, h.Printed, want)
			}
		}
	})
}
