package cs188

import (
	"encoding/json"
	"fmt"
	"hash/maphash"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

var (
	hashSeed = maphash.MakeSeed()
	// pair matches the start of a tuple or a list of two or more whole numbers.
	pair      = regexp.MustCompile(`[(\[](\d+)(?:\.0)?, (\d+)(?:\.0)?[,)\]]`)
	foodGrid  = regexp.MustCompile(`Grid\((?:\(\d+, \d+\)(?:, )?)*\)`)
	plainCell = regexp.MustCompile(`^[(\[]\d+, \d+[)\]]$`)
)

// state is a state of a search problem, of Pacman's game or of a test's tree, as watch_problems.py and watch_games.py write it.
type state struct {
	Text   string       `json:"text"` // in Python's syntax; a game of Pacman has none
	Pacman *[2]float64  `json:"pacman"`
	Ghosts [][3]float64 `json:"ghosts"` // x, y and the moves for which it stays scared
	Score  float64      `json:"score"`
	Over   bool         `json:"over"`
	Move   string       `json:"move"` // that led to it

	setting *setting
	moved   int // the agent that made that move, or -1
}

// setting is what all the states below one root share.
type setting struct {
	Maze *struct {
		Width, Height int
		Walls         [][2]float64
	}
	Dots, Capsules [][2]float64
	Graph          *graph
	Agents         int

	walls []scene.Piece
}

// model draws the course's states, and holds a failed run against its test if there is one.
func model(test *Test) observe.Model[state] {
	return observe.Model[state]{
		Own:    &tracking{},
		Decode: decodeRoot, Apply: applyMove, Successors: successors, ToMove: state.toMove, Review: test.review,
		Search: lens.SearchAdapter[state]{
			Label: state.label, Scene: searchScene, Place: state.place, Layer: "another state at that cell",
			Identity: func(s state) uint64 { return maphash.String(hashSeed, s.Text) },
		},
		Tree: lens.TreeAdapter[state]{Label: state.treeLabel, Mover: state.mover, Scene: treeScene},
	}
}

func decodeRoot(data json.RawMessage) (state, error) {
	s := state{setting: &setting{}, moved: -1}
	if err := json.Unmarshal(data, &s); err != nil {
		return s, err
	}
	if err := json.Unmarshal(data, s.setting); err != nil {
		return s, err
	}
	if s.setting.Maze != nil {
		s.setting.walls = piecesAt(s.setting.Maze.Walls, scene.Wall)
		s.findPacman(nil)
	}
	return s, nil
}

func applyMove(from state, e observe.Event) (observe.Step[state], error) {
	next := state{setting: from.setting, moved: e.Agent}
	err := json.Unmarshal(e.State, &next)
	return observe.Step[state]{State: next}, err
}

func successors(from state, e observe.Event) (steps []observe.Step[state]) {
	for _, text := range e.Successors {
		next := state{Text: text, setting: from.setting}
		if from.inMaze() {
			next.findPacman(from.Pacman)
		}
		steps = append(steps, observe.Step[state]{State: next})
	}
	return steps
}

func (s state) inMaze() bool  { return s.setting != nil && s.setting.Maze != nil }
func (s state) inGraph() bool { return s.setting != nil && s.setting.Graph != nil }

func cellsIn(text string) (cells [][2]float64) {
	for _, match := range pair.FindAllStringSubmatch(text, -1) {
		x, _ := strconv.ParseFloat(match[1], 64) // the pattern has matched digits
		y, _ := strconv.ParseFloat(match[2], 64)
		cells = append(cells, [2]float64{x, y})
	}
	return cells
}

// findPacman reads his cell from a state whose form the student has chosen: it is the first that is a step from
// his last, or at the start the first that is not one of the goals.
func (s *state) findPacman(last *[2]float64) {
	cells := cellsIn(foodGrid.ReplaceAllString(s.Text, ""))
	if s.Pacman != nil || len(cells) == 0 {
		return
	}
	i := slices.IndexFunc(cells, func(cell [2]float64) bool {
		if last == nil {
			return !slices.Contains(s.setting.Dots, cell)
		}
		return math.Abs(cell[0]-last[0])+math.Abs(cell[1]-last[1]) == 1
	})
	s.Pacman = &cells[max(i, 0)]
}

// dotsLeft returns the dots of a state that has a grid of them.
func (s state) dotsLeft() ([][2]float64, bool) {
	grid := foodGrid.FindString(s.Text)
	return cellsIn(grid), grid != ""
}

func cellName(cell [2]float64) string { return fmt.Sprintf("(%v,%v)", cell[0], cell[1]) }

func (s state) label() string {
	if dots, hasGrid := s.dotsLeft(); hasGrid && s.Pacman != nil {
		return cellName(*s.Pacman) + " " + text.Plural(len(dots), "dot") + " left"
	}
	return observe.Label(s.Text)
}

// place puts the states that differ only in Pacman's cell in one layer.
func (s state) place() (scene.Point, uint64) {
	if s.inGraph() {
		return s.setting.Graph.at(s.Text), 0
	}
	if s.Pacman == nil {
		return scene.Point{X: -1, Y: -1}, 0
	}
	cell := fmt.Sprintf("%v, %v", s.Pacman[0], s.Pacman[1])
	return pointOf(*s.Pacman), maphash.String(hashSeed, strings.Replace(s.Text, cell, "", 1))
}

// next returns the agent whose turn it is.
func (s state) next() int {
	if s.setting == nil {
		return 0
	}
	return (s.moved + 1) % max(1, s.setting.Agents)
}

func (s state) toMove() adversarial.Player {
	switch {
	case s.Over:
		return adversarial.Nobody
	case s.next() == 0:
		return adversarial.Max
	}
	return adversarial.Min
}

func (s state) mover() string {
	switch {
	case s.next() == 0:
		return "Pacman"
	case s.setting.Agents == 2:
		return "the ghost"
	}
	return "ghost " + strconv.Itoa(s.next())
}

// treeLabel is a test's name for a state, or else the move and the cell at which it ended.
func (s state) treeLabel() string {
	switch {
	case s.Pacman == nil:
		return observe.Label(s.Text)
	case s.moved > 0 && s.moved <= len(s.Ghosts):
		return s.Move + " " + cellName([2]float64(s.Ghosts[s.moved-1][:2]))
	}
	return strings.TrimSpace(s.Move + " " + cellName(*s.Pacman))
}
