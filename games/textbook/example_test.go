package textbook_test

import (
	"context"
	"fmt"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/textbook"
)

func Example() {
	fixture, _ := games.Prepare(textbook.Game{}, games.Setup{Layout: "romania", Agents: []string{"astar"}})
	result, _ := fixture.Run(context.Background(), games.Conduct{})
	fmt.Println(result.Players[0].Score, *result.Players[0].Expanded)
	// Output: 418 5
}
