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

const benchAbout = "These are the report's figures. An agent has the same colour in all of them. " +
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

// bench runs a job, or reads a folder, and shows the figures so far.
type bench struct {
	lab
	job      job
	readOnly bool      // it opens on the folder as it is, and runs only if asked
	composer *composer // the screen beneath, if the job was composed there

	ctx     context.Context // ends when the screen is left
	cancel  context.CancelFunc
	workers sync.WaitGroup

	attempt  *attempt // nil unless the batch is running
	heard    *heard
	stopping bool
	problem  error  // why the job, or reading the folder, failed
	spare    string // the folder on offer

	view    *view // nil until there are results
	board   board
	table   leaderboard
	ranking bool // the table is shown in place of the figures
	files   files
}

// loadedMsg is a folder that has been read.
type loadedMsg struct {
	of   *bench
	view *view
	err  error
}

// newBench returns a bench that starts a job at once.
func newBench(l lab, j job) *bench {
	b := &bench{lab: l, job: j}
	b.ctx, b.cancel = context.WithCancel(context.Background())
	return b
}

// viewBench returns a bench that shows the results in a folder.
func viewBench(l lab, dir string) *bench {
	b := newBench(l, job{dir: dir})
	b.readOnly = true
	return b
}

func (b *bench) Init() tea.Cmd {
	if !b.readOnly {
		return b.start()
	}
	dir := b.job.dir
	b.problem = nil
	return func() tea.Msg {
		results, err := experiments.Load(dir)
		if err != nil {
			return loadedMsg{of: b, err: err}
		}
		results.SpellCommands(b.catalog)
		return loadedMsg{of: b, view: newView(results)}
	}
}

// Close waits until every finished run is on disk and the folder is free again.
func (b *bench) Close() {
	b.cancel()
	b.workers.Wait()
}

// work runs a task that writes files. The task starts now, not when the command is run
// (which may be never), so that Close can always wait for it to end.
func (b *bench) work(do func() tea.Msg) tea.Cmd {
	result := make(chan tea.Msg, 1)
	b.workers.Go(func() { result <- do() })
	return func() tea.Msg { return <-result }
}

func (b *bench) start() tea.Cmd {
	ctx, stop := context.WithCancel(b.ctx)
	a, j := &attempt{began: time.Now(), stop: stop}, b.job
	b.attempt = a
	b.heard = nil
	b.stopping = false
	b.problem = nil
	b.spare = ""
	b.files = files{}
	return tea.Batch(a.glance(nil, 0), b.work(func() tea.Msg {
		defer stop()
		return a.run(ctx, b.catalog, j)
	}))
}

func (b *bench) show(v *view) {
	if v != nil {
		b.ranking = b.ranking || b.view == nil && reports.IsContest(v.Results)
		b.view = v
		b.board.show(v.figures)
		b.table.show(v.standings, v.columns)
	}
}

func (b *bench) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return b.press(msg)
	case loadedMsg:
		if msg.of == b {
			b.loaded(msg)
		}
	case glanceMsg:
		if msg.of == b.attempt {
			b.heard = msg.heard
			b.show(msg.view)
			return b.attempt.glance(b.heard, cmp.Or(msg.view, &view{}).took)
		}
	case endedMsg:
		if msg.of == b.attempt {
			return b.ended(msg)
		}
	case savedMsg:
		if msg.of == b {
			return b.saved(msg)
		}
	case unwatchedMsg:
		if msg.from == b {
			b.files.tell(ui.Failure, "Cannot open the run: "+explain(msg.err), "")
		}
	case unopenedMsg:
		if msg.of == b {
			b.files.tell(ui.Warning, "No browser started. Open this file in one:", msg.path)
		}
	}
	return nil
}

