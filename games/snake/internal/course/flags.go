package course

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// courseFolder is where the course keeps the game, as seen from where its program is run.
var courseFolder = filepath.Join("games", "snake")

var fpsOption = games.Option{Name: "fps", Type: games.Whole, Min: 1, Max: 90_000}

// courseFlags are the flags of the course's MLGame.py.
var courseFlags = []games.Flag{
	{
		Name: "input-script", Short: "i", SameAs: "agent", Help: "the course's name for --agent: a `file` with a class MLPlay, looked for first in games/snake/ml",
		Apply: func(s *games.Setup, file string) error {
			inCourse := filepath.Join(courseFolder, "ml", file)
			switch {
			case file != "" && input.Exists(inCourse):
				file = inCourse
			case input.Exists(inCourse + ".py"):
				file = inCourse + ".py"
			}
			return seatAlone(s, file)
		},
	},
	{Name: "manual-mode", Short: "m", Switch: true, SameAs: "agent", Help: "the course's name for --agent human", Apply: func(s *games.Setup, on string) error {
		if on != "true" {
			return nil
		}
		return seatAlone(s, games.Human)
	}},
	{Name: "fps", Short: "f", Help: "the `frames` a second at which play begins", Apply: func(s *games.Setup, value string) error {
		fps, err := fpsOption.Parse(value)
		if err == nil {
			s.Pace, err = strconv.Atoi(fps)
		}
		return err
	}},
	{Name: "one-shot", Short: "1", Switch: true, Help: "accepted for the course's sake; every game is one round", Apply: func(*games.Setup, string) error { return nil }},
	{
		Name: "log", Short: "r", Switch: true, Save: SaveLog, Collects: true,
		Help: "keep each game as the course does, in log/ml_DATE_TIME.pickle; without --seed, every run plays new games",
	},
}

func seatAlone(s *games.Setup, agent string) error {
	if len(s.Agents) > 0 {
		return input.Errorf("-i, -m and --agent each name the player; give one of them")
	}
	s.Agents = []string{agent}
	return nil
}

// SaveLog keeps a game in a new pickle, named as the course would name it.
func SaveLog(r *games.Record, _ string) (string, error) {
	name := logName(r.Result().Players[0].Agent, time.Now())
	path := name + ".pickle"
	err := os.MkdirAll(filepath.Dir(name), 0o750)
	for copies := 2; err == nil; copies++ {
		var claimed *os.File // so that games which end in the same second get a file each
		if claimed, err = input.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
			if err = errors.Join(claimed.Close(), r.Save(path)); err != nil {
				_ = os.Remove(path) // Python cannot load an empty file
			}
			return path, err
		}
		if errors.Is(err, fs.ErrExist) {
			path = fmt.Sprintf("%s_%d.pickle", name, copies)
			err = nil
		}
	}
	return "", fmt.Errorf("cannot write the record %s: %w", path, err)
}

// logName is a log's path without .pickle. The folder is the course's own for one who works in its checkout.
func logName(agent string, ended time.Time) string {
	folder, prefix := "log", "ml_"
	if input.Exists(filepath.Join(courseFolder, "ml")) {
		folder = filepath.Join(courseFolder, folder)
	}
	if agent == games.Human {
		prefix = "manual_"
	}
	return filepath.Join(folder, prefix+ended.Format("2006-01-02_15-04-05"))
}
