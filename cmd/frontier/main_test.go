package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"frontier": main}) }

// keepUserCache lets a script, whose home folder does not exist, keep compiled Python where the other tests do.
func keepUserCache(env *testscript.Env) error {
	cache, err := os.UserCacheDir()
	if err == nil {
		env.Setenv("XDG_CACHE_HOME", cache)
	}
	return nil
}

// TestScripts runs the command lines in testdata/script. There, `status N ARGS`
// runs frontier and expects it to exit with N.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   "testdata/script",
		Setup: keepUserCache,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				status, err := 0, ts.Exec("frontier", args[1:]...)
				if exit, ok := errors.AsType[*exec.ExitError](err); ok {
					status, err = exit.ExitCode(), nil
				}
				if ts.Check(err); strconv.Itoa(status) != args[0] {
					ts.Fatalf("the exit status is %d", status)
				}
			},
		},
	})
}
