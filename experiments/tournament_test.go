package experiments_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
)

func tournament(games int, agents ...string) experiments.Spec {
	return experiments.Spec{Game: "duel", Agents: agents, GamesPerPair: games}
}

// hold runs a tournament, and returns what its folder then holds and how many matches were started.
func hold(t *testing.T, spec experiments.Spec, dir string, settings experiments.Settings) (*experiments.Results, int) {
	t.Helper()
	game := new(duel)
	batch, err := experiments.Prepare(game.catalog(), spec)
	must(t, err)
	_, err = batch.Run(t.Context(), dir, settings)
	must(t, err)
	results, err := experiments.Load(dir)
	must(t, err)
	if _, total := results.Count(); total != batch.Total() {
		t.Errorf("the folder asks for %d runs, and the batch for %d", total, batch.Total())
	}
	return results, int(game.started.Load())
}

func TestEveryPairPlaysItsGamesInBothSeats(t *testing.T) {
	agents := []string{"hero", "hero:power=1", "hero:power=2", "hero:power=3", "hero:power=4"}
	for games := 1; games <= 4; games++ {
		results, played := hold(t, tournament(games, agents...), t.TempDir(), experiments.Settings{})
		equal(t, "games", played, 10*games)
		for _, s := range results.Standings() {
			first, seeds := 0, map[string][]int64{}
			for _, run := range s.Runs() {
				opponent := run.Players[1-run.Seat].Agent
				first, seeds[opponent] = first+1-run.Seat, append(seeds[opponent], run.Seed)
			}
			equal(t, s.Agent+"'s games in the first seat", first, 2*games)
			for _, list := range seeds {
				equal(t, "seeds", fmt.Sprint(slices.Sorted(slices.Values(list))), fmt.Sprint([]int{1, 1, 2, 2}[:games]))
			}
		}
	}
}

