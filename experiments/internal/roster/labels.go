package roster

import (
	"path/filepath"
	"strings"
)

// Labels names each of some different paths by all of it that lies below its [Top], and by as
// many more folders as tell it from the others. Tops that lie side by side, as when a shell
// has spelt out a pattern, are taken for students' folders and named too.
func Labels(paths []string, tops map[string]string) []string {
	parts := make([][]string, len(paths))
	ends := map[string]int{}
	end := func(i, from int) string { return strings.Join(parts[i][from:], "/") }
	seen := map[string]bool{}
	neighbours := map[string]int{}
	for i, path := range paths {
		parts[i] = strings.Split(filepath.ToSlash(filepath.Clean(path)), "/")
		for from := range parts[i] {
			ends[end(i, from)]++
		}
		if top := tops[path]; !seen[top] {
			seen[top] = true
			neighbours[filepath.Dir(top)]++
		}
	}
	labels := make([]string, len(paths))
	for i, path := range paths {
		top := tops[path]
		if neighbours[filepath.Dir(top)] > 1 {
			top = filepath.Dir(top)
		}
		from := max(0, len(parts[i])-1-strings.Count(within(top, path), "/"))
		for from > 0 && ends[end(i, from)] > 1 {
			from--
		}
		labels[i] = end(i, from)
	}
	return labels
}

// within returns the part of a path below a folder, or its last part if it lies elsewhere.
func within(folder, path string) string {
	if rest, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(rest) {
		return filepath.ToSlash(rest)
	}
	return filepath.Base(path)
}
