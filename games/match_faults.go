package games

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/games/lens"
)

// Remarks returns what went wrong in the latest step, in order: the agents' own faults,
// among them one that ended the match, then what the rules refused, then faults after the game.
// The text of an agent's own fault lacks a subject, as in "raised KeyError".
func (m *Match) Remarks() []Remark { return slices.Clone(m.remarks) }

// handleError reports an agent's error, and either counts it as a fault or makes the agent quit.
func (m *Match) handleError(seat int, err error) {
	p := &m.players[seat]
	headline, traceback, _ := strings.Cut(err.Error(), "\n")
	m.remarks = append(m.remarks, Remark{Seat: seat, Kind: KindOf(err), Text: headline, Detail: traceback})
	if traceback != "" && p.faults < maxTracebacks {
		m.print(seat, traceback+"\n", true)
	}
	agent := m.fixture.Seated()[seat]
	quit, quits := errors.AsType[*Quit](err)
	switch {
	case !quits:
		m.countFault(p, err)
		m.remark(seat, agent+" "+headline)
	case quit.Replacement != nil:
		p.quit = quit
		m.actions[seat] = quit.Replacement
		m.remark(seat, fmt.Sprintf("%s %s. It plays %v from now on.", agent, headline, quit.Replacement))
	default:
		p.quit = quit
		m.quit = true
		if p.isProgram {
			say := fmt.Sprintf("%s %s.", filepath.Base(agent), strings.TrimSuffix(headline, "."))
			p.turn.Watch.Decide(func() lens.Verdict { return lens.Verdict{Sentence: say} })
		}
	}
}

func (m *Match) countFault(p *player, fault error) {
	p.faults++
	if p.firstFault == "" {
		p.firstFault = fmt.Sprintf("%s %d: %v", m.fixture.Info.Step, m.steps+1, fault)
	}
}

// remark passes on a sentence, for which a seat or nobody is blamed.
func (m *Match) remark(blamed int, text string) {
	if m.conduct.Remark != nil {
		m.conduct.Remark(m.steps+1, text)
	}
	if m.record != nil {
		m.record.remark(m.steps+1, blamed, text)
	}
}

// maxTracebacks is how many of an agent's faults in a match are printed in full.
const maxTracebacks = 3
