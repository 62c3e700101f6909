// Package catalog lists the games that Frontier ships.
package catalog

import (
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/ropasci"
	"github.com/frontier/frontier/games/snake"
	"github.com/frontier/frontier/games/soccer"
	"github.com/frontier/frontier/games/textbook"
)

// All returns every game, in the order that menus show them.
func All() games.Catalog {
	return games.Catalog{
		pacman.Game{},
		ropasci.Game{},
		snake.Game{},
		arena.Game{},
		soccer.Game{},
		textbook.Game{},
	}
}
