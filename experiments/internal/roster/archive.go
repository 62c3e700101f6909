package roster

import (
	"archive/tar"
	"archive/zip"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/frontier/frontier/layouts/input"
)

var archiveEnding = regexp.MustCompile(`(?i)\.(zip|tar|tar\.gz|tgz|tar\.bz2|tbz2?|tar\.xz|txz|rar|7z)$`)

// IsArchive reports whether there is a file at a path, which is named as an archive is.
func IsArchive(path string) bool { return archiveEnding.MatchString(path) && input.IsFile(path) }

// member is a file, a folder or a link in an archive.
type member struct {
	name string
	mode fs.FileMode
	size int64
	open func() (io.Reader, error)
}

// readArchive visits the members of a zip or a tar archive. It goes by the content, as students rename one to the other.
func readArchive(file string, visit func(member) error) error {
	head := string(input.Head(file))
	if strings.HasPrefix(head, "PK") {
		return readZip(file, visit)
	}
	opened, err := os.Open(file)
	if err != nil {
		return err
	}
	defer func() { _ = opened.Close() }()
	var stream io.Reader = opened
	switch {
	case strings.HasPrefix(head, "\x1f\x8b"):
		stream, err = gzip.NewReader(opened)
	case strings.HasPrefix(head, "BZh"):
		stream = bzip2.NewReader(opened)
	case !strings.Contains(head, "ustar"):
		err = errors.New("it is no zip, tar, tar.gz or tar.bz2 archive")
	}
	if err != nil {
		return err
	}
	return readTar(tar.NewReader(stream), visit)
}

func readZip(file string, visit func(member) error) error {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }()
	for _, f := range archive.File {
		name := f.Name
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage437.NewDecoder().String(name) // the format's own encoding, which has every byte
		}
		err := visit(member{name, f.Mode(), f.FileInfo().Size(), func() (io.Reader, error) { return f.Open() }})
		if err != nil {
			return err
		}
	}
	return nil
}

func readTar(archive *tar.Reader, visit func(member) error) error {
	for {
		h, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		m := member{h.Name, h.FileInfo().Mode(), h.Size, func() (io.Reader, error) { return archive, nil }}
		switch h.Typeflag {
		case tar.TypeXGlobalHeader: // as git archive writes
			continue
		case tar.TypeLink:
			m.mode |= fs.ModeSymlink
		}
		err = visit(m)
		if err != nil {
			return err
		}
	}
}

// parts returns the parts of the member's path that stay within the archive, and whether the rest leaves it.
func (m member) parts() (parts []string, leaves bool) {
	name := strings.ReplaceAll(m.name, `\`, "/")
	leaves = strings.HasPrefix(name, "/") || drive.MatchString(name)
	for part := range strings.SplitSeq(name, "/") {
		switch {
		case part == ".." && parts != nil:
			return parts, true
		case part == "..":
			leaves = true
		case part != "" && part != ".":
			parts = append(parts, cleanName(part))
		}
	}
	return parts, leaves
}

var drive = regexp.MustCompile(`^[A-Za-z]:/`)

// cleanName spells the bytes that are not UTF-8, and the characters that Windows forbids, as in "Andr%E9".
func cleanName(name string) string {
	var clean strings.Builder
	for len(name) > 0 {
		r, size := utf8.DecodeRuneInString(name)
		if r == utf8.RuneError && size == 1 || size == 1 && unicode.IsControl(r) || strings.ContainsRune(`<>:"|?*`, r) {
			fmt.Fprintf(&clean, "%%%02X", name[0])
		} else {
			clean.WriteString(name[:size])
		}
		name = name[size:]
	}
	return clean.String()
}
