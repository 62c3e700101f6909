package roster

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/frontier/frontier/layouts/input"
)

// deepestArchive is how many archives may lie within each other in one submission.
const deepestArchive = 3

// What could not be unpacked leaves a file with one of these endings in its place. It holds the reason.
const (
	refusedMark    = ".refused-by-frontier"    // the whole submission is refused
	unreadableMark = ".unreadable-by-frontier" // the rest of the submission may do without it
)

// unpacker writes the members of archives into a folder.
type unpacker struct {
	folder string
	// ownerDepth is how many parts of a member's path name its student. It is 0 if all are one student's.
	ownerDepth int
	used       map[string]*budget // by student
}

func (u *unpacker) unpack(archive string) error {
	err := os.MkdirAll(u.folder, 0o777)
	if err != nil {
		return err
	}
	return readArchive(archive, u.write)
}

// write writes one member, or a mark in its place. It fails only if the disk does.
func (u *unpacker) write(m member) error {
	parts, leaves := m.parts()
	if slices.ContainsFunc(parts, isLeftoverName) || parts == nil {
		return nil
	}
	owner := path.Join(parts[:min(u.ownerDepth, len(parts))]...)
	if u.used[owner] == nil {
		u.used[owner] = new(budget)
	}
	target := filepath.Join(u.folder, filepath.Join(parts...))
	fits := m.size >= 0 && m.size <= mostBytes && u.used[owner].take(m.size, mostBytes)
	switch {
	case !fits && owner == "":
		return errTooLarge // nothing more of it need be read
	case !fits:
		return u.refuse(owner, errTooLarge.Error())
	case leaves:
		return u.refuse(owner, "the path "+cleanName(m.name)+" leaves its archive")
	case m.mode.IsDir() || strings.HasSuffix(m.name, `\`):
		_ = os.MkdirAll(target, 0o777) // a file within it reports the failure
		return nil
	case !m.mode.IsRegular():
		return u.refuse(owner, parts[len(parts)-1]+" is a link")
	}
	err := writeMember(m, target)
	if err == nil || isDiskFailure(err) {
		return err
	}
	_ = os.Remove(target)
	return u.refuse(owner, fmt.Sprintf("%s cannot be unpacked (%v)", parts[len(parts)-1], input.WithoutPath(err)))
}

// refuse marks a student as refused, unless that is done already.
func (u *unpacker) refuse(owner, reason string) error {
	marked := filepath.Join(u.folder, cmp.Or(owner, "archive")) + refusedMark
	if input.Exists(marked) {
		return nil
	}
	err := os.MkdirAll(filepath.Dir(marked), 0o777)
	if err != nil {
		return err
	}
	return mark(marked, reason)
}

func writeMember(m member, target string) error {
	content, err := m.open()
	if err != nil {
		return err
	}
	err = os.MkdirAll(filepath.Dir(target), 0o777)
	if err != nil {
		return err
	}
	file, err := input.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644|m.mode&0o111)
	if err != nil {
		return err
	}
	_, err = io.CopyN(file, content, m.size)
	if err == nil {
		_, err = io.CopyN(io.Discard, content, 1) // a zip's checksum is compared at the end
		if errors.Is(err, io.EOF) {
			err = nil
		}
	}
	return errors.Join(err, file.Close())
}

// isDiskFailure reports whether an error is one of writing, such as a full disk's, and so is no student's fault.
func isDiskFailure(err error) bool {
	failure, isPathError := errors.AsType[*fs.PathError](err)
	return isPathError && (failure.Op == "write" || failure.Op == "close") || errors.Is(err, syscall.ENOSPC)
}

func mark(path, reason string) error { return input.WriteFile(path, []byte(reason), 0o644) }

// unpackWithin unpacks each archive in one submission's folder beside itself, and then those that it held.
func unpackWithin(folder string) error {
	u := unpacker{used: map[string]*budget{}}
	folders := []string{folder}
	for depth := 0; len(folders) > 0; depth++ {
		archives := archivesIn(folders)
		folders = nil
		for _, archive := range archives {
			if depth == deepestArchive {
				return mark(archive+refusedMark, fmt.Sprintf("its archives lie more than %d deep within each other", deepestArchive))
			}
			u.folder = archiveEnding.ReplaceAllString(archive, "")
			for input.Exists(u.folder) {
				u.folder += "_"
			}
			err := u.unpack(archive)
			switch {
			case err == nil:
				folders = append(folders, u.folder)
				continue
			case isDiskFailure(err):
				return err
			case errors.Is(err, errTooLarge):
				return errors.Join(input.Remove(u.folder), mark(archive+refusedMark, err.Error()))
			}
			reason := fmt.Sprintf("%s cannot be unpacked (%v)", filepath.Base(archive), input.WithoutPath(err))
			err = errors.Join(input.Remove(u.folder), mark(archive+unreadableMark, reason))
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func archivesIn(folders []string) (archives []string) {
	for _, folder := range folders {
		for _, entry := range listFolder(folder) {
			if input.IsFolder(entry) {
				archives = append(archives, archivesIn([]string{entry})...)
			} else if IsArchive(entry) {
				archives = append(archives, entry)
			}
		}
	}
	return archives
}

// unpackDownload unpacks a class's archive. Each student has the limits to themselves, and is alone refused for a fault.
func unpackDownload(archive, folder string) error {
	var common []string // the folders that hold all else
	first := true
	err := readArchive(archive, func(m member) error {
		parts, leaves := m.parts()
		if leaves || parts == nil || m.mode.IsDir() || slices.ContainsFunc(parts, isLeftoverName) {
			return nil
		}
		if first {
			common = parts[:len(parts)-1]
			first = false
		}
		for len(parts) <= len(common) || !slices.Equal(common, parts[:len(common)]) {
			common = common[:len(common)-1]
		}
		return nil
	})
	if err != nil {
		return err
	}
	u := unpacker{folder: folder, ownerDepth: len(common) + 1, used: map[string]*budget{}}
	return u.unpack(archive)
}
