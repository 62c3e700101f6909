// Package input is the one door through which users' files and names enter
// Frontier. It reads text however it was saved, words refusals alike, and makes
// foreign text safe to show.
package input

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
)

// MaxSize is the size in bytes of the largest layout or spec that is read.
const MaxSize = 4 << 20

// ReadFile returns the text of a file of at most limit bytes, cleaned as by Decode.
func ReadFile(path string, limit int64) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", unreadable(path, err)
	}
	defer func() { _ = f.Close() }()
	var size int64
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return "", At(path, 0, "this is a folder; name a file inside it")
	} else if err == nil {
		size = info.Size()
	}
	if size > limit {
		return "", tooLarge(path, limit)
	}
	return read(path, f, size, limit)
}

// Read is ReadFile for a stream, such as standard input. Errors call it name.
func Read(name string, r io.Reader, limit int64) (string, error) { return read(name, r, 0, limit) }

// read holds a clean text of the expected size in memory only once.
func read(name string, r io.Reader, expected, limit int64) (string, error) {
	var raw strings.Builder
	raw.Grow(int(expected))
	const leastChunk, mostChunk = 1 << 10, 32 << 10 // a batch reads a small layout once for each combination
	size, err := io.CopyBuffer(&raw, io.LimitReader(r, limit+1), make([]byte, min(max(expected, leastChunk), mostChunk)))
	if err != nil {
		return "", unreadable(name, err)
	}
	if size > limit {
		return "", tooLarge(name, limit)
	}
	return decode(name, raw.String())
}

func tooLarge(name string, limit int64) error {
	return At(name, 0, "the file is larger than the limit of %d MiB; check that it is the right one", limit>>20)
}

func unreadable(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return At(name, 0, "no such file; check the path")
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return At(name, 0, "cannot read the file: %v", err)
}

// Decode turns a file's bytes into UTF-8 whose every line ends in one "\n", with
// no blanks before it. It accepts UTF-8, UTF-16 and Windows-1252, a byte-order
// mark, any line ending and no-break spaces. Lines keep their numbers.
func Decode(name string, data []byte) (string, error) { return decode(name, string(data)) }

func decode(name, raw string) (string, error) {
	text, err := toUTF8(raw)
	if err != nil || strings.ContainsRune(text, 0) {
		return "", At(name, 0, "this is not a text file; save it as plain text (UTF-8)")
	}
	text = strings.TrimSuffix(text, "\x1a") // the end-of-file mark of old Windows tools
	if isClean(text) {
		return text, nil
	}
	var clean strings.Builder
	clean.Grow(len(text) + 1)
	for line := range strings.Lines(plain.Replace(text)) {
		clean.WriteString(strings.TrimRightFunc(line, unicode.IsSpace))
		clean.WriteByte('\n')
	}
	return clean.String(), nil
}

// isClean reports whether cleaning would leave a text as it is.
func isClean(text string) bool {
	for _, odd := range []string{"\r", "\ufeff", "\u200b", "\u00a0"} {
		if strings.Contains(text, odd) {
			return false
		}
	}
	for line := range strings.Lines(text) {
		if len(strings.TrimRightFunc(line, unicode.IsSpace)) != len(line)-1 || line[len(line)-1] != '\n' {
			return false
		}
	}
	return true
}

var plain = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "", "\u00a0", " ")

func toUTF8(data string) (string, error) {
	even := len(data) >= 2 && len(data)%2 == 0
	switch {
	case strings.HasPrefix(data, "\xff\xfe"), even && data[0] != 0 && data[1] == 0:
		return utf.UTF16(utf.LittleEndian, utf.UseBOM).NewDecoder().String(data)
	case strings.HasPrefix(data, "\xfe\xff"), even && data[0] == 0 && data[1] != 0:
		return utf.UTF16(utf.BigEndian, utf.UseBOM).NewDecoder().String(data)
	case utf8.ValidString(data):
		return data, nil
	}
	return charmap.Windows1252.NewDecoder().String(data)
}
