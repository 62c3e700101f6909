package lab

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/ui"
)

const resultsAbout = "These are the report's figures. An agent has the same colour in all of them. " +
	"With several seeds a bar is a mean, and the thin line its 95% interval. On a log scale, equal lengths are equal ratios. " +
	"A word after a value, such as lost or limit, marks runs that did not end well, as ! does in a plot, where @ is the selected point. " +
	"Enter plays the selected run again. " + savedAbout

const rankingAbout = "These are the agents, the best first. Errors are games that an agent could not finish, and faults are single decisions lost in games that went on. " +
	"Enter plays one of the selected agent's games again. " + savedAbout

const savedAbout = "Runs are saved as they end, so stopping loses nothing."

var (
	stopKey    = ui.Bind("space", "stop", " ")
	resumeKey  = ui.Bind("space", "resume", " ")
	retryKey   = ui.Bind("space", "try again", " ")
	spareKey   = ui.Bind("enter", "use that folder", "enter")
	browseKey  = ui.Bind("b", "report", "b")
	svgKey     = ui.Bind("s", "save SVG", "s")
	csvKey     = ui.Bind("c", "save CSV", "c")
	detailsKey = ui.Bind("i", "details", "i")
)

// resultsScreen runs a job, or reads a folder, and shows the figures so far.
type resultsScreen struct {
	lab
	job      job
	readOnly bool    // it opens on the folder as it is, and runs only if asked
	editor   *editor // the screen beneath, if the job was composed there

	ctx     context.Context // ends when the screen is left
	cancel  context.CancelFunc
	workers sync.WaitGroup

	attempt  *attempt // nil unless the batch is running
	progress *progress
	stopping bool
	problem  error  // why the job, or reading the folder, failed
	spare    string // the folder on offer

	view    *view // nil until there are results
	figures figurePages
	table   leaderboard
	ranking bool // the table is shown in place of the figures
	files   files
}

// loadedMsg is a folder that has been read.
type loadedMsg struct {
	of   *resultsScreen
	view *view
	err  error
}

// newResultsScreen returns a results screen that starts a job at once.
func newResultsScreen(l lab, j job) *resultsScreen {
	b := &resultsScreen{lab: l, job: j}
	b.copies = new(copies)
	b.ctx, b.cancel = context.WithCancel(context.Background())
	return b
}

// savedResultsScreen returns a results screen that shows the results in a folder.
func savedResultsScreen(l lab, dir string) *resultsScreen {
	b := newResultsScreen(l, job{dir: dir})
	b.readOnly = true
	return b
}

func (s *resultsScreen) Init() tea.Cmd {
	if !s.readOnly {
		return s.start()
	}
	dir := s.job.dir
	s.problem = nil
	return func() tea.Msg {
		results, err := experiments.Load(dir)
		if err != nil {
			return loadedMsg{of: s, err: err}
		}
		results.FillImpliedOptions(s.catalog)
		results.SpellCommands(s.catalog)
		return loadedMsg{of: s, view: newView(results)}
	}
}

// Close waits until every finished run is on disk and the folder is free again.
func (s *resultsScreen) Close() {
	s.cancel()
	s.workers.Wait()
	s.copies.removeAll()
}

// work runs a task that writes files. The task starts now, not when the command is run
// (which may be never), so that Close can always wait for it to end.
func (s *resultsScreen) work(do func() tea.Msg) tea.Cmd {
	result := make(chan tea.Msg, 1)
	s.workers.Go(func() { result <- do() })
	return func() tea.Msg { return <-result }
}

func (s *resultsScreen) start() tea.Cmd {
	ctx, stop := context.WithCancel(s.ctx)
	a, j := &attempt{began: time.Now(), stop: stop}, s.job
	s.attempt = a
	s.progress = nil
	s.stopping = false
	s.problem = nil
	s.spare = ""
	s.files = files{}
	return tea.Batch(a.poll(nil, 0), s.work(func() tea.Msg {
		defer stop()
		return a.run(ctx, s.catalog, j)
	}))
}

func (s *resultsScreen) show(v *view) {
	if v != nil {
		s.ranking = s.ranking || s.view == nil && reports.IsContest(v.Results)
		s.view = v
		s.figures.show(v.figures)
		s.table.show(v.standings, v.columns)
	}
}

func (s *resultsScreen) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return s.press(msg)
	case loadedMsg:
		if msg.of == s {
			s.loaded(msg)
		}
	case pollMsg:
		if msg.of == s.attempt {
			s.progress = msg.progress
			s.show(msg.view)
			return s.attempt.poll(s.progress, cmp.Or(msg.view, &view{}).took)
		}
	case endedMsg:
		if msg.of == s.attempt {
			return s.ended(msg)
		}
	case savedMsg:
		if msg.of == s {
			return s.saved(msg)
		}
	case watchFailedMsg:
		if msg.from == s {
			s.files.notify(ui.Failure, "Cannot open the run: "+explain(msg.err), "")
		}
	case browserFailedMsg:
		if msg.of == s {
			s.files.notify(ui.Warning, "No browser started. Open this file in one:", msg.path)
		}
	}
	return nil
}

