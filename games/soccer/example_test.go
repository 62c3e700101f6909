package soccer_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/frontier/frontier/games/soccer"
)

func ExampleState_Step() {
	s := soccer.Start()
	s.Step([]soccer.Decision{{Kind: soccer.Move, Player: 1, X: 0, Y: 0, Speed: 10}}, nil, rand.New(rand.NewPCG(1, 1)))
	fmt.Println(s.Cycle, s.Score)
	// Output: 2 [0 0]
}
