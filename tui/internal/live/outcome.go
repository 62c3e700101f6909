package live

import (
	"fmt"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
)

var outcomeWords = map[games.Outcome]string{
	games.Win: "won", games.Loss: "lost", games.Draw: "drew", games.Limit: "was stopped", games.Failed: "failed",
}

// Outcome says how a match ended, in a sentence for each seat.
func Outcome(info games.Info, scoring games.Scoring, r games.Result) string {
	sentences := []string{fmt.Sprintf("Game over after %s.", text.Plural(r.Steps, info.Step))}
	for _, p := range r.Players {
		who, verb := p.Agent, outcomeWords[p.Outcome]
		if who == games.Human {
			who, verb = "You", strings.Replace(verb, "was", "were", 1)
		}
		if p.Outcome == games.Win && p.Answer != "" { // a problem has nobody to beat
			verb = "finished"
		}
		say := who + " " + verb
		if p.Outcome == games.Win || !scoring.NeedsWin {
			say += fmt.Sprintf(": %s %s", scoring.Name, text.Number(p.Score))
		}
		if p.Expanded != nil && *p.Expanded > 0 {
			say += ", " + text.Plural(*p.Expanded, "node") + " expanded"
		}
		if note, _, _ := strings.Cut(p.Note, "\n"); note != "" { // a traceback is among the prints
			say += " (" + note + ")"
		}
		sentences = append(sentences, say+".")
		if p.Answer != "" {
			sentences = append(sentences, p.Answer)
		}
	}
	return strings.Join(sentences, " ")
}