func (b *bench) loaded(msg loadedMsg) {
	b.problem = msg.err
	if msg.err == nil {
		b.show(msg.view)
		folder := msg.view.Folders[0]
		if folder.Shard.Count > 0 || len(msg.view.Folders) > 1 { // shards are run where they were sent
			b.job.spec = folder.Spec
			return
		}
		b.job = job{spec: folder.Spec, file: specIn(folder.Path), dir: folder.Path}
		b.readOnly = false
	}
}

func (b *bench) ended(msg endedMsg) tea.Cmd {
	b.attempt, b.spare = nil, msg.spare
	b.show(msg.view)
	if msg.err == nil {
		return b.save(reports.HTML)
	}
	if !errors.Is(msg.err, context.Canceled) {
		b.problem = msg.err
	}
	return nil
}

// idle reports whether the folder is left alone, so that other work may begin on it.
func (b *bench) idle() bool { return b.attempt == nil && len(b.files.busy) == 0 }

// showsFigures reports whether the figures are on the screen, and not a problem.
func (b *bench) showsFigures() bool { return b.view != nil && b.problem == nil }

// spaceKey returns the key that stops and starts, named for what it would do now.
func (b *bench) spaceKey() key.Binding {
	switch {
	case b.attempt != nil:
		return stopKey
	case b.problem != nil:
		return when(b.idle(), retryKey)
	}
	return when(b.idle() && !b.readOnly && b.view != nil && b.view.done < b.view.total, resumeKey)
}

func (b *bench) tableKey() key.Binding {
	if b.ranking {
		return ui.Bind("l", "figures", "l")
	}
	return when(len(b.view.standings) > 1, ui.Bind("l", "leaderboard", "l"))
}

func (b *bench) setupKey() key.Binding {
	_, err := b.catalog.Find(b.job.spec.Game)
	return when(b.idle() && !b.readOnly && err == nil, ui.SetupKey)
}

func (b *bench) press(k tea.KeyMsg) tea.Cmd {
	switch {
	case key.Matches(k, b.spaceKey()) && b.attempt != nil:
		b.stopping = true
		b.attempt.stop()
	case key.Matches(k, b.spaceKey()):
		return b.Init()
	case key.Matches(k, spareKey) && b.spare != "":
		b.job.dir = b.spare
		if b.composer != nil {
			b.composer.dir = b.spare
		}
		return b.start()
	case key.Matches(k, b.setupKey()):
		return b.compose()
	case !b.showsFigures():
	case key.Matches(k, detailsKey):
		return ui.Open(b.details())
	case key.Matches(k, browseKey, svgKey, csvKey) && b.attempt == nil:
		return b.export(k)
	case key.Matches(k, watchKey):
		return b.watchSelected()
	case key.Matches(k, b.tableKey()):
		b.ranking = !b.ranking
	case b.ranking:
		b.files.note = ""
		b.table.press(k)
	default:
		b.files.note = ""
		b.board.press(k)
	}
	return nil
}

func (b *bench) compose() tea.Cmd {
	switch {
	case b.composer != nil:
		return ui.Leave(b)
	case b.job.preset != "":
		return ui.Open(newComposer(b.lab, ownCopy(b.job.spec), ""))
	}
	return ui.Open(newComposer(b.lab, b.job.spec, b.job.dir))
}

func (b *bench) Keys() ui.Keys {
	if !b.showsFigures() {
		return ui.Keys{About: benchAbout, Main: []key.Binding{when(b.spare != "", spareKey), b.spaceKey(), b.setupKey()}}
	}
	still := b.attempt == nil
	moves := append([]key.Binding{figureKey}, b.board.keys()...)
	more := []key.Binding{pageKey}
	about := benchAbout
	if b.ranking {
		about = rankingAbout
		moves = []key.Binding{rowKey}
		more = []key.Binding{rowsKey, endsKey}
	}
	return ui.Keys{
		About: about,
		Main: slices.Concat([]key.Binding{b.spaceKey(), when(still, browseKey), watchKey}, moves,
			[]key.Binding{b.tableKey(), when(still, svgKey), when(still, csvKey), detailsKey, b.setupKey()}),
		More: more,
	}
}
