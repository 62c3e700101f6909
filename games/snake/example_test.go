package snake_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/frontier/frontier/games/snake"
)

func ExampleState_Step() {
	world := rand.New(rand.NewPCG(1, 1))
	s, _ := snake.New(30, world)
	for !s.Over() {
		s.Step(snake.Left, world)
	}
	fmt.Println(s.Frame(), s.Won()) // the head starts in the fifth column
	// Output: 5 false
}
