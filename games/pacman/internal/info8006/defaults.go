package info8006

import (
	"path/filepath"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// inSearchProject reports whether an agent is one of the search project, which from 2022 has
// a script of its own. Without a folder to tell, only a search's name does.
func inSearchProject(agent games.AgentInfo) bool {
	if agent.Program == nil {
		_, searches := searchagent.Options(games.Seat{Agent: agent.Name})
		return searches && courseFolderOf("").project != ghostProject
	}
	if project := courseFolderOf(agent.Program.Path).project; project != unknownProject {
		return project == searchProject
	}
	return agent.Lens == lens.Search && searchName.MatchString(filepath.Base(agent.Program.Path))
}

// DefaultLayout returns the maze in which the edition's run.py plays a program if none is named.
func DefaultLayout(e rules.Edition, agent games.AgentInfo, kind lens.Kind) string {
	if e >= rules.Edition2022 && kind != lens.Belief {
		switch {
		case inSearchProject(agent):
			return "large"
		case courseFolderOf(agent.Program.Path).project == ghostProject:
			return "small_adv"
		}
	}
	return programLayouts[kind]
}

// SeatsNoGhosts reports whether a setup is of a search project of 2022 or later, whose engine
// seats no ghost even where the maze marks one. Whoever asks for ghosts still gets them.
func SeatsNoGhosts(s *games.Setup, e rules.Edition, agent games.AgentInfo) bool {
	return e >= rules.Edition2022 && !hasOption(s, "nghosts") && !hasOption(s, "ghostagent") && inSearchProject(agent)
}
