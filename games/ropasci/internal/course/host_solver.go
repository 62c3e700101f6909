package course

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/ropasci/internal/agents"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

const (
	// mostWritten is how many bytes of a search package's output are kept.
	mostWritten = 16 << 20
	// outputTail is how many of them are shown if it fails.
	outputTail = 4000
	// appraisalNodes is the budget of the search for the optimum that a solution is compared with.
	appraisalNodes = 200_000
)

// searchSetup tells the stand-in what to run, on which file, and where its output goes.
type searchSetup struct {
	Main   string `json:"main"`
	Board  string `json:"board"`
	Output string `json:"output"`
	Most   int    `json:"most"`
}

// CommentedTurn is a turn of a program's solution, with a sentence on the whole of it.
type CommentedTurn struct {
	Actions []rules.Action
	Comment string
}

// Solver is a program in the puzzle. It is asked once, for a whole solution, which
// is verified and then played turn by turn.
type Solver struct {
	program *external.Agent
	start   rules.Puzzle
	seat    games.Seat
	seed    fixedSource // of the program's random numbers
	folder  string      // a search package's, for its board and its output

	asked    bool
	text     string
	verified rules.Verdict
	comment  string
	noWin    bool     // it wrote no action, and the board is proved to have no solution
	comments []string // those before each turn's first line, and last those after all
}

var (
	_ games.Finisher = (*Solver)(nil)
	_ io.Closer      = (*Solver)(nil)
)

// NewSolver starts a seat's program on a puzzle.
func NewSolver(start rules.Puzzle, seat games.Seat) (*Solver, error) {
	return startSolver(start, seat, fixedSource(seat.Random.Uint64()))
}

func startSolver(start rules.Puzzle, seat games.Seat, seed fixedSource) (_ *Solver, err error) {
	seat.Random = rand.New(seed)
	s := &Solver{start: start, seat: seat, seed: seed}
	defer func() {
		if err != nil {
			_ = s.Close()
		}
	}()
	d := external.Dialect{
		StandIn: pythonFiles, Entry: "frontier_search", Memory: memoryOf(seat.Process), Action: s.solution,
		View: func(turn *games.Turn) any { return puzzleJSON(turn.View.(rules.Puzzle)) },
	}
	if p := &seat.Process.Program; p.Path != "" {
		if s.folder, err = os.MkdirTemp("", "frontier-puzzle-"); err != nil {
			return nil, err
		}
		setup := searchSetup{cmp.Or(searchPackage(p), p.Path), filepath.Join(s.folder, "board.json"), s.outputFile(), mostWritten}
		// The copy is plain UTF-8 in lower case, however the board was saved, and keeps its order.
		if err := input.WriteFile(setup.Board, []byte(strings.ToLower(start.Board.Text)), 0o600); err != nil {
			return nil, err
		}
		d.Setup = setup
	}
	if s.program, err = external.New(seat, d); err != nil {
		return nil, err
	}
	return s, nil
}

// puzzleJSON is a puzzle in the protocol, which is the form of a board's file.
func puzzleJSON(p rules.Puzzle) map[string][][3]any {
	upper, lower := tokenLists(p.Tokens())
	blocks := xslices.Map(p.Blocks(), func(h rules.Hex) [3]any { return [3]any{"", h.R, h.Q} })
	return map[string][][3]any{"upper": upper, "lower": lower, "block": blocks}
}

func (s *Solver) outputFile() string { return filepath.Join(s.folder, "output.txt") }

// output returns what a search package has written so far.
func (s *Solver) output() string {
	if s.folder == "" {
		return ""
	}
	data, _ := os.ReadFile(s.outputFile()) // there is none if it never ran
	return strings.ReplaceAll(strings.ToValidUTF8(string(data), "\ufffd"), "\r\n", "\n")
}

// solution returns a program's solution as text.
func (s *Solver) solution(turn *games.Turn, answer json.RawMessage) (games.Action, error) {
	if s.folder != "" {
		var megabytes float64
		if turn.Watch == nil && json.Unmarshal(answer, &megabytes) == nil { // watching takes memory of its own
			turn.Effort.PeakMemory = int64(megabytes * (1 << 20))
		}
		return s.output(), nil
	}
	var turns [][]rules.Action
	if err := json.Unmarshal(answer, &turns); err != nil {
		return nil, loss(games.Junk, fmt.Errorf("answered %.80s, which is no list of turns, each a list of actions", answer))
	}
	return strings.Join(rules.WriteSolution(turns), "\n"), nil
}

// Close ends the program, and removes its files.
func (s *Solver) Close() (err error) {
	if s.program != nil {
		err = s.program.Close()
	}
	return errors.Join(err, input.Remove(s.folder))
}

// ask runs the program and judges its solution. It returns a *games.Quit if there is none to judge.
func (s *Solver) ask(ctx context.Context, turn *games.Turn) error {
	s.asked = true
	text, err := s.program.Act(ctx, turn)
	if err != nil {
		if written := s.output(); written != "" { // its end may show how far the program got
			s.seat.Process.Print(strings.ToValidUTF8(strings.TrimSuffix(written[max(0, len(written)-outputTail):], "\n"), "") + "\n")
		}
		return err
	}
	s.text = text.(string)
	if s.folder == "" {
		_ = s.program.Finish(ctx, turn) // it has answered, whatever it does now
	}
	s.verified = rules.Verify(s.start, s.text)
	if s.verified.Fault == nil {
		s.comment = appraise(ctx, s.start, len(s.verified.Actions))
	} else if s.verified.Fault.Rule == "not-won" && len(s.verified.Actions) == 0 {
		s.noWin = agents.CannotBeWon(ctx, s.start, appraisalNodes)
	}
	err = s.Close()
	if s.seat.Process.Counted && s.folder != "" && turn.Watch == nil {
		if why := s.count(ctx, turn.Effort); why != nil {
			turn.Effort.NotCounted = why.Error()
		}
	}
	return err
}

