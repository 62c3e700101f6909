package roster

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/frontier/frontier/layouts/input"
)

// Source is a class's folder or archive as a batch found it. By it a report tells that something was handed in since.
type Source struct {
	Path string `json:"path"` // an absolute path
	// Pattern picks the students among a folder's entries. It is empty for an archive.
	Pattern string `json:"pattern,omitempty"`
	// Digests are those of the entries, by their names. An archive is its own only entry.
	Digests map[string]string `json:"digests"`
}

// Sources returns the class's folders and archives as they are now.
func (c *Class) Sources() []Source {
	sources := slices.Clone(c.sources)
	for i := range sources {
		sources[i].Digests = sources[i].digests(c.home)
	}
	return sources
}

// Changes returns the paths of the entries that have been added, changed or removed. Home is the experiment's
// folder. There are none if the source itself is gone, as when results are read on another machine.
func (s Source) Changes(home string) (paths []string) {
	if !input.Exists(s.Path) {
		return nil
	}
	now := s.digests(absolute(home))
	all := maps.Clone(now)
	maps.Copy(all, s.Digests)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if now[name] != s.Digests[name] {
			paths = append(paths, filepath.Join(s.Path, name))
		}
	}
	return paths
}

func (s Source) digests(home string) map[string]string {
	if s.Pattern == "" {
		return map[string]string{".": digestTree(s.Path)}
	}
	digests := map[string]string{}
	for _, entry := range New(home).entriesOf(s.Path, Rules{}) {
		picked, _ := doublestar.Match(s.Pattern, filepath.Base(entry)) // a damaged pattern picks nothing
		mayBeHandedIn := input.IsFolder(entry) || IsArchive(entry) || isPython(entry) || isFromSite(entry)
		if !picked || !mayBeHandedIn || holds(entry, home) || holds(home, entry) {
			continue
		}
		files := part{path: entry}.files()
		_, _ = files.scan(mostBytes) // what cannot be read has a digest too
		digests[cleanName(filepath.Base(entry))] = files.Digest
	}
	return digests
}
