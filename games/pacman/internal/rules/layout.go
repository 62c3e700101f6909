package rules

import (
	"regexp"
	"strings"

	"github.com/frontier/frontier/layouts"
)

// typedMaze is a maze given in place of a name, with a slash between its rows.
var typedMaze = regexp.MustCompile(`^%%%+/`)

// ReadLayout returns a maze that is typed, generated, or found by its name in one of the folders or among ours.
func ReadLayout(layout string, folders []string, seed int64) (layouts.File, error) {
	if typedMaze.MatchString(layout) {
		return layouts.File{Name: TypedName, Source: layouts.Inline, Text: strings.ReplaceAll(layout, "/", "\n") + "\n"}, nil
	}
	name, settings, _ := strings.Cut(layout, ":")
	if !strings.EqualFold(name, Generator.Name) {
		return layouts.Shelf{Game: "pacman", Extension: ".lay", Folders: folders, Others: []string{Generator.Name}}.Find(layout)
	}
	return Generator.Generate(settings, seed, generate)
}
