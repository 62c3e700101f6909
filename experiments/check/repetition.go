package check

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
)

// frame is one step of a game, as a record has it and in words, if it has any.
type frame struct{ recorded, words string }

func frameOf(s games.State) (f frame) {
	step := s.Frame()
	if words, tells := step.(fmt.Stringer); tells {
		f.words = words.String()
	}
	recorded, _ := json.Marshal(step) // every game's frames can be recorded
	f.recorded = string(recorded)
	return f
}

// frameDifference returns the first few clauses in which two frames differ. If their words
// are the same, it returns their JSON from a little before the first difference.
func frameDifference(a, b frame) (one, other string) {
	const separator, mostClauses, lead, mostLetters = "; ", 3, 40, 120
	if a.words == b.words {
		same := 0
		for same < min(len(a.recorded), len(b.recorded)) && a.recorded[same] == b.recorded[same] {
			same++
		}
		from := strings.LastIndexByte(a.recorded[:max(0, same-lead)], ',') + 1
		return fmt.Sprintf("%.*s", mostLetters, a.recorded[from:]), fmt.Sprintf("%.*s", mostLetters, b.recorded[from:])
	}
	ownClauses := func(f, against frame) string {
		others := strings.Split(against.words, separator)
		own := slices.DeleteFunc(strings.Split(f.words, separator), func(clause string) bool { return slices.Contains(others, clause) })
		if len(own) == 0 {
			return f.words
		}
		return strings.Join(own[:min(len(own), mostClauses)], separator)
	}
	return fmt.Sprintf("%.200s", ownClauses(a, b)), fmt.Sprintf("%.200s", ownClauses(b, a))
}

func checkRepeatable(first, again *playedGame) games.Finding {
	f := games.Finding{Check: "repeatable", Verdict: games.Skipped}
	unit := first.fixture.Info.Step
	common := min(len(first.frames), len(again.frames))
	for _, late := range slices.Concat(first.late, again.late, first.opponentLate, again.opponentLate) {
		common = min(common, late.step-1)
	}
	for i := range common {
		if first.frames[i].recorded != again.frames[i].recorded {
			f.Verdict = games.Faulty
			f.Fact = fmt.Sprintf("Two games under seed %d differ at %s %d.", first.fixture.Setup.Seed, unit, i+1)
			one, other := frameDifference(first.frames[i], again.frames[i])
			f.Detail = fmt.Sprintf("in the first:  %s\nin the second: %s", one, other)
			f.Cause = "unseeded"
			f.Guess = "It goes by something that the seed does not fix: the clock, os.urandom, id(), a file, or the order of a set of objects. Python's random and NumPy's are seeded."
			if isPuzzle(first.fixture) {
				f.Verdict = games.Noted
				f.Fact += " Any valid solution passes, but a board that it wins here may be lost another time."
			} else if len(programOpponents(first.fixture)) > 0 {
				f.Verdict = games.Noted
				f.Cause = ""
				f.Guess = ""
				f.Fact += " The opponent may be the cause; check against a built-in one to tell."
			}
			return f
		}
	}
	f.Fact = "Too little was played to compare two games."
	if common > 0 {
		f.Verdict = games.Passed
		f.Fact = fmt.Sprintf("A second game under seed %d was the same for %s.", first.fixture.Setup.Seed, text.Plural(common, unit))
	}
	return f
}
