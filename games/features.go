package games

import (
	"context"
	"io"
	"iter"
	"time"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts"
)

// This file lists every optional interface, grouped by what implements it. A game needs none of them.
// It asserts those that it offers, as in: var _ games.Measurer = (*refereeState)(nil)

// What a Game may implement.
type (
	// EditionFinder is a game with an [EditionOption].
	EditionFinder interface {
		// FindEdition returns the one edition under which these agents are to play together,
		// and a warning if some of them were written for another.
		FindEdition(agents []string) (edition, warning string, err error)
	}

	// Diagnoser is a game that can name the bugs of an agent.
	Diagnoser interface {
		// Claims lists the built-in agents that a student's may claim to be. If a file's
		// name holds several, the earliest counts.
		Claims() []string
		// Diagnose tries the first seat's agent, which loads, against the game's references.
		// The fixture's Setup.Layout is empty unless the user named one.
		// The claim may be empty. Once ctx is done it returns what it has found so far.
		Diagnose(ctx context.Context, f *Fixture, claim string) []Finding
	}

	// FolderChecker is a game one of whose courses has students work in a folder with its own engine and tests.
	FolderChecker interface {
		// FolderProject names the project that a folder holds. It returns "" if the folder is not of that course.
		FolderProject(path string) string
		// CheckFolder checks such a folder, and writes nothing in it. A timeLimit other than 0 is for each part of the check.
		CheckFolder(ctx context.Context, path string, timeLimit time.Duration) ([]Finding, error)
	}

	// Autograder is a game one of whose courses marks a folder with its own tests.
	Autograder interface {
		// Assignment describes the project in a folder. It runs no code.
		Assignment(folder string) (Assignment, error)
		// Autograde runs the folder's autograder on one question. An error is no fault of the student's.
		Autograde(ctx context.Context, folder, question string, timeLimit time.Duration) (Autograded, error)
	}

	// Puzzler is a game that has puzzles with written solutions.
	Puzzler interface {
		Game
		// PuzzleSetup returns the setup of the puzzle on a board, by its name or path. Its Rules are a Puzzle.
		PuzzleSetup(board string) (Setup, error)
	}

	// WorkFinder is a game that knows the folders which its courses hand out.
	WorkFinder interface {
		// FindWork returns nil for any other folder. It runs none of the student's code.
		FindWork(path string) *Work
	}

	// FolderHost is a game one of whose courses has students run its own engine.
	FolderHost interface {
		// FolderGames returns a game for each project that a batch can measure. See [Catalog.FindForBatch].
		FolderGames() []FolderGame
	}

	// FolderGame is a game only for batches, each of whose matches is played by the engine in a student's folder.
	FolderGame interface {
		Game
		// SplitAgent returns the two parts of FOLDER:ALGORITHM. The second may be missing.
		SplitAgent(spec string) (folder, algorithm string)
		// IsCourseFolder reports whether a folder holds one of the course's projects, and IsProject whether it holds this game's.
		IsCourseFolder(folder string) bool
		IsProject(folder string) bool
		// Algorithms returns the agents in one of the course's folders, each as FOLDER:ALGORITHM, and a warning
		// on all that is skipped. If only is not empty, it is the one algorithm that is wanted.
		Algorithms(folder, only string) (agents, warnings []string, err error)
		// Command returns the script and the arguments that play a match, and the folder to run them in.
		Command(s Setup) (folder string, words []string)
	}

	// LayoutEditor is a game whose layouts can be changed on their board, cell by cell.
	LayoutEditor interface {
		// Draft returns a fixture's layout, to be edited.
		Draft(f *Fixture) (Draft, error)
	}

	// Format1Loader is a game that reads some layouts differently now than when records had format 1.
	Format1Loader interface {
		// LoadFormat1 takes the place of [Game.Load] for the layout in a record of format 1, and returns
		// the rules that were played. An error means that the record is damaged.
		LoadFormat1(layout layouts.File, options Values, seats int) (Rules, error)
	}
)

