package tui_test

import (
	"fmt"
	"strings"

	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/tui"
)

func ExamplePrintTour() {
	var lessons strings.Builder
	err := tui.PrintTour(&lessons, catalog.All(), "")
	fmt.Println(strings.Contains(lessons.String(), "heuristic"), err)
	// Output: true <nil>
}
