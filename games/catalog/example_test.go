package catalog_test

import (
	"fmt"

	"github.com/frontier/frontier/games/catalog"
)

func ExampleAll() {
	game, _ := catalog.All().Find("pacman")
	fmt.Println(game.Info().DefaultAgent)
	// Output: astar
}