// What Rules may implement.
type (
	// Playable is rules that a person can play by keyboard.
	Playable interface {
		// Controls returns fresh controls for a seat.
		Controls(seat int) Controls
	}

	// Reviewer is rules that help a player to see why a match was lost. See [Record.Moments] and [Record.Advise].
	Reviewer interface {
		// TrackMoments returns the tracker for a match. At gives any position so far, for the caller to keep.
		TrackMoments(at func(step int) State) MomentTracker
		// SeatName returns what the moments call a seat, such as "blue".
		SeatName(seat int) string
		// TellMove says in a few words what a seat did in the step between two positions.
		TellMove(before, after State, seat int) string
		// Advisers lists the built-in agents that can take a seat at any position and have thinking to show,
		// the usual one first. The note is a sentence on how to read that thinking, or "".
		Advisers(seat int) (agents []string, note string)
		// Blame tells from the words of one of the rules' own remarks whose fault it is. Records of format 1 have only those.
		Blame(remark string) (seat int, isFault bool)
	}

	// Announcer is rules whose course prints a result in a known form.
	Announcer interface {
		// Announce returns the lines that `frontier run` prints for a result.
		Announce(r Result) []string
	}

	// OptionChecker is rules with options that do not always have an effect. See [Fixture.Unused].
	OptionChecker interface {
		// Needs says what an option needs to have an effect, or returns "" if it has one.
		Needs(option string, seats []Seat) string
	}

	// Exporter is rules whose course keeps a game in a form of its own.
	Exporter interface {
		// ExportForm returns that form's extension, with its dot, and a signature that is near the start of every such file.
		ExportForm() (extension, signature string)
		// Export writes a game from its positions, the first one first. Each is valid only until the next.
		Export(w io.Writer, positions iter.Seq[State]) error
	}

	// Puzzle is rules for one seat whose solutions are written down.
	Puzzle interface {
		// Solve returns the lines of a solution by a seat's agent, found in about the
		// limit or, if that is 0, in the time that the course allows. Without one it
		// returns a *Quit, and lines that say so in the same format.
		Solve(ctx context.Context, seat Seat, turn *Turn, limit time.Duration) ([]string, error)
		// Verify judges a written solution.
		Verify(solution string) Verification
		// Fewest returns the best lower bound on a solution's steps that it can prove
		// before ctx is done, and whether some solution has exactly that many.
		Fewest(ctx context.Context) (steps int, exact bool)
	}

	// PaperProblem is rules that an exam can state whole. See [LensInfo.ExamLayout].
	PaperProblem interface {
		Paper() Paper
	}

	// Examiner is rules whose assignment is to win any layout, and not only this one.
	Examiner interface {
		// Examine plays the first seat's agent, which loads, on layouts that cover what the
		// assignment demands. It waits for each as long as the rules do.
		Examine(ctx context.Context, f *Fixture) []Finding
	}

	// FunctionAuditor is rules that can audit a heuristic written in Python.
	FunctionAuditor interface {
		// AuditFunction fills in the audit of the function that the program's Settings name.
		AuditFunction(ctx context.Context, function Program, a *Audit) error
	}
)

// What a State may implement.
type (
	// TurnTaker is a state in which one seat moves at a time. No other is asked, and its action is nil.
	TurnTaker interface {
		// ToMove returns the seat whose turn it is.
		ToMove() int
	}

	// Measurer is a state that measures more of a player than the score.
	Measurer interface {
		Measures(seat int) ([]Curve, []HeatMap)
	}

	// Answerer is a state in which a player works out more than a score, such as a path.
	Answerer interface {
		// Answer returns a sentence, or "" if the seat has no answer.
		Answer(seat int) string
	}

	// Adjudicator is a state of two players whose score is only a value put on the outcome.
	Adjudicator interface {
		// Adjudicate returns the score of a player in a match that ended before the rules ended it.
		Adjudicate(mine, theirs Outcome) float64
	}

	// Narrator is a state that can tell what its latest step did or, once the game is over, why it ended.
	Narrator interface {
		// Narrate returns a sentence without its full stop, or "".
		Narrate() string
	}

	// Revealer is a state that hides something from an agent. The belief lens asks it; the agent cannot.
	Revealer interface {
		// Truth returns the truth about each of the belief's subjects.
		Truth() []lens.Truth
	}

	// ProgramViewer is a state whose course hands a program more than the rules let an agent know.
	ProgramViewer interface {
		// ProgramView takes the place of [State.View] for a program.
		ProgramView(seat int) any
	}
)

// What Controls may implement.
type (
	// Guide is controls that have something to show, such as a cursor, or to hide from the person.
	Guide interface {
		// Guide changes the scene of s while the game goes on, and returns a sentence on what to do next, or "".
		// Unless latest is set, the person is looking back at an earlier position.
		Guide(s State, board *scene.Scene, latest bool) string
		// Click is Press for a click on a place.
		Click(s State, at scene.Point) (Action, bool)
	}

	// RealTime is controls of a game that goes on without waiting for a key.
	// Press then only takes note of each key as it comes, and its results are ignored.
	RealTime interface {
		// Pace returns the steps a second at which play begins. The person may change it.
		Pace() int
		// Due returns the action for the step that is now due, from the keys so far.
		Due(s State) Action
	}
)

// What an Agent may implement, besides io.Closer, which is called when its match ends.
type (
	// Finisher is an agent that is told how its match ended.
	Finisher interface {
		// Finish is given the last position. An error is reported, and changes no score.
		Finish(ctx context.Context, turn *Turn) error
	}

	// Searcher is an agent whose heuristic can be audited.
	Searcher interface {
		// Problem returns the problem that the agent would search in a turn, or nil if it would make no search.
		// In that case the agent must be left as it was, since it is asked to act next.
		Problem(turn *Turn) Auditable
	}
)

// What an error from [Agent.Act] may implement.
type (
	// KindedError is an error that knows its kind. See [KindOf].
	KindedError interface {
		error
		RemarkKind() RemarkKind
	}

	// PartialFault is the error of an answer that is played all the same. The rules remark on what they refuse of it.
	PartialFault interface {
		error
		Played() Action
	}
)
