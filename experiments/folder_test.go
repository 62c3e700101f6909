package experiments_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
)

func TestResultsAreSetAsideAndTakenBack(t *testing.T) {
	dir, maze := t.TempDir(), write(t, t.TempDir(), "maze.lay", "4")
	spec := basic(3)
	spec.Layouts = []string{"short", maze}
	run(t, spec, dir)
	first := read(t, dir, "results.jsonl")
	for _, change := range []struct {
		name          string
		maze          string
		edit          func(*experiments.Spec)
		played, lines int
	}{
		{"nothing", "4", func(*experiments.Spec) {}, 0, 12},
		{"the maze", "5", func(*experiments.Spec) {}, 6, 12},
		{"fewer seeds", "4", func(s *experiments.Spec) { s.Seeds = s.Seeds[:1] }, 0, 4},
		{"more seeds", "4", func(s *experiments.Spec) { s.Seeds = []int64{1, 2, 3, 4} }, 4, 16},
		{"a limit", "4", func(s *experiments.Spec) { s.MaxSteps = 50 }, 12, 12},
		{"an option", "4", func(s *experiments.Spec) { s.Options = nil }, 12, 12},
	} {
		changed := spec
		change.edit(&changed)
		write(t, filepath.Dir(maze), "maze.lay", change.maze)
		_, played := run(t, changed, dir)
		equal(t, "matches played after changing "+change.name, played, change.played)
		equal(t, "lines after changing "+change.name, strings.Count(stored(t, dir), "\n"), change.lines)

		write(t, filepath.Dir(maze), "maze.lay", "4")
		_, played = run(t, spec, dir)
		equal(t, "matches played on going back", played, 0)
		equal(t, "results on going back", read(t, dir, "results.jsonl"), first)
	}
	equal(t, "lines set aside", strings.Count(read(t, dir, "earlier.jsonl"), "\n"), 6+4+12+12)
}

func TestAnotherExperimentIsRefused(t *testing.T) {
	dir := t.TempDir()
	run(t, basic(1), dir)
	before := read(t, dir, "results.jsonl") + read(t, dir, "spec.toml")
	renamed, fewer := basic(1), basic(1)
	renamed.Name = "other"
	fewer.Agents, fewer.Layouts = []string{"walk"}, []string{"long"}

	_, _, err := try(t, renamed, dir, experiments.Settings{Prune: true})
	refused(t, err, "another experiment", "basic", "--out")
	_, _, err = try(t, fewer, dir, experiments.Settings{})
	refused(t, err, "the agent leap", "the layout short", "--prune")
	equal(t, "folder", read(t, dir, "results.jsonl")+read(t, dir, "spec.toml"), before)

	_, played, err := try(t, fewer, dir, experiments.Settings{Prune: true})
	must(t, err)
	equal(t, "lines", strings.Count(stored(t, dir), "\n"), 1)
	_, more := run(t, basic(1), dir)
	equal(t, "matches played", played+more, 0)
	equal(t, "files", names(t, dir), "plan.json results.jsonl spec.toml")
}

func TestAMovedMazeIsTheSameMaze(t *testing.T) {
	dir, spec := t.TempDir(), basic(1)
	for i := range 2 {
		spec.Layouts = []string{write(t, t.TempDir(), "maze.lay", "4")}
		_, played := run(t, spec, dir)
		equal(t, "matches played", played, 2*(1-i))
		equal(t, "lines that name the file", strings.Count(read(t, dir, "results.jsonl"), fmt.Sprintf("%q", spec.Layouts[0])), 2)
	}
}

func TestOtherPeoplesFilesAreLeftAlone(t *testing.T) {
	for name, text := range map[string]string{
		"results.jsonl": `{"format":1,"game":"race","seed":1,"players":[{"agent":"walk"}]}` + "\n",
		"earlier.jsonl": "my notes\n",
		"plan.json":     `{"monday":"rest"}`,
		"spec.toml":     "[package]\nname = 'x'\n",
	} {
		dir := t.TempDir()
		write(t, dir, name, text)
		_, _, err := try(t, basic(1), dir, experiments.Settings{Prune: true})
		refused(t, err, name)
		equal(t, "files", names(t, dir), name)
		equal(t, name, read(t, dir, name), text)
	}
}

func TestAHandWrittenSpecMayLiveInItsFolder(t *testing.T) {
	dir := t.TempDir()
	for _, agents := range []string{"['walk', 'leap']", "['leap']"} {
		text := "# mine\ngame = 'race'\nmin_time = 0\nagents = " + agents + "\n"
		spec, err := experiments.ReadSpec(write(t, dir, "spec.toml", text))
		must(t, err)
		results, _ := run(t, spec, dir)
		loaded, err := experiments.Load(dir)
		must(t, err)
		equal(t, "loaded", outline(loaded), outline(results))

		spec.Seeds = []int64{1, 2}
		_, _, err = try(t, spec, dir, experiments.Settings{})
		refused(t, err, "your own")
		equal(t, "spec.toml", read(t, dir, "spec.toml"), text)
	}
}

func TestNewerFormatsAreRefused(t *testing.T) {
	for _, name := range []string{"results.jsonl", "plan.json"} {
		dir := t.TempDir()
		run(t, basic(1), dir)
		write(t, dir, name, strings.NewReplacer(`"format":1`, `"format":2`, `"format": 1`, `"format": 2`).Replace(read(t, dir, name)))
		_, err := experiments.Load(dir)
		refused(t, err, name, "upgrade")
		_, _, err = try(t, basic(1), dir, experiments.Settings{})
		refused(t, err, name, "upgrade")
	}
}

