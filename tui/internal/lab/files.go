package lab

import (
	"path/filepath"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games/lens"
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

func (f *files) tell(style ui.Style, note, path string) { f.style, f.note, f.path = style, note, path }

// savedMsg is a report or an export that has been written, or could not be.
type savedMsg struct {
	of     *bench
	format reports.Format
	paths  []string
	err    error
}

// unopenedMsg is a report for which no browser started.
type unopenedMsg struct {
	of   *bench
	path string
}

func (b *bench) export(k tea.KeyMsg) tea.Cmd {
	switch {
	case key.Matches(k, svgKey):
		return b.save(reports.SVG)
	case key.Matches(k, csvKey):
		return b.save(reports.CSV)
	case b.files.report != "":
		return b.openReport()
	}
	b.files.wanted = true
	return b.save(reports.HTML)
}

func (b *bench) save(format reports.Format) tea.Cmd {
	f, results := &b.files, b.view.Results
	if f.busy[format] {
		return nil
	}
	if f.busy == nil {
		f.busy = map[reports.Format]bool{}
	}
	f.busy[format], f.note = true, ""
	if format != reports.HTML {
		f.tell(ui.Plain, "Writing "+strings.ToUpper(string(format))+"…", "")
	}
	return b.work(func() tea.Msg {
		paths, err := reports.Save(b.ctx, results, reports.Options{Format: format})
		return savedMsg{b, format, paths, err}
	})
}

func (b *bench) saved(msg savedMsg) tea.Cmd {
	f := &b.files
	delete(f.busy, msg.format)
	switch {
	case msg.err != nil:
		f.tell(ui.Failure, strings.ToUpper(string(msg.format))+" not written: "+explain(msg.err), "")
	case len(msg.paths) == 0:
		f.tell(ui.Warning, "There are no figures to write.", "")
	case msg.format == reports.SVG:
		f.tell(ui.Success, "✓ "+lens.Plural(len(msg.paths), "SVG figure")+" written:", filepath.Dir(msg.paths[0]))
	case msg.format == reports.CSV:
		f.tell(ui.Success, "✓ CSV written:", strings.Join(msg.paths, ", "))
	default:
		f.report = msg.paths[0]
		if f.wanted {
			return b.openReport()
		}
	}
	return nil
}

// openReport does not go through work: a browser may outlive the app, so nothing waits for it.
func (b *bench) openReport() tea.Cmd {
	path := absolute(b.files.report)
	b.files.tell(ui.Plain, "Asked your browser to open", path)
	return func() tea.Msg {
		if b.browse(path) != nil {
			return unopenedMsg{b, path}
		}
		return nil
	}
}

// noFlags drops the advice that only the command line can follow.
var noFlags = strings.NewReplacer(", or set those results aside (--prune)", "", ", or write elsewhere (--out)", "", " (--out)", "")

func explain(err error) string { return noFlags.Replace(err.Error()) }
