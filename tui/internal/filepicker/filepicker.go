// Package filepicker is the dialog in which a Python agent or a record is chosen from the disk.
package filepicker

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	upKey   = ui.Bind("←", "folder above", "left", "backspace")
	typeKey = ui.Bind("e", "type a path", "e")
	newKey  = ui.Bind("n", "write a starter", "n")
)

// kind is a kind of file to choose.
type kind struct{ title, noun, extension, typed string }

var (
	agents   = kind{title: "Your agent", noun: "Python file", extension: ".py", typed: "A path, or exec: and a command."}
	records  = kind{title: "Replay", noun: ".jsonl file", extension: ".jsonl", typed: "The path of a record."}
	programs = kind{title: "Your program", noun: "Python file", extension: ".py", typed: "A command, as you would run it: python3 puzzle.py 724506831"}
)

type picker struct {
	kind            kind
	about           string
	chosen, starter func(path string) tea.Cmd
	// typed, if set, takes a typed command, which is then asked for in place of a path.
	typed func(words []string) tea.Cmd

	folder  string
	problem error
	empty   bool
	menu    ui.Menu
	prompt  ui.Prompt
}

type listedMsg struct {
	of             *picker
	folder         string
	files, folders []string
	err            error
}

// Agent opens the dialog on the working directory. About says what to look for, and
// starter is given the folder in which the user wants a new agent.
func Agent(about string, chosen, starter func(path string) tea.Cmd) tea.Cmd {
	return ui.Open(&picker{kind: agents, about: about, chosen: chosen, starter: starter, folder: "."})
}

// Record opens the dialog on the records of the working directory.
func Record(chosen func(path string) tea.Cmd) tea.Cmd {
	return ui.Open(&picker{kind: records, about: "Choose a game that was saved with w in play, or with --record.", chosen: chosen, folder: "."})
}

// Program opens the dialog for a Python program. Chosen is given a file alone, or the words of a typed command.
func Program(chosen func(command []string) tea.Cmd) tea.Cmd {
	return ui.Open(&picker{
		kind: programs, about: "Choose a file to run, or press e to type a command with its arguments.", folder: ".",
		chosen: func(path string) tea.Cmd { return chosen([]string{path}) }, typed: chosen,
	})
}

func (*picker) Dialog()         {}
func (p *picker) Init() tea.Cmd { return p.list(".") }

func (p *picker) list(folder string) tea.Cmd {
	return func() tea.Msg {
		entries, err := os.ReadDir(folder)
		msg := listedMsg{of: p, folder: folder, err: err}
		for _, entry := range entries {
			name := entry.Name()
			switch info, err := os.Stat(filepath.Join(folder, name)); {
			case err != nil || name[0] == '.' || name == "__pycache__":
			case info.IsDir():
				msg.folders = append(msg.folders, name)
			case strings.EqualFold(filepath.Ext(name), p.kind.extension):
				msg.files = append(msg.files, name)
			}
		}
		return msg
	}
}

func (p *picker) choose(path string) tea.Cmd { return tea.Sequence(ui.Leave(p), p.chosen(path)) }

func (p *picker) accept(text string) (tea.Cmd, error) {
	if p.typed == nil {
		return p.choose(ui.TypedPath(text)), nil
	}
	words, err := games.SplitCommand(text)
	if err != nil {
		return nil, err
	}
	return tea.Batch(ui.Leave(p), p.typed(xslices.Map(words, ui.TypedPath))), nil
}

func (p *picker) show(msg listedMsg) {
	p.folder = msg.folder
	p.empty = len(msg.files) == 0
	p.menu = ui.Menu{}
	add := func(label, name string, do func(string) tea.Cmd) {
		p.menu.Rows = append(p.menu.Rows, ui.Row{Label: label, Choose: func() tea.Cmd { return do(filepath.Join(msg.folder, name)) }})
	}
	for _, name := range msg.files {
		if name == "__init__.py" || name == "__main__.py" {
			continue
		}
		add(name, name, p.choose)
	}
	for _, name := range msg.folders {
		add(name+"/", name, p.list)
	}
	add("../", "..", p.list)
	if !p.empty && p.kind == agents {
		add("(this folder, as a package)", ".", func(path string) tea.Cmd { return p.choose(path + string(filepath.Separator)) })
	}
}

func (p *picker) Keys() ui.Keys {
	if p.prompt.IsOpen() {
		return p.prompt.Keys()
	}
	typing := typeKey
	if p.typed != nil {
		typing.SetHelp("e", "type a command")
	}
	return ui.Keys{Main: append(p.menu.Keys(), ui.When(p.starter != nil, newKey), typing, upKey), About: p.about}
}

func (p *picker) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case listedMsg:
		if msg.of == p {
			p.problem = msg.err
			if msg.err == nil {
				p.show(msg)
			}
		}
	case tea.KeyMsg:
		switch {
		case p.prompt.IsOpen():
			return p.prompt.Press(msg)
		case key.Matches(msg, upKey):
			return p.list(filepath.Join(p.folder, ".."))
		case key.Matches(msg, newKey) && p.starter != nil:
			return tea.Sequence(ui.Leave(p), p.starter(p.folder))
		case key.Matches(msg, typeKey):
			p.prompt.Ask(p.kind.title, p.kind.typed, "", p.accept)
		default:
			return p.menu.Press(msg)
		}
	}
	return nil
}

func (p *picker) Draw(c ui.Canvas) {
	inside := c.Popup(64, 20).Box(p.kind.title).Inset(1, 0)
	about, style := p.about, ui.Plain
	if p.problem != nil {
		about, style = p.problem.Error(), ui.Failure
	}
	inside.Sub(0, 0, inside.W, 2).Paragraph(0, style, about)
	place := "In " + p.folder
	if p.folder == "." {
		place = "In the working folder"
	}
	if p.empty {
		place += ", which has no " + p.kind.noun
	}
	inside.Text(0, 2, ui.Quiet, place)
	p.menu.Draw(inside.Sub(0, 3, inside.W, min(inside.H-3, len(p.menu.Rows))))
	p.prompt.Draw(c)
}
