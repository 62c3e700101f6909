package tour

import (
	"strconv"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

// Find returns the lessons that ref asks for, and the one to open at once, or -1. It is
// empty for the tour, the name or number of one of its lessons, or a file or a folder.
// After "built-in:", it is never a file or a folder.
func Find(catalog games.Catalog, ref string) (lessons []Lesson, first int, err error) {
	ref, prefixed := strings.CutPrefix(ref, layouts.BuiltInPrefix)
	if !prefixed && (input.Exists(ref) || strings.ContainsAny(ref, `./\`)) {
		if lessons, err = Read(catalog, ref); len(lessons) == 1 {
			return lessons, 0, nil
		}
		return lessons, -1, err
	}
	if lessons, err = BuiltIn(catalog); err != nil || ref == "" {
		return lessons, -1, err
	}
	var names []string
	for i, lesson := range lessons {
		names = append(names, lesson.Name)
		if strings.EqualFold(ref, lesson.Name) || ref == strconv.Itoa(i+1) {
			return lessons, i, nil
		}
	}
	return nil, -1, input.Unknown("lesson", ref, names)
}
