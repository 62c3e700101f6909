package rules

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
)

// Kind is the type of a decision.
type Kind uint8

// The kinds of decision. In one cycle a player may make one of each.
const (
	Move Kind = iota + 1
	Grab
	Kick
)

var kindNames = []string{Move: "move", Grab: "grab", Kick: "kick"}

func (k Kind) String() string {
	if k < Move || k > Kick {
		return "decision"
	}
	return kindNames[k]
}

// Decision is one order to one player, in his team's own coordinates. A team's
// action for a cycle is a []Decision. The rules check each one apart, so a bad
// decision costs nothing but itself.
type Decision struct {
	Kind             Kind
	Player           int
	X, Y, Speed      float64 // of a Move: the destination, and a speed from 0 to 10
	Direction, Power float64 // of a Kick: degrees, and a power from 0 to 60

	jsonFault string // what was wrong with its JSON
}

// MoveTo returns a move at top speed.
func MoveTo(player int, to Vec) Decision {
	return Decision{Kind: Move, Player: player, X: to.X, Y: to.Y, Speed: MaxSpeed}
}

// GrabBy returns a grab.
func GrabBy(player int) Decision { return Decision{Kind: Grab, Player: player} }

// KickBy returns a kick.
func KickBy(player int, direction, power float64) Decision {
	return Decision{Kind: Kick, Player: player, Direction: direction, Power: power}
}

// WellFormed reports whether a decision has a kind, a player and all its fields.
func (d *Decision) WellFormed() bool {
	return d.Kind >= Move && d.Kind <= Kick && d.Player >= 0 && d.Player < TeamSize && d.jsonFault == ""
}

// Fault says why a decision is not well formed.
func (d *Decision) Fault() string {
	switch {
	case d.jsonFault != "":
		return d.jsonFault
	case d.Kind < Move || d.Kind > Kick:
		return "its type is not move, grab or kick"
	}
	return fmt.Sprintf("there is no player %d", d.Player)
}

// UnmarshalJSON reads a decision as the original's teams write it:
//
//	{"type": "move", "player_number": 3, "destination": {"x": 0, "y": 0}, "speed": 10}
//	{"type": "grab", "player_number": 3}
//	{"type": "kick", "player_number": 3, "direction": 45, "power": 60}
//
// Other keys are ignored, and "NaN", "Infinity" and "-Infinity" stand for the numbers
// that JSON lacks. It never fails: anything else becomes a decision that the rules
// refuse with the reason, and the rest of its list stands.
func (d *Decision) UnmarshalJSON(data []byte) error {
	*d = Decision{}
	var keys, place map[string]json.RawMessage
	if json.Unmarshal(data, &keys) != nil || keys == nil {
		d.jsonFault = "it is not a dict"
		return nil
	}
	var name string
	_ = json.Unmarshal(keys["type"], &name) // any other value is no type's name
	d.Kind = Kind(max(0, slices.Index(kindNames, name)))
	var err error
	d.Player, err = strconv.Atoi(string(keys["player_number"]))
	switch {
	case d.Kind == 0:
		_ = json.Unmarshal(keys["problem"], &d.jsonFault) // only the Python stand-in sends one, as it alone sees the team's own keys
	case err != nil:
		d.Player, d.jsonFault = -1, "player_number is missing, or is not an int"
	case d.Kind == Move && (json.Unmarshal(keys["destination"], &place) != nil || place == nil):
		d.jsonFault = "destination is missing, or is not a dict"
	case d.Kind == Move:
		d.X, d.Y, d.Speed = d.number(place, "x"), d.number(place, "y"), d.number(keys, "speed")
	case d.Kind == Kick:
		d.Direction, d.Power = d.number(keys, "direction"), d.number(keys, "power")
	}
	return nil
}

// number returns the number under a key, or notes that there is none.
func (d *Decision) number(keys map[string]json.RawMessage, key string) float64 {
	text := keys[key]
	if slices.Contains([]string{`"NaN"`, `"Infinity"`, `"-Infinity"`}, string(text)) {
		text = bytes.Trim(text, `"`)
	}
	n, err := strconv.ParseFloat(string(text), 64)
	if err != nil && n == 0 && d.jsonFault == "" { // one that is too large comes as an infinity
		d.jsonFault = key + " is missing, or is not a number"
	}
	return n
}
