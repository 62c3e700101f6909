package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestCheckingAFolder runs testdata/folder beside a copy of the mock of CS188.
func TestCheckingAFolder(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/folder",
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_CACHE_HOME", env.WorkDir+"/cache")
			return os.CopyFS(env.WorkDir, os.DirFS("../../games/pacman/internal/cs188/testdata/mock"))
		},
	})
}
