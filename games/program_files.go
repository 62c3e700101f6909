package games

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// UseKind is what a program did with a path.
type UseKind string

// The kinds of use.
const (
	UseRead     UseKind = "read"      // opened it for reading or imported it, or tried to
	UseLook     UseKind = "look"      // asked whether it is there, or how large it is
	UseList     UseKind = "list"      // listed the folder
	UseWrite    UseKind = "write"     // made or replaced it
	UseAppend   UseKind = "append"    // opened it for writing, and kept what it held
	UseNoModule UseKind = "no-module" // found no Python module at the path, which lacks its extension
	UseSupplied UseKind = "supplied"  // was given the folder by Frontier, for this match alone
	UsePython   UseKind = "python"    // ran on this interpreter, all of whose uses are reported
	UseUnknown  UseKind = "unknown"   // used files whose record is lost; it has no path
)

// FileUse is one thing that a program did with a file.
type FileUse struct {
	Kind     UseKind
	Path     string // absolute
	Stamp    string // the path's FileStamp just before
	Library  bool   // it is part of Python or of an installed package
	Relative bool   // it was found from Frontier's working directory
}

// FileStamp describes what is at a path without reading it: "absent", "folder:TIME",
// "file:SIZE:TIME" or "other". TIME is that of the last change, in nanoseconds.
func FileStamp(path string) string {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "absent"
	case info.IsDir():
		return fmt.Sprintf("folder:%d", info.ModTime().UnixNano())
	case info.Mode().IsRegular():
		return fmt.Sprintf("file:%d:%d", info.Size(), info.ModTime().UnixNano())
	}
	return "other"
}

// Traced returns the same fixture, whose programs report the files that they use, in order.
// A match has reported them all when it is closed.
func (f *Fixture) Traced(used func(seat int, use FileUse)) *Fixture {
	traced := *f
	traced.seats = slices.Clone(f.seats)
	for i, seat := range f.seats {
		if seat.Process != nil {
			process := *seat.Process
			process.Used = func(use FileUse) { used(i, use) }
			traced.seats[i].Process = &process
		}
	}
	return &traced
}

// privatePrefix begins the name of every folder from [NewPrivateFolder].
const privatePrefix = "frontier-private-"

// NewPrivateFolder makes an empty folder for a throwaway copy of a submission. The caller removes it.
// A program that lies within it has its working directory, its home and its temporary files there.
func NewPrivateFolder() (string, error) {
	folder, err := os.MkdirTemp("", privatePrefix)
	if err != nil {
		return "", fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	return filepath.EvalSymlinks(folder) // as Python's os.getcwd spells it
}

// PrivateFolder returns the folder from [NewPrivateFolder] that the program lies in, or "".
func (p Program) PrivateFolder() string {
	for folder := p.Path; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if strings.HasPrefix(filepath.Base(folder), privatePrefix) {
			return folder
		}
	}
	return ""
}

// Program returns the program at a seat, or nil if a built-in agent has it.
func (f *Fixture) Program(seat int) *Program {
	if f.seats[seat].Process == nil {
		return nil
	}
	return &f.seats[seat].Process.Program
}

// WithProgramAt returns the same fixture, in which a seat's program is run from a copy at another path.
func (f *Fixture) WithProgramAt(seat int, path string) *Fixture {
	process := *f.seats[seat].Process
	process.Path = path
	moved := *f
	moved.seats = slices.Clone(f.seats)
	moved.seats[seat].Process = &process
	return &moved
}
