package stepper

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports/export"
	"github.com/frontier/frontier/tui/internal/ui"
)

var exportKey = ui.Bind("E", "export", "E")

// exportMsg goes on with an export on its screen: it asks the next question, or tells how the export has ended.
type exportMsg struct {
	of   exportable
	next func()
}

func (m exportMsg) deliver(to exportable) {
	if m.of == to {
		m.next()
	}
}

// exportDialog asks what to export of the steps that have been recorded, and writes that in the background.
type exportDialog struct {
	screen   exportable
	prompt   *ui.Prompt
	writers  *sync.WaitGroup // for which the screen waits when it is closed
	options  export.Options
	document export.Document
}

func askToExport(screen exportable, prompt *ui.Prompt, writers *sync.WaitGroup, parts []export.Part) {
	screen.seek(nil)
	e := screen.exporter()
	step := e.here(screen.location().turn)
	d := &exportDialog{screen: screen, prompt: prompt, writers: writers, document: export.Document{Subject: e.subject(), Steps: []export.Step{step}}}
	const hint = "A name in .svg, .png or .pdf gives a figure of this step. One in .html gives a page that steps through a range."
	prompt.Ask("Export as", hint, fmt.Sprintf("step-%d.svg", step.Number), func(typed string) (tea.Cmd, error) {
		d.options = export.Options{Path: ui.TypedPath(typed), Parts: parts}
		if err := d.options.Check(); err != nil {
			return nil, err
		}
		if d.options.IsPage() {
			return d.then(d.askForRange), nil
		}
		return d.askForSourceOrSave(), nil
	})
}

// then returns the command after which the screen calls next. A prompt can be opened only once the last has closed.
func (d *exportDialog) then(next func()) tea.Cmd {
	return func() tea.Msg { return exportMsg{d.screen, next} }
}

func (d *exportDialog) askForRange() {
	e, turn := d.screen.exporter(), d.screen.location().turn
	recorded := e.stepsBefore(e.turns())
	first, last := e.stepsBefore(turn)+min(turn, 1), e.stepsBefore(min(turn+1, e.turns()))
	if panels[e.seats[0].fixture.Lens()].continuous || first > last {
		first, last = 0, recorded
	}
	if last-first >= export.MostSteps {
		first = d.document.Steps[0].Number
		last = min(last, first+export.MostSteps-1)
	}
	hint := fmt.Sprintf("The first and the last step of the page. The stepper has come as far as step %s.", text.Count(recorded))
	d.prompt.Ask("Steps", hint, fmt.Sprintf("%d-%d", first, last), func(typed string) (tea.Cmd, error) {
		from, to, err := export.ParseRange(typed)
		if err != nil {
			return nil, err
		}
		d.document.Steps = nil
		before := 0
		for turn := range e.turns() {
			steps, count := e.stepsIn(turn, before, from, min(to, from+export.MostSteps))
			d.document.Steps = append(d.document.Steps, steps...)
			before += count
		}
		if len(d.document.Steps) == 0 {
			return nil, fmt.Errorf("none of those steps is recorded; the last is step %s", text.Count(recorded))
		}
		return d.askForSourceOrSave(), nil
	})
}

func (d *exportDialog) askForSourceOrSave() tea.Cmd {
	for _, side := range d.document.Steps[0].Sides {
		if executionOf(side.Recording) != nil {
			return d.then(d.askForSource)
		}
	}
	return d.save()
}

func (d *exportDialog) askForSource() {
	const hint = "Type yes to put the program's source and variables in the file, or just press enter to leave them out."
	d.prompt.Ask("Include the source?", hint, "", func(answer string) (tea.Cmd, error) {
		switch strings.ToLower(answer) {
		case "yes", "y":
			d.options.Source = true
		case "no", "n", "":
		default:
			return nil, errors.New("type yes, or just press enter to leave the source out")
		}
		return d.save(), nil
	})
}

func (d *exportDialog) save() tea.Cmd {
	finder := d.screen.finding()
	finder.notice = "Writing " + d.options.Path + "…"
	done := make(chan tea.Msg, 1)
	d.writers.Go(func() {
		saved, err := export.Save(context.Background(), d.document, d.options)
		notice := saved.Sentence(d.options.Path)
		if err != nil {
			notice = "Nothing is exported: " + err.Error() + "."
		}
		done <- exportMsg{d.screen, func() { finder.notice = notice }}
	})
	return func() tea.Msg { return <-done }
}

// partsOnScreen returns the parts of a figure that looks like the screen, or nil for the usual ones.
func (s *stepper) partsOnScreen() []export.Part {
	if panel, isSearch := s.panel.(*searchPanel); isSearch && panel.drawn {
		return []export.Part{export.Tree}
	}
	return nil
}
