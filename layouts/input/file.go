package input

import (
	"io"
	"os"
)

// Head returns the first bytes of a regular file, by which a writer can tell whether it
// would replace one of its own. It is empty if there is no such file to read.
func Head(path string) []byte { return HeadOf(path, 4096) }

// HeadOf is Head for at most so many bytes.
func HeadOf(path string, size int64) []byte {
	if !IsRegular(path) {
		return nil
	}
	file, err := openToRead(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, size))
	return head
}

// IsRegular reports whether there is a regular file at path, and not a folder, a pipe or a device.
func IsRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsFile reports whether there is something at path, and it is no folder.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// IsFolder reports whether there is a folder at path.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Exists reports whether there is a file or a folder at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
