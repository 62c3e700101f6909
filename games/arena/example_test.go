package arena_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"

	"github.com/frontier/frontier/games/arena"
)

func ExampleState_Clone() {
	world := rand.New(rand.NewPCG(1, 1))
	s, _ := arena.New(2, world)
	ahead := s.Clone() // to try moves on, leaving s as it is
	ahead.Tick([]arena.Direction{arena.Up, arena.Up}, world)
	fmt.Println(len(ahead.World().Snakes), reflect.DeepEqual(ahead.World(), s.World()))
	// Output: 2 false
}
