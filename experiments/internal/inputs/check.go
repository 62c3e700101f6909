package inputs

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
)

// moduleExtensions are those of the files that Python imports.
var moduleExtensions = []string{".py", ".pyw", ".pyc", ".so", ".pyd"}

// Checker compares sets with the disk. It looks at each path and each set once, so it
// answers for one moment. It is for one goroutine.
type Checker struct {
	store   *Store
	disk    *Disk
	dir     string // the working directory, or "" if it does not matter
	changes map[string]string
	stamps  map[string]string
	folders map[string]map[string][]string // the entries of each, by their names up to the first dot
}

// NewChecker returns a checker of the sets in a store.
func NewChecker(store *Store, disk *Disk) *Checker {
	return &Checker{store: store, disk: disk, changes: map[string]string{}, stamps: map[string]string{}, folders: map[string]map[string][]string{}}
}

// FromHere makes the checker also require that a program started from the present working
// directory would find the same as it did from its own.
func (c *Checker) FromHere() *Checker {
	c.dir = workingDirectory()
	return c
}

// Changed returns the path of an input that is no longer as it was, or "" if all are.
func (c *Checker) Changed(set *Set) string {
	changed, known := c.changes[set.ID]
	if !known {
		changed = c.firstChange(set)
		c.changes[set.ID] = changed
	}
	return changed
}

func (c *Checker) firstChange(set *Set) string {
	for _, in := range set.Inputs {
		if changed := c.compare(in, in.Path); changed != "" {
			return changed
		}
		if !in.Relative || c.dir == "" || c.dir == set.Dir {
			continue
		}
		relative, err := filepath.Rel(set.Dir, in.Path)
		if err != nil {
			return in.Path
		}
		if changed := c.compare(in, filepath.Join(c.dir, relative)); changed != "" {
			return changed
		}
	}
	if libraries := c.store.Set(set.Libraries); libraries != nil {
		return c.Changed(libraries)
	}
	return ""
}

// compare returns the path at which an input does not hold, or "".
func (c *Checker) compare(in Input, path string) string {
	if in.Aspect == Lacks {
		for name := range strings.SplitSeq(in.Value, "/") {
			if file := c.module(path, name); file != "" {
				return file
			}
		}
		return ""
	}
	if in.Value == unknown || c.disk.value(in.Aspect, path, c.stamp(path)) != in.Value {
		return path
	}
	return ""
}

func (c *Checker) stamp(path string) string {
	if c.stamps[path] == "" {
		c.stamps[path] = games.FileStamp(path)
	}
	return c.stamps[path]
}

// module returns the file of the Python module or package of that name in a folder, or "".
func (c *Checker) module(folder, name string) string {
	for _, entry := range c.entries(folder)[name] {
		path := filepath.Join(folder, entry)
		extension := filepath.Ext(entry)
		compiled := extension == ".so" || extension == ".pyd" // such a name has the platform in it
		switch {
		case entry == name:
			path = filepath.Join(path, "__init__.py")
		case !slices.Contains(moduleExtensions, extension), entry != name+extension && !compiled:
			continue
		}
		if strings.HasPrefix(c.stamp(path), "file") {
			return path
		}
	}
	return ""
}

func (c *Checker) entries(folder string) map[string][]string {
	if byStem, listed := c.folders[folder]; listed {
		return byStem
	}
	byStem := map[string][]string{}
	entries, _ := os.ReadDir(folder) // Python finds nothing in such a folder either
	for _, entry := range entries {
		stem, _, _ := strings.Cut(entry.Name(), ".")
		byStem[stem] = append(byStem[stem], entry.Name())
	}
	c.folders[folder] = byStem
	return byStem
}
