package ropasci_test

import (
	"fmt"

	"github.com/frontier/frontier/games/ropasci"
)

func ExampleDuel_Next() {
	d := ropasci.NewDuel()
	fmt.Println(len(d.Legal(ropasci.Upper))) // three symbols onto the five hexes of its first row
	d, err := d.Next(d.Legal(ropasci.Upper)[0], d.Legal(ropasci.Lower)[0])
	fmt.Println(d.Turns(), len(d.Tokens()), err)
	// Output:
	// 15
	// 1 2 <nil>
}
