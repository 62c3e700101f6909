package layouts_test

import (
	"fmt"
	"strings"

	"github.com/frontier/frontier/layouts"
)

func ExampleShelf_Find() {
	file, _ := layouts.Shelf{Game: "pacman", Extension: ".lay"}.Find("small")
	fmt.Println(file.Source, strings.Count(file.Text, "."), "dots")
	// Output: built-in 3 dots
}
