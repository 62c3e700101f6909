package games

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/frontier/frontier/layouts/input"
)

// Duplicate returns another file in a saved game's folder that has the same extension
// and content, or "" if there is none. Such a game adds nothing to a set of training records.
func Duplicate(path string) string {
	saved, err := os.Stat(path)
	if err != nil || !saved.Mode().IsRegular() {
		return ""
	}
	folder := filepath.Dir(path)
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed shows no duplicate
	sum := sync.OnceValue(func() string { return Checksum(path) })
	for _, entry := range entries {
		if !strings.EqualFold(filepath.Ext(entry.Name()), filepath.Ext(path)) {
			continue
		}
		candidate := filepath.Join(folder, entry.Name())
		other, err := os.Stat(candidate)
		if err != nil || !other.Mode().IsRegular() || other.Size() != saved.Size() || os.SameFile(saved, other) {
			continue
		}
		if sum() != "" && sum() == Checksum(candidate) {
			return candidate
		}
	}
	return ""
}

// Checksum returns a digest of a saved game, or "" if path is no file that can be read.
func Checksum(path string) string {
	if !input.IsRegular(path) {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}
