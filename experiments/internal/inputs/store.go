package inputs

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"sync"

	"github.com/frontier/frontier/layouts/input"
)

// ErrForeign is the error of a file that holds something other than sets.
var ErrForeign = errors.New("it holds something else")

// Store is a file of sets, one a line, that only grows. Several goroutines may use it at once.
type Store struct {
	path string

	mu      sync.Mutex
	sets    map[string]*Set
	unsaved []byte
	torn    bool // the file does not end with a newline
}

// Open reads a store. A missing file is an empty one, and a damaged line is left out.
// With an error it returns an empty store.
func Open(path string) (*Store, error) {
	s := &Store{path: path, sets: map[string]*Set{}}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	if err != nil {
		return s, err
	}
	s.torn = len(data) > 0 && data[len(data)-1] != '\n'
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	for line := range bytes.Lines(data) {
		set := new(Set)
		if json.Unmarshal(line, set) == nil && set.ID != "" && set.Inputs != nil {
			s.sets[set.ID] = set
		}
	}
	start := []byte(`{"id":"`)
	cutShort := bytes.HasPrefix(start, data) || bytes.HasPrefix(data, start) && s.torn
	if len(s.sets) == 0 && !cutShort {
		return s, ErrForeign
	}
	return s, nil
}

// Set returns the set with an ID, or nil if it or the set of its libraries is missing.
func (s *Store) Set(id string) *Set {
	s.mu.Lock()
	defer s.mu.Unlock()
	set := s.sets[id]
	if set == nil || set.Libraries != "" && s.sets[set.Libraries] == nil {
		return nil
	}
	return set
}

// Add takes in a set, unless it has it or the set is empty. It is on disk after the next Save.
func (s *Store) Add(set Set) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if set.ID == "" || s.sets[set.ID] != nil {
		return
	}
	if set.Inputs == nil {
		set.Inputs = []Input{}
	}
	s.sets[set.ID] = &set
	line, _ := json.Marshal(set) // it holds only strings and booleans
	s.unsaved = append(append(s.unsaved, line...), '\n')
}

// Take adds a set of another store, with the set of its libraries.
func (s *Store) Take(from *Store, id string) {
	set := from.Set(id)
	if set == nil {
		return
	}
	if set.Libraries != "" {
		s.Take(from, set.Libraries)
	}
	s.Add(*set)
}

// Save appends the sets that were added to the file, and waits until they are on disk.
func (s *Store) Save() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.unsaved) == 0 {
		return nil
	}
	file, err := input.OpenFile(s.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	data := s.unsaved
	if s.torn {
		data = append([]byte{'\n'}, data...)
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		s.torn = true
		return err
	}
	s.unsaved, s.torn = nil, false
	return nil
}
