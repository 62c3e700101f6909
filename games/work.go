package games

import "strings"

// Work is a student's own work, in a folder that a course handed out. See [WorkFinder].
type Work struct {
	Found   string // such as "CS188's search project"
	Flaw    string // a few words on what is wrong with the folder, such as "it is incomplete"; empty if nothing is
	Reason  string // the Flaw in full, with its cure
	Written []Solution
	// Unwritten names what the assignment asks for and the student has yet to write.
	Unwritten []string
	Plots     []Plots
	Checkable bool // the game is a [FolderChecker], and can check this folder as a whole
}

// Solution is an algorithm or an agent that a student has written. It has an Agent or a Command.
type Solution struct {
	Name    string
	Agent   string   // as for [Info.Agent]
	Command []string // the words that run it in the folder, on the course's own engine
}

// Plots is a preset that suits a student's work.
type Plots struct {
	Of     string // such as "searches"
	Preset string
	Agents []string // in place of the preset's own, if there are any
}

// FindForBatch is Find, but also knows the games of each [FolderHost].
func (c Catalog) FindForBatch(name string) (Game, error) {
	for _, game := range c {
		for _, hosted := range FolderGamesOf(game) {
			if strings.EqualFold(hosted.Info().Name, name) {
				return hosted, nil
			}
		}
	}
	return c.Find(name)
}

// FolderGamesOf returns the games of a [FolderHost], and nil for any other game.
func FolderGamesOf(game Game) []FolderGame {
	host, hosts := game.(FolderHost)
	if !hosts {
		return nil
	}
	return host.FolderGames()
}

// Assignment is a project that its course marks with an autograder. See [Autograder].
type Assignment struct {
	Project   string   // as from [FolderChecker.FolderProject]
	Files     []string // those that students hand in
	Questions []Question
}

// Question is one part of an [Assignment].
type Question struct {
	Name   string
	Points float64
}

// Autograded is what an autograder gave for one question.
type Autograded struct {
	Points float64
	// Why says what failed, if anything did. It tells nothing of the tests' mazes and answers.
	Why Finding
	// Command has the words that run the first failing test in the folder, if one failed.
	Command []string
}
