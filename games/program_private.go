package games

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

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
