package main

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/frontier/frontier/games/cs188test"
)

// TestCheckingAFolder runs testdata/folder beside a copy of the mock of CS188.
func TestCheckingAFolder(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/folder",
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_CACHE_HOME", env.WorkDir+"/cache")
			for _, project := range []string{"search", "multiagent", "tracking"} {
				cs188test.Copy(t, filepath.Join(env.WorkDir, project), project)
			}
			return nil
		},
	})
}
