package games

import (
	"fmt"
	"os"
	"slices"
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
