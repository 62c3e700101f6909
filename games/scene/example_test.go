package scene_test

import (
	"fmt"

	"github.com/frontier/frontier/games/scene"
)

func ExampleScene_AddHeat() {
	s := scene.Scene{Board: scene.Grid, Width: 3, Height: 1}
	s.AddHeat([]float64{0.75, 0, 0.25}, func(i int) scene.Point { return scene.At(i, 0) })
	for _, shade := range s.Shades {
		fmt.Println(shade.At.X)
	}
	// Output:
	// 0
	// 2
}
