package snakegrid

import (
	"strings"

	"github.com/frontier/frontier/layouts"
)

// Classic is the layout with which a game's course starts. It has no text.
const Classic = "classic"

// FindLayout finds a game's layout by its name or path.
func FindLayout(game, ref string) (layouts.File, error) {
	if strings.EqualFold(ref, Classic) {
		return layouts.File{Name: Classic, Source: layouts.BuiltIn}, nil
	}
	return layouts.Shelf{Game: game, Extension: ".lay", Others: []string{Classic}}.Find(ref)
}

// IsClassic reports whether a layout is [Classic], and not a user's file of that name.
func IsClassic(layout layouts.File) bool {
	return layout.Name == Classic && layout.Source == layouts.BuiltIn
}
