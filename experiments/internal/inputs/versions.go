package inputs

import "slices"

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
