package input

import (
	"errors"
	"io/fs"

	"golang.org/x/sys/windows"
)

// isHeldError reports whether an error may mean that another program has the file open.
func isHeldError(err error) bool {
	if errors.Is(err, windows.ERROR_ACCESS_DENIED) {
		// Renaming over an open file fails so. Opening does only for lack of permission.
		failure, ok := errors.AsType[*fs.PathError](err)
		return !ok || failure.Op != "open"
	}
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) ||
		errors.Is(err, windows.ERROR_LOCK_VIOLATION) ||
		errors.Is(err, windows.ERROR_USER_MAPPED_FILE)
}
