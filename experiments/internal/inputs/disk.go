package inputs

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/xslices"
)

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
