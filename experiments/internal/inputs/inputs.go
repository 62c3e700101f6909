// Package inputs records the files on which a program's result rests, and tells
// whether they are still as they were.
package inputs

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/xslices"
)

// Aspect is what matters of a path.
type Aspect string

// The aspects.
const (
	Content  Aspect = "content"  // a digest of the file, or else "absent", "folder" or "other"
	Stamp    Aspect = "stamp"    // a library file's size and time, which is much cheaper than its content
	Presence Aspect = "presence" // "absent", "file", "folder" or "other"
	Listing  Aspect = "listing"  // a digest of the names in the folder
	Lacks    Aspect = "lacks"    // the Python modules that the folder does not have, with slashes between them
)

// unknown is the value of an input that changed while the game was played. It matches nothing.
const unknown = "unknown"

// Input is one fact about a path that a program relied on.
type Input struct {
	Path   string `json:"path"`
	Aspect Aspect `json:"aspect"`
	Value  string `json:"value"`
	// Relative says that the path was found from the working directory, so that a batch
	// which is run from another one would find another file.
	Relative bool `json:"relative,omitempty"`
}

// Set is all that one program relied on in one game. Most of its games have the same.
type Set struct {
	ID      string `json:"id"`                // a digest of the other fields
	Agent   string `json:"agent,omitempty"`   // as in the setup, or a submission's identity
	Program string `json:"program,omitempty"` // its file, folder or executable, unless it played in a copy
	Runtime string `json:"runtime,omitempty"` // as external.Runtime describes it
	Dir     string `json:"dir,omitempty"`     // the working directory, if an input is relative
	// Opaque says that the program is no Python, so that only the files in its command are known.
	Opaque bool `json:"opaque,omitempty"`
	// Libraries is the ID of a set with only the inputs that belong to Python and its
	// packages. They are many, and the same for many agents.
	Libraries string  `json:"libraries,omitempty"`
	Inputs    []Input `json:"inputs"`
}

func (s *Set) identify() {
	s.ID = ""
	data, _ := json.Marshal(s) // it holds only strings and booleans
	s.ID = digest(data)
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}

// Disk reads the aspects of paths. It reads a file once for as long as its size and time stay
// the same. The zero value is ready for use, by several goroutines at once.
type Disk struct {
	digests sync.Map // a func() string by version
}

type version struct{ path, stamp string }

// value returns an aspect of a path that has the given stamp.
func (d *Disk) value(aspect Aspect, path, stamp string) string {
	presence, _, _ := strings.Cut(stamp, ":")
	switch {
	case aspect == Stamp && presence == "file":
		return stamp
	case aspect == Content && presence == "file":
		return d.once(path, stamp, digestFile)
	case aspect == Listing && presence == "folder":
		return d.once(path, stamp, digestFolder)
	}
	return presence
}

func (d *Disk) once(path, stamp string, read func(path string) string) string {
	known, _ := d.digests.LoadOrStore(version{path, stamp}, sync.OnceValue(func() string {
		if games.FileStamp(path) != stamp {
			return unknown
		}
		value := read(path)
		if games.FileStamp(path) != stamp {
			return unknown
		}
		return value
	}))
	return known.(func() string)()
}

func digestFile(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return "unreadable"
	}
	defer func() { _ = file.Close() }()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return unknown
	}
	return hex.EncodeToString(sum.Sum(nil)[:12])
}

func digestFolder(path string) string {
	entries, err := os.ReadDir(path)
	if err != nil {
		return "unreadable"
	}
	names := slices.DeleteFunc(xslices.Map(entries, os.DirEntry.Name), func(name string) bool { return name == "__pycache__" })
	return digest([]byte(strings.Join(names, "/")))
}
