package lab

import (
	"path/filepath"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/ui"
)

// files is the state of the report and the exports of the results.
type files struct {
	busy   map[reports.Format]bool // those being written
	report string                  // its path, once written
	wanted bool                    // the report is to be opened once it is
	note   string                  // the latest message for the user
	path   string                  // the file that the message is about, if any
	style  ui.Style
}

func (f *files) notify(style ui.Style, note, path string) {
	f.style, f.note, f.path = style, note, path
}

// savedMsg is a report or an export that has been written, or could not be.
type savedMsg struct {
	of     *resultsScreen
	format reports.Format
	paths  []string
	err    error
}

// browserFailedMsg is a report for which no browser started.
type browserFailedMsg struct {
	of   *resultsScreen
	path string
}

func (s *resultsScreen) export(k tea.KeyMsg) tea.Cmd {
	switch {
	case key.Matches(k, svgKey):
		return s.save(reports.SVG)
	case key.Matches(k, csvKey):
		return s.save(reports.CSV)
	case s.files.report != "":
		return s.openReport()
	}
	s.files.wanted = true
	return s.save(reports.HTML)
}

func (s *resultsScreen) save(format reports.Format) tea.Cmd {
	f, results := &s.files, s.view.Results
	if f.busy[format] {
		return nil
	}
	if f.busy == nil {
		f.busy = map[reports.Format]bool{}
	}
	f.busy[format], f.note = true, ""
	if format != reports.HTML {
		f.notify(ui.Plain, "Writing "+strings.ToUpper(string(format))+"…", "")
	}
	return s.work(func() tea.Msg {
		paths, err := reports.Save(s.ctx, results, reports.Options{Format: format})
		return savedMsg{s, format, paths, err}
	})
}

func (s *resultsScreen) saved(msg savedMsg) tea.Cmd {
	f := &s.files
	delete(f.busy, msg.format)
	switch {
	case msg.err != nil:
		f.notify(ui.Failure, strings.ToUpper(string(msg.format))+" not written: "+explain(msg.err), "")
	case len(msg.paths) == 0:
		f.notify(ui.Warning, "There are no figures to write.", "")
	case msg.format == reports.SVG:
		f.notify(ui.Success, "✓ "+text.Plural(len(msg.paths), "SVG figure")+" written:", filepath.Dir(msg.paths[0]))
	case msg.format == reports.CSV:
		f.notify(ui.Success, "✓ CSV written:", strings.Join(msg.paths, ", "))
	default:
		f.report = msg.paths[0]
		if f.wanted {
			return s.openReport()
		}
	}
	return nil
}

// openReport does not go through work: a browser may outlive the app, so nothing waits for it.
func (s *resultsScreen) openReport() tea.Cmd {
	path := absolute(s.files.report)
	s.files.notify(ui.Plain, "Asked your browser to open", path)
	return func() tea.Msg {
		if s.browse(path) != nil {
			return browserFailedMsg{s, path}
		}
		return nil
	}
}

// noFlags drops the advice that only the command line can follow.
var noFlags = strings.NewReplacer(", or set those results aside (--prune)", "", ", or write elsewhere (--out)", "", " (--out)", "")

func explain(err error) string { return noFlags.Replace(err.Error()) }