func (s *resultsScreen) loaded(msg loadedMsg) {
	s.problem = msg.err
	if msg.err == nil {
		s.show(msg.view)
		folder := msg.view.Folders[0]
		if folder.Shard.Count > 0 || len(msg.view.Folders) > 1 { // shards are run where they were sent
			s.job.spec = folder.Spec
			return
		}
		s.job = job{spec: folder.Spec, file: specIn(folder.Path), dir: folder.Path}
		s.readOnly = false
	}
}

func (s *resultsScreen) ended(msg endedMsg) tea.Cmd {
	s.attempt, s.spare = nil, msg.spare
	s.show(msg.view)
	if msg.err == nil {
		return s.save(reports.HTML)
	}
	if !errors.Is(msg.err, context.Canceled) {
		s.problem = msg.err
	}
	return nil
}

// idle reports whether the folder is left alone, so that other work may begin on it.
func (s *resultsScreen) idle() bool { return s.attempt == nil && len(s.files.busy) == 0 }

// showsFigures reports whether the figures are on the screen, and not a problem.
func (s *resultsScreen) showsFigures() bool { return s.view != nil && s.problem == nil }

// spaceKey returns the key that stops and starts, named for what it would do now.
func (s *resultsScreen) spaceKey() key.Binding {
	switch {
	case s.attempt != nil:
		return stopKey
	case s.problem != nil:
		return ui.When(s.idle(), retryKey)
	}
	return ui.When(s.idle() && !s.readOnly && s.view != nil && s.view.done < s.view.total, resumeKey)
}

func (s *resultsScreen) tableKey() key.Binding {
	if s.ranking {
		return ui.Bind("l", "figures", "l")
	}
	return ui.When(len(s.view.standings) > 1, ui.Bind("l", "leaderboard", "l"))
}

func (s *resultsScreen) setupKey() key.Binding {
	_, err := s.catalog.Find(s.job.spec.Game)
	return ui.When(s.idle() && !s.readOnly && err == nil, ui.SetupKey)
}

func (s *resultsScreen) press(k tea.KeyMsg) tea.Cmd {
	switch {
	case key.Matches(k, s.spaceKey()) && s.attempt != nil:
		s.stopping = true
		s.attempt.stop()
	case key.Matches(k, s.spaceKey()):
		return s.Init()
	case key.Matches(k, spareKey) && s.spare != "":
		s.job.dir = s.spare
		if s.editor != nil {
			s.editor.dir = s.spare
		}
		return s.start()
	case key.Matches(k, s.setupKey()):
		return s.edit()
	case !s.showsFigures():
	case key.Matches(k, detailsKey):
		return ui.Open(s.details())
	case key.Matches(k, browseKey, svgKey, csvKey) && s.attempt == nil:
		return s.export(k)
	case key.Matches(k, watchKey):
		return s.watchSelected()
	case key.Matches(k, s.tableKey()):
		s.ranking = !s.ranking
	case s.ranking:
		s.files.note = ""
		s.table.press(k)
	default:
		s.files.note = ""
		s.figures.press(k)
	}
	return nil
}

func (s *resultsScreen) edit() tea.Cmd {
	switch {
	case s.editor != nil:
		return ui.Leave(s)
	case s.job.preset != "":
		return ui.Open(newEditor(s.lab, ownCopy(s.job.spec), ""))
	}
	return ui.Open(newEditor(s.lab, s.job.spec, s.job.dir))
}

func (s *resultsScreen) Keys() ui.Keys {
	if !s.showsFigures() {
		return ui.Keys{About: resultsAbout, Main: []key.Binding{ui.When(s.spare != "", spareKey), s.spaceKey(), s.setupKey()}}
	}
	still := s.attempt == nil
	moves := append([]key.Binding{figureKey}, s.figures.keys()...)
	more := []key.Binding{pageKey}
	about := resultsAbout
	if s.ranking {
		about = rankingAbout
		moves = []key.Binding{rowKey}
		more = []key.Binding{rowsKey, endsKey}
	}
	return ui.Keys{
		About: about,
		Main: slices.Concat([]key.Binding{s.spaceKey(), ui.When(still, browseKey), watchKey}, moves,
			[]key.Binding{s.tableKey(), ui.When(still, svgKey), ui.When(still, csvKey), detailsKey, s.setupKey()}),
		More: more,
	}
}
