package inputs

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
)

// history is what a program did with one path in one game.
type history struct {
	first              games.FileUse
	read, listed       bool // before it replaced the file
	replaced, appended bool
	relative           bool
}

// Summarize turns what a program did in a game that has just ended into the sets of its own
// inputs and of its libraries'. The caller has filled in own's Agent, Program and Runtime.
func (d *Disk) Summarize(own Set, uses []games.FileUse) (Set, Set) {
	var libraries Set
	add := func(in Input, library bool) {
		if library {
			libraries.Inputs = append(libraries.Inputs, in)
		} else {
			own.Inputs = append(own.Inputs, in)
		}
	}
	own.Opaque = !slices.ContainsFunc(uses, func(use games.FileUse) bool { return use.Kind == games.UsePython })
	if slices.ContainsFunc(uses, func(use games.FileUse) bool { return use.Kind == games.UseUnknown }) {
		add(Input{Path: own.Program, Aspect: Presence, Value: unknown}, false)
	}
	temporary := temporaryFolders(uses)
	uses = slices.DeleteFunc(slices.Clone(uses), func(use games.FileUse) bool { return within(temporary, use.Path) })
	for _, h := range histories(uses) {
		if in, counts := d.input(h); counts {
			add(in, h.first.Library || in.Aspect == Stamp)
		}
	}
	for folder, names := range missingModules(uses) {
		slices.Sort(names)
		add(Input{Path: folder.Path, Aspect: Lacks, Value: strings.Join(slices.Compact(names), "/"), Relative: folder.Relative}, folder.Library)
	}
	if len(libraries.Inputs) > 0 {
		libraries.finish()
		own.Libraries = libraries.ID
	}
	own.finish()
	return own, libraries
}

func (s *Set) finish() {
	slices.SortFunc(s.Inputs, func(a, b Input) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Aspect, b.Aspect), cmp.Compare(a.Value, b.Value))
	})
	if slices.ContainsFunc(s.Inputs, func(in Input) bool { return in.Relative }) {
		s.Dir = workingDirectory()
	}
	s.identify()
}

// workingDirectory returns the working directory without symbolic links, as programs report it.
func workingDirectory() string {
	dir, _ := os.Getwd()
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	return dir
}

// temporaryFolders returns what existed for this game alone: the folders that Frontier
// supplied, and those that the program made and removed again.
func temporaryFolders(uses []games.FileUse) map[string]bool {
	folders := map[string]bool{}
	looked := map[string]bool{}
	for _, use := range uses {
		made := use.Kind == games.UseWrite && use.Stamp == "absent" && !looked[use.Path] && games.FileStamp(use.Path) == "absent"
		if made || use.Kind == games.UseSupplied {
			folders[use.Path] = true
		}
		looked[use.Path] = true
	}
	return folders
}

func within(folders map[string]bool, path string) bool {
	for len(folders) > 0 && path != filepath.Dir(path) {
		if folders[path] {
			return true
		}
		path = filepath.Dir(path)
	}
	return false
}

func histories(uses []games.FileUse) map[string]*history {
	all := map[string]*history{}
	for _, use := range uses {
		if use.Kind == games.UseNoModule || use.Path == "" {
			continue
		}
		h := all[use.Path]
		if h == nil {
			h = &history{first: use}
			all[use.Path] = h
		}
		h.relative = h.relative || use.Relative
		switch use.Kind {
		case games.UseRead:
			h.read = h.read || !h.replaced
		case games.UseList:
			h.listed = true
		case games.UseAppend:
			h.appended = true
		case games.UseWrite: // an attempt that has left no mark has failed
			h.replaced = h.replaced || games.FileStamp(use.Path) != use.Stamp
		default:
		}
	}
	return all
}

// input returns what the program relied on at a path, if anything.
func (d *Disk) input(h *history) (in Input, counts bool) {
	path, stamp := h.first.Path, h.first.Stamp
	in = Input{Path: path, Aspect: Content, Relative: h.relative}
	written := h.replaced || h.appended
	switch {
	case h.listed && strings.HasPrefix(stamp, "folder"):
		in.Aspect = Listing
	case h.first.Library && !written, h.first.Kind == games.UsePython:
		in.Aspect = Stamp
	case h.read, h.first.Kind == games.UseLook && !written:
	case h.first.Kind != games.UseLook: // it only wrote, or read what it had written
		return in, false
	case h.appended, stamp == "absent" && strings.HasPrefix(games.FileStamp(path), "folder"): // a log, or the folder for one
		return in, false
	default: // it asked whether the file is there, and then replaced it
		in.Aspect = Presence
	}
	in.Value = d.value(in.Aspect, path, stamp)
	return in, true
}

// missingModules returns the names of the modules that were looked for in vain, by folder.
func missingModules(uses []games.FileUse) map[games.FileUse][]string {
	missing := map[games.FileUse][]string{}
	for _, use := range uses {
		if use.Kind == games.UseNoModule {
			folder := games.FileUse{Path: filepath.Dir(use.Path), Library: use.Library, Relative: use.Relative}
			missing[folder] = append(missing[folder], filepath.Base(use.Path))
		}
	}
	return missing
}

// Versions holds the contents with which each agent has seen each of its files.
type Versions map[agentFile][]string

type agentFile struct{ agent, path string }

// VersionsOf returns the versions in some sets.
func VersionsOf(sets []*Set) Versions {
	v := Versions{}
	for _, set := range sets {
		for _, in := range set.Inputs {
			file := agentFile{set.Agent, in.Path}
			if in.Aspect == Content && in.Value != "absent" && !slices.Contains(v[file], in.Value) {
				v[file] = append(v[file], in.Value)
			}
		}
	}
	return v
}

// Conflict returns the first file that an agent has seen in both, and never with the same
// content, or "". One that changed during the games, as a learner's does, is no conflict.
func (v Versions) Conflict(other Versions) (path string) {
	for file, mine := range v {
		theirs := other[file]
		if len(mine) != 1 || len(theirs) != 1 || mine[0] == unknown || theirs[0] == unknown {
			continue
		}
		if mine[0] != theirs[0] && (path == "" || file.path < path) {
			path = file.path
		}
	}
	return path
}
