package stepper

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/ui"
)

// savedMsg tells how the saving of a layout has ended.
type savedMsg struct {
	of         *stepper
	path, text string
	err        error
}

// Unsaved is as for ui.Editor.
func (s *stepper) Unsaved() string {
	if s.editor != nil {
		text, _ := s.editor.draft().File()
		if text != s.edits.saved {
			return "Your edits to the maze are not saved. To keep them, stay and press s."
		}
	} else if s.edits.name != "" && s.fixture.Layout.Text == s.edits.text && s.edits.text != s.edits.saved {
		return "Your edits to the maze are not saved. To keep them, stay and press e, then s."
	}
	return ""
}

func (s *stepper) askToSave() {
	text, extension := s.editor.draft().File()
	s.prompt.Ask("Save as", "The path of a file. You are asked before one is replaced.", "edited"+extension, func(typed string) (tea.Cmd, error) {
		path := ui.TypedPath(typed)
		switch {
		case path == "":
			return nil, errors.New("type the path of a file")
		case input.IsFolder(path):
			return nil, errors.New("that is a folder; add the name of a file")
		case filepath.Ext(path) == "":
			path += extension
		}
		return s.save(path, text, createFile), nil
	})
}

func (s *stepper) save(path, text string, write func(path string, data []byte) error) tea.Cmd {
	return func() tea.Msg { return savedMsg{s, path, text, write(path, []byte(text))} }
}

// createFile writes a new file. If the path is taken, the error is fs.ErrExist.
func createFile(path string, data []byte) error {
	file, err := input.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func (s *stepper) noteSaved(msg savedMsg) {
	if msg.of != s {
		return
	}
	if errors.Is(msg.err, fs.ErrExist) {
		s.askToReplace(msg)
		return
	}
	notice := fmt.Sprintf("Saved. Open it again with --layout %s%s.", input.ShellWord(msg.path), s.editor.changedOptions())
	var problem error
	if msg.err == nil {
		s.edits.name, s.edits.saved = setup.Place(msg.path, msg.path), msg.text
	} else {
		notice, problem = "", fmt.Errorf("it is not saved: %w", msg.err)
	}
	if s.editor != nil {
		s.editor.notice, s.editor.problem = notice, problem
	} else {
		s.finder.notice, s.problem = notice, problem
	}
}

// changedOptions returns the flags of the options that the edits have changed. The editor may be nil.
func (e *editor) changedOptions() (flags string) {
	if e == nil {
		return ""
	}
	options := e.draft().Apply(e.setup).Options
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if options[name] != e.setup.Options[name] {
			flags += fmt.Sprintf(" --%s %s", name, input.ShellWord(options[name]))
		}
	}
	return flags
}

func (s *stepper) askToReplace(msg savedMsg) {
	hint := msg.path + " exists. Type yes to replace it, or press esc to keep it."
	s.prompt.Ask("Replace the file?", hint, "", func(answer string) (tea.Cmd, error) {
		switch strings.ToLower(answer) {
		case "yes", "y":
			return s.save(msg.path, msg.text, input.ReplaceFile), nil
		case "no", "n":
			return nil, nil
		}
		return nil, errors.New(hint)
	})
}
