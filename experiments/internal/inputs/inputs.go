// Package inputs records the files on which a program's result rests, and tells
// whether they are still as they were.
package inputs

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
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
