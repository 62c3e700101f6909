// Package experiments plays every combination of agents, layouts, options and
// seeds that a [Spec] asks for, and keeps the results in a folder.
//
// [Prepare] checks a spec, and [Batch.Run] plays whatever its folder still
// lacks, so running it again resumes it. [Load] reads folders back.
package experiments

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/frontier/frontier/layouts/input"
)

const (
	specFormat = 1
	// The most that one batch may ask for.
	mostRuns  = 1_000_000
	mostCells = 100_000
	mostSeats = 64
)

// Spec asks for an experiment. Only Game and Agents are needed.
type Spec struct {
	Name        string // of the experiment and its folder; the game's name if empty
	Title       string
	Description string
	Game        string

	Agents    []string // the agents under test; a folder, an archive or a pattern stands for the submissions in it
	Versus    []string // opponents that each agent meets in turn, in the first seat that it leaves free
	Opponents []string // the other seats, the same in every run
	Seats     []int    // those that each agent takes in turn, counted from 1; the first if empty
	Layouts   []string // names, paths or texts, or folders or patterns of files; the game's default if empty
	Seeds     []int64  // seed 1 if empty; see [Seeds]

	// Files names the files to enter from a student's folder that has some of them. Otherwise they are those that the course asks for.
	Files []string

	// GamesPerPair, if not 0, makes the experiment a tournament: every two agents play
	// so many games or, if there is Versus, every agent with each of those. The seats are
	// swapped on the same seeds, which count on from the first of Seeds.
	GamesPerPair int

	// Options lists the values to try for options of the game.
	Options map[string][]string
	// AgentOptions lists the values to try for options of the agents. Each applies
	// to the agents that have such an option and do not set it themselves.
	AgentOptions map[string][]string

	MaxSteps  int           // the game's default if 0
	MaxNodes  int           // for one decision; the game's default if 0
	TimeLimit time.Duration // for one decision; none if 0
	// MinTime is how long to spend timing each cell, shared among its seeds: runs
	// shorter than their share are repeated. It is 25 ms if 0, and nothing is
	// repeated if it is negative.
	MinTime time.Duration
	// FixedLength says that games are meant to last MaxSteps, so that a report does
	// not mark those that do.
	FixedLength bool

	// Figures are those of the report. If there are none, it has bars of score, time
	// and expanded nodes for each layout and set of options.
	Figures []FigureSpec

	source      specSource
	submissions []Submission // once they are known
	speller     *speller     // nil until the spec's game is known
}

// OwnFile returns the file that the spec was read from, if a user wrote it.
// It is "" for a preset, and for the spec that a batch has stored in its folder.
func (s Spec) OwnFile() string {
	if strings.HasPrefix(s.source.text, specHeader) {
		return ""
	}
	return s.source.file
}

// Seeds returns count seeds in a row. It refuses more than a batch may run.
func Seeds(first int64, count int) ([]int64, error) {
	switch {
	case count < 1 || count > mostRuns:
		return nil, input.Errorf("the number of seeds must be from 1 to %d, not %d", mostRuns, count)
	case first+int64(count-1) < first:
		return nil, input.Errorf("%d seeds from %d pass the largest seed; start lower", count, first)
	}
	seeds := make([]int64, count)
	for i := range seeds {
		seeds[i] = first + int64(i)
	}
	return seeds, nil
}

// withAbsolutePaths returns a spec that means the same from any folder.
func (s Spec) withAbsolutePaths() Spec {
	s.Layouts = slices.Clone(s.Layouts)
	for i, ref := range s.Layouts {
		if isLayoutPath(ref, ref) {
			s.Layouts[i] = absolute(ref)
		}
	}
	s.movePaths(absolute)
	return s
}

// movePaths replaces each agent that is written as a path.
func (s *Spec) movePaths(move func(string) string) {
	for _, list := range []*[]string{&s.Agents, &s.Versus, &s.Opponents} {
		*list = slices.Clone(*list)
		for i, agent := range *list {
			if agentPath(agent) && !filepath.IsAbs(agent) {
				(*list)[i] = move(agent)
			}
		}
	}
}

// TOML returns the spec as the text of a spec file.
func (s Spec) TOML() string {
	var b strings.Builder
	put := func(key string, value any, wanted bool) {
		if wanted {
			b.WriteString(tomlLine(key, value))
		}
	}
	put("format", specFormat, true)
	put("name", s.Name, s.Name != "")
	put("title", s.Title, s.Title != "")
	put("description", s.Description, s.Description != "")
	put("game", s.Game, true)
	put("agents", s.Agents, len(s.Agents) > 0)
	put("files", s.Files, len(s.Files) > 0)
	put("versus", s.Versus, len(s.Versus) > 0)
	put("opponents", s.Opponents, len(s.Opponents) > 0)
	put("seats", s.Seats, len(s.Seats) > 0)
	put("layouts", s.Layouts, len(s.Layouts) > 0)
	put("games_per_pair", s.GamesPerPair, s.GamesPerPair != 0)
	switch {
	case s.GamesPerPair != 0:
		if len(s.Seeds) > 0 {
			put("first_seed", s.Seeds[0], s.Seeds[0] != 1)
		}
	case consecutive(s.Seeds):
		put("seeds", len(s.Seeds), true)
		put("first_seed", s.Seeds[0], s.Seeds[0] != 1)
	default:
		put("seeds", s.Seeds, len(s.Seeds) > 0)
	}
	put("max_steps", s.MaxSteps, s.MaxSteps != 0)
	put("fixed_length", true, s.FixedLength)
	put("max_nodes", s.MaxNodes, s.MaxNodes != 0)
	put("time_limit", s.TimeLimit.String(), s.TimeLimit != 0)
	put("min_time", max(s.MinTime, 0).String(), s.MinTime != 0)
	table := func(name string, axes map[string][]string) {
		if len(axes) > 0 {
			fmt.Fprintf(&b, "\n[%s]\n", name)
		}
		for _, key := range slices.Sorted(maps.Keys(axes)) {
			put(key, tomlValues(axes[key]), true)
		}
	}
	table("options", s.Options)
	table("agent_options", s.AgentOptions)
	for _, figure := range s.Figures {
		b.WriteString(figure.toml())
	}
	return b.String()
}

func tomlLine(key string, value any) string {
	line, _ := toml.Marshal(map[string]any{key: value}) // strings and numbers always encode
	return string(line)
}

// tomlValues turns the values that read back the same into TOML numbers and switches.
func tomlValues(values []string) []any {
	out := make([]any, len(values))
	for i, text := range values {
		out[i] = text
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
			out[i] = n
		} else if x, err := strconv.ParseFloat(text, 64); err == nil && strconv.FormatFloat(x, 'f', -1, 64) == text {
			out[i] = x
		} else if text == "true" || text == "false" {
			out[i] = text == "true"
		}
	}
	return out
}

func consecutive(seeds []int64) bool {
	for i := 1; i < len(seeds); i++ {
		if seeds[i] <= seeds[i-1] || seeds[i]-seeds[i-1] != 1 {
			return false
		}
	}
	return len(seeds) > 0
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
