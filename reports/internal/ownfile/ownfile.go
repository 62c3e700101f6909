// Package ownfile writes files that replace only what Frontier wrote there earlier.
package ownfile

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports/internal/browser"
)

// largest is the size above which a file is not read to see whether it is ours.
const largest = 256 << 20

// Kind is a kind of file that we write.
type Kind struct {
	Name string // in a word, for its checksum's line
	// Signature is near the start of every such PNG or PDF. If it is empty, the files are markup and end in a checksum.
	Signature string
}

// WithChecksum adds the last line of an SVG or a page. By it our file is told from one that its owner has since edited.
func (k Kind) WithChecksum(data []byte) []byte {
	return fmt.Appendf(slices.Clip(data), "<!-- Frontier %s %08x -->\n", k.Name, crc32.ChecksumIEEE(data))
}

// Check refuses a path that is taken by anything but an empty file or one of this kind.
func (k Kind) Check(path string) error {
	if _, err := os.Lstat(path); err != nil {
		return nil //nolint:nilerr // nothing is there, or else writing will say what is wrong
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return input.At(path, 0, "this is a folder; name a file")
	case err == nil && info.Mode().IsRegular() && (info.Size() == 0 || k.holds(path, info.Size())):
		return nil
	}
	return input.At(path, 0, "this file is not an %s as Frontier wrote it, so it is left alone; move it, or choose another name", k.Name)
}

func (k Kind) holds(path string, size int64) bool {
	if k.Signature != "" {
		return bytes.Contains(input.Head(path), []byte(k.Signature)) && !browser.IsEdited(path)
	}
	if size > largest {
		return false
	}
	data, err := os.ReadFile(path)
	body := len(data) - len(k.WithChecksum(nil))
	return err == nil && body > 0 && bytes.Equal(data, k.WithChecksum(data[:body]))
}

// Write replaces a file whole or not at all. It follows a link, and makes the folders that are missing.
func Write(path string, data []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	err = os.MkdirAll(filepath.Dir(target), 0o777)
	if err == nil {
		err = input.ReplaceFile(target, data)
	}
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, input.WithoutPath(err))
}