func table(results *experiments.Results) string {
	var text strings.Builder
	for _, s := range results.Standings() {
		fmt.Fprintf(&text, "%d %s %d-%d-%d, %v points, %d errors, %d faults", s.Rank, s.Agent, s.Wins, s.Draws, s.Losses, s.Points, s.Errors, s.Faults)
		if s.FirstFault != nil {
			text.WriteString(": " + s.FirstFault.Player().Note)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestFaultsAreChargedToTheirAgents(t *testing.T) {
	results, _ := hold(t, tournament(2, "absent", "crasher", "quitter", "fumbler", "hero", "hero:power=99999"), t.TempDir(), experiments.Settings{})
	equal(t, "table", table(results), `1 hero:power=99999 10-0-0, 28 points, 0 errors, 0 faults
2 fumbler 6-2-2, 4 points, 0 errors, 8 faults: turn 1: dropped it
2 hero 6-2-2, 4 points, 0 errors, 0 faults
4 quitter 4-0-6, 0 points, 8 errors, 0 faults: out of nodes
5 crasher 2-0-8, 0 points, 8 errors, 0 faults: the agent panicked: out of my mind
6 absent 0-0-10, 0 points, 10 errors, 0 faults: nobody came
`)
}

func TestAGauntletRecoversPlantedStrengths(t *testing.T) {
	spec := tournament(600, "hero:power=300", "hero:power=-150", "hero:power=50")
	spec.Versus = []string{"hero:power=50", "hero:power=-200"}
	results, played := hold(t, spec, t.TempDir(), experiments.Settings{})
	equal(t, "games", played, 5*600) // nobody plays itself
	equal(t, "fixed", fmt.Sprint(results.Fixed), fmt.Sprint(spec.Versus))
	for i, s := range results.Standings() {
		if want := []float64{300, 50, -150, -200}[i]; math.Abs(s.Rating.Mean-want) > 1.5*(s.Rating.High-s.Rating.Mean) || s.Rating.High-s.Rating.Low > 80 {
			t.Errorf("%s is rated %+v, want %v", s.Agent, s.Rating, want)
		}
	}
}

func TestALateEntryPlaysOnlyItsOwnGames(t *testing.T) {
	dir := t.TempDir()
	hold(t, tournament(4, "hero", "hero:power=1", "hero:power=2"), dir, experiments.Settings{})
	_, played := hold(t, tournament(4, "hero:power=2", "hero:power=9", "hero", "hero:power=1"), dir, experiments.Settings{})
	equal(t, "games", played, 3*4)
}

func TestBadTournamentsNameTheCause(t *testing.T) {
	for text, says := range map[string]string{
		"agents = ['hero', 'HERO:power=0']":                  "two different agents",
		"agents = ['hero', 'fumbler']\nseeds = 3":            ":4: a tournament takes a seed",
		"agents = ['hero', 'fumbler']\nseats = [1, 2]":       ":4: a tournament swaps the seats",
		"agents = ['hero', 'fumbler']\nopponents = ['hero']": "write versus",
		"agents = ['hero', 'nowhere/*.py']":                  "no Python files, packages or archives in ",
	} {
		spec, err := experiments.ReadSpec(write(t, t.TempDir(), "a.toml", "game = 'duel'\ngames_per_pair = 2\n"+text))
		if err == nil {
			_, err = experiments.Prepare(new(duel).catalog(), spec)
		}
		refused(t, err, says)
	}
}

// everyRun gives each run of some results, times aside.
func everyRun(results *experiments.Results) (text string) {
	for _, c := range results.Cells {
		for _, run := range c.Runs {
			text += fmt.Sprintln(run.Key, c.Agent, c.Opponent, run.Player().Outcome, run.Player().Score)
		}
	}
	return text
}

func TestJobsAndShardsGiveTheSameResults(t *testing.T) {
	spec, home := tournament(5, "hero", "hero:power=100", "hero:power=200", "fumbler"), t.TempDir()
	one, _ := hold(t, spec, t.TempDir(), experiments.Settings{Jobs: 1})
	eight, _ := hold(t, spec, t.TempDir(), experiments.Settings{Jobs: 8})
	equal(t, "eight jobs", everyRun(eight), everyRun(one))
	for i, missing := range []string{"missing shards: 2/3, 3/3", "missing shards: 3/3", ""} {
		shard := experiments.Shard{Index: i + 1, Count: 3}
		_, played := hold(t, spec, filepath.Join(home, shard.Folder()), experiments.Settings{Shard: shard})
		equal(t, "games of a shard", played, 10)
		joined, err := experiments.Load(home, filepath.Join(home, shard.Folder()))
		must(t, err)
		done, total := joined.Count()
		equal(t, "runs", fmt.Sprint(done, total), fmt.Sprint(10*(i+1), 30))
		equal(t, "warnings", strings.Join(joined.Warnings, "\n"), missing)
	}
	joined, err := experiments.Load(home, eight.Folders[0].Path)
	must(t, err)
	equal(t, "three shards", everyRun(joined), everyRun(one))
	equal(t, "their table", table(joined), table(one))
}

func TestBadShards(t *testing.T) {
	for _, text := range []string{"", "3", "0/3", "4/3", "-1/3", "0/0", "1/2/3", "a/b", "1/99999999"} {
		_, err := experiments.ParseShard(text)
		refused(t, err, "I/N")
	}
}

func TestPairingCancelsTheLuckOfASeed(t *testing.T) {
	results, _ := run(t, basic(10), t.TempDir())
	standings := results.Standings()
	leap, walk := standings[0], standings[1]
	equal(t, "the best", leap.Agent, "leap")
	equal(t, "their own intervals overlap", leap.Score.Low < walk.Score.High, true)
	equal(t, "lead", leap.Over(walk), experiments.Estimate{N: 10, Mean: 4.5, Low: 4.5, High: 4.5}) // 3 steps fewer on short, and 6 on long
}
