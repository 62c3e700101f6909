//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/frontier/frontier/games/catalog"
)

// choose selects a menu's entry by a click, opens it, and waits for texts.
func (term *terminal) choose(label string, texts ...string) {
	term.t.Helper()
	term.press("", label)
	for y, line := range strings.Split(term.text(), "\n") {
		if before, _, found := strings.Cut(line, "│   "+label); found {
			term.press(fmt.Sprintf("\x1b[<0;%d;%dM", ansi.StringWidth(before)+5, y+1))
		}
	}
	term.press("", "▸ "+label)
	term.press(enter, texts...)
}

// wrote fails unless the program has left a file that matches pattern.
func (term *terminal) wrote(pattern string) {
	term.t.Helper()
	if found, _ := filepath.Glob(filepath.Join(term.cmd.Dir, pattern)); len(found) == 0 {
		term.t.Errorf("there is no %s:\n%s", pattern, term.text())
	}
}

// waysFromHome does each command's job from the home screen, in a folder with the stored samples.
var waysFromHome = map[string]func(*terminal){
	"step": func(term *terminal) {
		term.choose("Step through a game tree", "Alpha-beta, depth 2", "step 0 / 18")
	},
	"trace": func(term *terminal) {
		term.choose("Step through a search", "step 0 / 129")
		term.press(right, "step 1 / 129", "Expanded (")
	},
	"play": func(term *terminal) {
		term.choose("Play it yourself", "turn 0")
		term.press("s", "turn 1")
	},
	"run": func(term *terminal) {
		term.choose("Watch an agent play", "pacman 2018 · medium")
		term.press(end, "game over", "final score")
		term.press("w"+enter, "frontier replay pacman-game.jsonl")
		term.wrote("pacman-game.jsonl")
	},
	"replay": func(term *terminal) {
		term.choose("Replay a recorded game", "e type a path")
		term.press("e", "The path of a record")
		term.press("records/pacman.jsonl"+enter, "pacman 2018 · ")
		term.press(end, "game over")
	},
	"solve": func(term *terminal) {
		term.press(right, "[RoPaSci 360]")
		term.choose("Solve a board", "The path of a board")
		term.press("layouts/ropasci.json"+enter, "ropasci · ")
		term.press(end, "game over", "turn 7")
	},
	"verify": func(term *terminal) {
		term.press(right, "[RoPaSci 360]")
		term.choose("Watch a student's solution", "SOLUTION", "--watch", "The path of a board")
		term.press("layouts/ropasci.json"+enter, "The path of what the solver printed")
		term.press("solution.txt"+enter, "ropasci · ")
		term.press(end, "game over", "solution.txt won: solution length 7")
	},
	"batch": func(term *terminal) {
		inLab(term, "Open a spec file", "The path of a .toml file")
		term.press("spec.toml"+enter, "Report written")
		term.wrote("results/spec/report.html")
	},
	"tournament": func(term *terminal) {
		term.press(right, "[RoPaSci 360]")
		inLab(term, "Hold a tournament", "Opponents", "r run")
		term.press("r", "Leaderboard", "Rating")
	},
	"grade": func(term *terminal) {
		inLab(term, "Grade a class", "A .toml file")
		term.press(enter, "The download as it came")
		term.press("layouts"+enter, "Lab · grades")
	},
	"export": func(term *terminal) {
		term.choose("Step through a search", "step 0 / ")
		term.press("E", "Export as")
		term.press(enter, "Wrote step-0.svg")
		term.wrote("step-0.svg")
	},
	"report": func(term *terminal) {
		inLab(term, "Open a results folder", "The path of a folder")
		term.press("tournament"+enter, "Leaderboard")
		term.press("c", "written")
		term.wrote("tournament/*.csv")
	},
	"check": func(term *terminal) {
		term.choose("Check your own agent", "Your agent", "write a starter")
		term.press(escape, "? help  q quit")
		term.choose("Audit a heuristic", "admissible", "heuristic  e your own")
	},
	"quiz": func(term *terminal) {
		term.choose("Take a quiz", "esc back")
		term.press(enter, "question 1 /")
	},
	"tour": func(term *terminal) {
		term.choose("Take the guided tour", "0 of 10 seen")
		term.press(enter, "lesson 1 / 10")
	},
	"new": func(term *terminal) {
		term.choose("Open your own agent", "n write a starter")
		term.press("n", "pacman 2018 · ")
		term.wrote("*.py")
	},
	"list": func(term *terminal) {
		for _, game := range catalog.All() {
			term.press("", game.Info().Title)
		}
		term.choose("Run an experiment", "pacman-search")
		term.press(end, "ropasci-duel", "soccer")
		term.press(escape, "▸ Run an experiment")
		term.choose("Step through a search", "step 0 /")
		term.press("o", "Agent", "heuristic", "Layout", "nghosts")
	},
}

// inLab opens one of the entries around the lab's presets.
func inLab(term *terminal, label string, texts ...string) {
	term.t.Helper()
	term.choose("Run an experiment", "pick an experiment", " runs", "Hold a tournament")
	if strings.HasPrefix(label, "Open") {
		term.press(end, "Open a spec file", "Open a results folder")
	}
	term.choose(label, texts...)
}

func doEveryJobFromHome(t *testing.T, binary string) {
	for _, command := range rootCommand(catalog.All()).Commands() {
		if !command.IsAvailableCommand() {
			continue
		}
		t.Run(command.Name(), func(t *testing.T) {
			way, known := waysFromHome[command.Name()]
			if !known {
				t.Fatal("no way leads from the home screen to this command's job")
			}
			term := launch(t, binary)
			if err := os.CopyFS(term.cmd.Dir, os.DirFS("testdata/stored")); err != nil {
				t.Fatal(err)
			}
			term.press("", "Step through a search")
			way(term)
			term.press("\x03")
			term.exits(exitInterrupted)
		})
	}
}
