package roster

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/frontier/frontier/games"
)

// inFolders returns the one agent of each student's folder.
func (r Rules) inFolders(folders []string) (agents, warnings []string) {
	found := map[string][]string{}
	for _, folder := range folders {
		if paths, refusals := r.candidates(folder); paths == nil && refusals != nil {
			warnings = append(warnings, refusals[0])
		} else {
			found[folder] = paths
		}
	}
	passedOver := dropTemplates(found)
	votes := map[string]int{}
	for _, paths := range found {
		for _, path := range paths {
			votes[filepath.Base(path)]++
		}
	}
	guesses := map[string][]string{}
	rivals := map[string]string{}
	for _, folder := range folders {
		paths, searched := found[folder]
		switch best := withoutHelpers(commonest(paths, votes)); {
		case !searched:
		case len(best) != 1:
			warnings = append(warnings, folder+" is left out: "+whyNoAgent(folder, best))
		default:
			agents = append(agents, best[0])
			if others := filter(paths, func(path string) bool { return path != best[0] }); others != nil {
				name := filepath.Base(best[0])
				guesses[name] = append(guesses[name], best[0])
				rivals[best[0]] = within(folder, others[0])
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(guesses)) {
		first := guesses[name][0]
		warnings = append(warnings, someAre(first, len(guesses[name]))+" entered, and not "+rivals[first]+" beside it"+toChoose)
	}
	return agents, append(warnings, passedOver...)
}

const toChoose = "; to choose, name the file with a pattern such as 'FOLDER/*/NAME.py'"

// dropTemplates takes out of each folder's programs those that another folder has too, such as
// a course's template, unless none would be left. It returns a warning for each name that it took out.
func dropTemplates(found map[string][]string) (warnings []string) {
	lists := slices.Collect(maps.Values(found))
	if !slices.ContainsFunc(lists, func(paths []string) bool { return len(paths) > 1 }) {
		return nil
	}
	digests := map[string]string{}
	copies := map[string]int{}
	for _, paths := range lists {
		has := map[string]bool{}
		for _, path := range paths {
			digests[path] = games.Program{Path: path}.Digest()
			has[digests[path]] = true
		}
		for digest := range has {
			copies[digest]++
		}
	}
	dropped := map[string][]string{}
	for folder, paths := range found {
		own := filter(paths, func(path string) bool { return copies[digests[path]] == 1 })
		if own == nil {
			continue
		}
		found[folder] = own
		for _, path := range filter(paths, func(path string) bool { return !slices.Contains(own, path) }) {
			dropped[filepath.Base(path)] = append(dropped[filepath.Base(path)], path)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(dropped)) {
		warnings = append(warnings, someAre(slices.Min(dropped[name]), len(dropped[name]))+" passed over as the course's, being the same in several folders"+toChoose)
	}
	return warnings
}

func whyNoAgent(folder string, paths []string) string {
	if len(paths) == 0 {
		if archives := filter(listFolder(folder), isArchive); archives != nil {
			return "it holds the archive " + filepath.Base(archives[0]) + "; unpack it"
		}
		return "it holds no Python file"
	}
	first := within(folder, paths[0])
	return "its agent may be " + first + " or " + within(folder, paths[1]) + "; name the file with a pattern such as 'FOLDER/*/" + first + "'"
}

// commonest keeps the paths whose names most students use.
func commonest(paths []string, votes map[string]int) []string {
	most := 0
	for _, path := range paths {
		most = max(most, votes[filepath.Base(path)])
	}
	return filter(paths, func(path string) bool { return votes[filepath.Base(path)] == most })
}
