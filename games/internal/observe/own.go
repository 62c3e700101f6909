package observe

import (
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/xslices"
)

// OwnEvents follows the events of a course's own kind, and makes recordings of them, which come before all others.
// Each event is written just after the call that it tells of has returned.
type OwnEvents interface {
	// Kind is the kind of its events.
	Kind() string
	// Receive takes the next event.
	Receive(e Event, moment int32) error
	// Recordings returns new recordings of the events so far, the likeliest to be wanted first.
	Recordings(p Program) []lens.Recording
}

// Program is what a recording of [OwnEvents] needs to know of the log.
type Program struct{ recorder recorder }

// Observation returns one with no name, moments or anomalies yet.
func (p Program) Observation() lens.Observation { return p.recorder.observation(nil) }

// Where returns the line of a moment.
func (p Program) Where(moment int32) lens.Where { return p.recorder.log.whereOf(moment) }

// CallStart returns the moment at which the call that an event tells of began, or the event's own if the call is not in the log.
func (p Program) CallStart(moment int32) int32 {
	l := p.recorder.log
	inside := l.insideCall(moment)
	if inside == moment {
		return moment
	}
	return l.calls[l.callAt(inside)].enter
}

func (f *stateFollower[S]) receive(e Event, moment int32) error {
	if err := f.Own.Receive(e, moment); err != nil {
		return err
	}
	f.events = append(f.events, event{kind: e.Kind, moment: moment, where: f.where(e.Where)})
	return nil
}

// insideCall returns the last moment of the call that one of the [OwnEvents] tells of. Any other moment is returned as it is.
func (l *programLog) insideCall(moment int32) int32 {
	events := l.model.eventsIn(moment, moment+1)
	if l.model.own == nil || len(events) == 0 || events[0].kind != l.model.own.Kind() {
		return moment
	}
	end := moment - 1
	for end > 0 && (l.records[end][0] == 'L' || l.records[end][0] == 'N') { // a line is written once it has run
		end--
	}
	if end < 0 || l.records[end][0] != 'T' || l.callAt(end) == none {
		return moment
	}
	returned := l.whereOf(end)
	line := events[0].where.Line
	if !hasName(returned.Path, events[0].where.Path) || line < l.calls[l.callAt(end)].function.line {
		return moment
	}
	return end
}

func ownRecordings(r recorder) []candidate {
	if r.log.model.own == nil {
		return nil
	}
	return xslices.Map(r.log.model.own.Recordings(Program{r}), func(one lens.Recording) candidate { return candidate{Recording: one, known: true} })
}
