// Package embedded opens the folders that a game embeds, such as its Python stand-in.
package embedded

import "io/fs"

// Folder returns the folder of files with a name that is fixed in the source.
func Folder(files fs.FS, name string) fs.FS {
	folder, _ := fs.Sub(files, name) // it fails only for a name that is no valid path
	return folder
}
