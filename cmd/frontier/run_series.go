package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// series is the games of one frontier run: the same setup under one seed after another.
type series struct {
	count   int
	json    bool
	record  string
	moments bool

	savedSeeds map[string]int64 // of the games that it has saved for training, by their paths
}

// play plays every game, also after one in which an agent failed. It stops at a game that cannot be played or saved.
func (s *series) play(cmd *cobra.Command, first *games.Fixture) error {
	seeds, err := experiments.Seeds(first.Setup.Seed, s.count)
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Dir(s.record)); errors.Is(err, fs.ErrNotExist) {
		return input.At(s.record, 0, "its folder does not exist; make it, or choose another")
	}
	for _, seed := range seeds {
		if err := games.CheckRecordPath(first.Rules, s.pathFor(s.record, seed)); err != nil {
			return err
		}
	}
	defer collectSeldom(0)() // or the first collection would fall into the first search, and be charged to it
	s.savedSeeds = map[string]int64{}
	var failures error
	for i, seed := range seeds {
		fixture, err := s.fixtureFor(first, seed)
		if err != nil {
			return errors.Join(failures, err)
		}
		if i > 0 && !s.json {
			_, _ = fmt.Fprintln(cmd.OutOrStdout()) // printing the result reports a closed output
		}
		result, err := s.playOne(cmd, fixture)
		failure := agentFailures(result)
		if failure != nil && s.count > 1 {
			failure = fmt.Errorf("seed %d: %w", seed, failure)
		}
		failures = errors.Join(failures, failure)
		if err != nil && failures == nil {
			return err
		}
		if err != nil {
			return errors.Join(failures, err)
		}
	}
	return failures
}

// pathFor gives each of several games a file of its own: game.jsonl becomes game-7.jsonl.
func (s *series) pathFor(path string, seed int64) string {
	if path == "" || s.count == 1 {
		return path
	}
	extension := filepath.Ext(path)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), seed, extension)
}

func (s *series) fixtureFor(first *games.Fixture, seed int64) (*games.Fixture, error) {
	fixture, err := first.Reseed(seed)
	if err != nil {
		return nil, err
	}
	fixture.Setup.Saves = maps.Clone(first.Setup.Saves)
	for _, flag := range fixture.Info.Courses.Flags() {
		if path, asked := fixture.Setup.Saves[flag.Name]; asked && !flag.Switch {
			fixture.Setup.Saves[flag.Name] = s.pathFor(path, seed)
		}
	}
	return fixture, nil
}

// playOne plays, prints and saves a game. The result is empty if the game was not finished.
func (s *series) playOne(cmd *cobra.Command, fixture *games.Fixture) (games.Result, error) {
	recorded := s.moments || s.record != "" || len(fixture.Setup.Saves) > 0
	match, err := fixture.Start(games.Conduct{Record: recorded, Counted: true, Remark: remarkPrinter(cmd, fixture), Print: agentPrinter(cmd)})
	if err != nil {
		return games.Result{}, err
	}
	defer match.Close()
	if err := match.Finish(cmd.Context()); err != nil {
		if cmd.Context().Err() == nil {
			return games.Result{}, err
		}
		if unsaved := s.save(cmd, fixture, match.Record()); unsaved != nil { // an interrupted game is saved as far as it went
			err = errors.Join(err, unsaved)
		}
		return games.Result{}, err
	}
	result := match.Result()
	var moments []games.Moment
	if s.moments {
		var found []games.Moment
		found, err = match.Record().Moments(cmd.Context())
		if err == nil {
			moments = append([]games.Moment{}, found...)
		}
	}
	unprinted := printResult(cmd, fixture, result, moments, s.json)
	return result, errors.Join(err, unprinted, s.save(cmd, fixture, match.Record()))
}

func (s *series) save(cmd *cobra.Command, fixture *games.Fixture, record *games.Record) error {
	seed := fixture.Setup.Seed
	recordPath := s.pathFor(s.record, seed)
	trains := strings.EqualFold(filepath.Ext(recordPath), ".pickle")
	replaced := map[string]string{} // the checksums of the files that are about to be replaced
	for _, path := range fixture.Setup.Saves {
		replaced[path] = games.Checksum(path)
	}
	if trains {
		replaced[recordPath] = games.Checksum(recordPath)
	}

	paths, err := fixture.Save(record)
	for _, path := range paths {
		warn(cmd.ErrOrStderr(), "kept the game in %s", path)
		s.noteDuplicate(cmd, path, replaced[path], seed)
	}
	if recordPath == "" {
		return err
	}
	if unsaved := record.Save(recordPath); unsaved != nil {
		return errors.Join(unsaved, err)
	}
	if s.count > 1 {
		warn(cmd.ErrOrStderr(), "kept the game in %s", recordPath)
	}
	if trains {
		s.noteDuplicate(cmd, recordPath, replaced[recordPath], seed)
	}
	return err
}

// noteDuplicate warns if a game that was saved in its course's form was there already.
// Replaced is the checksum of what the file held before, if anything.
func (s *series) noteDuplicate(cmd *cobra.Command, path, replaced string, seed int64) {
	s.savedSeeds[filepath.Clean(path)] = seed
	other := games.Duplicate(path)
	if other == "" && replaced != "" && replaced == games.Checksum(path) {
		other = "the one that it replaces"
	}
	if other == "" {
		return
	}
	cure := "choose another --seed, or play several with --seeds N"
	if otherSeed, ours := s.savedSeeds[other]; ours && otherSeed != seed {
		cure = fmt.Sprintf("choose other agents or another layout, as seeds %d and %d play alike", otherSeed, seed)
	} else if s.count > 1 {
		cure = "start from a --seed beyond those already played"
	}
	warn(cmd.ErrOrStderr(), "warning: %s is the same game as %s; for different games, %s", path, other, cure)
}
