// Package input handles users' files and names. It reads text however it was saved,
// replaces files atomically, words errors alike, and makes foreign text safe to show.
package input

import (
	"errors"
	"io"
	"io/fs"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the size in bytes of the largest layout or spec that is read.
const MaxSize = 4 << 20

// ReadFile returns the text of a file of at most limit bytes, cleaned as by Decode.
func ReadFile(path string, limit int64) (string, error) {
	f, err := openToRead(path)
	if err != nil {
		return "", unreadable(path, err)
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	switch {
	case err == nil && info.IsDir():
		return "", At(path, 0, "this is a folder; name a file inside it")
	case err == nil && info.Size() > limit:
		return "", tooLarge(path, limit)
	}
	return Read(path, f, limit)
}

// Read is ReadFile for a stream, such as standard input. Errors call it name.
func Read(name string, r io.Reader, limit int64) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return "", unreadable(name, err)
	}
	if int64(len(data)) > limit {
		return "", tooLarge(name, limit)
	}
	return Decode(name, data)
}

func tooLarge(name string, limit int64) error {
	return At(name, 0, "the file is larger than the limit of %d MiB; check that it is the right one", limit>>20)
}

func unreadable(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return At(name, 0, "no such file; check the path")
	}
	return At(name, 0, "cannot read the file: %v", WithoutPath(err))
}

// Decode turns a file's bytes into UTF-8 whose every line ends in one "\n", with
// no blanks before it. It accepts UTF-8, Windows-1252, UTF-16 with a byte-order
// mark, any line ending and no-break spaces. Lines keep their numbers.
func Decode(name string, data []byte) (string, error) {
	var unmarked transform.Transformer = transform.Nop
	if !utf8.Valid(data) {
		unmarked = charmap.Windows1252.NewDecoder()
	}
	text, _, err := transform.String(utf.BOMOverride(unmarked), string(data))
	if err != nil || strings.ContainsRune(text, 0) || !utf8.ValidString(text) {
		return "", At(name, 0, "this is not a text file; save it as plain text (UTF-8)")
	}
	text = strings.TrimSuffix(text, "\x1a") // the end-of-file mark of old Windows tools
	var clean strings.Builder
	clean.Grow(len(text) + 1)
	for line := range strings.Lines(normalizer.Replace(text)) {
		clean.WriteString(strings.TrimRightFunc(line, unicode.IsSpace))
		clean.WriteByte('\n')
	}
	return clean.String(), nil
}

// normalizer makes every line ending a "\n" and a no-break space a space, and drops invisible characters.
var normalizer = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "", "\u00a0", " ")
