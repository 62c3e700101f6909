package experiments

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// expandFolders enters the algorithms in one folder or in a class's, for a game that is played by the engines in those folders.
func (b *Batch) expandFolders(game games.FolderGame, ref string) (agents []string, err error) {
	path, only := game.SplitAgent(ref)
	if game.IsCourseFolder(path) {
		agents, warnings, err := game.Algorithms(path, only)
		if err == nil && agents == nil {
			err = input.Errorf("there is nothing to plot:\n  %s", strings.Join(warnings, "\n  "))
		}
		b.warnings = append(b.warnings, warnings...)
		for _, agent := range agents {
			b.tops[agent] = cmp.Or(b.tops[agent], path)
			b.enter(Submission{Agent: agent})
		}
		return agents, err
	}
	var unknown error // the algorithm that is asked for
	hasProject := false
	agents, err = b.enterClass(path, roster.Rules{IsProject: game.IsProject}, func(folder Submission) (entered []Submission) {
		hasProject = true
		var found, warnings []string
		found, warnings, unknown = game.Algorithms(folder.Agent, only)
		for _, warning := range warnings {
			b.warnings = append(b.warnings, strings.Replace(warning, folder.Agent, folder.Label, 1))
		}
		if found == nil {
			reason := strings.NewReplacer(folder.Agent+": ", "", folder.Agent+" is left out: ", "").Replace(strings.Join(warnings, "; "))
			b.leftOut = append(b.leftOut, LeftOut{Student: folder.Student, ID: folder.ID, Status: string(roster.NoAgent), Reason: reason})
		}
		for _, agent := range found {
			s := folder
			algorithm := strings.TrimPrefix(agent, folder.Agent)
			s.Agent += algorithm
			s.Label += algorithm
			s.Identity += algorithm
			entered = append(entered, s)
		}
		return entered
	})
	if err != nil && !hasProject && input.IsFolder(path) && !b.hasAmbiguous() {
		err = input.At(path, 0, "there is no %s project here; run this in the project's folder, or name that folder or a class's with --agent", b.info.Title)
	}
	return agents, cmp.Or(unknown, err)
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
