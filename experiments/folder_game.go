package experiments

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
)

// expandFolders is expandAgents for a game that is played by the engines in students' folders.
func (b *Batch) expandFolders(game games.FolderGame, list []string) (agents []string, err error) {
	from := b.spec.source
	for i, spec := range list {
		path := spec
		if from.lineOfValue(spec) > 0 && !agentPath(spec) { // a bare name in a spec file
			path = from.beside(spec)
		}
		list[i] = absolute(path)
		found, warnings, err := game.Submissions(list[i])
		if err != nil {
			return nil, from.atValue(spec, err)
		}
		b.warnings = append(b.warnings, warnings...)
		for _, agent := range found {
			b.tops[agent] = cmp.Or(b.tops[agent], roster.Top(list[i]))
			b.submissions = append(b.submissions, submission{Agent: agent, Label: agent})
		}
		agents = append(agents, found...)
	}
	return agents, nil
}

// algorithmsOfOneFolder returns the second part of each FOLDER:ALGORITHM, or nil unless all have the same first.
func algorithmsOfOneFolder(agents []string) (algorithms []string) {
	var folders []string
	for _, agent := range agents {
		colon := strings.LastIndex(agent, ":")
		folders = append(folders, agent[:colon])
		algorithms = append(algorithms, agent[colon+1:])
	}
	if len(slices.Compact(folders)) > 1 {
		return nil
	}
	return algorithms
}

// EngineCommand returns the Python command that plays a run of a [games.FolderGame] again, and the folder
// in which to run it. The words are nil for a run of any other game.
func (r *Run) EngineCommand() (folder string, words []string) {
	s, known := r.Setup()
	if !known || r.cell.spec.speller == nil {
		return "", nil
	}
	game, isFolderGame := r.cell.spec.speller.game.(games.FolderGame)
	if !isFolderGame {
		return "", nil
	}
	return game.Command(s)
}