// appraise compares the length of a valid solution with the optimum.
func appraise(ctx context.Context, start rules.Puzzle, turns int) string {
	length := "The solution is valid: " + text.Plural(turns, "turn")
	switch fewest, exact := agents.Fewest(ctx, start, appraisalNodes); {
	case fewest == turns:
		return length + ", which is optimal."
	case exact:
		return fmt.Sprintf("%s, %d above the optimum of %d.", length, turns-fewest, fewest)
	default:
		return fmt.Sprintf("%s, at most %d above the optimum, which is at least %d.", length, turns-fewest, fewest)
	}
}

// FaultCause names the mistake that makes the solution invalid, or is "".
func (s *Solver) FaultCause() string { return s.verified.Cause }

// refusal says what is wrong with the solution.
func (s *Solver) refusal() *games.Quit {
	if s.noWin {
		return loss(games.GaveUp, errors.New("found no solution, and rightly: the board cannot be won"))
	}
	f, place := s.verified.Fault, ""
	if f.Line > 0 && s.folder != "" {
		place = "line " + strconv.Itoa(f.Line) + " of its output, "
	}
	return loss(games.Illegal, fmt.Errorf("gave an invalid solution: %s (%srule %s)", f.Why, place, f.Rule))
}

// loss ends a puzzle that a program has not won.
func loss(kind games.RemarkKind, err error) *games.Quit {
	return &games.Quit{Outcome: games.Loss, Reason: err.Error(), Cause: games.WithKind(kind, err)}
}

// Act plays the solution as far as it is legal. An invalid one never gets to end the puzzle.
func (s *Solver) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	if !s.asked {
		if err := s.ask(ctx, turn); err != nil {
			return nil, err
		}
		s.comments = commentsByTurn(s.text, len(s.verified.Actions))
		for _, warning := range s.verified.Warnings {
			s.seat.Process.Print("warning: " + warning + "\n")
		}
	}
	p := turn.View.(rules.Puzzle)
	if p.Turns() < len(s.verified.Actions) {
		actions := s.verified.Actions[p.Turns()].([]rules.Action)
		s.printComments(p.Turns(), p.Turns()+1)
		if s.verified.Fault != nil {
			return games.InvalidStep{Action: actions}, nil
		}
		return CommentedTurn{actions, s.comment}, nil
	}
	s.printComments(p.Turns(), len(s.comments))
	return nil, s.refusal()
}

// Finish passes on the comments after the last turn.
func (s *Solver) Finish(_ context.Context, turn *games.Turn) error {
	s.printComments(turn.View.(rules.Puzzle).Turns(), len(s.comments))
	return nil
}

func (s *Solver) printComments(from, to int) {
	if text := strings.Join(s.comments[min(from, to):to], ""); text != "" {
		s.seat.Process.Print(text)
	}
}

// commentsByTurn returns the lines of a solution that are no actions: those before the
// first line of each of so many turns, and last all that follow.
func commentsByTurn(text string, turns int) []string {
	groups := make([][]string, turns+1)
	seen := map[string]bool{}
	for line := range strings.Lines(text) {
		if parts := rules.ActionLine.FindStringSubmatch(strings.TrimSpace(line)); parts != nil {
			seen[strings.TrimLeft(parts[1], "0")] = true
		} else if strings.TrimSpace(line) != "" {
			turn := min(len(seen), turns)
			groups[turn] = append(groups[turn], strings.TrimSuffix(line, "\n")+"\n")
		}
	}
	return xslices.Map(groups, func(lines []string) string { return strings.Join(lines, "") })
}

// Solve is games.Puzzle's Solve for a program: its own output, and then the verdict as comments.
func Solve(ctx context.Context, start rules.Puzzle, seat games.Seat, turn *games.Turn) ([]string, error) {
	s, err := NewSolver(start, seat)
	if err != nil {
		return nil, err
	}
	defer func() { _ = s.Close() }()
	turn.View = start
	err = s.ask(ctx, turn)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	var lines []string
	if text := strings.TrimRight(s.text, "\n"); text != "" {
		lines = strings.Split(text, "\n")
	}
	for _, warning := range s.verified.Warnings {
		lines = append(lines, "# Warning: "+warning+".")
	}
	if err == nil && s.verified.Fault != nil {
		err = s.refusal()
	}
	verdict := s.comment
	if err != nil {
		headline, traceback, _ := strings.Cut(err.Error(), "\n")
		verdict = fmt.Sprintf("Not solved: %s %s.", seat.Agent, headline)
		if traceback != "" {
			s.seat.Process.Print(traceback + "\n")
		}
	}
	lines = append(lines, "# "+verdict)
	lines = append(lines, countComments(seat.Agent, turn.Effort)...)
	return append(lines, fmt.Sprintf("# %s took %.3f s of its %v.", seat.Agent, turn.Effort.Spent.Seconds(), seat.Process.TimeLimit)), err
}
