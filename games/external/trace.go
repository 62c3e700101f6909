package external

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

//go:embed python/sitecustomize.py
var tracerSource []byte

const (
	tracerFile = "sitecustomize.py"
	maxLogSize = 64 << 20
	// maxFilesInFolder is how many files are tracked in a folder that a command names.
	maxFilesInFolder = 1000
)

// fileTrace gathers the files that one run of a program uses. Every Python among its processes
// logs them in a folder; see sitecustomize.py. Of other programs only the command is known.
type fileTrace struct {
	folder  string
	program games.Program
	named   []games.FileUse // the files that the user named
	inNamed []games.FileUse // the files in the folders that a command names
}

func startTrace(p games.Program) (*fileTrace, error) {
	folder, err := os.MkdirTemp("", "frontier-trace-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	if err := input.WriteFile(filepath.Join(folder, tracerFile), tracerSource, 0o600); err != nil {
		_ = os.RemoveAll(folder)
		return nil, err
	}
	t := &fileTrace{folder: folder, program: p}
	if p.Path != "" {
		t.named = append(t.named, useOf(games.UseLook, p.Path))
		return t, nil
	}
	if executable, err := exec.LookPath(p.Command[0]); err == nil {
		t.named = append(t.named, useOf(games.UseRead, executable))
	}
	for _, word := range p.Command[1:] {
		t.addWord(word)
		if _, value, isSetting := strings.Cut(word, "="); isSetting {
			t.addWord(value)
		}
	}
	return t, nil
}

func useOf(kind games.UseKind, path string) games.FileUse {
	absolute, _ := filepath.Abs(path) // without a working directory no program starts
	return games.FileUse{Kind: kind, Path: absolute, Stamp: games.FileStamp(path), Relative: !filepath.IsAbs(path)}
}

// addWord adds the file or folder that a word of the command names, if it names one.
func (t *fileTrace) addWord(word string) {
	info, err := os.Stat(word)
	if err != nil {
		return
	}
	if !info.IsDir() {
		t.named = append(t.named, useOf(games.UseLook, word))
		return
	}
	t.inNamed = append(t.inNamed, useOf(games.UseList, word))
	entries, _ := os.ReadDir(word) // what cannot be listed, the program cannot list either
	for _, entry := range entries[:min(len(entries), maxFilesInFolder)] {
		t.inNamed = append(t.inNamed, useOf(games.UseLook, filepath.Join(word, entry.Name())))
	}
}

// environment returns the variables that make a Python log its files.
func (t *fileTrace) environment() []string {
	path := t.folder
	if own := os.Getenv("PYTHONPATH"); own != "" {
		path += string(os.PathListSeparator) + own
	}
	return []string{"PYTHONPATH=" + path, "FRONTIER_TRACE_START=" + realWorkingDirectory()}
}

// realWorkingDirectory returns the working directory as Python's os.getcwd spells it.
func realWorkingDirectory() string {
	dir, _ := os.Getwd()
	if resolved, err := filepath.EvalSymlinks(dir); err == nil && filepath.Separator == '/' {
		return resolved
	}
	return dir
}

// finish returns what the program has used, once all its processes have ended, and removes the logs.
func (t *fileTrace) finish() []games.FileUse {
	defer func() { _ = os.RemoveAll(t.folder) }()
	records, complete := t.readLogs()
	used := t.named
	if len(records) == 0 {
		used = append(used, t.inNamed...)
	}
	slices.SortStableFunc(records, func(a, b logRecord) int { return cmp.Compare(a.time, b.time) })
	for _, r := range records {
		// The agent's own folder is on the import path wherever Frontier is run.
		if r.Kind == games.UseRead && t.program.Path != "" && filepath.Ext(r.Path) == ".py" && filepath.Dir(r.Path) == filepath.Dir(t.program.Path) {
			r.Relative = false
		}
		used = append(used, r.FileUse)
	}
	if t.program.Path != "" && slices.ContainsFunc(records, logRecord.isUntraced) {
		used = append(used, dataFiles(t.program.Path)...)
	}
	if !complete {
		used = append(used, games.FileUse{Kind: games.UseUnknown})
	}
	return used
}

// logRecord is one entry of a log.
type logRecord struct {
	games.FileUse
	time string // in seconds, with a fixed number of digits
}

func (t *fileTrace) readLogs() (records []logRecord, complete bool) {
	entries, _ := os.ReadDir(t.folder)
	complete = input.Exists(filepath.Join(t.folder, tracerFile)) // it removes itself when it cannot write
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".log" {
			continue
		}
		info, err := entry.Info()
		if err != nil || info.Size() > maxLogSize {
			return records, false
		}
		data, err := os.ReadFile(filepath.Join(t.folder, entry.Name()))
		if err != nil {
			return records, false
		}
		records = append(records, parseLog(string(data))...)
	}
	return records, complete
}

// parseLog reads records of the form "TIME KIND STAMP LIBRARY RELATIVE PATH", each ended by a zero byte.
func parseLog(text string) (records []logRecord) {
	for {
		line, rest, whole := strings.Cut(text, "\x00")
		if !whole { // the process was killed while it wrote this, and so never used the file
			return records
		}
		text = rest
		if fields := strings.SplitN(line, " ", 6); len(fields) == 6 {
			use := games.FileUse{Kind: games.UseKind(fields[1]), Stamp: fields[2], Library: fields[3] == "1", Relative: fields[4] == "1", Path: fields[5]}
			records = append(records, logRecord{use, fields[0]})
		}
	}
}
