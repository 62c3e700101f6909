package pacman

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/cs188"
	"github.com/frontier/frontier/games/pacman/internal/diagnose"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
	"github.com/frontier/frontier/games/watched"
)

// course is what the game needs to know of one course's interface for students' programs.
type course struct {
	*games.Course
	// dialect returns the protocol in which a program of the course moves Pacman.
	dialect func(rules.Config, games.Seat) external.Dialect
	// checkProgram refuses a program that cannot be seen through a lens, or has unknown settings.
	checkProgram func(games.AgentInfo, lens.Kind) error
	// defaultLayout returns the maze in which a program plays if none is named.
	defaultLayout func(rules.Edition, games.AgentInfo, lens.Kind) string
	// layouts is the folder of the course's mazes, relative to a student's file.
	layouts  string
	counting wire.Counting
}

// courses lists the courses, in the order of games.Courses.
var courses = []course{{
	Course:        info8006.Course,
	dialect:       info8006.Dialect,
	checkProgram:  info8006.CheckProgram,
	defaultLayout: info8006.DefaultLayout,
	layouts:       info8006.LayoutFolder,
	counting:      info8006.Counting,
}}

func listCourses() (list games.Courses) {
	for _, c := range courses {
		list = append(list, c.Course)
	}
	return list
}

// courseOf returns the entry of a course, or the first if there is none.
func courseOf(wanted *games.Course) course {
	for _, c := range courses {
		if c.Course == wanted {
			return c
		}
	}
	return courses[0]
}

// host starts the program of a seat.
func (c course) host(game rules.Config, seat games.Seat) (games.Agent, error) {
	d := c.dialect(game, seat)
	d.Observer = wire.Observer(game.Initial.Maze(), c.counting)
	return external.New(seat, d)
}

// layoutFolders returns where a maze's bare name is looked up: in its course's folder
// beside the agent's file, and then in each course's folder in the working directory.
func layoutFolders(s games.Setup) (folders []string) {
	for _, spec := range s.Agents {
		agent, _, _ := sharedInfo().Agent(spec) // Prepare reports a bad one
		if agent.Program != nil && agent.Program.Path != "" {
			given := strings.TrimSuffix(spec, ":"+agent.Program.Settings)
			folders = append(folders, filepath.Join(filepath.Dir(given), courseOf(agent.Course).layouts))
		}
	}
	for _, c := range courses {
		folders = append(folders, c.layouts)
	}
	return folders
}

// FindEdition is as for games.EditionFinder.
func (Game) FindEdition(specs []string) (years, warning string, err error) {
	return info8006.FindEdition(sharedInfo(), specs)
}

// FindEngine is as for watched.EngineFinder.
func (Game) FindEngine(c external.PythonCommand) (external.Engine, error) { return cs188.FindEngine(c) }

var _ watched.EngineFinder = Game{}

// Claims is as for games.Diagnoser.
func (Game) Claims() []string { return diagnose.Claims() }

// Diagnose is as for games.Diagnoser.
func (Game) Diagnose(ctx context.Context, f *games.Fixture, claim string) []games.Finding {
	return diagnose.Run(ctx, f, claim)
}
