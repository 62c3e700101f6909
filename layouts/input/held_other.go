//go:build !windows

package input

// isHeldError is false on Unix, where an open file keeps nobody out.
func isHeldError(error) bool { return false }
