package games

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// Digest hashes the files that name a program, and those that its import statements name.
// Copies of one program have the same digest, wherever they are kept.
func (p Program) Digest() string {
	files := p.namedFiles()
	for path := range p.sources {
		files = append(files, path)
	}
	return digestFiles(xslices.Unique(files))
}

// namedFiles returns the files that the user named: the Python file, a file in its settings,
// and those among a command's words.
func (p Program) namedFiles() []string {
	_, companion, _ := strings.Cut(p.Settings, "=")
	return xslices.Unique(xslices.Filter(append([]string{p.Path, companion}, p.Command...), input.IsRegular))
}

func digestFiles(paths []string) string {
	var sums []string
	for _, path := range paths {
		sum := sha256.New()
		if file, err := os.Open(path); err == nil {
			_, _ = io.Copy(sum, file) // what cannot be read, the agent cannot read either
			_ = file.Close()
		}
		sums = append(sums, fmt.Sprintf("%q %x", filepath.Base(path), sum.Sum(nil)))
	}
	slices.Sort(sums)
	total := sha256.Sum256([]byte(strings.Join(sums, "\n")))
	return hex.EncodeToString(total[:])
}
