package experiments

import (
	"path/filepath"
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

// relocation follows an experiment's folder that was moved, copied or mounted elsewhere, together with what it names.
type relocation struct {
	from, to string
	known    map[string]string
}

// newRelocation returns nil if the folder is where it was written, or if that is not known.
func newRelocation(from, to string) *relocation {
	if from == "" || from == absolute(to) {
		return nil
	}
	return &relocation{from: from, to: absolute(to), known: map[string]string{}}
}

// path returns the path that is to the new folder what the given one was to the old, if something is there.
// The path may be a pattern, or have an agent's settings after it.
func (r *relocation) path(old string) string {
	if r == nil || !filepath.IsAbs(old) {
		return old
	}
	if r.known[old] == "" {
		r.known[old] = old
		relative, err := filepath.Rel(r.from, old)
		if err == nil && input.Exists(filepath.Join(r.to, fixedPart(r.to, relative))) {
			r.known[old] = filepath.Join(r.to, relative)
		}
	}
	return r.known[old]
}

// fixedPart returns a relative path without its settings, or the folders with which a pattern begins.
func fixedPart(from, path string) string {
	if input.Exists(filepath.Join(from, path)) {
		return path
	}
	path, _, _ = strings.Cut(path, ":")
	wildcard := strings.IndexAny(path, "*?[")
	if wildcard < 0 {
		return path
	}
	return filepath.Dir(path[:wildcard+1])
}

func (r *relocation) paths(list []string) {
	for i, path := range list {
		list[i] = r.path(path)
	}
}

func (r *relocation) spec(s *Spec) {
	for _, list := range [][]string{s.Agents, s.Versus, s.Opponents, s.Layouts} {
		r.paths(list)
	}
}

func (r *relocation) plan(p *plan) {
	if r == nil {
		return
	}
	r.paths(p.Command)
	for i := range p.Cells {
		c := &p.Cells[i]
		c.LayoutSource = r.path(c.LayoutSource)
		c.Asked.Layout = r.path(c.Asked.Layout)
		r.paths(c.Asked.Agents)
	}
	for i := range p.Sources {
		p.Sources[i].Path = r.path(p.Sources[i].Path)
	}
	for i := range p.Submissions {
		s := &p.Submissions[i]
		s.Agent = r.path(s.Agent)
		if s.Files != nil {
			s.Files.Base = r.path(s.Files.Base)
		}
	}
}