func TestADamagedLineIsRunAgain(t *testing.T) {
	dir := t.TempDir()
	run(t, basic(1), dir)
	want := stored(t, dir)
	write(t, dir, "results.jsonl", "\ufeff"+strings.ReplaceAll(strings.Replace(read(t, dir, "results.jsonl"), "\n{", "\n", 1), "\n", "\r\n"))
	results, played := run(t, basic(1), dir)
	equal(t, "matches played", played, 1)
	equal(t, "warned", strings.Contains(fmt.Sprint(results.Warnings), "results.jsonl:2:"), true)
	equal(t, "results", stored(t, dir), want)
}

func TestALineAddedByHandIsKeptApart(t *testing.T) {
	const mine = `{"format":1,"game":"race","players":[{"agent":"mine"}]}` + "\n"
	dir := t.TempDir()
	run(t, basic(1), dir)
	ours := read(t, dir, "results.jsonl")
	write(t, dir, "results.jsonl", ours+mine)
	for range 2 {
		run(t, basic(1), dir)
		equal(t, "results", read(t, dir, "results.jsonl"), ours)
		equal(t, "set aside", read(t, dir, "earlier.jsonl"), mine)
	}
}

func TestLoadNeedsOnlyTheFolder(t *testing.T) {
	dir, mazes, spec := t.TempDir(), t.TempDir(), basic(2)
	spec.Layouts = []string{write(t, mazes, "maze.lay", "4")}
	results, _ := run(t, spec, dir)
	load := func() string {
		loaded, err := experiments.Load(dir)
		must(t, err)
		equal(t, "cells", outline(loaded), outline(results))
		return fmt.Sprint(loaded.Warnings)
	}
	equal(t, "warnings", load(), "[]")
	write(t, mazes, "maze.lay", "5")
	equal(t, "warned of the change", strings.Contains(load(), "maze.lay has changed"), true)
	must(t, os.RemoveAll(mazes))
	equal(t, "warnings without the maze", load(), "[]")
	must(t, os.Remove(filepath.Join(dir, "plan.json")))
	equal(t, "warned of the plan", strings.Contains(load(), "no plan.json"), true)

	_, err := experiments.Load(t.TempDir())
	refused(t, err, "no results")
}

func TestJoinedFoldersCountNothingTwice(t *testing.T) {
	a, b, c := t.TempDir(), t.TempDir(), t.TempDir()
	later, limited := basic(1), basic(1)
	later.Seeds, limited.MaxSteps = []int64{3, 4, 5}, 7
	run(t, basic(3), a)
	run(t, later, b)
	run(t, limited, c)
	lines := strings.SplitAfter(read(t, b, "results.jsonl"), "\n")
	write(t, b, "results.jsonl", strings.Join(lines[:11], ""))

	joined, err := experiments.Load(a, b, a)
	must(t, err)
	done, total := joined.Count()
	last := joined.Cells[3]
	equal(t, "runs", fmt.Sprint(done, "/", total), "19/20")
	equal(t, "missing", fmt.Sprint(last.Layout, " ", last.Agent, last.Missing), "long leap[5]")

	_, err = experiments.Load(a, c)
	refused(t, err, "other limits")
}

func TestResultsAreReadWithAnyLineEnding(t *testing.T) {
	for _, ending := range []string{"\r", "\r\n"} {
		dir := t.TempDir()
		run(t, basic(100), dir) // more than the reader's first buffer
		before := read(t, dir, "results.jsonl")
		write(t, dir, "results.jsonl", strings.ReplaceAll(before, "\n", ending))
		results, err := experiments.Load(dir)
		must(t, err)
		done, _ := results.Count()
		equal(t, "runs loaded", done, 400)
		_, played := run(t, basic(100), dir)
		equal(t, "runs played again", played, 0)
		equal(t, "the file is as it was written", read(t, dir, "results.jsonl") == before, true)
	}
}

func TestAnEditedGameIsRefused(t *testing.T) {
	for file, name := range map[string]string{"plan.json": `game = \"race`, "results.jsonl": `"game":"race`} {
		dir := t.TempDir()
		run(t, basic(1), dir)
		write(t, dir, file, strings.Replace(read(t, dir, file), name, name+"s", 1))
		_, err := experiments.Load(dir)
		refused(t, err, "results.jsonl:1", `"races"`, `"race"`)
		if file == "results.jsonl" { // a batch writes the plan anew
			_, _, err = try(t, basic(1), dir, experiments.Settings{})
			refused(t, err, "results.jsonl:1", `"races"`)
		}
	}
}

func TestAReportBelongsInTheFolderNamed(t *testing.T) {
	dir := t.TempDir()
	var shards []string
	for i := range 2 {
		shard := experiments.Shard{Index: i + 1, Count: 2}
		shards = append(shards, filepath.Join(dir, shard.Folder()))
		_, _, err := try(t, basic(1), shards[i], experiments.Settings{Shard: shard})
		must(t, err)
		for _, named := range []string{dir, shards[i]} {
			results, err := experiments.Load(named)
			must(t, err)
			equal(t, "home", results.Home, named)
		}
	}
	results, err := experiments.Load(shards...)
	must(t, err)
	equal(t, "home of both shards", results.Home, dir)
}
