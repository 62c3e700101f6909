package scene

// The roles on a pitch. A Route is a path there too, and the shades of a search and
// of a belief are dots.
const (
	Ball       Role = iota + 200 // a piece
	Trail                        // a path: where the ball has just been, the latest place first
	Pass                         // a path: a kick that could be chosen
	Run                          // a path: a player's way
	Reach                        // a disc: where a player could get to the ball
	Sight                        // a disc: what a team sees; with any, the rest is fog
	Owner                        // in the legend: the player who has the ball
	Controlled                   // in the legend: the player whom a person steers

	// The kinds of line in a log.
	Refusal
	Penalty
	GoalScored
)

// Field is what stands on a Pitch board. The origin is the centre spot, and team 0
// defends the goal on the left.
type Field struct {
	// The markings. Each box is given by its corner nearest the centre spot in the
	// quarter where x and y are positive, and reaches to the end of the pitch.
	CentreCircle     float64
	PenaltyArea, Net Point

	Teams   [2]Team
	Clock   string // such as "120/500"
	Banner  string // news to show across the pitch, such as a goal
	Players []PitchPlayer
	Discs   []Disc
	Log     []LogLine // the latest first
	Logged  bool      // there is a log, though it may be empty
}

// Team is one side of the scoreboard.
type Team struct {
	Name  string
	Score int
}

// PitchPlayer is a player on a pitch.
type PitchPlayer struct {
	At           Point
	Team, Number int
	Out          int  // the steps for which the player is still banned
	Owner        bool // the player has the ball
	Controlled   bool
}

// Disc is a round part of a pitch.
type Disc struct {
	At     Point
	Radius float64
	Role   Role
}

// LogLine is something that happened at a step.
type LogLine struct {
	Step int
	Role Role // Refusal, Penalty or GoalScored
	Text string
}
